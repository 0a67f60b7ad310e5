import { type Column, RANGE_SIGN, WORD_SIGN } from "../../catalog/table.ts";
import { dateOfSerial, readDate } from "../../notation/cell-date.ts";
import { isMissingMark, isSpreadsheetError, readNumber } from "../../notation/cell-number.ts";
import { conversion, convert } from "../../notation/units.ts";
import { cleanCell, type PlainKind, withoutTerminalCodes } from "./cells.ts";
import type { Reading } from "./decide.ts";

// Each staged cell has a second field. It is empty where SQL can take the value from the cell as it stands.
// Otherwise it is "=" and then the text, "date|instant", or "value|sign|bound|uncertainty|upper".

const MISSING = "=";

/** The second field of a cell that is not empty. `meant` is what it stands for, and `plain` the kind of that. */
export function derive(
  cell: string,
  meant: string,
  plain: PlainKind | undefined,
  isNative: boolean,
  reading: Reading,
): string {
  if (reading.type === "number" && plain && (plain !== "grouped" || isNative || reading.decimal === "."))
    return meant === cell ? "" : `=${meant}`;
  const text = cleanCell(meant);
  if (reading.type === "text") return isSpreadsheetError(text) ? MISSING : text === cell ? "" : `=${text}`;
  if (isMissingMark(text)) return MISSING;
  if (reading.type === "date") {
    if (reading.order === "serial") return `=${dateOfSerial(Number(text)) ?? ""}`;
    const date = readDate(text, reading.order) ?? "";
    if (reading.hasInstants) return `=${date}|${readDate(text, reading.order, "utc") ?? ""}`;
    return date === cell ? "" : `=${date}`;
  }
  const [typed, decimal] = [withoutTerminalCodes(meant), isNative ? "." : reading.decimal];
  const number = readNumber(typed, decimal) ?? readNumber(typed, decimal === "." ? "," : ".");
  const change = number?.unit && reading.unit ? conversion(number.unit, reading.unit) : { factor: 1, offset: 0 };
  if (!number || !change) return `=|${WORD_SIGN}`;
  const value = convert(number.value, change);
  if (number.upper !== undefined) return `=|${RANGE_SIGN}|${value}||${convert(number.upper, change)}`;
  const spread = number.uncertainty === undefined ? "" : convert(number.uncertainty, { ...change, offset: 0 });
  return number.sign ? `=|${number.sign}|${value}` : `=${value}|||${spread}`;
}

/** What the second fields of a column held. */
export class Derived {
  hasAny = false;
  hasSigns = false;
  hasRanges = false;
  hasUncertainty = false;

  add(second: string, { type }: Reading): void {
    this.hasAny = true;
    if (type !== "number") return;
    this.hasSigns ||= second.startsWith("=|");
    this.hasRanges ||= second.startsWith(`=|${RANGE_SIGN}`);
    this.hasUncertainty ||= /\|\|\|./.test(second);
  }
}

/** The physical columns behind staged column `at`, and the SQL for each. */
export function physicalColumns(
  at: number,
  reading: Reading,
  { hasAny, hasSigns, hasRanges, hasUncertainty }: Derived,
): { stored: NonNullable<Column["stored"]>; expressions: string[] } {
  const [text, value, second] = [`t${at}`, `v${at}`, `d${at}`];
  const part = (index: number): string => `nullif(split_part(${second}[2:], '|', ${index}), '')`;
  const either = (fromCell: string, derived: string): string =>
    hasAny ? `CASE WHEN ${second} IS NULL THEN ${fromCell} ELSE ${derived} END` : fromCell;
  if (reading.type !== "number") {
    if (!hasAny) return { stored: { value: text, text }, expressions: [text] };
    if (reading.type === "text")
      return {
        stored: { value, text },
        expressions: [text, `${either(text, `nullif(${second}[2:], '')`)} AS ${value}`],
      };
    const [written, instant] = [`replace(${text}, ' ', 'T')`, reading.hasInstants ? `i${at}` : undefined];
    const expressions = [text, `${either(written, part(1))} AS ${value}`];
    if (instant) expressions.push(`${either(written, part(2))} AS ${instant}`);
    return { stored: { value, text, instant }, expressions };
  }
  // A cell of a regular line may have a decimal comma or an uncertainty, and no second field.
  const pointed = reading.decimal === "," ? `replace(${text}, ',', '.')` : text;
  const side = (index: number): string => `nullif(split_part(${pointed}, '${reading.plusMinus}', ${index}), '')`;
  const number = `CAST(${either(reading.plusMinus ? side(1) : pointed, part(1))} AS DOUBLE)`;
  const expressions = [text, `${reading.noise ? withoutNoise(number, reading.noise) : number} AS ${value}`];
  const upper = hasRanges ? `e${at}` : undefined;
  const limit = hasSigns ? { sign: `s${at}`, bound: `b${at}`, upper } : undefined;
  const uncertainty = hasUncertainty ? `u${at}` : undefined;
  if (limit) expressions.push(`${part(2)} AS ${limit.sign}`, `CAST(${part(3)} AS DOUBLE) AS ${limit.bound}`);
  if (upper) expressions.push(`CAST(${part(5)} AS DOUBLE) AS ${upper}`);
  if (uncertainty)
    expressions.push(`CAST(${either(reading.plusMinus ? side(2) : "NULL", part(4))} AS DOUBLE) AS ${uncertainty}`);
  return { stored: { value, text, limit, uncertainty, noise: reading.noise }, expressions };
}

/** `beforeSinglePrecision` in SQL, where a float is written with the fewest digits that give it back. */
function withoutNoise(number: string, noise: number): string {
  const single = `TRY_CAST(${number} AS FLOAT)`;
  const isSingle = `abs(CAST(${single} AS DOUBLE) - ${number}) <= abs(${number}) * ${noise} AND ${number} <> floor(${number})`;
  return `CASE WHEN ${isSingle} THEN CAST(CAST(${single} AS VARCHAR) AS DOUBLE) ELSE ${number} END`;
}
