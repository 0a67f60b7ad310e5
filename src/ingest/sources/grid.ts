import type { PaperTable } from "../../papers/paper.ts";
import type { ReadOptions, ReadSettings } from "../options.ts";
import type { Workspace } from "../workspace.ts";

/** One row of a grid. A footnote mark stays in its cell's text, raised as in 85ᵃ. */
export interface Row {
  /** Its place in the source, from 1. */
  number: number;
  cells: string[];
  doubts?: CellDoubt[];
  /** The cells that the file itself stores as numbers, so that no decimal mark applies to them. */
  native?: Set<number>;
  /** The cells joined by the file's separator, where none needs quotes. It saves joining them again. */
  line?: string;
  /** Its numbers are all formulas over the rows above. */
  isCalculated?: boolean;
  /** The cells that are struck through. */
  struck?: Set<number>;
  /** A person hid it. A row that a filter hides does not count. */
  isHidden?: boolean;
  /** It is the last line of a text file, and has no line end. */
  isCutOff?: boolean;
  /** In place of cells: the regular lines that start at this row. */
  run?: Run;
}

/** A source's doubt about what it read. It reaches every answer that depends on it. */
export interface CellDoubt {
  /** The cell's position in its row. Without one, the doubt is about the whole row. */
  at?: number;
  /** The cause, as a sentence. Cells with the same cause make one doubt, which is settled at once. */
  why: string;
  /**
   * The cell's other reading, where "" is a missing value; for a whole row, its other cells, where none leaves it out.
   * Without it the truth is unknown, and no question on the column is answered until the doubt is settled.
   */
  other?: string | string[];
}

/** Whole lines as `asBytes` text, which spares decoding them from UTF-8 and encoding them again. */
export interface Run {
  bytes: string;
  lines: number;
}

/** Recognises lines of plain data, which need not be split into cells. */
export interface RegularLines {
  /** Rows up to this one are always split. */
  after: number;
  /** The regular lines, if any, from `start` in some `asBytes` text. */
  runAt(bytes: string, start: number): Run;
}

/** Merged cells, by row number and column position, ends included. */
export interface Merge {
  top: number;
  bottom: number;
  left: number;
  right: number;
}

/** The cells of one file, sheet or document table, whatever its format. */
export interface Grid {
  settings: ReadSettings;
  notes: string[];
  /** The caption. */
  title?: string;
  /** The notes under a table, where the source keeps them apart from its rows. They explain marks and codes. */
  footnotes?: string[];
  /** The rows that the format marks as the header, such as those of a `thead`. Without them, the header is found. */
  headerRows?: number[];
  unitsRow?: number;
  /** The table as a document gave it, and the document's title and DOI. */
  paper?: { table: PaperTable; source?: string };
  merges?: Merge[];
  /** The format itself says that the first row names the columns and all others are data. */
  isTidy?: boolean;
  /** Reads the rows from the start, in batches. Blank rows may be left out. */
  rows(regular?: RegularLines): AsyncIterable<Row[]> | Iterable<Row[]>;
}

export interface OpenedFile {
  grids: Grid[];
  /** What could not be read, such as a scanned page. */
  unread?: string[];
  /** Stands for what it took from other files, so that a change in those is a change in it. */
  inputsHash?: string;
}

/** A file to read. */
export interface Source extends Workspace {
  path: string;
  /** Where it was, if `path` is a copy. */
  originalPath?: string;
  options: ReadOptions;
  /** Told the share of the file that a pass has read. */
  onRead?: (share: number) => void;
}

export function isBlank(cell: string | undefined): boolean {
  return !cell || cell.trim() === "";
}

/** Repeats each merged cell down the rows that it covers. Only headers spread sideways. */
export function fillMergesDown(rows: readonly Row[], merges: readonly Merge[]): void {
  const byNumber = new Map(rows.map((row) => [row.number, row]));
  const lastRow = rows.at(-1)?.number ?? 0;
  for (const { top, bottom, left } of merges) {
    const first = byNumber.get(top);
    for (let number = top + 1; first && number <= Math.min(bottom, lastRow); number++) {
      const row = byNumber.get(number);
      if (!row) continue;
      while (row.cells.length < left) row.cells.push("");
      row.cells[left] = first.cells[left] ?? "";
      if (first.native?.has(left)) row.native = (row.native ?? new Set<number>()).add(left);
    }
  }
}
