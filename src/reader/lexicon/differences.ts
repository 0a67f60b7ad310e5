import type { Column } from "../../catalog/table.ts";
import { type Conversion, conversion } from "../../notation/units.ts";
import { DIFFERENCES } from "../vocabulary/differences.ts";

const spaced = (text: string): string =>
  ` ${text
    .replace(/[Δ∆δ]/g, " delta ")
    .replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ")
    .toLowerCase()
    .replace(/\P{L}+/gu, " ")
    .trim()} `;

/** A meaning counts up to its first qualifier: a "temperature at the largest difference" is no difference. */
function holdsDifferences({ name, annotation: { meaning = "", aliases = [] } }: Column): boolean {
  return [name, ...aliases, meaning.split(/[,;(]| (?:at|of|for|with|when|where) /)[0] ?? ""]
    .map(spaced)
    .some((text) => DIFFERENCES.some((phrase) => text.includes(` ${phrase} `)));
}

/** The conversion into a column of temperature differences, where that of a temperature would add an offset. */
export function differenceConversion(unit: string | undefined, column: Column): Conversion | undefined {
  const change = unit && column.annotation.unit ? conversion(unit, column.annotation.unit) : undefined;
  return change && change.offset !== 0 && holdsDifferences(column) ? { factor: change.factor, offset: 0 } : undefined;
}
