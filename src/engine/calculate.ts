import type { SqlValue } from "../db/database.ts";
import { raw, type Sql, sql } from "../db/sql.ts";
import type { CalculationPlan } from "../plan/plan.ts";
import { calculateGroups } from "./groups.ts";
import { aggregateSql, type Measure, measureOf } from "./measure.ts";
import { leftOutOf, warnOfLeftOut } from "./non-numbers.ts";
import type { Job, Outcome } from "./outcome.ts";
import type { Supporting } from "./sample.ts";
import { invalidPlan, type Scope, whereKnown } from "./scope.ts";
import { selectRows } from "./select-rows.ts";

const LARGE_MEDIAN_ROWS = 1_000_000;

export async function calculate(job: Job, plan: CalculationPlan): Promise<Outcome> {
  const { scope, where, sample } = job;
  const measure = measureOf(scope, plan);
  if (plan.groupBy) return calculateGroups(job, plan, measure);
  if (plan.rank) throw invalidPlan("A calculation is ranked by its groups. Add groupBy.");
  const { field, input } = measure;
  const { aggregate } = plan;
  const isExtreme = aggregate === "min" || aggregate === "max";

  const value = aggregateSql(scope, aggregate, input);
  const leftOut = leftOutOf(aggregate, field);
  const counts = [raw("*"), input, ...leftOut].map((cell) => sql`count(${cell})`);
  const median = aggregate === "median" ? await largeMedian(job, input) : undefined;
  const { query, values, rows } = await sample.totals(
    [median === undefined ? value : sql`${median}`, ...counts],
    where,
    supporting(plan, measure, where),
  );
  const [result = null, ...numbers] = values;
  const [matched = 0, used = 0, limits = 0, words = 0] = numbers.map(Number);

  const winningLimit = isExtreme && limits > 0 ? await limitThatWins(job, plan) : undefined;
  if (winningLimit) return winningLimit;
  warnOfLeftOut(scope, field?.name, limits, words);
  const cell = measure.read(result);
  return {
    answer: typeof cell === "string" ? [{ [field?.name ?? ""]: cell }] : cell,
    unit: measure.unit,
    query: median === undefined ? query : sql`SELECT ${value} FROM ${scope.from} WHERE ${where}`,
    matched,
    skipped: matched - used,
    support: {
      where: sql`${where} AND ${supports(measure, isExtreme ? result : null)}`,
      count: isExtreme ? undefined : used,
    },
    rows,
  };
}

/** Whether a median is too large for its engine to gather, and takes queries of its own. */
export function hasLargeMedians({ backend, table }: Scope): boolean {
  return backend.largeMedian !== undefined && table.rows > LARGE_MEDIAN_ROWS;
}

async function largeMedian({ scope, where }: Job, input: Sql): Promise<number | undefined> {
  if (!hasLargeMedians(scope)) return undefined;
  return scope.backend.largeMedian?.(input, sql`${scope.from} WHERE ${where}`, scope.signal);
}

/** A minimum or maximum rests on the rows that have it, and any other result on all the rows that went in. */
function supports({ field, input }: Measure, extreme: SqlValue): Sql {
  if (!field || extreme === null) return sql`${input} IS NOT NULL`;
  return whereKnown(field, (value) => sql`${value} = ${typeof extreme === "number" ? extreme : String(extreme)}`);
}

/** The same rows as `supports`, told before the result is known. */
function supporting({ aggregate }: CalculationPlan, { field, input }: Measure, where: Sql): Supporting | undefined {
  if (aggregate !== "min" && aggregate !== "max") return { where: sql`${where} AND ${input} IS NOT NULL` };
  if (field?.column.type !== "number") return undefined;
  return { rank: aggregate === "min" ? input : sql`(0 - ${input})` };
}

/** The maximum of 98 and >99 is >99. */
async function limitThatWins(
  job: Job,
  { table, aggregate, column = "", unit }: CalculationPlan,
): Promise<Outcome | undefined> {
  const best = await selectRows(job, {
    table,
    tool: "search_value",
    conditions: [],
    select: [column],
    distinct: true,
    rank: { column, order: aggregate === "max" ? "highest" : "lowest", top: 1 },
    units: unit ? { [column]: unit } : undefined,
  });
  const limits = Array.isArray(best.answer) ? best.answer.filter((row) => typeof row[column] === "string") : [];
  return limits.length > 0 ? { ...best, answer: limits } : undefined;
}
