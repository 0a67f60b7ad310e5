import { saysContinued } from "./captions.ts";
import { columnCount, type PaperTable, rowCount, textRows } from "./paper.ts";

/** How many rows at the top of a later part repeat those of the first. */
export function repeatedRows(first: PaperTable, later: PaperTable): number {
  const top = ({ cells }: PaperTable): string[] =>
    textRows(cells.filter(({ row }) => row < 6)).map((row) => row.join("").replace(/\s/g, ""));
  const [above, below] = [top(first), top(later)];
  const differing = below.findIndex((row, at) => row !== above[at]);
  return differing < 0 ? Math.min(below.length, first.headerRows ?? 1) : differing;
}

export function haveSameWidth(first: PaperTable, later: PaperTable): boolean {
  return columnCount(first.cells) === columnCount(later.cells);
}

/** One table of two parts, without the header that the later one repeats. */
export function joinParts(first: PaperTable, later: PaperTable): PaperTable {
  const repeated = repeatedRows(first, later);
  const shift = rowCount(first.cells) - repeated;
  const rest = later.cells.filter(({ row }) => row >= repeated).map((cell) => ({ ...cell, row: cell.row + shift }));
  const isNew = ({ text }: { text: string }): boolean => !first.footnotes.some((note) => note.text === text);
  return {
    ...first,
    cells: first.cells.concat(rest),
    footnotes: [...first.footnotes, ...later.footnotes.filter(isNew)],
    doubts: [...new Set([...first.doubts, ...later.doubts])],
    regions: first.regions?.concat(later.regions ?? []),
  };
}

/** Joins each table whose caption says "continued" to the one before it. */
export function withContinuedJoined(tables: readonly PaperTable[]): PaperTable[] {
  const joined: PaperTable[] = [];
  for (const table of tables) {
    const last = joined.at(-1);
    const goesOn = last && saysContinued(table.caption ?? "") && (table.label ?? last.label) === last.label;
    if (goesOn && haveSameWidth(last, table)) joined.splice(-1, 1, joinParts(last, table));
    else joined.push(table);
  }
  return joined;
}
