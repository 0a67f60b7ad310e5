import type { ReadOptions } from "../options.ts";
import type { Grid, Row } from "../sources/grid.ts";
import { splitSideBySide } from "./side-by-side.ts";
import { splitStacked } from "./split.ts";
import { turned } from "./transposed.ts";

/** A table within a grid, with its first rows. */
export interface Part {
  grid: Grid;
  head: Row[];
  /** Whether `head` is all of it. */
  isWhole: boolean;
}

const HEAD = { cells: 200_000, leastRows: 60, batches: 256 };

/** The tables in a grid. A long one is a single table, of which only the start is held. */
export async function partsOf(grid: Grid, options: ReadOptions): Promise<Part[]> {
  let head: Row[] = [];
  let [cells, batches] = [0, 0];
  for await (const batch of grid.rows()) {
    const isEnough = (cells > HEAD.cells || batches++ > HEAD.batches) && head.length > HEAD.leastRows;
    if (isEnough && batch.length > 0) return [{ grid, head, isWhole: false }];
    head = head.concat(batch);
    cells += batch.reduce((sum, row) => sum + row.cells.length, 0);
  }
  if (grid.isTidy || options.headerRows || options.keepRows) return [{ grid, head, isWhole: true }];
  const regions = grid.headerRows ? [head] : splitStacked(head).flatMap(splitSideBySide).flatMap(splitStacked);
  return regions.map((rows) => {
    const across = options.skipRows ? undefined : turned(rows, grid.merges);
    if (!across) return { grid, head: rows, isWhole: true };
    const notes = [
      ...grid.notes,
      "Its samples ran across, so it was turned round. A row's number is that of its column.",
    ];
    return { grid: { ...grid, notes, merges: [], headerRows: undefined }, head: across, isWhole: true };
  });
}
