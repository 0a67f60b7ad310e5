import { grouped } from "../../support/words.ts";

/** A score or a difference. The paper's have only a value. */
export interface Figure {
  value: number;
  low?: number;
  high?: number;
  n?: number;
  clusters?: number;
  unusable?: number;
  withoutUnusable?: number | null;
  /** Set for differences only. */
  isClear?: boolean;
}

/** A number is a count. */
export type TableCell = Figure | number | string | undefined;

export interface Column {
  group?: string;
  name: string;
}

export interface TableRow {
  labels: string[];
  cells: TableCell[];
  /** The place of the run that it describes. */
  run?: number;
  isPaper?: boolean;
}

/** One table, from which the page and every export are written. */
export interface ReportTable {
  /** Its file name in exports. */
  id: string;
  title: string;
  caption: string;
  /** The headings of the rows' labels. */
  labels: string[];
  columns: Column[];
  rows: TableRow[];
}

export interface CellText {
  main: string;
  interval?: string;
  /** The paper's convention, where it gives another number. */
  lenient?: string;
  isClear?: boolean;
}

const LENIENT_NOTE = "† Without malformed and other unusable replies, as the paper counts. We count them as wrong.";

export function isFigure(cell: TableCell): cell is Figure {
  return typeof cell === "object";
}

export function cellText(cell: TableCell): CellText {
  if (!isFigure(cell)) return { main: typeof cell === "number" ? grouped(cell) : (cell ?? "–") };
  const { value, low, high, unusable, withoutUnusable, isClear } = cell;
  if (low === undefined || high === undefined) return { main: value.toFixed(Math.max(2, String(value).length - 2)) };
  const shown = (number: number, digits: number): string => {
    const sign = isClear === undefined || number === 0 ? "" : number < 0 ? "−" : "+";
    return sign + Math.abs(number).toFixed(digits);
  };
  const lenient = unusable && typeof withoutUnusable === "number" && withoutUnusable !== value;
  return {
    main: shown(value, 3),
    interval: `[${shown(low, 2)}, ${shown(high, 2)}]`,
    lenient: lenient ? `${withoutUnusable.toFixed(3)}†` : undefined,
    isClear,
  };
}

export function columnName({ group, name }: Column): string {
  return group ? `${group} ${name}` : name;
}

/** Neighbouring columns of one group, for a heading that spans them. */
export function columnGroups(columns: readonly Column[]): { group: string; span: number }[] {
  const groups: { group: string; span: number }[] = [];
  for (const { group = "" } of columns) {
    const last = groups.at(-1);
    if (last?.group === group) last.span++;
    else groups.push({ group, span: 1 });
  }
  return groups;
}

/** The caption, with the notes that its cells need. */
export function fullCaption({ caption, rows }: ReportTable): string {
  const notes = [
    rows.some(({ cells }) => cells.some((cell) => cellText(cell).lenient)) && LENIENT_NOTE,
    rows.some(({ isPaper }) => isPaper) &&
      "Rows marked (paper) were measured by its authors on other data, and are not comparable as equals.",
  ];
  return [caption, ...notes].filter(Boolean).join(" ");
}

/** The table without the rows and columns that have nothing in them. A table with none of our rows is left out. */
export function trimmed(table: ReportTable): ReportTable[] {
  const rows = table.rows.filter(({ cells }) => cells.some((cell) => cell !== undefined));
  if (rows.every(({ isPaper }) => isPaper)) return [];
  const isUsed = table.columns.map((_, at) => rows.some(({ cells }) => cells[at] !== undefined));
  const used = <T>(items: T[]): T[] => items.filter((_, at) => isUsed[at]);
  return [{ ...table, columns: used(table.columns), rows: rows.map((row) => ({ ...row, cells: used(row.cells) })) }];
}
