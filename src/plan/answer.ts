import { ANSWER_TOLERANCE, sameValue } from "../notation/values.ts";

/** A number; text for a label, a limit such as `<0.1` or an ISO date; null where missing. */
export type Cell = number | string | null;
export type Row = Record<string, Cell>;
export type Answer = boolean | number | Row[];

export interface SourceRow {
  /** The row's number in its file, where that is known. */
  row: number | null;
  /** In a table that was stacked from several files: its own file and sheet, and the number that the table keeps it under. */
  file?: string;
  storedRow?: number;
  /** The page of a paper that it stands on. */
  page?: number;
  /** The cells that the plan used and any reference, as typed. */
  cells: Record<string, string | null>;
}

/** A value that a plan works out on its way, such as the median in "above the median". */
export interface InnerValue {
  reading: string;
  value: Cell;
  unit?: string;
  /** Where it is a cell: the numbers of the first rows that have it. */
  rows?: number[];
}

export interface Evidence {
  sql: string;
  parameters: (string | number)[];
  /** Rows that met the conditions. */
  matched: number;
  /** Of those, rows whose needed cell is missing, a limit or a word among numbers. */
  skipped: number;
  /** Where the rows come from, such as a file and sheet, or a paper's table and page. */
  source: string;
  /** The order of the cells in `rows`. */
  columns?: string[];
  /** A bounded sample. */
  rows: SourceRow[];
  /** The footnotes of a paper that mark these rows and columns. */
  footnotes?: { mark: string; text: string }[];
  innerValues?: InnerValue[];
}

/** What the engine makes of a plan. */
export interface Result {
  /** Null where the rows give none, as in a mean of no values or a comparison that they do not settle. */
  answer: Answer | null;
  /** The columns of a row answer, in the plan's order. A row's own keys put names such as `2020` first. */
  columns?: string[];
  /** Why there is no answer, where the cells allow more than one. */
  unsettled?: string;
  /** How limits such as `<0.1` could change the answer, which passes over them. */
  passedOver?: string;
  /** Why there is no answer, where an inner value is missing or the arithmetic has no result. */
  lacking?: string;
  truncated: boolean;
  /** The unit of a numeric answer. */
  unit?: string;
  /** The units of the columns of a row answer. */
  units: Record<string, string>;
  evidence: Evidence;
  warnings: string[];
}

/** Whether two answers agree: numbers to 1e-6, and rows as sets of their cells in order, whatever the columns' names. */
export function sameAnswer(a: Answer | null, b: Answer | null): boolean {
  const [first, second] = [tuplesOf(a), tuplesOf(b)];
  return covers(first, second) && covers(second, first);
}

type Tuple = (Cell | boolean)[];

function tuplesOf(answer: Answer | null): Tuple[] {
  return answer === null ? [] : Array.isArray(answer) ? answer.map((row) => Object.values(row)) : [[answer]];
}

function covers(tuples: Tuple[], others: Tuple[]): boolean {
  const exact = new Set(others.map((tuple) => JSON.stringify(tuple)));
  const isClose = (a: Tuple, b: Tuple): boolean =>
    a.length === b.length && a.every((cell, index) => sameValue(cell, b[index] ?? null, ANSWER_TOLERANCE));
  return tuples.every((tuple) => exact.has(JSON.stringify(tuple)) || others.some((other) => isClose(tuple, other)));
}
