import type { SqlRow } from "../db/database.ts";
import { joinSql, raw, type Sql, sql } from "../db/sql.ts";
import type { Answer } from "../plan/answer.ts";
import { rowOf } from "../plan/answer-rows.ts";
import type { Checked, CheckedRelation, NodeOf } from "../plan/checked.ts";
import { cellsOf } from "../plan/plain/expressions.ts";
import { double, type Field, filled, only, outputOf, presence, readValues } from "./compile/fields.ts";
import type { Frame } from "./compile/frame.ts";
import { templateOf } from "./compile/measures.ts";
import { exactSum } from "./exact-sum.ts";
import type { Scope } from "./scope.ts";

/** An answer without its evidence. */
export interface Tally {
  /** Null too where more rows match than `mostRows`. */
  answer: Answer | null;
  /** The rows that the answer rests on. A calculation counts only those that have its cell. */
  matched: number;
  /** The range of the numbers that went into a calculation. */
  range?: { low: number; high: number };
}

/** What is wanted of the rows that meet a job's conditions. */
export type Task =
  | { kind: "claim" }
  | { kind: "number"; result: Checked; node: NodeOf<"aggregate">; field: Field | undefined }
  | { kind: "rows"; columns: CheckedRelation["columns"]; fields: Field[] };

export type Job<K extends Task["kind"] = Task["kind"]> = Task & { kind: K; where: Sql; tally: Tally };

export const SHARED_AGGREGATES = ["count", "min", "max", "sum", "avg", "percentile"];

// A median holds its inputs in memory, so long tables take fewer calculations at a time.
export const VALUES_PER_SCAN = 20_000_000;

export function chunksOf<T>(items: readonly T[], size: number): T[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, at) => items.slice(at * size, (at + 1) * size));
}

/** Fills in the jobs' tallies. Planning a condition costs more than testing it, so a query holds each only once. */
export async function scan(scope: Scope, frame: Frame, jobs: Job[], mostRows: number): Promise<void> {
  const judgments = jobs.filter(({ kind }) => kind === "claim");
  await count(scope, frame, judgments);
  for (const { tally } of judgments) tally.answer = tally.matched > 0;
  await calculate(
    scope,
    frame,
    jobs.filter((job): job is Job<"number"> => job.kind === "number"),
  );
  const lookups = jobs.filter((job): job is Job<"rows"> => job.kind === "rows");
  if (await fetchRows(scope, frame, lookups, mostRows)) return;
  await count(scope, frame, lookups);
  await fetchRows(
    scope,
    frame,
    lookups.filter(({ tally }) => tally.matched <= mostRows),
    mostRows,
  );
}

/** Some aggregates of one input, which is null in the rows that do not count. */
interface Figures {
  input: Sql;
  of(input: Sql): Sql[];
  take(results: SqlRow): void;
}

async function aggregate(scope: Scope, frame: Frame, all: readonly Figures[]): Promise<void> {
  if (all.length === 0) return;
  const inputs = all.map(({ input }, at) => sql`${input} AS ${raw(`x${at}`)}`);
  const parts = all.map((figures, at) => figures.of(raw(`x${at}`)));
  const [row = []] = await scope.query(
    sql`SELECT ${joinSql(parts.flat())} FROM (SELECT ${joinSql(inputs)} FROM ${frame.from}) AS inputs`,
  );
  for (const [at, { take }] of all.entries()) take(row.splice(0, parts[at]?.length));
}

function count(scope: Scope, frame: Frame, jobs: readonly Job[]): Promise<void> {
  const figuresOf = ({ where, tally }: Job): Figures => ({
    input: sql`CASE WHEN ${where} THEN 1 END`,
    of: (input) => [sql`count(${input})`],
    take([matched]) {
      tally.matched = Number(matched);
    },
  });
  return aggregate(scope, frame, jobs.map(figuresOf));
}

/** A first pass finds each count and range, which a second needs for medians and exact sums. */
async function calculate(scope: Scope, frame: Frame, jobs: readonly Job<"number">[]): Promise<void> {
  const second: Figures[] = [];
  const first = jobs.map(({ result, node, field, where, tally }): Figures => {
    const input = only(where, field && presence(field));
    const finish = (found: unknown): void => {
      const value = cellsOf(result, () => ({ value: () => Number(found) })).value(0);
      const { answer = null } = rowOf([value], new Map([["answer", result]]));
      tally.answer = answer === null ? null : Number(answer);
    };
    const { name: kind, percent } = node;
    return {
      input,
      of: (x) => [sql`count(${x})`, ...(kind === "count" ? [] : [sql`min(${x})`, sql`max(${x})`])],
      take(results) {
        const [matched = 0, low = 0, high = 0] = results.map(Number);
        tally.matched = matched;
        if (kind === "count") return finish(matched);
        if (matched === 0) return;
        tally.range = { low, high };
        if (kind === "min" || kind === "max") return finish(kind === "min" ? low : high);
        const sum = exactSum(matched, Math.max(-low, high));
        second.push(
          percent !== undefined
            ? {
                input,
                of: (x) => [filled(templateOf(scope, node), [x, double(percent)])],
                take: ([found]) => finish(found),
              }
            : { input, of: sum.expressions, take: (sums) => finish(sum.total(sums) / (kind === "avg" ? matched : 1)) },
        );
      },
    };
  });
  await aggregate(scope, frame, first);
  const longest = Math.max(1, ...jobs.map(({ tally }) => tally.matched));
  for (const chunk of chunksOf(second, Math.ceil(VALUES_PER_SCAN / longest))) await aggregate(scope, frame, chunk);
}

/** Fetches the rows that any job wants, each with a bit for every job that it matches. False if they are too many. */
async function fetchRows(scope: Scope, frame: Frame, jobs: readonly Job<"rows">[], mostRows: number): Promise<boolean> {
  if (jobs.length === 0) return true;
  const shown = new Map<string, { part: Sql; place: number }>();
  const placeOf = (part: Sql): number => {
    const key = JSON.stringify(part);
    const known = shown.get(key) ?? { part, place: shown.size + 1 };
    shown.set(key, known);
    return known.place;
  };
  const readers = jobs.map(({ columns, fields, tally }) => {
    const outputs = [...columns.values()].map((type, at) => outputOf(fields[at] as Field, type));
    return { tally, columns, outputs, places: outputs.flatMap((output) => output.expressions).map(placeOf) };
  });
  // Rows with no numbers in a file are ordered by their cells.
  const order =
    frame.order.length > 0 ? frame.order.map(([key]) => placeOf(key)) : [...shown.values()].map(({ place }) => place);
  const hits = balancedSum(
    jobs.map(({ where }, at) => sql`CASE WHEN ${where} THEN ${raw(String(2 ** at))} ELSE 0 END`),
  );
  const cells = [...shown.values()].map(({ part, place }) => sql`${part} AS ${raw(`c${place}`)}`);
  const limit = 2 * jobs.length * Math.max(1, mostRows);
  const rows =
    await scope.query(sql`SELECT * FROM (SELECT ${hits} AS hits, ${joinSql(cells)} FROM ${frame.from}) AS found
    WHERE hits > 0 ORDER BY ${raw(order.map((place) => `c${place}`).join(", "))} LIMIT ${raw(String(limit + 1))}`);
  if (rows.length > limit) return false;
  for (const [at, { tally, columns, outputs, places }] of readers.entries()) {
    const own = rows.filter(([bits]) => Math.floor(Number(bits) / 2 ** at) % 2 === 1);
    tally.matched = own.length;
    if (own.length <= mostRows)
      tally.answer = own.map((row) =>
        rowOf(
          readValues(
            outputs,
            places.map((place) => row[place] ?? null),
          ),
          columns,
        ),
      );
  }
  return true;
}

/** A chain of additions would take a planner time in the square of its length. */
function balancedSum(terms: readonly Sql[]): Sql {
  const half = terms.length >> 1;
  return half === 0 ? joinSql(terms) : sql`(${balancedSum(terms.slice(0, half))} + ${balancedSum(terms.slice(half))})`;
}
