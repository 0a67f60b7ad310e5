import type { Column } from "../../catalog/table.ts";
import { unitInHeader } from "../../notation/stated-unit.ts";
import { withoutTex } from "../../notation/tex.ts";
import { cleanText } from "../../notation/text.ts";
import { conversion, isUnit } from "../../notation/units.ts";
import { memoized, memoizedFor } from "../../support/memo.ts";
import { termsOf, type Word, wordsOf } from "../mentions/terms.ts";
import { cleanQuestion } from "../mentions/tokens.ts";
import { QUANTITIES } from "../vocabulary/synonyms.ts";

/** The words of a column's header and annotation. */
export interface ColumnWords {
  /** The header as a question would quote it, and without its unit and setting. */
  header: string;
  bareName: string;
  nameWords: Word[];
  /** The term that says what it is: "rate" in both "flow rate" and "rate of flow". */
  head: string;
  headerWords: Word[];
  meaningWords: Word[];
  /** Each way to name it. */
  namings: Word[][];
  /** The terms for what its unit measures, and for what its cells hold. */
  quantityTerms: string[];
  holdsTerms: string[];
}

/** The first of two words with nothing between them, as in CTEbelowTg and bodywt. */
const RUN_TOGETHER = /(?:[A-Z]{3,}|pH)(?=[a-z]{3})|[a-z]{3,}(?=(?:wt|wgt|temp|conc|len|diam|pct)(?![a-z]))/;

const PERIODS = ["minute", "hour", "day", "week"];

const termsOfUnit = memoized((unit) =>
  QUANTITIES.filter(([example = ""]) => conversion(unit, example)).flatMap((line) => line.slice(1).flatMap(termsOf)),
);

export const columnWordsOf = memoizedFor(({ name, type, annotation }: Column): ColumnWords => {
  const { meaning = "", aliases = [], unit, holds } = annotation;
  const header = cleanQuestion(withoutTex(name));
  // The heading of a group of columns, as in "TEST: Load", is small print.
  const unitless = withoutUnit(header.replace(/^\p{Lu}{2,}: (?=\S)/u, ""), unit);
  // What follows "@" is the setting of a measurement, which a question may leave out.
  const hasSetting = header.includes("@");
  const bareName = hasSetting ? unitless.replace(/(?<=\S) ?@.*/, "") : unitless;
  const mainMeaning = meaning.replace(/\s\(.*?\)|^(1|true|yes) ?(if|when|for|=) /gi, "").split(/[,;] /)[0] ?? "";
  const nameWords = wordsOf(bareName);
  const meaningWords = wordsOf(meaning);
  const namings = [nameWords];
  if (hasSetting) namings.push(wordsOf(unitless));
  // A test's name may carry its setting, as HV30 does, and "m.p." is "mp".
  const shorter =
    /^([A-Z]{2,})[\d.]{2,}$/.exec(bareName)?.[1] ?? /^(\p{L}\.){2,}$/u.exec(bareName)?.[0].replaceAll(".", "");
  if (shorter) namings.push(wordsOf(shorter));
  const spaced = bareName.replace(RUN_TOGETHER, "$& ");
  if (spaced !== bareName) namings.push(wordsOf(spaced));
  const change = bareName.replace(/^d{1,2}(?=[GHSET](?![a-z]{3}))/, (own) => "delta ".repeat(own.length));
  if (change !== bareName) namings.push(wordsOf(change));
  const counted = bareName.replace(/^(nb|no|nr|num|n)\.?[ _]of[ _]/i, "number of ");
  if (counted !== bareName) namings.push(wordsOf(counted));
  // "On day 14" is a time in days.
  const period = /^(time|t)$/i.test(bareName) && PERIODS.find((one) => conversion(unit ?? "", one)?.factor === 1);
  if (period) namings.push(wordsOf(period));
  const stem = unit && snakeStem(bareName, unit);
  if (stem) namings.push(wordsOf(stem));
  for (const alias of aliases) namings.push(wordsOf(alias));
  namings.push(mainMeaning === meaning ? meaningWords : wordsOf(mainMeaning));
  if (type === "date" && !meaning) namings.push(wordsOf("date"));
  return {
    header,
    bareName,
    nameWords,
    head: wordsOf(bareName.split(/(?<=\p{L}{3}) (?:of|for|in|at|from|with|used) /u)[0] ?? "").at(-1)?.term ?? "",
    headerWords: header === bareName ? nameWords : wordsOf(header),
    meaningWords,
    namings: namings.filter((words) => words.length > 0),
    quantityTerms: unit ? termsOfUnit(unit) : [],
    holdsTerms: holds ? termsOf(holds.replace("_", " ")) : [],
  };
});

/** Calls `visit` with every term that is about a column, and whether it stands in a name or only in the small print. */
export function forEachTerm(words: ColumnWords, visit: (term: string, isInName: boolean) => void): void {
  for (const word of words.headerWords) if (!word.isFunction) visit(word.term, false);
  for (const word of words.meaningWords) if (!word.isFunction) visit(word.term, false);
  for (const term of words.quantityTerms) visit(term, false);
  for (const term of words.holdsTerms) visit(term, false);
  for (const naming of words.namings) for (const word of naming) visit(word.term, true);
}

function withoutUnit(header: string, unit: string | undefined): string {
  const parts = /^(.+?)\s*(?:\(([^()]*)\)|\[([^[\]]*)\]|, ([^,]*))$/.exec(header);
  const tail = parts?.slice(2).find(Boolean)?.replace(/^[<>]/, "");
  const suffix = unit ? cleanText(unit) : "";
  if (parts?.[1] && tail && (tail === suffix || isUnit(tail))) return parts[1];
  if (suffix && header.includes(`(${suffix})`)) return header.replace(`(${suffix})`, " ");
  const isSuffix = suffix && header.endsWith(suffix) && /[\s_/.]$/.test(header.slice(0, -suffix.length));
  return isSuffix ? header.slice(0, -suffix.length - 1) : header;
}

/** `yield_pct` without the ending that spells its unit. "temp" stands for the stem, since a lone `_c` needs one. */
function snakeStem(header: string, unit: string): string | undefined {
  const ending = [...header.matchAll(/_/g)].findLast(
    ({ index }) => unitInHeader(`temp${header.slice(index)}`) === unit,
  );
  return ending && header.slice(0, ending.index);
}
