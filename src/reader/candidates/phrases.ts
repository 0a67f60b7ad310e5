import { type Field, foldedName } from "../lexicon/fields.ts";
import type { Lexicon } from "../lexicon/lexicon.ts";
import { CUE_TERMS, SUPERLATIVES } from "../mentions/cues.ts";
import type { Mentions } from "../mentions/mentions.ts";
import { indicesOf, overlaps, type Span } from "../mentions/tokens.ts";
import { gapCosts, type Match, type Run, runsOf } from "./runs.ts";

/** Words of the question that name a field. */
export interface Phrase extends Omit<Run, "covered"> {
  field: Field;
  /** The share of the field's name or meaning that it gives, from 0 to 1. */
  cover: number;
}

/** Matches, with a key that is the same wherever they are. */
interface Matches {
  key: string;
  matches: Match[];
}

/** A term in more columns than this, as in a table of 800 numbered features, names only the first few by itself. */
const COMMON_TERM_FIELDS = 40;

/** 1 where a phrase gives a whole name, which sets "cation 1" apart from "cation 1 amount". */
export function wholeness({ cover }: Phrase): number {
  return Math.max(0, (cover - 0.8) / 0.2);
}

export function takesWordOf(phrase: Phrase | undefined, span: Span): boolean {
  return (
    phrase !== undefined && overlaps(phrase, span) && phrase.positions.some((at) => span.from <= at && at < span.to)
  );
}

/** Every phrase that may name a field of the table. */
export function findPhrases(mentions: Mentions, lexicon: Lexicon, allows: (field: Field) => boolean): Phrase[] {
  const costs = gapCosts(mentions);
  const foldedText = foldedName(mentions.text);
  // Many fields are matched by the same few words, and so share their runs.
  const runsByKey = new Map<string, Run[]>();
  const phrases: Phrase[] = [];
  for (const [field, { key, matches }] of matchesByField(mentions, lexicon, allows)) {
    const quoted = quotedHeaders(mentions, foldedText, field);
    const shared = quoted.length === 0 ? runsByKey.get(key) : undefined;
    const runs = shared ?? runsOf(mentions.tokens, costs, [...matches, ...quoted]);
    if (quoted.length === 0) runsByKey.set(key, runs);
    for (const run of runs) phrases.push(phraseOf(field, run));
  }

  const wholeNames = new Set(
    phrases.filter(({ words, cover }) => words.size === 1 && cover > 0.95).map(({ from }) => from),
  );
  const superlatives = mentions.cues.filter(({ kind }) => SUPERLATIVES.includes(kind));
  return phrases.filter(({ field, words, positions, cover, gaps, from, to }) => {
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
      positions.some((at) => wholeNames.has(at) && words.get(at)?.terms.every((term) => field.terms.get(term) !== 1));
    return !namesMember && !takesCue && !borrows;
  });
}

function matchesByField(mentions: Mentions, lexicon: Lexicon, allows: (field: Field) => boolean): Map<Field, Matches> {
  const spelt: { tokens: number[]; terms: string[]; quality: number; fields: Field[] }[] = [];
  for (const sense of mentions.senses) {
    for (const { terms, quality } of lexicon.words.spellingsOf(sense)) {
      const fields = lexicon.fieldsByTerm.get(terms[0] ?? "");
      if (fields) spelt.push({ tokens: sense.tokens, terms, quality: quality * sense.quality, fields });
    }
  }
  const byField = new Map<Field, Matches>();
  spelt.sort((a, b) => a.fields.length - b.fields.length);
  spelt.forEach(({ tokens, terms, quality, fields }, index) => {
    fields.forEach((field, rank) => {
      const earlier = byField.get(field);
      if (!earlier && ((fields.length > COMMON_TERM_FIELDS && rank > 2) || !allows(field))) return;
      const strength = terms.reduce((least, term) => Math.min(least, field.terms.get(term) ?? 0), 1);
      if (strength === 0) return;
      const found = earlier ?? { key: "", matches: [] };
      found.key += `${index}:${strength} `;
      found.matches.push({ tokens, terms, quality: quality * strength, quotes: 0 });
      if (!earlier) byField.set(field, found);
    });
  });
  return byField;
}

function quotedHeaders({ text, tokens }: Mentions, foldedText: string, field: Field): Match[] {
  const { header, foldedHeader, nameWords } = field;
  if (!foldedText.includes(foldedHeader) || !/\p{L}/u.test(header)) return [];
  const fold = (some: string): string => (header.length > 3 ? foldedName(some) : some);
  const folded = fold(header);
  const isOrdinary = /^\p{L}\p{Ll}*( \p{L}\p{Ll}+)*$/u.test(header);
  return tokens.flatMap(({ start, kind }, from) => {
    if (fold(text.slice(start, start + header.length)) !== folded || (kind === "function" && header.length < 4))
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

function phraseOf(field: Field, { from, to, words, positions, covered, quotes, gaps, conjunction }: Run): Phrase {
  let cover = 0;
  for (const shares of field.descriptions) {
    let sum = 0;
    for (const [term, quality] of covered) sum += quality * (shares.get(term) ?? 0);
    cover = Math.max(cover, sum);
  }
  const isNamedSo =
    conjunction !== undefined &&
    cover > 0.75 &&
    / (and|plus) /.test(`${field.header} ${field.column.annotation.meaning}`);
  return { from, to, field, words, positions, cover, quotes, gaps, conjunction: isNamedSo ? undefined : conjunction };
}
