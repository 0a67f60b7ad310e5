import { createHash } from "node:crypto";
import { type CellValue, cellValue } from "../../papers/cell-values.ts";
import { knownMarks, withoutMarks } from "../../papers/footnotes.ts";
import { noTables } from "../../papers/limits.ts";
import { type PaperCell, type PaperTable, sheetNames, textRows } from "../../papers/paper.ts";
import { hint } from "../../support/command-hints.ts";
import { addDoubt, doubtBlocks } from "./document-doubts.ts";
import type { OpenedDocument } from "./documents.ts";
import { fillMergesDown, type Grid, type OpenedFile, type Row } from "./grid.ts";

export function gridsOf(document: OpenedDocument): OpenedFile {
  const { format, encoding, notes, title, doi, unread, tables } = document;
  if (tables.length === 0) {
    const remedy = format === "PDF" ? ` If it has one, mark its region on the page ${hint("--regions")}.` : "";
    throw noTables([`No table was found in it.${remedy}`, ...unread].join(" "));
  }
  const source = [title && typable(title), doi && `https://doi.org/${doi}`].filter(Boolean).join(", ") || undefined;
  const sheets = sheetNames(document);
  const grids = tables.map((table, at): Grid => {
    const merges = table.cells
      .filter(({ rows, columns }) => rows > 1 || columns > 1)
      .map(({ row, column, rows, columns }) => ({
        top: row + 1,
        bottom: row + rows,
        left: column,
        right: column + columns - 1,
      }));
    const rows = rowsOf(table);
    const footnotes = table.footnotes.map(({ mark, text }) => (mark ? `${mark} ${text}` : text));
    fillMergesDown(rows, merges);
    doubtBlocks(rows, table.headerRows || 1);
    return {
      settings: { format, encoding, sheet: sheets[at] },
      notes: [...notes, ...footnotes.map((note) => `Footnote: ${note}`)],
      paper: { table, source },
      title: table.caption && typable(table.caption),
      footnotes,
      headerRows: table.headerRows ? Array.from({ length: table.headerRows }, (_, row) => row + 1) : undefined,
      merges,
      rows: () => [rows],
    };
  });
  const inputsHash = document.hasInputs ? createHash("sha256").update(JSON.stringify(tables)).digest("hex") : undefined;
  return { grids, unread, inputsHash };
}

/** Names are typed in questions and options, so TiO₂ is stored as TiO2. */
function typable(text: string): string {
  return text.replace(/[₀-₉₊₋\u{1d400}-\u{1d7ff}ﬀ-ﬆ]/gu, (character) => character.normalize("NFKC"));
}

/** A footnote's mark is no part of a column's name, unless it alone tells two columns apart. */
export function withPlainNames(cells: readonly PaperCell[], headerRows = 1): PaperCell[] {
  const plain = ({ text, bare = text, marks = [] }: PaperCell): string => withoutMarks(bare, marks);
  const header = cells.filter(({ row }) => row < headerRows);
  const isNeeded = (cell: PaperCell): boolean =>
    header.some((other) => other.text !== cell.text && plain(other) === plain(cell));
  return cells.map((cell) =>
    cell.marks && cell.row < headerRows && !isNeeded(cell) ? { ...cell, text: plain(cell) } : cell,
  );
}

function rowsOf(table: PaperTable): Row[] {
  const { doubts, headerRows } = table;
  const known = knownMarks(table);
  const cells = withPlainNames(table.cells, headerRows).map((cell) => {
    const { text, doubt: twofold }: CellValue =
      cell.row < (headerRows ?? 1) ? { text: cell.text } : cellValue(cell, known);
    return { ...cell, text, twofold };
  });
  const rows = textRows(cells).map((texts, at): Row => ({ number: at + 1, cells: texts.map(typable) }));
  for (const { row, column, text, doubt: own, twofold, isStruck } of cells) {
    const line = rows[row];
    if (isStruck && line) line.struck = (line.struck ?? new Set<number>()).add(column);
    if (twofold) addDoubt(line, { at: column, ...twofold });
    const doubt =
      own ?? (/\ufffd/.test(text) ? "A part of a cell could not be read, and is shown as \ufffd." : undefined);
    if (doubt) addDoubt(line, { at: column, why: doubt });
  }
  for (const why of doubts) addDoubt(rows[0], { why });
  return rows;
}
