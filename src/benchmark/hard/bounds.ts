// Thresholds as people set them: round numbers, on the side that they care about.
import { roundingsOf } from "../../notation/typed-digits.ts";
import { conversion, convert } from "../../notation/units.ts";
import { significantDigits } from "../../support/digits.ts";
import { withArticle } from "../templates/phrases.ts";
import { type Composer, need } from "./composer.ts";
import { type Filter, literal, named, slot } from "./draft.ts";
import type { Variable } from "./variables.ts";

export type End = "highest" | "lowest";

/** A bound, with its words for after the quantity's name: "above 5%". */
export type Bound = Filter & { words: string; having: string };

/** A number as it is given, perhaps in another unit, and as it is in the column's own. */
interface Round {
  given: number;
  own: number;
}

const SIZE = /\b(size|diameter|width|radius|area|volume|lattice|length|depth)\b/;

/** The end of a measurement that people look for. */
export function endOf(composer: Composer, { goal, quantity, isScaled }: Variable): End {
  // Of a quantity that is not known, the sign may be only a convention.
  if (isScaled && !quantity) return "highest";
  return goal === "highest" || goal === "lowest" ? goal : composer.anyOf("highest", "highest", "lowest");
}

/** "highest" and "higher", or the words that suit this quantity. */
export function degreesOf({ label, column }: Variable, end: End): [most: string, more: string] {
  if (/\bgap\b/.test(label)) return end === "highest" ? ["widest", "wider"] : ["narrowest", "narrower"];
  if (SIZE.test(label)) return end === "highest" ? ["largest", "larger"] : ["smallest", "smaller"];
  if (end === "highest") return ["highest", "higher"];
  return [Number(column.profile?.max) < 0 ? "most negative" : "lowest", "lower"];
}

/** The values in the question's rows, lowest first. */
export function valuesOf({ rows }: Pick<Composer, "rows">, { ranks, values }: Variable): number[] {
  const counts = new Int32Array(values.length);
  for (const row of rows) if (ranks[row] !== -1) (counts[ranks[row] as number] as number)++;
  const found: number[] = [];
  for (let rank = 0; rank < counts.length; rank++)
    for (let left = counts[rank] as number; left > 0; left--) found.push(values[rank] as number);
  return found;
}

export function quantile(values: readonly number[], share: number): number {
  return need(values[Math.round(share * (values.length - 1))]);
}

/** One of the roundest numbers from `low` to `high`, in `unit` if there is one. */
export function roundBetween(composer: Composer, variable: Variable, low: number, high: number, unit?: string): Round {
  const [there, back] = [conversion(variable.unit ?? "", unit ?? ""), conversion(unit ?? "", variable.unit ?? "")];
  const [from = 0, to = 0] = [low, high].map((value) => (unit ? convert(value, need(there)) : value));
  need(from < to);
  const power = 10 ** Math.ceil(Math.log10(to - from));
  const step = need([1, 0.5, 0.1, 0.05].map((part) => part * power).find((one) => Math.ceil(from / one) * one <= to));
  const first = Math.ceil(from / step);
  const given =
    Number(((first + composer.random.int(Math.max(1, Math.floor(to / step) - first + 1))) * step).toPrecision(6)) || 0;
  need(significantDigits(given) <= (/5$/.test(`${given}`.replace(/0+$/, "")) ? 3 : 2));
  need(given === 0 ? Number(variable.column.profile?.min) < 0 : Math.abs(given) >= 1e-3);
  if (!unit) return { given, own: given };
  need(Math.abs(given) < 2000);
  // A converted bound that is a cell, or rounds to one, would leave that cell open to argument.
  const own = convert(given, need(back));
  const isSampledWhole = composer.subject.sample.size === composer.subject.table.rows;
  need(
    [own, ...roundingsOf(given, need(back))].every(
      (value) => !variable.rowsWith.has(value) && (isSampledWhole || value === own),
    ),
  );
  return { given, own };
}

function boundOf(
  composer: Composer,
  variable: Variable,
  formula: string,
  words: string,
  holds: (cell: number) => boolean,
): Bound {
  const having = `${withArticle(composer.say(variable))} ${words.replace(/^at /, "of at ")}`;
  return {
    formula,
    words,
    having,
    tail: `with ${having}`,
    isOfMaterial: variable.quantity?.isPerformance === false && variable.isOfMaterial,
    holds: (row) => variable.cells[row] !== null && holds(Number(variable.cells[row])),
  };
}

/** The rows beyond a round number from `low` to `high`. `column` is the variable's name in the plan. */
export function beyond(
  composer: Composer,
  variable: Variable,
  end: End,
  [low, high]: [number, number],
  column = variable.name,
): Bound {
  const unit = composer.otherUnit(variable);
  const { given, own } = roundBetween(composer, variable, low, high, unit);
  need(!(variable.unit === "%" && given >= 100));
  const [op, word, holds] =
    end === "lowest"
      ? (["<", "below", (cell: number) => cell < own] as const)
      : composer.chance(0.7)
        ? ([">", "above", (cell: number) => cell > own] as const)
        : ([">=", "at least", (cell: number) => cell >= own] as const);
  const words = `${word} ${composer.quote(variable, given, unit ?? variable.unit)}`;
  return boundOf(composer, variable, `${named(column)} ${op} ${literal(given, unit)}`, words, holds);
}

/** What someone would require of a measurement, such that between these shares of the rows meet it. */
export function target(composer: Composer, variable: Variable, least = 0.08, most = 0.45): Bound {
  const values = valuesOf(composer, variable);
  const between = (from: number, to: number): [number, number] => [quantile(values, from), quantile(values, to)];
  if (variable.goal === "window" && composer.chance(0.65)) {
    const start = 0.1 + composer.random.fraction() * (0.8 - most);
    const width = (most - least) / 2;
    const low = roundBetween(composer, variable, ...between(start, start + width)).given;
    const high = roundBetween(composer, variable, ...between(start + width + least, start + most)).given;
    need(low < high);
    // It matters whether the ends belong to it only if some cell lies on one.
    const isOnEdge =
      [low, high].some((end) => variable.rowsWith.has(end)) ||
      composer.subject.sample.size < composer.subject.table.rows;
    const words = `between ${slot(low)} and ${composer.quote(variable, high)}${isOnEdge ? " inclusive" : ""}`;
    return boundOf(
      composer,
      variable,
      `${named(variable.name)} between ${literal(low)} and ${literal(high)}`,
      words,
      (cell) => cell >= low && cell <= high,
    );
  }
  // A narrow gap or pore is what is wanted of a material that must also do well.
  const end = variable.goal === "window" && composer.asked !== variable ? "lowest" : endOf(composer, variable);
  return beyond(composer, variable, end, end === "highest" ? between(1 - most, 1 - least) : between(least, most));
}
