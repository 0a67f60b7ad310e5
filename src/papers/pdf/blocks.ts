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

/** Where text is strewn, spans may cross. A span then stops at another cell's start, and cells of one start are one. */
function apart(blocks: readonly Block[]): Block[] {
  const starts = new Map<string, Block>();
  for (const block of blocks) {
    const key = `${block.firstRow} ${block.first}`;
    starts.set(key, { ...block, phrases: [...(starts.get(key)?.phrases ?? []), ...block.phrases] });
  }
  const all = [...starts.values()].sort((a, b) => a.firstRow - b.firstRow || a.first - b.first);
  for (const [at, block] of all.entries()) {
    for (let next = at + 1; (all[next]?.firstRow ?? Infinity) <= block.lastRow; next++) {
      const other = all[next] as Block;
      if (!sharesColumn(block, other)) continue;
      if (other.firstRow > block.firstRow) block.lastRow = other.firstRow - 1;
      else block.last = other.first - 1;
    }
  }
  return all;
}

/** Numbers rows and columns anew, without those in which no cell starts. */
export function compacted(blocks: readonly Block[]): Block[] {
  const renumbering = (starts: number[]): ((index: number) => number) => {
    const sorted = [...new Set(starts)].sort((a, b) => a - b);
    return (index) => sorted.findLastIndex((start) => start <= index);
  };
  const row = renumbering(blocks.map(({ firstRow }) => firstRow));
  const column = renumbering(blocks.map(({ first }) => first));
  return apart(blocks).map(({ firstRow, lastRow, first, last, phrases }) => ({
    firstRow: row(firstRow),
    lastRow: row(lastRow),
    first: column(first),
    last: column(last),
    phrases,
  }));
}
