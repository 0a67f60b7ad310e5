import { PLAIN_NUMBER } from "../support/words.ts";
import { cleanText, sameText } from "./text.ts";

/** Two stored numbers this close, relative to their size, are equal. */
export const VALUE_TOLERANCE = 1e-12;
/** Two computed answers this close agree: sums depend on their order, and tables repeat each other rounded. */
export const ANSWER_TOLERANCE = 1e-6;

/** The number in a plan or record's value, if it is one in plain notation. */
export function numberOf(value: string | number): number | undefined {
  const number =
    typeof value === "number" ? value : PLAIN_NUMBER.test(cleanText(value)) ? +cleanText(value) : Number.NaN;
  return Number.isFinite(number) ? number : undefined;
}

/** The lowest and highest numbers that equal this one. Long whole numbers are ids, so they stay exact. */
export function equalRange(value: number, tolerance = VALUE_TOLERANCE): [low: number, high: number] {
  const margin = Math.abs(value) * tolerance;
  const isLongId = tolerance === VALUE_TOLERANCE && Number.isSafeInteger(value) && margin >= 0.1;
  return isLongId ? [value, value] : [value - margin, value + margin];
}

/** The one comparison of values: numbers by value, text as `sameText`, and missing only to missing. */
export function sameValue(
  a: string | number | boolean | null,
  b: string | number | boolean | null,
  tolerance = VALUE_TOLERANCE,
): boolean {
  if (a === null || b === null || typeof a === "boolean" || typeof b === "boolean") return a === b;
  const [first, second] = [numberOf(a), numberOf(b)];
  if (first === undefined || second === undefined) return sameText(String(a), String(b));
  const [low, high] = equalRange(first, tolerance);
  return second >= low && second <= high;
}
