import { elementNamed, elementWithSymbol } from "../../notation/elements.ts";
import { parseFormula } from "../../notation/formula.ts";
import { memoizedFor } from "../../support/memo.ts";
import { columnWordsOf } from "../lexicon/column-words.ts";
import type { Lexicon } from "../lexicon/lexicon.ts";
import type { Sense } from "../mentions/senses.ts";
import type { Token } from "../mentions/tokens.ts";
import { ADJECTIVES } from "../vocabulary/cues.ts";
import { PROPERTY_WORDS } from "../vocabulary/english.ts";
import { type Entry, lookUp, similarity } from "../words/dictionary.ts";
import { abbreviates, isSlip } from "../words/spelling.ts";

interface HeaderWord {
  word: string;
  lower: string;
  term: string;
  entry?: Entry;
}

export const LEAST_SIMILARITY = 0.42;
const MOST_NEIGHBOURS = 3;
const LONGEST_ABBREVIATION = 9;

export const headerWordsOf = memoizedFor(({ fields }: Lexicon): HeaderWord[] => {
  const words = new Map(
    fields.flatMap(({ column }) =>
      columnWordsOf(column)
        .namings.flat()
        .map(({ word, term }) => [term, word] as const),
    ),
  );
  return [...words]
    .filter(([, word]) => /\p{L}/u.test(word))
    .map(([term, word]) => ({ word, lower: word.toLowerCase(), term, entry: lookUp(word.toLowerCase()) }));
});

const isSubstance = (entry: Entry | undefined): boolean => entry?.kinds[0] === "n27";

const exactWords = new Set([...PROPERTY_WORDS, ...ADJECTIVES.map(({ plain }) => plain)]);
/** Each of these means one thing, so "diameter" is not "volume" and "soft" is not "hard", however close they lie. */
export const areDistinct = (one: string, other: string): boolean => exactWords.has(one) && exactWords.has(other);

/** Words of a question that resemble a word of a column's name, by spelling or by meaning. */
export function looseSenses(tokens: readonly Token[], lexicon: Lexicon, isExact: (at: number) => boolean): Sense[] {
  const headerWords = headerWordsOf(lexicon);
  const senses: Sense[] = [];
  tokens.forEach((token, at) => {
    if (token.kind !== "content" && token.kind !== "filler") return;
    const { lower } = token;
    const entry = lookUp(lower);
    const add = (term: string, quality: number, how: Sense["how"], length = 1): void => {
      senses.push({ tokens: Array.from({ length }, (_, offset) => at + offset), terms: [term], quality, how });
    };
    const isFormula =
      /.[A-Z\d]/.test(token.text) && /[a-z\d]/.test(token.text) && parseFormula(token.text) !== undefined;
    const near: [term: string, similarity: number][] = [];
    for (const header of headerWords) {
      if (header.lower === lower) {
        if (header.word !== token.text && !(parseFormula(header.word) && parseFormula(token.text)))
          add(header.term, 0.9, "case");
        continue;
      }
      if (isFormula) continue;
      // Substances lie close together, and an element's symbol is cut from no other word.
      if (
        elementWithSymbol(header.word) ||
        (isSubstance(entry) && isSubstance(header.entry) && !isSlip(lower, header.lower))
      )
        continue;
      // Disgust is what Disgustingness measures, and a subgroup is a group.
      if (
        (lower.length > 5 &&
          header.lower.length > lower.length + 3 &&
          header.lower.startsWith(lower) &&
          lookUp(lower) &&
          /(ness|ity|ion|ment)$/.test(header.lower)) ||
        lower.replace(/s$/, "") === `sub${header.lower}`
      ) {
        add(header.term, 0.8, "derived");
        continue;
      }
      const closeness =
        isExact(at) || areDistinct(lower, header.lower) ? 0 : similarity(entry?.vector, header.entry?.vector);
      if (closeness >= LEAST_SIMILARITY) near.push([header.term, closeness]);
      if (header.lower[0] !== lower[0]) continue;
      if (!isExact(at) && (isSlip(lower, header.lower) || isSlip(header.lower, lower))) add(header.term, 0.85, "slip");
      else if (!isExact(at) && mayBeShort(lower, entry) && lower.length > 1 && abbreviates(lower, [header.lower])) {
        add(header.term, header.lower.startsWith(lower) ? 0.8 : 0.5, "short");
      } else if (mayBeShort(header.lower, header.entry) && !elementNamed(lower)) {
        for (const words of phrasesFrom(tokens, at)) {
          if (words.join("").length < header.lower.length + 2 || !abbreviates(header.lower, words)) continue;
          // Across a small word, only whole initials count, as in "loss on ignition".
          if (words.some((word) => word.length < 3) && header.word !== header.word.toUpperCase()) continue;
          const isStart = words.length > 1 || (lower.startsWith(header.lower) && header.lower.length > 1);
          add(header.term, isStart ? 0.75 : 0.5, words.length > 1 ? "initials" : "short", words.length);
        }
      }
    }
    for (const [term, closeness] of near.sort((a, b) => b[1] - a[1]).slice(0, MOST_NEIGHBOURS))
      add(term, closeness, "vector");
  });
  return senses;
}

/** An ordinary word is not cut from another, though the dictionary also has "vol" and "temp". */
export function mayBeShort(lower: string, entry: Entry | undefined): boolean {
  return (
    /^[a-z]+$/.test(lower) && lower.length <= (entry && !/^[up]/.test(entry.kinds[0] ?? "") ? 3 : LONGEST_ABBREVIATION)
  );
}

/** The first one to four plain words from a token. */
export function phrasesFrom(tokens: readonly Token[], from: number): string[][] {
  const phrases: string[][] = [];
  for (const { lower, kind } of tokens.slice(from, from + 4)) {
    const isInner = phrases.length > 0 && /^(of|on|to)$/.test(lower);
    if ((kind === "function" && !isInner) || !/^[a-z]+$/.test(lower)) break;
    phrases.push([...(phrases.at(-1) ?? []), lower]);
  }
  return phrases.filter((words) => !/^(of|on|to)$/.test(words.at(-1) ?? ""));
}
