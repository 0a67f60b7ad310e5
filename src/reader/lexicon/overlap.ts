import type { Table } from "../../catalog/table.ts";
import { memoized, memoizedFor } from "../../support/memo.ts";
import type { Mentions } from "../mentions/mentions.ts";
import type { Sense } from "../mentions/senses.ts";
import type { Token } from "../mentions/tokens.ts";
import { MOST_CACHED_TERMS, mayBeShortened, type TableWords, tableWordsOf } from "./table-words.ts";

/** How well a table accounts for each token of a question, wherever the token stands. */
export interface Overlap {
  /** By the table's name and description. */
  topic: number[];
  /** By the words of any column, or less surely of its commonest labels. */
  known: number[];
}

/** Finds the positions of the tables that may spell a sense, so that the others are never asked. */
const finderOf = memoizedFor((tables: readonly Table[]): ((sense: Sense) => readonly number[]) => {
  const words = tables.map(tableWordsOf);
  const exactly = new Map<string, number[]>();
  words.forEach((one, index) => {
    for (const term of one.exactTerms()) {
      const holders = exactly.get(term);
      if (!holders) exactly.set(term, [index]);
      else if (holders.at(-1) !== index) holders.push(index);
    }
  });
  const loosely = memoized((term) => {
    const sense = { terms: [term], quality: 1 };
    return [...words.keys()].filter((index) => words[index]?.spellingsOf(sense).length);
  }, MOST_CACHED_TERMS);
  return (sense) => {
    const term = sense.terms[0] ?? "";
    return mayBeShortened(sense) ? loosely(term) : (exactly.get(term) ?? []);
  };
});

/** Whether some table has this very term. */
export function isKnownTo(tables: readonly Table[], term: string): boolean {
  return finderOf(tables)({ tokens: [], terms: [term], quality: 0, how: "same" }).length > 0;
}

/** The overlap of each table, in their order. */
export function overlapsOf({ tokens, senses }: Mentions, tables: readonly Table[]): Overlap[] {
  const [find, words] = [finderOf(tables), tables.map(tableWordsOf)];
  const overlaps = tables.map(() => noOverlap(tokens));
  for (const sense of senses) {
    for (const index of find(sense)) addSense(overlaps[index] as Overlap, tokens, sense, words[index] as TableWords);
  }
  return overlaps;
}

export function overlapOf({ tokens, senses }: Mentions, words: TableWords): Overlap {
  const overlap = noOverlap(tokens);
  for (const sense of senses) addSense(overlap, tokens, sense, words);
  return overlap;
}

function noOverlap(tokens: readonly Token[]): Overlap {
  return { topic: new Array(tokens.length).fill(0), known: new Array(tokens.length).fill(0) };
}

function addSense({ topic, known }: Overlap, tokens: readonly Token[], sense: Sense, words: TableWords): void {
  for (const { terms, quality } of words.spellingsOf(sense)) {
    const isTopic = terms.every((term) => words.topic.has(term));
    const isIn = (known: Set<string>): boolean => terms.every((term) => known.has(term));
    const strength = isIn(words.columnTerms) ? 1 : isIn(words.labelTerms) ? 0.75 : 0;
    for (const at of sense.tokens) {
      if (isTopic && sense.how !== "thesaurus") topic[at] = Math.max(topic[at] ?? 0, quality * sense.quality);
      if (tokens[at]?.kind !== "number") known[at] = Math.max(known[at] ?? 0, strength * quality * sense.quality);
    }
  }
}
