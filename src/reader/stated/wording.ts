// A wording with blanks, as a lattice.
import type { Table } from "../../catalog/table.ts";
import { memoizedFor } from "../../support/memo.ts";
import type { ColumnLink } from "../lattice/column-links.ts";
import { type Lattice, latticeOf } from "../lattice/lattice.ts";
import { namesTable } from "../lattice/losses.ts";
import { Labels } from "../lexicon/labels.ts";
import { lexiconOf } from "../lexicon/lexicon.ts";
import { overlapOf } from "../lexicon/overlap.ts";
import { tableWordsOf } from "../lexicon/table-words.ts";
import type { Cue } from "../mentions/cues.ts";
import { findMentions, type Mentions } from "../mentions/mentions.ts";
import { indicesOf, overlaps, type Span, type Token } from "../mentions/tokens.ts";
import type { ValueMention } from "../mentions/value.ts";
import { BREAKS } from "../vocabulary/english.ts";

/** A lattice over the columns that a wording is meant to be about, and what they account for. */
export interface Wording {
  lattice: Lattice;
  blanks: Blank[];
  links: ColumnLink[];
  /** The tokens that belong to no blank, and to no name of those columns or of the table. */
  free: number[];
  freeCues: Cue[];
}

/** Absent where its stand-in is read as part of something else, such as a date. */
export type Blank = ValueMention | undefined;
/** Shares of a column's name. */
export const [SOME, WHOLE] = [0.3, 0.9];
const SPELT = new Set<string | undefined>(["same", "case", "synonym", "meaning"]);

const unitsOf = memoizedFor(
  ({ columns }: Table) => new Set(columns.flatMap(({ annotation }) => annotation.unit ?? [])),
);
const noLabels = memoizedFor((table: Table) => new Labels(table, []));

export const holds = ({ from, to }: Span, at: number): boolean => from <= at && at < to;
export const isSpelt = ({ words }: ColumnLink, at: number): boolean => SPELT.has(words.get(at)?.how);
const startsCue = ({ cues }: Lattice, at: number): boolean => cues.some(({ from }) => from === at);
export const isSmall = ({ kind, lower }: Token): boolean =>
  (kind === "function" || kind === "mark") && (BREAKS[lower] ?? 0) < 0.4;

/** Each blank is read as a number that the wording does not hold, whatever fills it. */
export async function withStandIns(
  table: Table,
  pieces: readonly string[],
): Promise<{ mentions: Mentions; blanks: Blank[] }> {
  let first = 7001;
  while (pieces.some((piece) => piece.includes(String(first).slice(0, -2)))) first += 100;
  const text = pieces.reduce(
    (before, piece, at) =>
      `${before.replace(/["'“‘]$/, "")} ${first + at - 1}${piece.replace(/^["'”’]/, "").replace(/^(?![+%])/, " ")}`,
  );
  const mentions = await findMentions(
    text,
    unitsOf(table),
    async (probes) => probes.map(() => []),
    (term) => tableWordsOf(table).columnTerms.has(term),
  );
  return {
    mentions,
    blanks: pieces
      .slice(1)
      .map((_, at) =>
        mentions.values.find(
          ({ kind, core }) => kind === "number" && mentions.tokens[core.from]?.text === String(first + at),
        ),
      ),
  };
}

export function latticeOver(mentions: Mentions, table: Table, columns?: readonly string[]): Lattice {
  const lexicon = lexiconOf(table);
  const { tokens } = mentions;
  const context = {
    rarity: tokens.map(() => 1),
    topicality: tokens.map(() => 0),
    namesAnotherTable: tokens.map(() => false),
  };
  return latticeOf(
    mentions,
    lexicon,
    noLabels(table),
    { ...overlapOf(mentions, lexicon.words), ...context },
    { columns },
  );
}

export function wordingOf(lattice: Lattice, blanks: Blank[]): Wording {
  const { tokens, cues } = lattice;
  const links = fullest(lattice.links, blanks);
  const isTaken = (at: number): boolean =>
    links.some((link) => link.cover > SOME && link.words.has(at) && (isSpelt(link, at) || !startsCue(lattice, at))) ||
    blanks.some((blank) => [blank, blank?.trailer].some((span) => span && holds(span, at))) ||
    namesTable(lattice, at);
  const free = [...tokens.keys()].filter((at) => !isTaken(at));
  const freeCues = cues.filter((cue) => indicesOf(cue).some((at) => free.includes(at) && tokens[at]?.kind !== "mark"));
  return { lattice, blanks, links, free, freeCues };
}

/** The links to single columns, less the loosest and those inside a fuller name, as "formula" is in "formula weight". */
export function fullest(links: readonly ColumnLink[], blanks: Blank[]): ColumnLink[] {
  const single = links.filter(
    (link) =>
      link.field.names.length === 1 &&
      ![...link.words.values()].some(({ how }) => how === "vector" || how === "thesaurus") &&
      !blanks.some((blank) => blank && overlaps(link, blank.core)),
  );
  const isInside = (link: ColumnLink, other: ColumnLink): boolean =>
    other.field !== link.field &&
    other.words.size > link.words.size &&
    other.gaps < 0.3 &&
    other.cover > 0.7 * link.cover &&
    link.positions.every((at) => isSpelt(other, at));
  return single.filter((link) => !single.some((other) => isInside(link, other)));
}

/** A column's whole name, which is no part of a longer one. */
export function isWholeName({ lattice, blanks }: Wording, { from, to, cover }: ColumnLink): boolean {
  const { tokens } = lattice;
  const starts = tokens[from - 1]?.kind !== "content" || startsCue(lattice, from - 1);
  const ends = !/content|filler/.test(tokens[to]?.kind ?? "") || blanks.some((blank) => blank?.from === to);
  return cover > WHOLE && starts && ends;
}
