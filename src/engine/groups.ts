import { joinSql, raw, type Sql, sql, wholeNumber } from "../db/sql.ts";
import { AGGREGATE_WORDS } from "../plan/describe.ts";
import type { Aggregate, CalculationPlan } from "../plan/plan.ts";
import { counted } from "../support/words.ts";
import { aliased, identityOf, outputOf, readRow, unitsOf } from "./cells.ts";
import { isMissing } from "./conditions.ts";
import { aggregateSql, type Measure } from "./measure.ts";
import { nonNumbersOf, warnOfLeftOut } from "./non-numbers.ts";
import type { Job, Outcome } from "./outcome.ts";
import { direction, isInTop } from "./ranking.ts";

const SHOWN_WITH_N: Aggregate[] = ["avg", "median", "stddev"];

/** A calculation for each group of rows. A row that lacks a key is in no group. */
export async function calculateGroups(job: Job, plan: CalculationPlan, measure: Measure): Promise<Outcome> {
  const { scope, where, limit } = job;
  const { aggregate, groupBy = [], rank } = plan;
  const { field, input, unit, read } = measure;
  const keys = [...new Set(groupBy)].map((name) => scope.field(name));
  const outputs = keys.map((key) => outputOf(key));
  const hasKey = sql`NOT (${joinSql(keys.map(isMissing), " OR ")})`;
  const labels = aliased(
    "s",
    outputs.flatMap((output) => output.expressions),
  );
  const identity = aliased("g", keys.flatMap(identityOf));
  const inner = joinSql([...labels.definitions, ...identity.definitions, sql`${input} AS x`]);
  const grouped = sql`SELECT ${joinSql([...labels.names.map((label) => sql`min(${label}) AS ${label}`), ...identity.names])},
    ${aggregateSql(scope, aggregate, raw("x"))} AS v, count(x) AS n
    FROM (SELECT ${inner} FROM ${scope.from} WHERE ${where} AND ${hasKey}) AS found GROUP BY ${joinSql(identity.names)}`;
  const isNumber = field?.column.type !== "date" || aggregate.startsWith("count");
  const kept = rank ? isInTop(raw("v"), raw("grouped WHERE true"), rank, isNumber) : raw("true");
  const order = joinSql(rank ? [sql`v ${direction(rank.order)}`, ...identity.names] : identity.names);
  const query = sql`WITH grouped AS (${grouped})
    SELECT ${joinSql(labels.names)}, v, n FROM grouped WHERE ${kept} ORDER BY ${order} LIMIT ${wholeNumber(limit + 1)}`;
  const found = await scope.query(query);

  const unused = (name: string): string => (groupBy.includes(name) ? unused(`${name}_`) : name);
  const name = unused(field ? `${AGGREGATE_WORDS[aggregate]} of ${field.name}` : "count");
  const answer = found.slice(0, limit).map((values) => ({
    ...readRow(outputs, values),
    [name]: read(values.at(-2)),
    ...(SHOWN_WITH_N.includes(aggregate) && { [unused("n")]: Number(values.at(-1)) }),
  }));
  const truncated = found.length > limit;
  if (rank && found.length > rank.top)
    scope.warnings.add(`Some groups tie${truncated ? "" : ", and all of them are shown"}.`);
  const support = { where: sql`${where} AND ${hasKey} AND ${input} IS NOT NULL` };
  const units = unitsOf([...outputs, { name, unit }]);
  return { answer, query, truncated, units, support, ...(await countRows(job, plan, measure, hasKey)) };
}

async function countRows(
  { scope, where }: Job,
  { aggregate, groupBy = [] }: CalculationPlan,
  { field, input }: Measure,
  hasKey: Sql,
): Promise<Pick<Outcome, "matched" | "skipped">> {
  const leftOut = nonNumbersOf(aggregate === "count" ? undefined : field);
  const counts = [raw("1"), input, ...leftOut].map((cell) => sql`count(CASE WHEN ${hasKey} THEN ${cell} END)`);
  const totals = await scope.numbers(sql`SELECT count(*), ${joinSql(counts)} FROM ${scope.from} WHERE ${where}`);
  const [matched = 0, keyed = 0, used = 0, limits = 0, words = 0] = totals.map(Number);
  warnOfLeftOut(scope, field?.name, limits, words);
  if (keyed < matched) {
    scope.warnings.add(`The groups leave out ${counted(matched - keyed, "row")} with no ${groupBy.join(" or ")}.`);
  }
  return { matched, skipped: matched - used };
}
