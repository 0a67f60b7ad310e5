import type { Field } from "../lexicon/fields.ts";
import type { Labels } from "../lexicon/labels.ts";
import type { Lexicon } from "../lexicon/lexicon.ts";
import type { Overlap } from "../lexicon/overlap.ts";
import type { Mentions } from "../mentions/mentions.ts";
import type { Token } from "../mentions/tokens.ts";
import { type ValueMention, valueMention } from "../mentions/value.ts";
import { DETERMINERS } from "../vocabulary/english.ts";
import { type ColumnLink, findColumnLinks } from "./column-links.ts";
import { findLabelLinks } from "./label-links.ts";

/** Every span of a question that may mean something in one table. Rival spans all stay. */
export interface Lattice extends Mentions, Overlap {
  lexicon: Lexicon;
  labels: Labels;
  fields: Field[];
  links: ColumnLink[];
  /** For each token, the links that take it. */
  linksAt: ColumnLink[][];
  /** For each token, 1 where one table knows it, and less where more do. */
  rarity: number[];
  /** For each token, whether it is the whole name of some other table, as "runs" is of a table of runs. */
  namesAnotherTable: boolean[];
  /** For each token, how surely it names the topic of some table. */
  topicality: number[];
  /** It may follow up a question about this table. */
  isFollowing: boolean;
  /** The columns that the question before this one tested. */
  earlierColumns: readonly string[];
}

export function latticeOf(
  mentions: Mentions,
  lexicon: Lexicon,
  labels: Labels,
  {
    topic,
    known,
    rarity,
    topicality,
    namesAnotherTable,
  }: Overlap & Pick<Lattice, "rarity" | "topicality" | "namesAnotherTable">,
  { columns, earlierColumns }: { columns?: readonly string[]; earlierColumns?: readonly string[] },
): Lattice {
  const allows = ({ names }: Field): boolean => !columns || names.every((name) => columns.includes(name));
  const isHere = ({ table }: { table: string }): boolean =>
    table === lexicon.table.name || table === lexicon.joined?.name;
  const values = mentions.values
    .map((value) => ({ ...value, hits: value.hits.filter(isHere) }))
    .filter(({ hits, kind, isLiteral }) => hits.length > 0 || kind !== "text" || isLiteral);
  const { text, tokens, senses, cues, units, opening, slips } = mentions;
  const fields = columns ? lexicon.fields.filter(allows) : lexicon.fields;
  const links = findColumnLinks(mentions, lexicon, allows);
  const linksAt = tokens.map((): ColumnLink[] => []);
  for (const link of links) for (const at of link.positions) linksAt[at]?.push(link);
  // Spelt out, since a spread would give each lattice a shape of its own and slow every function that reads one.
  const lattice = {
    text,
    tokens,
    senses,
    cues,
    units,
    opening,
    slips,
    values,
    topic,
    known,
    rarity,
    topicality,
    namesAnotherTable,
    lexicon,
    labels,
    fields,
    links,
    linksAt,
    isFollowing: earlierColumns !== undefined,
    earlierColumns: earlierColumns ?? [],
  };
  values.push(...(lexicon.table.data ? findLabelLinks(mentions, lexicon, labels) : guessedValues(lattice)));
  return lattice;
}

/** In a table without data, any run of words that its annotations do not know may be a value. */
function guessedValues({ text, tokens, topic, known, cues }: Lattice): ValueMention[] {
  const isUnknown = (at: number): boolean =>
    tokens[at]?.kind === "content" && !topic[at] && !known[at] && !cues.some(({ from, to }) => from <= at && at < to);
  const isGluedOn = (token: Token | undefined): boolean =>
    Boolean(token?.isGlued && !/[,;?]/.test(token.text) && token !== tokens.at(-1));
  const values: ValueMention[] = [];
  for (let from = 0; from < tokens.length; from++) {
    if (!isUnknown(from)) continue;
    let to = from + 1;
    while (isUnknown(to) || isGluedOn(tokens[to])) to++;
    values.push(valueMention("text", text.slice(tokens[from]?.start, tokens[to - 1]?.end), from, to));
    from = to;
  }
  return values;
}

/** A word as features name it: a small word or a cue as itself, and any other by its kind. */
export function wordAt({ tokens, cues }: Pick<Lattice, "tokens" | "cues">, at: number): string {
  const token = tokens[at];
  if (!token) return at < 0 ? "START" : "END";
  if (token.kind === "function" || token.kind === "mark") return token.lower;
  return token.kind !== "number" && cues.some(({ from }) => from === at) ? token.lower : token.kind.toUpperCase();
}

/** The word before a token, past any article. */
export function wordBefore(lattice: Lattice, from: number): string {
  let at = from - 1;
  while (DETERMINERS.includes(lattice.tokens[at]?.lower ?? "")) at--;
  return wordAt(lattice, at);
}

/** The nearest small word or mark before a token, past articles and up to two other words. */
export function governorOf(lattice: Lattice, from: number): string {
  const { tokens } = lattice;
  let passed = 0;
  for (let at = from - 1; at >= 0 && passed <= 2; at--) {
    const { kind, lower } = tokens[at] as Token;
    if (DETERMINERS.includes(lower) || lower === "-") continue;
    if (kind === "function" || kind === "mark" || lower === "many") return lower;
    passed++;
  }
  return passed > 2 ? "FAR" : "START";
}
