import { type Conversion, convert } from "./units.ts";

const LEAST_DIGITS = 3;
const MOST_DECIMALS = 4;

function decimalsOf(number: number): number {
  const [digits = "", power] = number.toExponential().split("e");
  return Math.max(0, (digits.split(".")[1]?.length ?? 0) - Number(power));
}

/**
 * The shorter numbers that people type for a converted one, such as 1023 and 1023.2 K for 750 °C.
 * Each is a rounding of it, and gives the first number back at the digits that it was typed with.
 */
export function roundingsOf(given: number, change: Conversion): number[] {
  const exact = convert(given, change);
  const fewest = change.offset === 0 ? Math.max(0, LEAST_DIGITS - 1 - Math.floor(Math.log10(Math.abs(exact)))) : 0;
  const roundings = new Set<number>();
  for (let decimals = fewest; decimals < Math.min(decimalsOf(exact), fewest + MOST_DECIMALS); decimals++) {
    // A last 5 is rounded either way.
    for (const nudge of [-1e-9, 1e-9]) roundings.add(Math.round(exact * 10 ** decimals + nudge) / 10 ** decimals);
  }
  const margin = 0.5 * 10 ** -decimalsOf(given);
  return [...roundings].filter((number) => Math.abs((number - change.offset) / change.factor - given) < margin);
}

/** The number that was typed before single precision added its noise, of at most this part of it: 0.4 for 0.4000000059604645. */
export function beforeSinglePrecision(number: number, noise: number): number {
  const single = Math.fround(number);
  if (Number.isInteger(number) || Math.abs(single - number) > Math.abs(number) * noise) return number;
  const shortened = [1, 2, 3, 4, 5, 6, 7, 8].map((digits) => Number(single.toPrecision(digits)));
  return shortened.find((short) => Math.fround(short) === single) ?? number;
}
