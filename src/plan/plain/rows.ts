import { isMissingMark, readNumber } from "../../notation/cell-number.ts";
import { cleanText } from "../../notation/text.ts";
import { numberOf } from "../../notation/values.ts";
import { memoizedFor } from "../../support/memo.ts";
import type { Cell } from "../answer.ts";
import type { Checked, ColumnShape, TableShape, Type } from "../checked.ts";
import { COARSENING, FALSE, isInterval, isWord, limitOf, TRUE, UNDETECTED, type Value } from "../values.ts";
import { type Cells, cellsOf, type Leaves, type Reader } from "./expressions.ts";

/** A table in memory. A row has a cell for each column, as answers give them: a limit or a word is text. */
export interface MemoryTable extends TableShape {
  rows: readonly (readonly Cell[])[];
}

/** A relation's rows. Steps that only choose or order rows share their input's cells. */
export interface Rows {
  rows: readonly number[];
  column(name: string): Cells;
  /** For each of the joined tables, which of its rows this is. */
  sources: Reader<number>[];
  /** How many rows a limit or a word kept out of the last filters. */
  open: number;
  /** A limit could belong in a ranking that left it out. */
  isUnsettled?: boolean;
}

const UNDETECTED_CELL = new RegExp(UNDETECTED, "i");
const RANGE = /^(-?[\d.]+) ?(?:-|–|to) ?(-?[\d.]+)$/;

function storedValue(cell: Cell, { type }: ColumnShape): Value {
  if (cell === null) return null;
  if (type !== "number") return cleanText(String(cell)) || null;
  if (typeof cell === "number") return cell;
  if (isMissingMark(cleanText(cell))) return null;
  const number = readNumber(cell, ".") ?? readNumber(cell, ",");
  if (number) return number.sign ? { ...limitOf(number.sign, number.value), text: cell } : number.value;
  const [, low = -Infinity, high = Infinity] = RANGE.exec(cell) ?? [];
  return { low: Number(low), high: Number(high), isStrict: false, text: cell };
}

function readColumn(table: MemoryTable, name: string): Cells & { asZero?: Cells } {
  const at = table.columns.findIndex((column) => column.name === name);
  const column = table.columns[at] as ColumnShape;
  const cells = table.rows.map((row) => row[at] ?? null);
  const stored = cells.map((cell) => storedValue(cell, column));
  const marks = new Set<Value | undefined>(
    column.annotation.missing?.map((mark) => (column.type === "number" ? numberOf(mark) : cleanText(mark))),
  );
  const values = marks.size > 0 ? stored.map((value) => (marks.has(value) ? null : value)) : stored;
  let labels: Set<Value> | undefined;
  const found: Cells = {
    value: (row) => values[row] as Value,
    stored: marks.size > 0 ? (row) => stored[row] as Value : undefined,
    typed: (row) => (cells[row] === null ? null : String(cells[row]).trim()),
    labels: () => {
      labels ??= new Set(stored);
      return labels;
    },
  };
  const isUndetected = (cell: Cell | undefined): boolean =>
    typeof cell === "string" && UNDETECTED_CELL.test(cell.trim());
  if (column.type !== "number" || !cells.some(isUndetected)) return found;
  const zeroed = values.map((value, row) => (isUndetected(cells[row]) ? 0 : value));
  return { ...found, asZero: { ...found, value: (row) => zeroed[row] as Value } };
}

const prepared = memoizedFor((table: MemoryTable) => ({
  rows: table.rows.map((_, at) => at),
  columns: new Map<string, ReturnType<typeof readColumn>>(),
}));

/** A column's cells, and the same with "n.d." read as zero if it has any. */
export function columnOf(table: MemoryTable, name: string): ReturnType<typeof readColumn> {
  const { columns } = prepared(table);
  const cells = columns.get(name) ?? readColumn(table, name);
  columns.set(name, cells);
  return cells;
}

export function rowsOfTable(table: MemoryTable, isUndetectedZero: boolean): Rows {
  const column = (name: string): Cells => (isUndetectedZero && columnOf(table, name).asZero) || columnOf(table, name);
  return { rows: prepared(table).rows, column, sources: [(row) => row], open: 0 };
}

export function leavesOf({ column, sources }: Rows): Leaves {
  return (node) => (node.kind === "column" ? column(node.name) : { value: (row) => (sources[0]?.(row) ?? 0) + 1 });
}

export function cellsIn(rows: Rows, node: Checked): Cells {
  return cellsOf(node, leavesOf(rows));
}

/** Numbers that differ only by noise are one value, in groups, joins and rankings. */
export function coarse(number: number): number {
  const spread = number * COARSENING;
  return Number.isFinite(spread) ? spread - (spread - number) : number;
}

/** What tells one value from another, however each was typed. */
export function identityOf({ value }: Cells, { digits, type }: Type): Reader<string | number | null> {
  const exact = digits ? coarse : (number: number): number => number;
  return (row) => {
    const cell = value(row);
    if (type === "truth") return cell === TRUE || cell === FALSE ? cell : null;
    if (!isInterval(cell)) return typeof cell === "number" ? exact(cell) : cell;
    return isWord(cell) ? `?${cell.text ?? ""}` : `${exact(cell.low)} ${exact(cell.high)} ${cell.isStrict}`;
  };
}

/** Rows in groups of equal keys, in the order of their first rows. */
export function groupsOf(rows: readonly number[], keys: Reader<string | number | null>[]): number[][] {
  const [only] = keys;
  const keyOf: Reader<unknown> =
    only && keys.length === 1 ? only : (row) => JSON.stringify(keys.map((key) => key(row)));
  const groups = new Map<unknown, number[]>();
  for (const row of rows) {
    const key = keyOf(row);
    const group = groups.get(key);
    if (group) group.push(row);
    else groups.set(key, [row]);
  }
  return [...groups.values()];
}
