import { stemmer } from "stemmer";
import { elementWithSymbol } from "../../notation/elements.ts";
import { cleanText } from "../../notation/text.ts";
import { memoized } from "../../support/memo.ts";
import {
  CLASS_NOUNS,
  FILLER_WORDS,
  FUNCTION_WORDS,
  IRREGULAR_PARTICIPLES,
  LOGICAL_WORDS,
  PROPERTY_WHEN_NOUN,
  PROPERTY_WORDS,
  ROW_NOUNS,
} from "../vocabulary/english.ts";

export interface Token {
  text: string;
  lower: string;
  /** Offsets in the cleaned question. */
  start: number;
  end: number;
  kind: "content" | "filler" | "function" | "number" | "mark";
  /** No space stands before it. */
  isGlued: boolean;
  isInBrackets: boolean;
}

/** Tokens `from` up to, and not including, `to`. */
export interface Span {
  from: number;
  to: number;
}

const NUMBER = /(?:\d{1,3}(?:,\d{3})+(?![\d,]\d)|\d+)(?:\.\d+)?|(?<![\p{L}\d.])\.\d+/u.source;
// A comma that cannot set off thousands, and is not one of a list (1,2,3) or of a name (2,4-D).
const DECIMAL_COMMA = /(?<!\d,)(?:0,\d+|\d{4,},\d+|(?:\d{1,3}(?:\.\d{3})+|\d+),(?:\d{4,}|\d\d?))(?!\d|[,.]\d|'?-\p{L})/u
  .source;
const EXPONENT = /(?:[eE][+-]?\d+(?![\p{L}])| ?[x×*] ?10\^?[+-]?\d+)?/u.source;
const SIGN = /(?:(?<![\p{L}\d)%\]-])[+-])?/u.source;
const WORD = /\p{Script=Han}+|\p{L}(?:(?!\p{Script=Han})[\p{L}\p{M}\d]|(?<=\d)\.(?=\d))*/u.source;
const TOKEN = new RegExp(`(10\\^[+-]?\\d+|${SIGN}(?:${DECIMAL_COMMA}|${NUMBER})${EXPONENT})|(${WORD})|\\S`, "gu");

export const stemOf = memoized(stemmer);
const stems = (list: string[]): Set<string> => new Set(list.map((word) => stemOf(word)));
const functionWords = new Set(FUNCTION_WORDS);
const [fillerStems, rowStems] = [stems(FILLER_WORDS), stems(ROW_NOUNS)];
const propertyStems = stems(PROPERTY_WHEN_NOUN);
const OPENS_NOUN = /^(the|an?|its|their|what|mean|average|median|\w+est|m(ax|in)(imum)?)$/;
const withPlurals = (list: string[]): Set<string> =>
  new Set(list.flatMap((word) => [word, `${word.replace(/(?<![aeo])y$/, "ie").replace(/(ch|ss)$/, "$1e")}s`]));
const [rowNouns, classNouns] = [withPlurals(ROW_NOUNS), withPlurals(CLASS_NOUNS)];
const [logicalWords, propertyWords] = [
  new Set([...withPlurals(LOGICAL_WORDS)].filter((word) => !FILLER_WORDS.includes(word))),
  withPlurals(PROPERTY_WORDS),
];

/** Cleans a question. Exponents are read first, or 10⁵ would become 105. */
export function cleanQuestion(question: string): string {
  return cleanText(
    question
      .replace(/(?<=10)[⁻⁺]?[⁰¹²³⁴-⁹]+/g, "^$&")
      .replace(/[‘’′]/g, "'")
      .replace(/[“”]/g, '"'),
  );
}

export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  let depth = 0;
  TOKEN.lastIndex = 0;
  // `matchAll` would copy this long expression for every text.
  for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) {
    const [word, number, letters] = match;
    const previous = tokens.at(-1);
    const opensSentence = !previous || (/^[.?!:]$/.test(previous.text) && previous.end < match.index);
    const rest = text.slice(match.index + word.length, match.index + word.length + 12);
    if (word === "(") depth++;
    tokens.push({
      text: word,
      lower: word.toLowerCase(),
      start: match.index,
      end: match.index + word.length,
      kind: number ? "number" : letters ? kindOfWord(word, opensSentence, rest, previous) : "mark",
      isGlued: previous?.end === match.index,
      isInBrackets: depth > 0,
    });
    if (word === ")") depth = Math.max(0, depth - 1);
  }
  return tokens;
}

/** The tokens of a name or description, in which "In" or "A" does not open a sentence. */
export function tokenizeName(text: string): Pick<Token, "kind" | "text">[] {
  if (/^[A-Za-z]+$/.test(text)) return [{ text, kind: kindOfWord(text, false, "") }];
  return tokenize(`of ${text}`).slice(1);
}

function kindOfWord(word: string, opensSentence: boolean, rest: string, previous?: Token): Token["kind"] {
  const lower = word.toLowerCase();
  const isAcronym =
    word.length === 3 && word === word.toUpperCase() && !/^(and|not|all|any|the)$/.test(lower) && /\p{Ll}/u.test(rest);
  if (previous?.text === "'" && previous.isGlued && /^[dm]$/.test(word)) return "function";
  if (functionWords.has(lower) && !isAcronym) {
    if (word === "I") return /^( (?!(and|or|is|in|as|at)\b)[a-z]|')/.test(rest) ? "function" : "content";
    if (word.length === 1 && lower !== "a")
      return previous?.text === "'" || previous?.text === "." ? "function" : "content";
    // Inside a sentence, A, In and NO are a site, indium and nitric oxide.
    const isSymbol = word.length <= 2 && word !== lower && (!opensSentence || /^[-=]/.test(rest) || word === "Re");
    return isSymbol || (lower === "no" && /^\. ?\d/.test(rest)) ? "content" : "function";
  }
  if (elementWithSymbol(word) || word === "CO" || logicalWords.has(lower) || propertyWords.has(lower)) return "content";
  const stem = stemOf(lower);
  if (propertyStems.has(stem) && OPENS_NOUN.test(previous?.lower ?? "") && !isParticiple({ lower })) return "content";
  // "Single" and "crystal" say nothing apart, and a kind of sample together.
  if (
    /^(single|full|multi|whole|co)$/.test(lower) &&
    /^[- ](crystal|atom|phase|layer|cell|site|wall|step|pot)/.test(rest)
  )
    return "content";
  const isFiller = fillerStems.has(stem) || rowStems.has(stem);
  return isFiller ? "filler" : "content";
}

const decimalComma = new RegExp(`^[+-]?${DECIMAL_COMMA}`, "u");

/** Whether a number is written like 4,5. */
export function hasDecimalComma(text: string): boolean {
  return text.includes(",") && decimalComma.test(text);
}

export function isRowNoun(token: Token | undefined): boolean {
  return token !== undefined && rowNouns.has(token.lower);
}

export function isClassNoun({ lower }: Token): boolean {
  return classNouns.has(lower);
}

/** A word such as "prepared" or "made". */
export function isParticiple(token: Pick<Token, "lower"> | undefined): boolean {
  return token !== undefined && (token.lower.endsWith("ed") || IRREGULAR_PARTICIPLES.includes(token.lower));
}

export function isLogical({ lower }: Token): boolean {
  return logicalWords.has(lower);
}

export function isDecisive({ kind, lower }: Pick<Token, "kind" | "lower">): boolean {
  return (
    kind === "content" && (logicalWords.has(lower) || propertyWords.has(lower) || propertyStems.has(stemOf(lower)))
  );
}

export function isPlural(token: Token | undefined): boolean {
  return token !== undefined && /[^siu]s$|ae$/.test(token.text) && token.text.length > 2;
}

export function indicesOf({ from, to }: Span): number[] {
  const indices: number[] = [];
  for (let at = from; at < to; at++) indices.push(at);
  return indices;
}

export function overlaps(a: Span, b: Span): boolean {
  return a.from < b.to && b.from < a.to;
}

/** Finds phrases among tokens, whatever their case. */
export class PhraseFinder<T> {
  readonly #byFirstWord = new Map<string, { words: string[]; value: T }[]>();

  constructor(entries: Iterable<readonly [phrase: string, value: T]>) {
    for (const [phrase, value] of entries) {
      const words = phrase.toLowerCase().split(" ");
      this.#byFirstWord.set(words[0] ?? "", [...(this.#byFirstWord.get(words[0] ?? "") ?? []), { words, value }]);
    }
  }

  static of(phrases: readonly string[]): PhraseFinder<string> {
    return new PhraseFinder(phrases.map((phrase) => [phrase, phrase] as const));
  }

  /** The first phrase that starts anywhere. */
  first(tokens: readonly Token[]): Span | undefined {
    const from = tokens.findIndex(({ lower }, at) => this.#byFirstWord.has(lower) && this.at(tokens, at).length > 0);
    return this.at(tokens, from)[0];
  }

  /** The phrases that start at a token. */
  allAt(tokens: readonly Pick<Token, "lower">[], from: number): (Span & { value: T })[] {
    return (this.#byFirstWord.get(tokens[from]?.lower ?? "") ?? [])
      .filter(({ words }) => words.every((word, offset) => tokens[from + offset]?.lower === word))
      .map(({ words, value }) => ({ from, to: from + words.length, value }));
  }

  /** The longest of them. */
  at(tokens: readonly Token[], from: number): (Span & { value: T })[] {
    const found = this.allAt(tokens, from);
    return found.filter(({ to }) => found.every((other) => other.to <= to));
  }
}

export function isPropertyWord({ lower }: Token): boolean {
  return propertyWords.has(lower);
}
