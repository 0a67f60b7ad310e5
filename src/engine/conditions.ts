import { joinSql, raw, type Sql, sql } from "../db/sql.ts";
import { convert } from "../notation/units.ts";
import { equalRange, numberOf, VALUE_TOLERANCE } from "../notation/values.ts";
import type { ColumnComparison, Comparison, Condition, OrderOperator } from "../plan/plan.ts";
import { type Field, invalidPlan, type Scope, unitConversion } from "./scope.ts";
import { compareText } from "./text-conditions.ts";

/** SQL that is true where all the conditions hold. */
export async function compileConditions(scope: Scope, conditions: readonly Condition[]): Promise<Sql> {
  return conditions.length === 0 ? raw("true") : combine(scope, conditions, " AND ");
}

async function combine(scope: Scope, conditions: readonly Condition[], connective: string): Promise<Sql> {
  const parts: Sql[] = [];
  for (const condition of conditions) parts.push(await compile(scope, condition));
  return joinSql(parts, connective);
}

async function compile(scope: Scope, condition: Condition): Promise<Sql> {
  if ("not" in condition) return sql`NOT coalesce(${await compile(scope, condition.not)}, false)`;
  if ("any" in condition) return sql`(${await combine(scope, condition.any, " OR ")})`;
  if ("all" in condition) return sql`(${await combine(scope, condition.all, " AND ")})`;
  const field = scope.field(condition.column);
  if ("other" in condition) return compareColumns(field, condition, scope.field(condition.other));
  if (!("value" in condition)) return condition.op === "missing" ? isMissing(field) : sql`NOT ${isMissing(field)}`;
  return field.column.type === "number" ? compareNumber(field, condition) : compareText(scope, field, condition);
}

export function isMissing({ value, limit }: Field): Sql {
  return limit ? sql`(${value} IS NULL AND ${limit.sign} IS NULL)` : sql`(${value} IS NULL)`;
}

function compareNumber(field: Field, { op, value, unit }: Comparison): Sql {
  if (op === "contains" || op === "contains_element" || op === "same_formula") {
    throw invalidPlan(`"${field.name}" holds numbers, so "${op}" does not apply. Compare it with =, > or <.`);
  }
  const given = numberOf(value);
  if (given === undefined) {
    // A limit such as <0.1 can be asked for as it was typed.
    if (op === "=") return sql`trim(${field.text}) = ${String(value).trim()}`;
    throw invalidPlan(`"${field.name}" holds numbers, and "${value}" is not one. Give a number.`);
  }
  const [low, high] = equalRange(unit ? convert(given, unitConversion(field, unit, "into")) : given);
  const exact = {
    "=": sql`${field.storedValue} BETWEEN ${low} AND ${high}`,
    "!=": sql`${field.value} NOT BETWEEN ${low} AND ${high}`,
    ">": sql`${field.value} > ${high}`,
    ">=": sql`${field.value} >= ${low}`,
    "<": sql`${field.value} < ${low}`,
    "<=": sql`${field.value} <= ${high}`,
  }[op];
  return field.limit && op !== "=" ? sql`(${exact} OR ${settledByLimit(field.limit, op, low, high)})` : exact;
}

/** A limit meets a comparison only when every value that it allows would. */
function settledByLimit(
  { sign, bound }: NonNullable<Field["limit"]>,
  op: Exclude<OrderOperator, "=">,
  low: number,
  high: number,
): Sql {
  const above = sql`(${sign} = '>' AND ${bound} >= ${low} OR ${sign} = '>=' AND ${bound} > ${high})`;
  const below = sql`(${sign} = '<' AND ${bound} <= ${high} OR ${sign} = '<=' AND ${bound} < ${low})`;
  return {
    ">": above,
    "<": below,
    "!=": sql`${above} OR ${below}`,
    ">=": sql`${sign} IN ('>', '>=') AND ${bound} >= ${low}`,
    "<=": sql`${sign} IN ('<', '<=') AND ${bound} <= ${high}`,
  }[op];
}

function compareColumns(field: Field, { op }: ColumnComparison, other: Field): Sql {
  if (field.column.type !== other.column.type) {
    throw invalidPlan(`"${field.name}" and "${other.name}" hold different types. Compare columns of one type.`);
  }
  const operator = raw(op === "!=" ? "<>" : op);
  if (field.column.type !== "number") return sql`${field.value} ${operator} ${other.value}`;
  const unit = field.column.annotation.unit && other.column.annotation.unit;
  const { factor, offset } = unit ? unitConversion(field, unit, "into") : { factor: 1, offset: 0 };
  const difference = sql`(${field.value} - (${other.value} * ${factor} + ${offset}))`;
  const isEqual = sql`abs(${difference}) <= abs(${field.value}) * ${VALUE_TOLERANCE}`;
  return sql`(CASE WHEN ${isEqual} THEN 0 ELSE ${difference} END) ${operator} 0`;
}
