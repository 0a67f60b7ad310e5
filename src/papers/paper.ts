/** A rectangle in points, from the top left corner of the page as it is shown. */
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export interface Region extends Box {
  page: number;
}

/** Rows and columns count from 0, and `rows` and `columns` are spans. */
export interface PaperCell {
  row: number;
  column: number;
  rows: number;
  columns: number;
  /** Raised and lowered text is in Unicode, as in 10⁵, 85ᵃ and TiO₂. */
  text: string;
  /** The text without what the markup shows to be a footnote's mark, or a citation after a number. */
  bare?: string;
  /** All of its text is struck through. */
  isStruck?: boolean;
  /** The marks of the table's footnotes that it carries. */
  marks?: string[];
  /** Why the text may not be what the page shows. */
  doubt?: string;
  place?: Region;
}

export interface Footnote {
  /** Absent from a note on the whole table. */
  mark?: string;
  text: string;
}

export interface PaperTable {
  /** Its number as printed, such as 2 or S1. */
  label?: string;
  /** Its first page, from 1. */
  page?: number;
  caption?: string;
  /** How many rows the document sets as its header, where it shows that. */
  headerRows?: number;
  cells: PaperCell[];
  footnotes: Footnote[];
  /** Why its rows and columns may not be those that the page shows. */
  doubts: string[];
  /** Where each part of it is. */
  regions?: Region[];
}

export interface Paper {
  format: "PDF" | "JATS" | "LaTeX" | "Word" | "HTML";
  title?: string;
  doi?: string;
  pages?: number;
  /** Some of its text came from other files. */
  hasInputs?: boolean;
  tables: PaperTable[];
  /** What could not be read, such as a scanned page. Each is a sentence. */
  unread: string[];
}

/** A page as PNG, with its size in points. */
export interface PagePicture {
  png: Uint8Array;
  width: number;
  height: number;
}

/** Which parts of a PDF to read. */
export interface PaperOptions {
  pages?: number[];
  /** Each holds one table, and replaces the tables found where it lies. */
  regions?: Region[];
}

export function rowCount(cells: readonly PaperCell[]): number {
  return cells.reduce((most, cell) => Math.max(most, cell.row + cell.rows), 0);
}

export function columnCount(cells: readonly PaperCell[]): number {
  return cells.reduce((most, cell) => Math.max(most, cell.column + cell.columns), 0);
}

/** The texts row by row. A spanning cell's text stands in its first place. */
export function textRows(cells: readonly PaperCell[]): string[][] {
  const width = columnCount(cells);
  const rows = Array.from({ length: rowCount(cells) }, () => new Array<string>(width).fill(""));
  for (const { row, column, text } of cells) rows[row]?.splice(column, 1, text);
  return rows;
}

/** What `--sheet` calls each table: its number in the paper, or else its place. */
export function sheetNames({ format, tables }: Paper): string[] {
  const isNumbered = format !== "Word" && format !== "HTML" && tables.some(({ label }) => label);
  const counts = new Map<string, number>();
  return tables.map(({ label, page }, at) => {
    const name = !isNumbered ? String(at + 1) : (label ?? (page ? `p${page}` : "unnumbered"));
    counts.set(name, (counts.get(name) ?? 0) + 1);
    return counts.get(name) === 1 ? name : `${name}-${counts.get(name)}`;
  });
}
