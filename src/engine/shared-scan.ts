import type { SqlRow } from "../db/database.ts";
import { joinSql, raw, type Sql, sql } from "../db/sql.ts";
import type { Answer } from "../plan/answer.ts";
import type { CalculationPlan, FlatPlan, RowsPlan } from "../plan/plan.ts";
import { outputOf, readRow } from "./cells.ts";
import { exactSum } from "./exact-sum.ts";
import { aggregateSql, measureOf } from "./measure.ts";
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

export interface Job<P extends FlatPlan = FlatPlan> {
  plan: P;
  where: Sql;
  tally: Tally;
}

// A median holds its inputs in memory, so long tables take fewer calculations at a time.
export const VALUES_PER_SCAN = 20_000_000;

export function chunksOf<T>(items: readonly T[], size: number): T[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, at) => items.slice(at * size, (at + 1) * size));
}

/** Fills in the jobs' tallies. Planning a condition costs more than testing it, so a query holds each only once. */
export async function scan(scope: Scope, jobs: Job[], mostRows: number): Promise<void> {
  const judgments = jobs.filter(({ plan }) => plan.tool === "making_judge");
  await count(scope, judgments);
  for (const { tally } of judgments) tally.answer = tally.matched > 0;
  await calculate(
    scope,
    jobs.filter((job): job is Job<CalculationPlan> => job.plan.tool === "calculate_data"),
  );
  const lookups = jobs.filter((job): job is Job<RowsPlan> => "select" in job.plan);
  if (await fetchRows(scope, lookups, mostRows)) return;
  await count(scope, lookups);
  await fetchRows(
    scope,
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

async function aggregate(scope: Scope, all: readonly Figures[]): Promise<void> {
  if (all.length === 0) return;
  const inputs = all.map(({ input }, at) => sql`${input} AS ${raw(`x${at}`)}`);
  const parts = all.map((figures, at) => figures.of(raw(`x${at}`)));
  const [row = []] = await scope.query(
    sql`SELECT ${joinSql(parts.flat())} FROM (SELECT ${joinSql(inputs)} FROM ${scope.from}) AS inputs`,
  );
  for (const [at, { take }] of all.entries()) take(row.splice(0, parts[at]?.length));
}

function count(scope: Scope, jobs: readonly Job[]): Promise<void> {
  const figuresOf = ({ where, tally }: Job): Figures => ({
    input: sql`CASE WHEN ${where} THEN 1 END`,
    of: (input) => [sql`count(${input})`],
    take([matched]) {
      tally.matched = Number(matched);
    },
  });
  return aggregate(scope, jobs.map(figuresOf));
}

/** A first pass finds each count and range, which a second needs for medians and exact sums. */
async function calculate(scope: Scope, jobs: readonly Job<CalculationPlan>[]): Promise<void> {
  const second: Figures[] = [];
  const first = jobs.map(({ plan, where, tally }): Figures => {
    const measure = measureOf(scope, plan);
    const input = sql`CASE WHEN ${where} THEN ${measure.input} END`;
    const finish = (value: unknown): void => {
      tally.answer = Number(measure.read(value));
    };
    const kind = plan.aggregate;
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
          kind === "median"
            ? { input, of: (x) => [aggregateSql(scope, kind, x)], take: ([median]) => finish(median) }
            : { input, of: sum.expressions, take: (sums) => finish(sum.total(sums) / (kind === "avg" ? matched : 1)) },
        );
      },
    };
  });
  await aggregate(scope, first);
  const longest = Math.max(1, ...jobs.map(({ tally }) => tally.matched));
  for (const chunk of chunksOf(second, Math.ceil(VALUES_PER_SCAN / longest))) await aggregate(scope, chunk);
}

/** Fetches the rows that any job wants, each with a bit for every job that it matches. False if they are too many. */
async function fetchRows(scope: Scope, jobs: readonly Job<RowsPlan>[], mostRows: number): Promise<boolean> {
  if (jobs.length === 0) return true;
  const shown = new Map<string, { part: Sql; place: number }>();
  const placeOf = (part: Sql): number => {
    const key = JSON.stringify(part);
    const known = shown.get(key) ?? { part, place: shown.size + 1 };
    shown.set(key, known);
    return known.place;
  };
  const readers = jobs.map(({ plan, tally }) => {
    const units = new Map(Object.entries(plan.units ?? {}));
    const outputs = [...new Set(plan.select)].map((name) => outputOf(scope.field(name), units.get(name)));
    return { tally, outputs, places: outputs.flatMap((output) => output.expressions).map(placeOf) };
  });
  // Rows with no numbers in a file are ordered by their cells.
  const order =
    scope.sourceRows.length > 0 ? scope.sourceRows.map(placeOf) : [...shown.values()].map(({ place }) => place);
  const hits = balancedSum(
    jobs.map(({ where }, at) => sql`CASE WHEN ${where} THEN ${raw(String(2 ** at))} ELSE 0 END`),
  );
  const cells = [...shown.values()].map(({ part, place }) => sql`${part} AS ${raw(`c${place}`)}`);
  const limit = 2 * jobs.length * Math.max(1, mostRows);
  const rows =
    await scope.query(sql`SELECT * FROM (SELECT ${hits} AS hits, ${joinSql(cells)} FROM ${scope.from}) AS found
    WHERE hits > 0 ORDER BY ${raw(order.map((place) => `c${place}`).join(", "))} LIMIT ${raw(String(limit + 1))}`);
  if (rows.length > limit) return false;
  for (const [at, { tally, outputs, places }] of readers.entries()) {
    const own = rows.filter(([bits]) => Math.floor(Number(bits) / 2 ** at) % 2 === 1);
    tally.matched = own.length;
    if (own.length <= mostRows)
      tally.answer = own.map((row) =>
        readRow(
          outputs,
          places.map((place) => row[place] ?? null),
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
