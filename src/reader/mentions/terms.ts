import { parseFormula } from "../../notation/formula.ts";
import { cleanText } from "../../notation/text.ts";
import { memoized } from "../../support/memo.ts";
import { ORDINALS } from "../vocabulary/english.ts";
import { TRANSLATIONS } from "../vocabulary/translations.ts";
import { stemOf, type Token, tokenizeName } from "./tokens.ts";

// A formula with a count (CH4), a run of capitals, a word, or digits.
const PART =
  /(?:[A-Z][a-z]?\d*)*[A-Z][a-z]?\d+(?![a-z]{2})|\p{Lu}+(?!\p{Ll}{2})x?s?(?!\p{Ll})|\p{Lu}?\p{Ll}+|\d+|\p{L}+/gu;

/** Adverbs as adjectives, Latin plurals as singulars, and British spelling as American, which the stemmer knows. */
const SPELLINGS: [RegExp, string][] = [
  [/(?<=\p{L}{4})(?<![pb]|^fami|^anoma)ly$/u, ""],
  [/(?<=\p{L}{2}[tb])re(s?)$/u, "er$1"],
  [/(?<=\p{L}{3}[iy])s(?=(e|ed|er|ers|ing|ation|ability)$)/u, "z"],
  [/(?<=\p{L}{3})our/u, "or"],
  [/(?<=^(radi|modul|nucle))i$/, "us"],
];

/** The delta of δ18O, d13C, δD, ΔH and ΔΔG. */
const DELTA = /[δΔ](?=\d)|^δ(?=D$)|^d(?=\d\d[A-Z](?![a-z\d]))|[Δ∆](?=\p{L})/gu;

/** The parts of a word such as `BandGap`, `Cation1` or `CH4Ead`. A formula stays whole. */
const partsOf = memoized((word): string[] => {
  if (/^\p{Lu}?\p{Ll}+$|^\p{Ll}\p{Lu}$/u.test(word) || parseFormula(word)) return [word];
  // Headers in lower case write CO2 as co2.
  if (/^[a-z]{2}\d$|^[cho]\d([hon]\d?)*$/.test(word) && parseFormula(word.toUpperCase())) return [word.toUpperCase()];
  return (word.match(PART) ?? [word]).flatMap((part) => (parseFormula(part) ? part : (part.match(/\d+|\D+/g) ?? [])));
});

/** What a word is matched by: its stem, or its exact spelling where it is short or could be chemistry. */
export const termOf = memoized((part): string => {
  if (/^\d+$/.test(part)) return String(Number(part));
  if (part.length <= 2 || /\d/.test(part)) return part;
  const ordinal = ORDINALS.indexOf(part.toLowerCase());
  return ordinal >= 0
    ? String(ordinal)
    : stemOf(SPELLINGS.reduce((word, [from, to]) => word.replace(from, to), part.toLowerCase()));
});

export function termsOfToken({ kind, text }: Token): string[] {
  if (kind === "mark") return text === "#" ? [text] : [];
  if (inEnglish(text) !== text || text.search(DELTA) >= 0) return termsOf(text);
  return kind === "number" ? [termOf(text.replace(/^[+-]/, ""))] : partsOf(text).map(termOf);
}

export interface Word {
  word: string;
  term: string;
  isFiller: boolean;
  isFunction: boolean;
}

const PLAIN_WORD = /^[A-Za-z]+$/;
const HAN_WORD = new RegExp(
  [...TRANSLATIONS.keys()]
    .filter((word) => /\p{Script=Han}/u.test(word))
    .sort((a, b) => b.length - a.length)
    .join("|"),
  "g",
);

/** Text with its foreign words in English, so that headers and questions in either language meet. */
function inEnglish(text: string): string {
  if (PLAIN_WORD.test(text)) return TRANSLATIONS.get(text.toLowerCase()) ?? text;
  const spaced = text.replace(HAN_WORD, " $& ");
  return spaced.replace(/\p{L}+/gu, (word) => TRANSLATIONS.get(word.toLowerCase()) ?? word);
}

// Wide tables repeat the same few words in every column's meaning, so each chunk between spaces is read once.
const wordsOfChunk = memoized((chunk): Word[] => {
  const words: Word[] = [];
  for (const { kind, text } of tokenizeName(inEnglish(cleanText(chunk).replace(DELTA, "delta ")))) {
    if (kind === "mark" && text !== "#") continue;
    for (const word of kind === "number" || kind === "mark" ? [text.replace(/^[+-]/, "")] : partsOf(text))
      words.push({ word, term: termOf(word), isFiller: kind === "filler", isFunction: kind === "function" });
  }
  return words;
});

/** The words of a name or description that carry meaning. */
export function wordsOf(text: string): Word[] {
  const all = ([] as Word[]).concat(...text.split(" ").map(wordsOfChunk));
  const meaningful = all.filter((word) => !word.isFunction);
  return meaningful.length > 0 ? meaningful : all;
}

export function termsOf(text: string): string[] {
  return wordsOf(text).map(({ term }) => term);
}
