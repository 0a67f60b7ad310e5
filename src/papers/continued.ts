import { saysContinued } from "./captions.ts";
import { columnCount, type PaperTable, rowCount, textRows } from "./paper.ts";
import { isNumeric } from "./pdf/phrases.ts";

const NO_VALUE = /^(n[./ ]*[adr]\.?|traces?|none)$/i;

/** How many rows name the columns. Where the document does not say, a spanning name has others under it. */
function headerDepth({ headerRows, cells }: PaperTable): number {
  return headerRows || (cells.some(({ row, columns }) => row === 0 && columns > 1) ? 2 : 1);
}

/** Whether a row has words over columns of numbers: its own table's, or those of an `earlier` part. */
function namesColumns({ cells }: PaperTable, row: number, earlier?: PaperTable): boolean {
  const [names = [], ...own] = textRows(cells.filter((cell) => cell.row < row + 50)).slice(row);
  const below = earlier ? textRows(earlier.cells.filter((cell) => cell.row < 50)).slice(headerDepth(earlier)) : own;
  const overNumbers = names.filter((name, at) => {
    const texts = below.flatMap((texts) => texts[at] || []);
    return name !== "" && texts.filter(isNumeric).length > 0.6 * texts.length;
  });
  const words = overNumbers.filter((text) => /\p{L}/u.test(text) && !isNumeric(text) && !NO_VALUE.test(text));
  return names.filter(Boolean).length > 1 && words.length > 0.6 * overNumbers.length;
}

/** How many rows at the top of a later part repeat the header of the first. */
export function repeatedRows(first: PaperTable, later: PaperTable): number {
  const top = ({ cells }: PaperTable): string[] =>
    textRows(cells.filter(({ row }) => row < 6)).map((row) => row.join("").replace(/\s/g, ""));
  const [above, below] = [top(first), top(later)];
  const isHeader = (row: number): boolean => row < headerDepth(first) || namesColumns(first, row);
  const other = below.findIndex((text, row) => text !== above[row] || !isHeader(row));
  return other < 0 ? below.length : other;
}

/** Whether a later part has more rows of the same columns. A wide table may go on with other columns instead. */
export function hasSameColumns(first: PaperTable, later: PaperTable): boolean {
  if (columnCount(first.cells) !== columnCount(later.cells)) return false;
  const repeated = repeatedRows(first, later);
  if (namesColumns(later, repeated) || (repeated === 0 && namesColumns(later, 0, first))) return false;
  if (repeated > 0) return repeated >= Math.min(headerDepth(first), headerDepth(later));
  const corner = ({ cells }: PaperTable): string | undefined =>
    cells.find(({ row, column }) => row + column === 0)?.text;
  return !corner(first) || corner(first) !== corner(later);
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
    if (goesOn && hasSameColumns(last, table)) joined.splice(-1, 1, joinParts(last, table));
    else joined.push(table);
  }
  return joined;
}
