// The other ways in which an answer may name a label, or say which of its numbers is which.
import { stemsOf } from "../../benchmark/columns/labels.ts";
import { spellingsOf } from "../../notation/text.ts";
import type { GoldColumn, GoldGrid } from "./expected.ts";

/** An alloy as databases write it: `Cr1 Mo1 Nb0.5`. */
const SPACED_FORMULA = /^[A-Z][a-z]?[\d.]+( [A-Z][a-z]?[\d.]+)+$/;

export function spellingsOfLabel(label: string, { shortForms = {} }: GoldColumn): string[] {
  const joined = SPACED_FORMULA.test(label) ? label.replaceAll(" ", "") : label;
  const forms = new Set([
    label,
    joined,
    joined === label ? label : joined.replace(/(?<=[A-Za-z])1(?![\d.])/g, ""),
    label.replace(/(?<=\w) ?\+ ?(?=\w)/g, " + "),
    label.replace(/(?<=\w) \+ (?=\w)/g, "+"),
    ...((Object.hasOwn(shortForms, label) && shortForms[label]) || []),
  ]);
  return [...forms].flatMap(spellingsOf);
}

/** The one column of numbers, of several, that some words name by what sets it apart from the others. */
export function columnNamedBy(words: string, gold: GoldGrid): GoldColumn | undefined {
  const columns = gold.columns.filter(({ isNumber }) => isNumber);
  if (columns.length < 2) return undefined;
  const stemsIn = (text: string): string[] => stemsOf(text.toLowerCase().replace(/\(.*?\)/g, ""));
  const own = columns.map(({ name, noun = "" }) => stemsIn(`${name} ${noun}`));
  const telling = stemsIn(words).filter((stem) => own.filter((stems) => stems.includes(stem)).length === 1);
  const named = columns.filter((_, at) => telling.some((stem) => own[at]?.includes(stem)));
  return named.length === 1 ? named[0] : undefined;
}
