// Whether a word for a quantity, such as "thick", agrees with a column's unit.
import { conversion } from "../../notation/units.ts";
import { memoized } from "../../support/memo.ts";
import { DIMENSIONS } from "../vocabulary/synonyms.ts";
import type { Field } from "./fields.ts";

const allWords = new Set(DIMENSIONS.flatMap((line) => line.slice(1)));
const wordsFor = memoized((unit) => DIMENSIONS.flatMap(([own = "", ...words]) => (conversion(unit, own) ? words : [])));

/** Undefined where the word or the unit says nothing. */
export function fitsUnit(word: string, { column: { annotation } }: Field): boolean | undefined {
  const words = allWords.has(word) && annotation.unit ? wordsFor(annotation.unit) : [];
  return words.length > 0 ? words.includes(word) : undefined;
}

/** A word of its name that is another unit of the same kind, as Min is for hours in MinAfterSunset. */
export function otherUnitInName({ nameWords }: Field, unit: string): string | undefined {
  return nameWords
    .map(({ word }) => word.toLowerCase())
    .find((word) => word.length > 1 && (conversion(unit, word)?.factor ?? 1) !== 1);
}

/** Its name says that it holds what the unit measures, as Temp does for °C and SiO2 for wt%. */
export function isNamedFor({ nameWords, header }: Field, unit: string): boolean {
  const words = wordsFor(unit);
  if (/^(wt|mol|at)\.? ?%$/.test(unit)) return /^([A-Z][a-z]?\d?)O\d?t?(?![A-Za-z])/.test(header);
  return unit !== "%" && nameWords.some(({ word }) => words.includes(word.length > 1 ? word.toLowerCase() : word));
}
