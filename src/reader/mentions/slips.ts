// Slips of the keyboard in the words that the reader knows. Those in a table's own words are found in the lattice.
import { ELEMENTS } from "../../notation/elements.ts";
import { memoized } from "../../support/memo.ts";
import { SUBSTANCES } from "../vocabulary/chemistry.ts";
import { CUES } from "../vocabulary/cues.ts";
import { ASKING_WORDS, FUNCTION_WORDS, PROPERTY_WORDS, ROW_NOUNS } from "../vocabulary/english.ts";
import { SYNONYMS } from "../vocabulary/synonyms.ts";
import { lookUp } from "../words/dictionary.ts";
import { isSlip } from "../words/spelling.ts";
import { termOf } from "./terms.ts";
import { overlaps, type Span, type Token } from "./tokens.ts";
import type { ValueMention } from "./value.ts";

export interface Slip {
  typed: string;
  meant: string;
}

const isSubstance = (word: string): boolean =>
  SUBSTANCES.some((names) => names.includes(word)) || ELEMENTS.some(({ name }) => name.toLowerCase() === word);

let listed: string[] | undefined;

const meantBy = memoized((typed): string | undefined => {
  listed ??= [
    ...[ASKING_WORDS, FUNCTION_WORDS, ...Object.values(CUES).flatMap((names) => Object.values<string[]>(names))],
    ...[PROPERTY_WORDS, ROW_NOUNS, ...SYNONYMS, ...SUBSTANCES, ELEMENTS.map(({ name }) => name.toLowerCase())],
  ].flatMap((phrases) => phrases.flatMap((phrase) => phrase.split(" ")));
  // A cycler is no slip for "cycles".
  if (listed.includes(typed) || (typed.endsWith("er") && lookUp(typed.slice(0, -1)))) return undefined;
  // A short word is more often cut from a longer one than mistyped, unless two letters have changed places.
  // Short names of substances differ by one letter, as ceria and cesia do.
  const mayBe = (word: string): boolean =>
    typed.length > (isSubstance(word) ? 7 : 4) || String([...typed].sort()) === String([...word].sort());
  return listed.find((word) => isSlip(typed, word) && mayBe(word));
});

/** A question's text with its slips put right. `isKnown` says whether some table has a term as it was typed. */
export function withoutSlips(
  { text, tokens, values, units }: { text: string; tokens: Token[]; values: ValueMention[]; units: Span[] },
  isKnown: (term: string) => boolean,
): { text: string; slips: Slip[] } {
  const taken = [...values.filter(({ hits, isLiteral }) => hits.length > 0 || isLiteral), ...units];
  const found = tokens.flatMap((token, at) => {
    const { kind, lower, text: typed } = token;
    const isPlain = kind === "content" && /^[a-z]{4,}$/.test(lower) && (typed === lower || at === 0);
    const isUnknown = isPlain && !lookUp(lower) && !taken.some((span) => overlaps(span, { from: at, to: at + 1 }));
    const meant = isUnknown && !isKnown(termOf(lower)) ? meantBy(lower) : undefined;
    return meant ? { token, meant } : [];
  });
  return {
    text: found.reduceRight((all, { token, meant }) => all.slice(0, token.start) + meant + all.slice(token.end), text),
    slips: found.map(({ token, meant }) => ({ typed: token.text, meant })),
  };
}
