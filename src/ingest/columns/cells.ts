import { stripVTControlCharacters } from "node:util";
import { cleanText } from "../../notation/text.ts";

/** `grouped` is a number such as 12.000, whose point would be a thousands mark in a file with decimal commas. */
export type PlainKind = "integer" | "decimal" | "grouped";

const [ZERO, NINE, POINT, MINUS, PLUS, LOWER_E] = [48, 57, 46, 45, 43, 101];

/**
 * Spots the numbers that need no grammar, which are nearly all, so that SQL can cast them as they stand.
 * It accepts only text that `readNumber` reads to the same value, and nothing that could be a label.
 */
export function plainKind(cell: string): PlainKind | undefined {
  const start = cell.charCodeAt(0) === MINUS ? 1 : 0;
  const point = afterDigits(cell, start);
  const digits = point - start;
  const startsWithZero = cell.charCodeAt(start) === ZERO;
  if (digits === 0 || digits > 15 || cell.length > 40 || (startsWithZero && digits > 1)) return undefined;
  if (point === cell.length) return "integer";
  const end = cell.charCodeAt(point) === POINT ? afterDigits(cell, point + 1) : point;
  if (end === cell.length) return end - point === 4 && digits <= 3 && !startsWithZero ? "grouped" : "decimal";
  if ((cell.charCodeAt(end) | 32) !== LOWER_E) return undefined;
  const sign = cell.charCodeAt(end + 1);
  const power = sign === MINUS || sign === PLUS ? end + 2 : end + 1;
  const isLikeId = end === point && power === end + 1;
  const isSound = cell.length > power && cell.length - power <= 2 && afterDigits(cell, power) === cell.length;
  return isSound && !isLikeId ? "decimal" : undefined;
}

function afterDigits(text: string, start: number): number {
  let at = start;
  while (at < text.length && text.charCodeAt(at) >= ZERO && text.charCodeAt(at) <= NINE) at++;
  return at;
}

const COULD_BE_VALUE = /^([^A-Za-z]|(ca|approx|about)\b|[A-Za-z]{3,9}[.,]? .*\d\d( ?[AP]M| ?UTC| ?GMT|Z)?$)/i;

/** A quick test that rules out most labels. */
export function couldBeValue(text: string): boolean {
  return COULD_BE_VALUE.test(text);
}

const NEEDS_CLEANING = /[^ -~]| {2}|^ | $/;

/** A cell as it is compared: without the padding and colour codes that programs leave, and then as `cleanText`. */
export function cleanCell(cell: string): string {
  return NEEDS_CLEANING.test(cell) ? cleanText(withoutTerminalCodes(cell)) : cell;
}

export function withoutTerminalCodes(cell: string): string {
  return cell.includes("\0") || cell.includes("\x1b") ? stripVTControlCharacters(cell).replaceAll("\0", "") : cell;
}
