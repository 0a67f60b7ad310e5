import { PAPER_LIMITS, pastPaperLimit } from "./limits.ts";
import { cellText } from "./marked-text.ts";
import type { PaperCell } from "./paper.ts";

/** Its text is still marked text. */
export type SpannedCell = Omit<PaperCell, "row" | "column">;

/** Places cells as HTML does: each in the next column that no cell from above reaches into. */
export function placeCells(rows: readonly (readonly SpannedCell[])[]): PaperCell[] {
  const takenUntil: number[] = [];
  let count = 0;
  return rows.flatMap((cells, row) => {
    let next = 0;
    const placed = cells.map((cell): PaperCell => {
      while ((takenUntil[next] ?? -1) >= row) next++;
      const [column, height] = [next, Math.min(cell.rows, rows.length - row)];
      if (column + cell.columns > PAPER_LIMITS.columns)
        throw pastPaperLimit(`Row ${row + 1} has`, PAPER_LIMITS.columns, "columns", "Split the table");
      for (; next < column + cell.columns && (takenUntil[next] ?? -1) < row; next++)
        takenUntil[next] = row + height - 1;
      return { row, column, ...cell, ...cellText(cell.text), rows: height, columns: next - column };
    });
    count += takenUntil.length;
    if (count > PAPER_LIMITS.cells)
      throw pastPaperLimit("The table has", PAPER_LIMITS.cells, "cells", "Save it as CSV");
    return placed;
  });
}

/** A span as a document states it, which may be missing or absurd. */
export function spanOf(stated: string | null | undefined): number {
  return Math.max(1, Math.floor(Number(stated)) || 1);
}
