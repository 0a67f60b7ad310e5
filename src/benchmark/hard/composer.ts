import type { Random } from "../../support/random.ts";
import { listed } from "../../support/words.ts";
import { labelOf, unitWords } from "../columns/labels.ts";
import { otherUnits } from "../columns/other-units.ts";
import type { Value } from "../columns/table-sample.ts";
import { type Filter, named, type Skill, slot } from "./draft.ts";
import { elementName } from "./rewording.ts";
import type { Subject, Variable } from "./subject.ts";

/** Thrown where the table lacks what a question needs. One instance serves, since a stack trace is slow to take. */
export const UNSUITED = new Error("The table does not suit this question.");

export function need<T>(value: T | undefined | null | false): T {
  if (value === undefined || value === null || value === false) throw UNSUITED;
  return value;
}

/** Chooses the parts of one question, each column at most once, and puts them into words. */
export class Composer {
  readonly skills = new Set<Skill>();
  readonly used = new Map<Variable, string>();
  /** The sampled rows that the question is still about. */
  rows: readonly number[];
  readonly #spellsElements: boolean;

  constructor(
    readonly subject: Subject,
    readonly random: Random,
  ) {
    this.rows = subject.rows;
    this.#spellsElements = this.chance(0.6);
  }

  get one(): string {
    return this.subject.noun[0];
  }

  get many(): string {
    return this.subject.noun[1];
  }

  takes(...skills: Skill[]): void {
    for (const skill of skills) this.skills.add(skill);
  }

  chance(share: number): boolean {
    return this.random.fraction() < share;
  }

  anyOf<const T>(...choices: T[]): T {
    return this.random.pick(choices);
  }

  /** An unused column, by how interesting it is. The rows narrow to those that have it. */
  choose(variables: readonly Variable[]): Variable {
    const free = variables.filter((one) => !this.used.has(one));
    const weights = free.map(({ interest }) => interest);
    let point = this.random.fraction() * weights.reduce((sum, weight) => sum + weight, 0);
    const chosen = need(
      free.find((_, at) => {
        point -= weights[at] ?? 0;
        return point < 0;
      }),
    );
    this.used.set(chosen, this.random.pick(chosen.names));
    this.keep((row) => chosen.cells[row] !== null);
    return chosen;
  }

  /** A measurement that is not just another name for one that the question has. */
  outcome(): Variable {
    const earlier = [...this.used.keys()].filter(({ purpose }) => purpose === "measured");
    const chosen = this.choose(this.subject.outcomes);
    need(earlier.every((other) => !movesWith(chosen, other)));
    return chosen;
  }

  /** "one" where the question has already said what the rows are. */
  which(filters: readonly Filter[]): string {
    return filters.length > 0 ? "one" : this.one;
  }

  keep(holds: (row: number) => boolean, fewest = 1): void {
    this.rows = this.rows.filter(holds);
    need(this.rows.length >= fewest);
  }

  /** A column's value in a random row, so that common values come up most. */
  valueOf({ cells, isQuotable }: Variable): Value {
    const value = cells[this.random.pick(this.rows)] ?? null;
    return need(isQuotable.has(value) && value);
  }

  /** The column's name, the same throughout the question. */
  say(variable: Variable): string {
    return this.used.get(variable) ?? labelOf(this.subject.table, variable.name).noun;
  }

  /** A value as the question gives it. */
  quote({ column, isQuoted, unit: own }: Variable, value: Value, unit = own): string {
    if (typeof value === "number") return slot(value) + (!unit ? "" : unit === "%" ? "%" : ` ${unitWords(unit)}`);
    if (column.annotation.holds === "element_symbol" && this.#spellsElements) return slot(elementName(value));
    return isQuoted ? `"${slot(value)}"` : slot(value);
  }

  /** At times, another unit than the column's. */
  otherUnit(variable: Variable): string | undefined {
    const others = otherUnits(variable.unit, this.say(variable));
    if (others.length === 0 || !this.chance(0.25)) return undefined;
    this.takes("unit_conversion");
    return this.random.pick(others);
  }

  /** A formula in the column's unit, at times converted, and the words that ask for that. */
  inSomeUnit(variable: Variable, formula = named(variable.name)): [formula: string, words: string] {
    const unit = this.otherUnit(variable);
    return unit ? [`convert(${formula}, '${unit}')`, ` (in ${unit})`] : [formula, ""];
  }

  /** "experiments on CeO2 with a yield above 5%". */
  scope(filters: readonly Filter[], noun = this.many): string {
    const rest = filters.filter(({ tail }) => !tail);
    const condition = rest.every(({ having }) => having)
      ? `with ${listed(rest.map(({ having }) => having ?? ""))}`
      : this.subject.isThing && rest.every(({ clause }) => !/ of the .* is /.test(clause))
        ? listed(rest.map(({ clause }) => clause.replace(/^the/, "whose")))
        : `${noun === "those" ? "where" : this.anyOf("where", "in which")} ${listed(rest.map(({ clause }) => clause))}`;
    const tails = listed(filters.flatMap(({ tail }) => tail ?? [])).replace(/(?<=containing .* and )containing /, "");
    return [noun, tails, rest.length > 0 && condition].filter(Boolean).join(" ");
  }

  /** A question that starts in lower case, asked of the rows that meet the filters. */
  among(filters: readonly Filter[], question: string): string {
    if (filters.length === 0) return question;
    return `${this.anyOf("among", "among the", "for", "looking only at", "across")} ${this.scope(filters)}, ${question}`;
  }

  /** Asks for a figure, such as "the median yield", over the rows that meet the filters. */
  askFor(figure: string, filters: readonly Filter[]): string {
    const scope = filters.length > 0 ? this.scope(filters) : `all the ${this.many}`;
    const over = this.anyOf("across", "for", "among");
    return this.anyOf(
      `what is ${figure} ${over} ${scope}?`,
      `${this.anyOf("give", "report", "find", "work out", "determine")} ${figure} ${over} ${scope}.`,
      `${over} ${scope}, what is ${figure}?`,
      `${over} ${scope}, ${this.anyOf("give", "report", "find")} ${figure}.`,
    );
  }
}

/** Whether two columns put their rows in nearly the same order, or in nearly opposite ones. */
function movesWith(a: Variable, b: Variable): boolean {
  const rows = a.ascending.filter((row) => b.cells[row] !== null);
  const half = Math.floor(rows.length / 2);
  const rising = rows
    .slice(0, half)
    .filter((row, at) => Number(b.cells[rows[at + half] ?? row]) > Number(b.cells[row])).length;
  return half > 10 && Math.abs(rising / half - 0.5) > 0.47;
}
