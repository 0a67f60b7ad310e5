import type { Phrase } from "./phrases.ts";

/** A cell while the grid is being found. Its ends are included. */
export interface Block {
  firstRow: number;
  lastRow: number;
  first: number;
  last: number;
  phrases: Phrase[];
}

export function sharesColumn(a: Pick<Block, "first" | "last">, b: Pick<Block, "first" | "last">): boolean {
  return a.first <= b.last && b.first <= a.last;
}

/** Numbers rows and columns anew, without those in which no cell starts. */
export function compacted(blocks: readonly Block[]): Block[] {
  const renumbering = (starts: number[]): ((index: number) => number) => {
    const sorted = [...new Set(starts)].sort((a, b) => a - b);
    return (index) => sorted.findLastIndex((start) => start <= index);
  };
  const row = renumbering(blocks.map(({ firstRow }) => firstRow));
  const column = renumbering(blocks.map(({ first }) => first));
  return blocks
    .map(({ firstRow, lastRow, first, last, phrases }) => ({
      firstRow: row(firstRow),
      lastRow: row(lastRow),
      first: column(first),
      last: column(last),
      phrases,
    }))
    .sort((a, b) => a.firstRow - b.firstRow || a.first - b.first);
}
