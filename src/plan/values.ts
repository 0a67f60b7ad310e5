import type { Cell } from "./answer.ts";

/** A number that is known only to lie somewhere: a limit such as `<0.1`, a range, or, with no ends, a word. */
export interface Interval {
  low: number;
  high: number;
  /** Its finite ends are not part of it. */
  isStrict: boolean;
  /** The cell as typed. */
  text?: string;
}

/** Null is missing. A truth is a number made of the bits below. */
export type Value = number | string | Interval | null;

/** What a row's cells say of a condition. Whatever is sure is also possible. */
export const [HOLDS, MAY_HOLD, FAILS, MAY_FAIL] = [1, 2, 4, 8];
export const TRUE = HOLDS | MAY_HOLD;
export const FALSE = FAILS | MAY_FAIL;
/** A limit or a word leaves it open. A missing cell gives none of the bits. */
export const OPEN = MAY_HOLD | MAY_FAIL;

/** Cells that mean either that nothing was measured, or that nothing was found. Both engines read this pattern. */
export const UNDETECTED = "^(n[.]? ?d[.]?|b[.]?d[.]?l[.]?|< ?(lod|loq|dl)|not detected|nil|none)$";

/** Multiplying by this and taking the difference rounds a double to about 12 digits, alike in SQL and JavaScript. */
export const COARSENING = 2 ** 13 + 1;

/** Stands in for an infinite end where ends are sorted and interpolated. Anything past `NEAR_ENDLESS` came from it. */
export const [ENDLESS, NEAR_ENDLESS] = [1e300, 1e250];
/** A strict end is moved inwards by this part of itself, to learn whether a statistic rests on it. */
export const NUDGE = 1e-9;

export function isInterval(value: Value): value is Interval {
  return typeof value === "object" && value !== null;
}

/** Whether nothing is known of a number's size, as of "trace". */
export function isWord(value: Value): boolean {
  return isInterval(value) && value.low === -Infinity && value.high === Infinity;
}

export function between(low: number, high: number, isStrict = false): number | Interval {
  return low === high ? low : { low, high, isStrict: isStrict && (low > -Infinity || high < Infinity) };
}

export function limitOf(sign: string, bound: number): Interval {
  const isStrict = sign.length === 1 && "<>".includes(sign);
  return "<≤".includes(sign.charAt(0))
    ? { low: -Infinity, high: bound, isStrict }
    : { low: bound, high: Infinity, isStrict };
}

/** A value as an answer gives it. The last digits of a computed number are noise, so 0.1 + 0.2 is given as 0.3. */
export function cellOf(value: Value, { type, digits }: { type: string; digits?: number }): Cell {
  if (type === "truth") return value === TRUE ? "yes" : value === FALSE ? "no" : null;
  const rounded = (number: number): number =>
    (digits && !Number.isSafeInteger(number) ? Number(number.toPrecision(digits)) : number) + 0;
  if (!isInterval(value)) return typeof value === "number" ? rounded(value) : value;
  const { low, high, isStrict, text } = value;
  if (text !== undefined || isWord(value)) return text ?? null;
  if (low > -Infinity && high < Infinity) return `${rounded(low)} to ${rounded(high)}`;
  return `${low === -Infinity ? "<" : ">"}${isStrict ? "" : "="}${rounded(low === -Infinity ? high : low)}`;
}
