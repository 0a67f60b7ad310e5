import type { Row } from "../sources/grid.ts";
import { filledColumns, isEmptyRow, kindOf, sameCells } from "./shape.ts";

const ROWS_TO_PROVE = 4;

/** Splits tables that are stacked in one grid, each with its own header after an empty row. */
export function splitStacked(all: readonly Row[]): Row[][] {
  const rows = all.filter((row) => !isEmptyRow(row));
  const starts: number[] = [];
  let header: Row | undefined;
  let blockStart: number | undefined = 0;
  rows.forEach((row, at) => {
    if (at > 0 && row.number > (rows[at - 1]?.number ?? 0) + 1) blockStart ??= at;
    // Titles go with the table below them.
    if (blockStart === undefined || filledColumns(row).length < 2) return;
    if (headsTable(row, rows.slice(at + 1, at + 1 + ROWS_TO_PROVE)) && !(header && sameCells(header, row))) {
      const [own, first] = [namesFrom(rows, at), namesFrom(rows, starts.at(-1) ?? 0)];
      // Under a banner of its own, the same header starts a page and no table.
      if (header && !(own && first && sameCells(own, first))) starts.push(blockStart);
      header = row;
    }
    blockStart = undefined;
  });
  return [0, ...starts].map((start, at) => rows.slice(start, starts[at]));
}

/** The first of the widest rows of words at the top of a block. */
function namesFrom(rows: readonly Row[], start: number): Row | undefined {
  const top = rows.slice(start, start + ROWS_TO_PROVE);
  const widest = Math.max(...top.map((row) => filledColumns(row).length));
  return top.find(({ cells }) => cells.filter((cell) => kindOf(cell) === "word").length === widest);
}

/** Whether a row of distinct words has at least two rows of values right under it. */
function headsTable(row: Row, below: readonly Row[]): boolean {
  const columns = filledColumns(row);
  const names = columns.map((at) => row.cells[at]);
  if (!names.every((cell) => kindOf(cell) === "word") || new Set(names).size * 2 <= names.length + 1) return false;
  // Two values a row keep a list of `name, value` settings from passing for a table.
  const data = below.filter(
    (other, at) =>
      other.number === row.number + at + 1 &&
      columns.filter((column) => kindOf(other.cells[column]) === "value").length >= 2,
  );
  return (
    data.length >= 2 ||
    (columns.length > 2 && below.slice(0, 2).filter((other, at) => fills(other, row, at)).length === 2)
  );
}

function fills(row: Row, header: Row, offset: number): boolean {
  const isFull = filledColumns(row).join() === filledColumns(header).join();
  return isFull && row.number === header.number + offset + 1 && row.cells.some((cell) => kindOf(cell) === "value");
}
