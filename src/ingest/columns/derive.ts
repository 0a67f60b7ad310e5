import { type Column, WORD_SIGN } from "../../catalog/table.ts";
import { dateOfSerial, readDate } from "../../notation/cell-date.ts";
import { isMissingMark, isSpreadsheetError, readNumber } from "../../notation/cell-number.ts";
import { conversion, convert } from "../../notation/units.ts";
import { cleanCell, type PlainKind, withoutControls } from "./cells.ts";
import type { Reading } from "./decide.ts";

// Each staged cell has a second field. It is empty where SQL can take the value from the cell as it stands.
// Otherwise it is "=" and then the text, the date, or "value|sign|bound|uncertainty".

export const MISSING = "=";

/** The second field of a cell that is not empty. */
export function derive(cell: string, plain: PlainKind | undefined, isNative: boolean, reading: Reading): string {
  if (reading.type === "number" && plain && (plain !== "grouped" || isNative || reading.decimal === ".")) return "";
  const text = cleanCell(cell);
  if (reading.type === "text") return isSpreadsheetError(text) ? MISSING : text === cell ? "" : `=${text}`;
  if (isMissingMark(text)) return MISSING;
  if (reading.type === "date") {
    const date = (reading.order === "serial" ? dateOfSerial(Number(text)) : readDate(text, reading.order)) ?? "";
    return date === cell ? "" : `=${date}`;
  }
  const [typed, decimal] = [withoutControls(cell), isNative ? "." : reading.decimal];
  const number = readNumber(typed, decimal) ?? readNumber(typed, decimal === "." ? "," : ".");
  const change = number?.unit && reading.unit ? conversion(number.unit, reading.unit) : { factor: 1, offset: 0 };
  if (!number || !change) return `=|${WORD_SIGN}`;
  const value = convert(number.value, change);
  const spread = number.uncertainty === undefined ? "" : convert(number.uncertainty, { ...change, offset: 0 });
  return number.sign ? `=|${number.sign}|${value}` : `=${value}|||${spread}`;
}

/** What the second fields of a column held. */
export interface Derived {
  hasAny: boolean;
  hasSigns: boolean;
  hasUncertainty: boolean;
}

/** The physical columns behind staged column `at`, and the SQL for each. */
export function physicalColumns(
  at: number,
  type: Reading["type"],
  { hasAny, hasSigns, hasUncertainty }: Derived,
): { stored: NonNullable<Column["stored"]>; expressions: string[] } {
  const [text, value, second] = [`t${at}`, `v${at}`, `d${at}`];
  const part = (index: number): string => `nullif(split_part(${second}[2:], '|', ${index}), '')`;
  if (type !== "number") {
    const derived = `CASE WHEN ${second} IS NULL THEN ${text} ELSE nullif(${second}[2:], '') END AS ${value}`;
    return hasAny
      ? { stored: { value, text }, expressions: [text, derived] }
      : { stored: { value: text, text }, expressions: [text] };
  }
  const digits = hasAny ? `CASE WHEN ${second} IS NULL THEN ${text} ELSE ${part(1)} END` : text;
  const expressions = [text, `CAST(${digits} AS DOUBLE) AS ${value}`];
  const limit = hasSigns ? { sign: `s${at}`, bound: `b${at}` } : undefined;
  const uncertainty = hasUncertainty ? `u${at}` : undefined;
  if (limit) expressions.push(`${part(2)} AS ${limit.sign}`, `CAST(${part(3)} AS DOUBLE) AS ${limit.bound}`);
  if (uncertainty) expressions.push(`CAST(${part(4)} AS DOUBLE) AS ${uncertainty}`);
  return { stored: { value, text, limit, uncertainty }, expressions };
}
