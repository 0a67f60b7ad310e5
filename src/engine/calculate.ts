import { joinSql, raw, type Sql, sql } from "../db/sql.ts";
import { convert } from "../notation/units.ts";
import type { Cell } from "../plan/answer.ts";
import { AGGREGATE_WORDS } from "../plan/describe.ts";
import type { Aggregate, CalculationPlan } from "../plan/plan.ts";
import { counted } from "../support/words.ts";
import { outputOf, readRow, unitsOf } from "./cells.ts";
import { isMissing } from "./conditions.ts";
import type { Outcome } from "./outcome.ts";
import { direction, isInTop } from "./ranking.ts";
import { type Field, invalidPlan, type Scope, unitConversion } from "./scope.ts";
import { selectRows } from "./select-rows.ts";

export function aggregateSql(scope: Scope, aggregate: Aggregate, value: Sql): Sql {
  if (aggregate === "median") return scope.backend.median(value);
  if (aggregate === "count_distinct") return sql`count(DISTINCT ${value})`;
  return sql`${raw(aggregate === "stddev" ? "stddev_samp" : aggregate)}(${value})`;
}

/** What is calculated: the cells that go in, and how to read the number that comes out. */
export interface Measure {
  field: Field | undefined;
  input: Sql;
  unit: string | undefined;
  read(value: unknown): Cell;
}

export function measureOf(scope: Scope, { aggregate, column, unit }: CalculationPlan): Measure {
  const field = column === undefined ? undefined : scope.field(column);
  if (aggregate === "count") {
    const input = field ? sql`CASE WHEN NOT ${isMissing(field)} THEN 1 END` : raw("1");
    return { field, input, unit: undefined, read: Number };
  }
  const word = AGGREGATE_WORDS[aggregate];
  if (!field) throw invalidPlan(`A ${word} needs a column. Name one in the plan.`);
  if (aggregate === "count_distinct") return { field, input: field.value, unit: undefined, read: Number };
  const isExtremeDate = field.column.type === "date" && (aggregate === "min" || aggregate === "max");
  if (field.column.type !== "number" && !isExtremeDate) {
    throw invalidPlan(`"${field.name}" does not hold numbers, so it has no ${word}. Choose a numeric column.`);
  }
  const conversion = unit === undefined ? { factor: 1, offset: 0 } : unitConversion(field, unit, "out of");
  if (aggregate === "sum" && conversion.offset !== 0) {
    throw invalidPlan(`A sum of temperatures cannot be converted to ${unit}. Ask for it in the column's own unit.`);
  }
  const applied = aggregate === "stddev" ? { ...conversion, offset: 0 } : conversion;
  const read = (value: unknown): Cell =>
    value === null ? null : isExtremeDate ? String(value) : convert(Number(value), applied);
  return { field, input: field.value, unit: unit ?? field.column.annotation.unit, read };
}

export async function calculate(scope: Scope, plan: CalculationPlan, where: Sql, limit: number): Promise<Outcome> {
  if (plan.rank && !plan.groupBy) throw invalidPlan("A calculation is ranked by its groups. Add groupBy.");
  const measure = measureOf(scope, plan);
  const { field, input } = measure;
  const limits = field?.limit && plan.aggregate !== "count" ? sql`count(${field.limit.sign})` : raw("0");
  const value = plan.groupBy ? raw("NULL") : aggregateSql(scope, plan.aggregate, input);
  const query = sql`SELECT ${value}, count(*), count(${input}), ${limits} FROM ${scope.from} WHERE ${where}`;
  const [[result = null, ...counts] = []] = await scope.query(query);
  const [matched = 0, used = 0, limitCount = 0] = counts.map(Number);
  const totals = { query, matched, skipped: matched - used };
  const support = { where: field ? sql`${where} AND ${input} IS NOT NULL` : where };

  if (field && !plan.groupBy && (plan.aggregate === "min" || plan.aggregate === "max")) {
    const rank = { column: field.name, order: plan.aggregate === "max" ? "highest" : "lowest", top: 1 } as const;
    if (limitCount > 0) {
      const units = plan.unit ? { [field.name]: plan.unit } : undefined;
      const lookup = { table: plan.table, conditions: [], select: [field.name], distinct: true, rank, units };
      const best = await selectRows(scope, { ...lookup, tool: "search_value" }, where, limit);
      const cells = Array.isArray(best.answer) ? best.answer.map((row) => row[field.name]) : [];
      const bounds = cells.filter((cell) => typeof cell === "string");
      if (bounds.length > 0) return { ...best, answer: bounds.map((bound) => ({ [field.name]: bound })) };
    }
    if (result !== null)
      support.where = sql`${where} AND ${input} = ${typeof result === "number" ? result : String(result)}`;
  }
  if (limitCount > 0) {
    scope.warnings.add(`${counted(limitCount, "limit")} in ${field?.name}, such as <0.1, stayed out of the result.`);
  }
  if (plan.groupBy) return { ...totals, support, ...(await groups(scope, plan, measure, where, limit)) };
  const cell = measure.read(result);
  const answer = typeof cell === "string" ? [{ [field?.name ?? ""]: cell }] : cell;
  return { ...totals, support, answer, unit: measure.unit };
}

async function groups(
  scope: Scope,
  { aggregate, groupBy = [], rank }: CalculationPlan,
  { field, input, unit, read }: Measure,
  where: Sql,
  limit: number,
): Promise<Pick<Outcome, "answer" | "query" | "units" | "truncated">> {
  const keys = groupBy.map((name) => scope.field(name));
  const outputs = keys.map((key) => outputOf(key));
  const shown = outputs.flatMap((output) => output.expressions);
  const inner = [
    ...shown.map((part, at) => sql`${part} AS ${raw(`s${at}`)}`),
    ...keys.map((key, at) => sql`${key.value} AS ${raw(`g${at}`)}`),
    sql`${input} AS x`,
  ];
  const names = keys.map((_, at) => raw(`g${at}`));
  const hasKey = joinSql(
    keys.map((key) => sql`${key.value} IS NOT NULL`),
    " AND ",
  );
  const labels = shown.map((_, at) => raw(`s${at}`));
  const grouped = sql`SELECT ${joinSql([...labels.map((label) => sql`min(${label}) AS ${label}`), ...names])},
    ${aggregateSql(scope, aggregate, raw("x"))} AS v, count(x) AS n
    FROM (SELECT ${joinSql(inner)} FROM ${scope.from} WHERE ${where} AND ${hasKey}) AS found GROUP BY ${joinSql(names)}`;
  const isNumber = field?.column.type !== "date" || aggregate.startsWith("count");
  const kept = rank ? isInTop(raw("v"), raw("grouped WHERE true"), rank, isNumber) : raw("true");
  const order = joinSql(rank ? [sql`v ${direction(rank.order)}`, ...names] : names);
  const query = sql`WITH grouped AS (${grouped})
    SELECT ${joinSql(labels)}, v, n FROM grouped WHERE ${kept} ORDER BY ${order} LIMIT ${raw(String(limit + 1))}`;
  const found = await scope.query(query);

  const unused = (name: string): string => (groupBy.includes(name) ? unused(`${name}_`) : name);
  const name = unused(field ? `${AGGREGATE_WORDS[aggregate]} of ${field.name}` : "count");
  const answer = found.slice(0, limit).map((values) => ({
    ...readRow(outputs, values),
    [name]: read(values.at(-2)),
    ...(aggregate === "avg" || aggregate === "median" || aggregate === "stddev"
      ? { [unused("n")]: Number(values.at(-1)) }
      : {}),
  }));
  if (rank && answer.length > rank.top) scope.warnings.add("Some groups tie, and all of them are shown.");
  if (keys.some((key) => key.column.profile?.missing)) {
    scope.warnings.add(`Rows with no ${groupBy.join(" or ")} are in no group.`);
  }
  return { answer, query, truncated: found.length > limit, units: unitsOf([...outputs, { name, unit }]) };
}
