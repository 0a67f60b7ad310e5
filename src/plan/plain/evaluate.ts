// The meaning of a query on tables in memory, with no SQL. The engine is held against it.
import type { Answer } from "../answer.ts";
import { checkQuery } from "../check/check.ts";
import type { CheckedRelation, StepOf } from "../checked.ts";
import { invalidPlan } from "../problems.ts";
import { type Found, measuredColumns, NOT_SETTLED, settle } from "../settle.ts";
import type { Query } from "../tree.ts";
import { HOLDS, MAY_HOLD } from "../values.ts";
import { type Cells, type Reader, truthOf } from "./expressions.ts";
import { aggregated, distinctRows } from "./groups.ts";
import { hasRivalLimit, paretoRows, sortedRows, topRows } from "./orders.ts";
import { cellsIn, coarse, columnOf, leavesOf, type MemoryTable, type Rows, rowsOfTable } from "./rows.ts";

export type { MemoryTable };

const MOST_PAIRS = 5_000_000;

export interface MemoryTables {
  table(name: string): MemoryTable;
}

export interface EvaluateOptions {
  /** The most rows in an answer. There is no limit by default. */
  limit?: number;
  /** Keeps evaluated relations, for queries on the same tables that share steps. A Map fits. */
  cache?: { get(key: string): Rows | undefined; set(key: string, rows: Rows): unknown };
}

export interface Evaluated {
  answer: Answer | null;
  truncated: boolean;
  unit?: string;
  /** Why there is no answer, where the cells allow more than one. */
  unsettled?: string;
}

/** Checks a query and answers it. It throws as the engine does for a query that cannot run. */
export function evaluateQuery(
  query: Query,
  tables: MemoryTables,
  { limit = Infinity, cache }: EvaluateOptions = {},
): Evaluated {
  const checked = checkQuery(query, tables);
  const hasUndetected = measuredColumns(checked).some(
    ({ table, column }) => columnOf(tables.table(table), column.name).asZero,
  );
  const steps = settle(checked, { limit, hasUndetected });
  let next = steps.next();
  while (!next.done) {
    const { relation, most, isUndetectedZero } = next.value;
    const evaluate = (step: CheckedRelation): Rows => {
      if (step.kind === "scan") return rowsOfTable(tables.table(step.table), isUndetectedZero);
      const key = cache ? `${isUndetectedZero}${JSON.stringify(step.source)}` : "";
      const rows = cache?.get(key) ?? stepOn(evaluate(step.input), step, evaluate);
      cache?.set(key, rows);
      return rows;
    };
    next = steps.next(foundIn(evaluate(relation), relation, most));
  }
  return next.value;
}

function foundIn({ rows, column, open, isUnsettled }: Rows, { columns }: CheckedRelation, most: number): Found {
  const readers = [...(most > 0 ? columns : [])].map(([name, { type }]): Reader => {
    const { value, typed } = column(name);
    return type === "text" && typed ? (row) => (value(row) === null ? null : typed(row)) : value;
  });
  return {
    rows: rows.slice(0, most).map((row) => readers.map((read) => read(row))),
    hasMore: rows.length > most,
    open,
    unsettled: isUnsettled ? `${NOT_SETTLED} a limit could belong in the ranking.` : undefined,
  };
}

function stepOn(
  input: Rows,
  step: Exclude<CheckedRelation, { kind: "scan" }>,
  evaluate: (step: CheckedRelation) => Rows,
): Rows {
  switch (step.kind) {
    case "filter": {
      const test = truthOf(step.where, leavesOf(input));
      const rows: number[] = [];
      let { open } = input;
      for (const row of input.rows) {
        const truth = test(row);
        if (truth & HOLDS) rows.push(row);
        else if (truth & MAY_HOLD) open++;
      }
      return { ...input, rows, open };
    }
    case "project": {
      if (step.distinct) return distinctRows(input, step.made);
      const made = new Map(step.made.map(({ name, value }) => [name, cellsIn(input, value)]));
      return { ...input, column: (name) => made.get(name) ?? input.column(name) };
    }
    case "aggregate":
      return aggregated(input, step);
    case "sort":
      return { ...input, rows: sortedRows(input, step.keys) };
    case "top":
      return { ...input, rows: topRows(input, step), isUnsettled: input.isUnsettled || hasRivalLimit(input, step) };
    case "pareto":
      return { ...input, rows: paretoRows(input, step.keys) };
    case "join":
      return joined(input, evaluate(step.other), step);
  }
}

function joined(input: Rows, other: Rows, step: StepOf<"join">): Rows {
  const keyIn = (rows: Rows, side: "left" | "right"): Reader<string | undefined> => {
    const readers = step.on.map((pair): Reader<unknown> => {
      const { value } = cellsIn(rows, pair[side]);
      const isComputed = pair.left.digits !== undefined || pair.right.digits !== undefined;
      return (row) => (isComputed && typeof value(row) === "number" ? coarse(Number(value(row))) : value(row));
    });
    return (row) => {
      const values = readers.map((read) => read(row));
      // A missing cell, a limit or a word has no partner.
      return values.some((value) => typeof value === "object") ? undefined : JSON.stringify(values);
    };
  };
  const [leftKey, rightKey] = [keyIn(input, "left"), keyIn(other, "right")];
  const partners = new Map<string | undefined, number[]>();
  for (const row of other.rows) {
    const key = rightKey(row);
    if (key !== undefined && !partners.get(key)?.push(row)) partners.set(key, [row]);
  }
  const doubts = { open: input.open + other.open, isUnsettled: input.isUnsettled || other.isUnsettled };
  if (step.type !== "inner") {
    return {
      ...input,
      ...doubts,
      rows: input.rows.filter((row) => partners.has(leftKey(row)) === (step.type === "semi")),
    };
  }
  const [lefts, rights]: [number[], number[]] = [[], []];
  for (const row of input.rows) {
    for (const partner of partners.get(leftKey(row)) ?? []) {
      lefts.push(row);
      rights.push(partner);
    }
    if (lefts.length > MOST_PAIRS) throw invalidPlan("The join makes too many rows to hold. Join on more columns.");
  }
  const through =
    <T>(read: Reader<T>, rows: number[]): Reader<T> =>
    (pair) =>
      read(rows[pair] as number);
  const column = (name: string): Cells => {
    const isOwn = step.input.columns.has(name);
    const { value, stored, typed, labels } = isOwn ? input.column(name) : other.column(name.slice(step.prefix.length));
    const rows = isOwn ? lefts : rights;
    return {
      value: through(value, rows),
      stored: stored && through(stored, rows),
      typed: typed && through(typed, rows),
      labels,
    };
  };
  const sources = [
    ...input.sources.map((read) => through(read, lefts)),
    ...other.sources.map((read) => through(read, rights)),
  ];
  return { rows: lefts.map((_, at) => at), column, sources, ...doubts };
}
