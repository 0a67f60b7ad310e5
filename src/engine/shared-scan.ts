import { joinSql, raw, type Sql, sql } from "../db/sql.ts";
import type { Answer, Row } from "../plan/answer.ts";
import type { CalculationPlan, Plan, RowsPlan } from "../plan/plan.ts";
import { type Output, outputOf, readRow } from "./cells.ts";
import { exactSum } from "./exact-sum.ts";
import { aggregateSql, measureOf } from "./measure.ts";
import type { Scope } from "./scope.ts";

/** An answer without its evidence. */
export interface Tally {
  /** Null too where more rows match than `mostRows`. */
  answer: Answer | null;
  matched: number;
  /** The count and range of the numbers that went into a calculation. */
  inputs?: { count: number; low: number; high: number };
}

export interface Job<P extends Plan = Plan> {
  plan: P;
  where: Sql;
  tally: Tally;
}

// A median holds its inputs in memory, so long tables take fewer calculations at a time.
export const VALUES_PER_SCAN = 20_000_000;

export function chunksOf<T>(items: readonly T[], size: number): T[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, at) => items.slice(at * size, (at + 1) * size));
}

/** One query with some aggregates for each job, giving each its own results. */
async function aggregates(scope: Scope, jobs: Job[], partsOf: (hit: Sql, at: number) => Sql[]): Promise<unknown[][]> {
  if (jobs.length === 0) return [];
  const parts = jobs.map(({ where }, at) => partsOf(where, at));
  const [row = []] = await scope.query(sql`SELECT ${joinSql(parts.flat())} FROM ${scope.from}`);
  return parts.map(({ length }) => row.splice(0, length));
}

/** Fills in the tallies: one pass counts, and a second fetches or calculates what the counts show to be wanted. */
export async function scan(scope: Scope, jobs: Job[], mostRows: number): Promise<void> {
  const counts = await aggregates(scope, jobs, (hit, at) => {
    const { plan } = jobs[at] as Job;
    const matched = sql`count(CASE WHEN ${hit} THEN 1 END)`;
    if (plan.tool !== "calculate_data") return [matched];
    const input = sql`CASE WHEN ${hit} THEN ${measureOf(scope, plan).input} END`;
    return [
      matched,
      sql`count(${input})`,
      ...(plan.aggregate === "count" ? [] : [sql`min(${input})`, sql`max(${input})`]),
    ];
  });
  const lookups: Job<RowsPlan>[] = [];
  const calculations: Job<CalculationPlan>[] = [];
  jobs.forEach(({ plan, where, tally }, at) => {
    const [matched = 0, count = 0, low = 0, high = 0] = (counts[at] ?? []).map(Number);
    tally.matched = matched;
    if (plan.tool === "making_judge") tally.answer = matched > 0;
    else if (plan.tool !== "calculate_data") {
      if (matched <= mostRows) tally.answer = [];
      if (matched <= mostRows && matched > 0) lookups.push({ plan, where, tally });
    } else if (plan.aggregate === "count") tally.answer = count;
    else if (count > 0) {
      tally.inputs = { count, low, high };
      if (plan.aggregate !== "min" && plan.aggregate !== "max") calculations.push({ plan, where, tally });
      else tally.answer = Number(measureOf(scope, plan).read(plan.aggregate === "min" ? low : high));
    }
  });
  await fetchRows(scope, lookups);
  const longest = Math.max(1, ...calculations.map(({ tally }) => tally.matched));
  for (const chunk of chunksOf(calculations, Math.ceil(VALUES_PER_SCAN / longest))) await calculateAll(scope, chunk);
}

async function calculateAll(scope: Scope, jobs: Job<CalculationPlan>[]): Promise<void> {
  const recipes = jobs.map(({ plan, where, tally }) => {
    const { input, read } = measureOf(scope, plan);
    const { count = 1, low = 0, high = 0 } = tally.inputs ?? {};
    const value = sql`CASE WHEN ${where} THEN ${input} END`;
    if (plan.aggregate === "median") {
      return { expressions: [aggregateSql(scope, "median", value)], finish: ([median]: unknown[]) => read(median) };
    }
    const { expressions, total } = exactSum(value, count, Math.max(-low, high));
    return { expressions, finish: (sums: unknown[]) => read(total(sums) / (plan.aggregate === "avg" ? count : 1)) };
  });
  const results = await aggregates(scope, jobs, (_, at) => recipes[at]?.expressions ?? []);
  jobs.forEach(({ tally }, at) => {
    tally.answer = Number(recipes[at]?.finish(results[at] ?? []));
  });
}

/** Fetches the rows that any job wants, each with a bit for every job that it matches. */
async function fetchRows(scope: Scope, jobs: Job<RowsPlan>[]): Promise<void> {
  if (jobs.length === 0) return;
  const shown = new Map<string, Sql>();
  const keyOf = (part: Sql): string => JSON.stringify(part);
  const readers = jobs.map(({ plan }) => {
    const units = new Map(Object.entries(plan.units ?? {}));
    const outputs: Output[] = [...new Set(plan.select)].map((name) => outputOf(scope.field(name), units.get(name)));
    const parts = outputs.flatMap((output) => output.expressions);
    for (const part of parts) shown.set(keyOf(part), part);
    return { outputs, places: parts.map((part) => 1 + [...shown.keys()].indexOf(keyOf(part))) };
  });
  const bits = jobs.map(
    ({ where }, at) => sql`CASE WHEN ${where} THEN ${raw(`CAST(${2 ** at} AS BIGINT)`)} ELSE 0 END`,
  );
  const anyJob = joinSql(
    jobs.map(({ where }) => sql`(${where})`),
    " OR ",
  );
  const order = scope.sourceRow ?? joinSql([...shown.keys()].map((_, at) => raw(String(at + 2))));
  const rows = await scope.query(
    sql`SELECT ${joinSql(bits, " + ")}, ${joinSql([...shown.values()])} FROM ${scope.from} WHERE ${anyJob} ORDER BY ${order}`,
  );
  readers.forEach(({ outputs, places }, at) => {
    const own = rows.filter(([hits]) => Math.floor(Number(hits) / 2 ** at) % 2 === 1);
    const answer: Row[] = own.map((row) =>
      readRow(
        outputs,
        places.map((place) => row[place] ?? null),
      ),
    );
    (jobs[at] as Job).tally.answer = answer;
  });
}
