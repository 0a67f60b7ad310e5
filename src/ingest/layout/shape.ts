import { readDate } from "../../notation/cell-date.ts";
import { isMissingMark, readNumber } from "../../notation/cell-number.ts";
import { cleanCell, couldBeValue, plainKind } from "../columns/cells.ts";
import { isBlank, type Merge, type Row } from "../sources/grid.ts";

/** A `value` is a number, a date or a truth value: something that no header is made of. */
export type CellKind = "blank" | "missing" | "value" | "word";

export function kindOf(cell = ""): CellKind {
  if (plainKind(cell)) return "value";
  const text = cleanCell(cell);
  if (isMissingMark(text)) return text === "" ? "blank" : "missing";
  if (!/\d/.test(text)) return /^(true|false)$/i.test(text) ? "value" : "word";
  if (!couldBeValue(text)) return "word";
  return numberIn(cell) !== undefined || readDate(text, "dmy") || readDate(text, "mdy") ? "value" : "word";
}

export function numberIn(cell = ""): number | undefined {
  if (plainKind(cell)) return Number(cell);
  return (readNumber(cell, ".") ?? readNumber(cell, ","))?.value;
}

export function filledColumns({ cells }: Row): number[] {
  const filled: number[] = [];
  for (let at = 0; at < cells.length; at++) if (!isBlank(cells[at])) filled.push(at);
  return filled;
}

/** Whether a row is empty, or only a ruled line, a code fence or an empty comment. */
export function isEmptyRow({ cells }: Row): boolean {
  if (cells.length === 1 && cells[0]?.trim() === "#") return true;
  return cells.every((cell) => /^\s*(:?[-=_]{3,}:?|```\w*)?\s*$/.test(cell));
}

export function isEmptyAt(row: Row, column: number): boolean {
  return !row.cells[column]?.trim();
}

export function wordCount(cell = ""): number {
  return cell.trim().split(/\s+/).length;
}

export function sameCells(a: Row, b: Row): boolean {
  const longer = a.cells.length > b.cells.length ? a : b;
  return longer.cells.every((_, at) => (a.cells[at] ?? "").trim() === (b.cells[at] ?? "").trim());
}

/** Leaves out a few closing `name, value` lines after a gap, such as a fit's slope, which would outvote a short table. */
function withoutResults(rows: readonly Row[]): readonly Row[] {
  const start = rows.findLastIndex((row, at) => at > 2 && row.number > (rows[at - 1]?.number ?? 0) + 1);
  // After rows that start with numbers, a list of any length may follow a gap or a marker.
  const end = rows.findLastIndex(({ cells }) => kindOf(cells[0]) === "value");
  const [last, next] = [rows[end], rows[end + 1]];
  const isAfterNumbers = end > 2 && rows.slice(end - 2, end).every(({ cells }) => kindOf(cells[0]) === "value");
  if (isAfterNumbers && last && next && (next.number > last.number + 1 || filledColumns(next).length === 1)) {
    const isList = rows.slice(end + 1).every((row) => filledColumns(row).length < 3);
    if (isList && filledColumns(last).length < 4) return rows.slice(0, end + 1);
  }
  const isResult = (row: Row): boolean =>
    filledColumns(row)
      .map((at) => kindOf(row.cells[at]))
      .join() === "word,value";
  return start > 0 && rows.length - start <= 6 && rows.slice(start).every(isResult) ? rows.slice(0, start) : rows;
}

/** What the first rows of a grid show of its body. */
export class Shape {
  /** The columns whose cells are values, further down. */
  readonly valueColumns = new Set<number>();
  /** The other columns that the body fills. */
  readonly labelColumns = new Set<number>();
  readonly width: number;
  /** Rows that are surely in the body, if any are. */
  readonly bodySample: readonly Row[];

  constructor(
    /** Without the empty ones. */
    readonly rows: readonly Row[],
    readonly merges: readonly Merge[],
  ) {
    const counts = rows.map((row) => filledColumns(row).length);
    const [widest = 0, second = widest] = counts.toSorted((a, b) => b - a);
    this.width = rows.length > 2 ? second : widest;
    const start = counts.findIndex((count) => count * 2 > this.width);
    // In a sparse table only the header is wide, so narrow rows of values below it count too.
    const names = rows.slice(0, 10).filter(({ cells }) => cells.every((cell) => kindOf(cell) === "word"));
    const wide = withoutResults(rows).filter((row, at) => {
      const { cells, number } = row;
      // A header that comes again says nothing of the body.
      if (names.some((first) => first.number < number && first.cells[0] === cells[0] && sameCells(first, row)))
        return false;
      const count = counts[at] ?? 0;
      return count * 2 > this.width || (at > start && count > 2 && cells.some((cell) => kindOf(cell) === "value"));
    });
    const lower = wide.length > 1 ? wide.slice(Math.ceil((wide.length - 1) / 2)) : rows.slice(1);
    this.bodySample = lower.slice(-50);
    const balance = new Map<number, number>();
    for (const row of this.bodySample) {
      for (const at of filledColumns(row)) {
        const kind = kindOf(row.cells[at]);
        if (kind !== "missing") balance.set(at, (balance.get(at) ?? 0) + (kind === "value" ? 1 : -1));
      }
    }
    for (const [at, values] of balance) (values >= 0 ? this.valueColumns : this.labelColumns).add(at);
  }

  /** A row's cells of one kind in the columns of values. */
  cellsOf(row: Row, kind: CellKind): string[] {
    return row.cells.filter((cell, at) => this.valueColumns.has(at) && kindOf(cell) === kind);
  }

  /** Whether a row has words where the body has values, as headers, units and descriptions do. */
  isLabelRow(row: Row): boolean {
    return this.cellsOf(row, "word").length > this.cellsOf(row, "value").length;
  }

  isDataRow(row: Row): boolean {
    return this.cellsOf(row, "value").length > this.cellsOf(row, "word").length;
  }

  /** The merges that spread sideways from a row. */
  spansFrom({ number }: Row): Merge[] {
    return this.merges.filter(({ top, left, right }) => top === number && right > left);
  }
}
