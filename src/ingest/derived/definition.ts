// A definition as a person types it, such as `Yield = Conversion × Selectivity / 100`, to a formula of the plan algebra.
import type { Column } from "../../catalog/table.ts";
import { conversion } from "../../notation/units.ts";
import { CatatqaError } from "../../support/errors.ts";
import { withoutUnit } from "../stack/shape.ts";

const SIGNS: Record<string, string> = { "×": "*", "·": "*", "÷": "/", "−": "-", "²": "^2", "³": "^3", "**": "^" };
const LONGEST = 2000;

/** Without a name before `=`, the column is named by its formula. */
export function parseDefinition(text: string, columns: readonly Column[]): { name: string; formula: string } {
  if (text.length > LONGEST)
    throw new CatatqaError("usage", `A definition has at most ${LONGEST} characters. Split it into several.`);
  const [, left = "", right = ""] = /^([^=]*[^=<>!])=(?!=)(.*)$/s.exec(text) ?? [];
  const isNamed = left.trim() !== "" && left.split("(").length === left.split(")").length && !left.includes("'");
  const [name, formula] = (isNamed ? [left, right] : [text, text]).map((part) => part.trim().replace(/\s+/g, " "));
  if (!name || !formula)
    throw new CatatqaError("usage", 'Give a name and a formula, as in "Yield = Conversion * Selectivity / 100".');
  return { name: name.replaceAll("`", ""), formula: withFullNames(formula, columns) };
}

/** A column may be named without backticks, without its unit, by an alias or in another case, if only one fits. T is a temperature. */
function withFullNames(formula: string, columns: readonly Column[]): string {
  const spellings = columns.flatMap(({ name, annotation: { unit, aliases = [] } }) =>
    [name, withoutUnit(name, unit), ...aliases].filter((text) => /\p{L}/u.test(text)).map((text) => ({ text, name })),
  );
  const temperatures = columns.filter(({ formula, annotation: { unit } }) => !formula && unit && conversion(unit, "K"));
  if (!spellings.some(({ text }) => text === "T"))
    spellings.push(...temperatures.map(({ name }) => ({ text: "T", name })));
  const columnFor = (text: string): string | undefined => {
    if (columns.some(({ name }) => name === text)) return text;
    const exact = spellings.filter((one) => one.text === text);
    // In a short name, case tells T from t and CO from Co.
    const fits =
      exact.length > 0 || text.length < 4
        ? exact
        : spellings.filter((one) => one.text.toLowerCase() === text.toLowerCase());
    return new Set(fits.map(({ name }) => name)).size === 1 ? fits[0]?.name : undefined;
  };
  const lengths = [...new Set(spellings.map(({ text }) => text.length))].sort((a, b) => b - a);
  const quoted = (name: string): string => `\`${name.replaceAll("`", "``")}\``;
  let written = "";
  for (let rest = formula; rest !== ""; ) {
    const isUnit = /\d ?$/.test(written);
    const length = lengths.find(
      (size) =>
        !isUnit && size <= rest.length && !/^[\p{L}\p{N}_(]/u.test(rest.slice(size)) && columnFor(rest.slice(0, size)),
    );
    const token = length
      ? rest.slice(0, length)
      : (/^(`(?:[^`]|``)*`|'[^']*'|\[[^\]]*\]|\*\*|[\p{L}_\d.]+|.)/su.exec(rest)?.[0] ?? rest);
    const name = length ? columnFor(token) : token.startsWith("`") ? columnFor(token.slice(1, -1)) : undefined;
    written += name === undefined ? (Object.hasOwn(SIGNS, token) ? SIGNS[token] : token) : quoted(name);
    rest = rest.slice(token.length);
  }
  return written;
}
