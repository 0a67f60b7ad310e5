import type { Field } from "../lexicon/fields.ts";
import type { Lexicon } from "../lexicon/lexicon.ts";
import { CUE_TERMS, SUPERLATIVES } from "../mentions/cues.ts";
import type { Mentions } from "../mentions/mentions.ts";
import { indicesOf, isPlural, isRowNoun, type Span, type Token } from "../mentions/tokens.ts";
import { BREAKS } from "../vocabulary/english.ts";

/** Words of the question that name a field. Other words may stand among them. */
export interface Phrase extends Span {
  field: Field;
  /** How well each of its tokens matches, and the terms that it matches. */
  words: Map<number, { quality: number; terms: string[] }>;
  /** The share of the field's name or meaning that it gives, from 0 to 1. */
  cover: number;
  /** 1 where it quotes a header that is no ordinary word, less for a plain one, and 0 where it quotes none. */
  quotes: number;
  /** The cost of the words that it skips. */
  gaps: number;
  /** Where an "and" or a comma stands among the words that it skips. */
  conjunction?: number;
}

interface Match {
  tokens: number[];
  terms: string[];
  quality: number;
  quotes: number;
}

const LONGEST_PHRASE = 16;
const MOST_GAPS = 1.5;
/** A term in more columns than this, as in a table of 800 numbered features, names only the first few by itself. */
const COMMON_TERM_FIELDS = 40;

/** 1 where a phrase gives a whole name, which sets "cation 1" apart from "cation 1 amount". */
export function wholeness({ cover }: Phrase): number {
  return Math.max(0, (cover - 0.8) / 0.2);
}

/** Every phrase that may name a field of the table. */
export function findPhrases(mentions: Mentions, lexicon: Lexicon, allows: (field: Field) => boolean): Phrase[] {
  const matches = new Map<Field, Match[]>();
  const add = (field: Field, match: Match): void => {
    const earlier = matches.get(field);
    if (earlier) earlier.push(match);
    else if (allows(field)) matches.set(field, [match]);
  };
  const spelt = mentions.senses.flatMap((sense) =>
    lexicon.spellingsOf(sense).map(({ terms, quality }) => {
      const fields = lexicon.fieldsByTerm.get(terms[0] ?? "") ?? [];
      return { tokens: sense.tokens, terms, quality: quality * sense.quality, fields };
    }),
  );
  for (const { fields, ...match } of spelt.sort((a, b) => a.fields.length - b.fields.length)) {
    fields.forEach((field, rank) => {
      if (fields.length > COMMON_TERM_FIELDS && rank > 2 && !matches.has(field)) return;
      const strength = Math.min(...match.terms.map((term) => field.terms.get(term) ?? 0));
      if (strength > 0) add(field, { ...match, quality: match.quality * strength, quotes: 0 });
    });
  }
  for (const field of [...matches.keys()]) for (const match of quotedHeaders(mentions, field)) add(field, match);
  const phrases = [...matches].flatMap(([field, found]) => phrasesOf(mentions, field, found));

  const wholeNames = new Set(
    phrases.flatMap(({ words, cover, from }) => (words.size === 1 && cover > 0.95 ? [from] : [])),
  );
  const superlatives = mentions.cues.filter(({ kind }) => SUPERLATIVES.includes(kind));
  return phrases.filter(({ field, words, cover, gaps, from, to }) => {
    const isFuller = (one: Phrase): boolean => one.quotes > 0 || (one.words.size > words.size && one.gaps < 0.2);
    const namesMember =
      field.names.length > 1 &&
      phrases.some(
        (one) =>
          one.from <= from &&
          to <= one.to &&
          one.field !== field &&
          field.names.includes(one.field.names[0] ?? "") &&
          isFuller(one),
      );
    // "Highest" is part of "highest occupied orbital" only where more of that name follows.
    const takesCue =
      cover < (words.size > 1 ? 0.35 : 0.6) &&
      superlatives.some((cue) => words.get(cue.from)?.terms.some((term) => CUE_TERMS.has(term)));
    // A word from the small print of one column's meaning gives way where it is the whole name of another.
    const borrows =
      words.size > 1 &&
      gaps > 0 &&
      [...words].some(([at, { terms }]) => terms.every((term) => field.terms.get(term) !== 1) && wholeNames.has(at));
    return !namesMember && !takesCue && !borrows;
  });
}

function quotedHeaders({ text, tokens }: Mentions, { header, nameWords }: Field): Match[] {
  if (!/\p{L}/u.test(header)) return [];
  const fold = (some: string): string => (header.length > 3 ? some.toLowerCase().replace(/[_-]/g, " ") : some);
  const isOrdinary = /^\p{L}\p{Ll}*( \p{L}\p{Ll}+)*$/u.test(header);
  return tokens.flatMap(({ start, kind }, from) => {
    if (fold(text.slice(start, start + header.length)) !== fold(header) || (kind === "function" && header.length < 4))
      return [];
    const to = tokens.findIndex(({ end }) => end === start + header.length) + 1;
    if (to === 0 || tokens[from - 1]?.text === "_" || tokens[to]?.text === "_") return [];
    const isGloss = tokens[from - 1]?.text === "(" && tokens[to]?.text === ")";
    const quotes =
      isGloss || (!isOrdinary && text.startsWith(header, start))
        ? 1
        : /^\p{Lu}$/u.test(header) || /[ _-]/.test(header)
          ? 0.7
          : 0.4;
    return [
      { tokens: indicesOf({ from, to }), terms: [header, ...nameWords.map(({ term }) => term)], quality: 1, quotes },
    ];
  });
}

function gapCost(token: Token, isValue: boolean): number {
  if (isValue) return 0.2;
  if (token.text === "," || token.lower === "and" || token.lower === "or") return 0.45;
  if (token.kind === "content" || token.kind === "number") return token.isInBrackets ? 0.2 : 0.55;
  return token.kind === "filler"
    ? 0.15
    : (BREAKS[token.lower] ?? 0) * (token.isGlued && token.text === "." ? 0.2 : 1.5) + 0.02;
}

/** Each run of matched words that lie close together is a phrase, and so is each shorter run inside it. */
function phrasesOf(mentions: Mentions, field: Field, matches: Match[]): Phrase[] {
  const { tokens } = mentions;
  const positions = [...new Set(matches.flatMap((match) => match.tokens))].sort((a, b) => a - b);
  const phrases: Phrase[] = [];
  for (const [first, from] of positions.entries()) {
    for (const last of positions.slice(first)) {
      if (last - from > LONGEST_PHRASE) break;
      const inside = matches.filter((match) => match.tokens.every((at) => at >= from && at <= last));
      const phrase = assemble(mentions, field, inside, { from, to: last + 1 });
      if (phrase.gaps > MOST_GAPS + 2) break;
      const isWhole = phrase.words.has(from) && phrase.words.has(last) && phrase.gaps <= MOST_GAPS;
      if (isWhole && [...phrase.words.keys()].some((at) => tokens[at]?.kind !== "number")) phrases.push(phrase);
    }
  }
  return phrases;
}

function assemble({ tokens, values }: Mentions, field: Field, matches: Match[], span: Span): Phrase {
  const words: Phrase["words"] = new Map();
  const covered = new Map<string, number>();
  const isNear = (at: number, others: Match[]): boolean =>
    others.some((other) =>
      other.tokens.some(
        (one) =>
          one !== at &&
          tokens
            .slice(Math.min(one, at) + 1, Math.max(one, at))
            .every(
              ({ text }) =>
                /^([-_#().]|at)$/.test(text) || (one < at && isPlural(tokens[one]) && /^(\d|,|and)$/.test(text)),
            ),
      ),
    );
  const taken: Match[] = [];
  for (const match of matches.toSorted(
    (a, b) => b.quotes - a.quotes || b.quality - a.quality || b.tokens.length - a.tokens.length,
  )) {
    const [at = 0] = match.tokens;
    // A number is part of a name only beside its other words, and a repeated word only as a gloss: "temperature (T)".
    if (match.tokens.length === 1 && tokens[at]?.kind === "number" && !isNear(at, matches)) continue;
    const isNew = match.terms.some((term) => !covered.has(term));
    if (!isNew && !match.tokens.some((one) => words.has(one) || isNear(one, taken))) continue;
    taken.push(match);
    for (const term of match.terms) covered.set(term, Math.max(covered.get(term) ?? 0, match.quality));
    for (const one of match.tokens) {
      const { quality = match.quality, terms = [] } = words.get(one) ?? {};
      words.set(one, { quality, terms: [...terms, ...match.terms] });
    }
  }
  const covers = field.descriptions.map((shares) => {
    let sum = 0;
    for (const [term, quality] of covered) sum += quality * (shares.get(term) ?? 0);
    return sum;
  });
  const gaps = indicesOf(span).reduce(
    (sum, at) =>
      sum +
      (words.has(at)
        ? 0
        : gapCost(
            tokens[at] as Token,
            values.some(
              ({ kind, hits, from, to }) =>
                kind === "text" && to > from + 1 && from <= at && at < to && hits.length > 0,
            ),
          )),
    0,
  );
  // A general word counts for more as part of a longer name: "loading" sets "promoter loading" apart from "promoter".
  for (const [at, word] of words)
    if (tokens[at]?.kind === "filler" && words.size > 1 && gaps < 0.2 && !isRowNoun(tokens[at])) word.quality *= 1.8;
  const isJoiner = (at: number): boolean => !words.has(at) && /^(and|or|,)$/.test(tokens[at]?.lower ?? "");
  const isNamedSo =
    gaps > 0 && Math.max(...covers) > 0.75 && / (and|plus) /.test(`${field.header} ${field.column.annotation.meaning}`);
  const conjunction = isNamedSo ? undefined : indicesOf(span).find(isJoiner);
  return {
    ...span,
    conjunction,
    field,
    words,
    cover: Math.max(0, ...covers),
    quotes: Math.max(0, ...taken.map(({ quotes }) => quotes)),
    gaps,
  };
}
