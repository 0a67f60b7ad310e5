import { joinSql, raw, type Sql, sql } from "../db/sql.ts";
import { cleanText } from "../notation/text.ts";
import { convert } from "../notation/units.ts";
import { equalRange, numberOf, VALUE_TOLERANCE } from "../notation/values.ts";
import { OPPOSITE } from "../plan/parts.ts";
import type { ColumnComparison, ColumnCondition, Comparison, Condition, OrderOperator } from "../plan/plan.ts";
import { type Field, invalidPlan, type Scope, unitConversion, whereKnown } from "./scope.ts";
import { compareText } from "./text-conditions.ts";

const LIMIT = /^([<>]=?|[≤≥]) ?(.+)$/;

/** The comparison that a cell meets when it surely fails this one. A missing cell meets neither. */
export function oppositeOf(condition: ColumnCondition): Comparison | undefined {
  if (!("value" in condition && condition.op in OPPOSITE)) return undefined;
  return { ...condition, op: OPPOSITE[condition.op as OrderOperator] };
}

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
    if (op === "=") return isTypedAs(field, String(value), unit);
    if (op === "!=")
      return sql`(NOT ${isMissing(field)} AND NOT coalesce(${isTypedAs(field, String(value), unit)}, false))`;
    throw invalidPlan(`"${field.name}" holds numbers, and "${value}" is not one. Give a number.`);
  }
  const [low, high] = rangeOf(field, given, unit);
  if (op === "=") return isWithin(field, low, high);
  const exact = whereKnown(field, (cell) => {
    if (op === "!=") return sql`${cell} NOT BETWEEN ${low} AND ${high}`;
    return sql`${cell} ${raw(op)} ${op === ">" || op === "<=" ? high : low}`;
  });
  return field.limit ? sql`(${exact} OR ${settledByLimit(field.limit, op, low, high)})` : exact;
}

/** Among stored whole numbers at most one is in so narrow a range, and one test is quicker than two. */
function isWithin({ storedValue, column }: Field, low: number, high: number): Sql {
  const whole = Math.ceil(low);
  return column.stored && column.profile?.isInteger && whole === Math.floor(high)
    ? sql`(${storedValue} = ${whole})`
    : sql`(${storedValue} >= ${low} AND ${storedValue} <= ${high})`;
}

function rangeOf(field: Field, number: number, unit: string | undefined): [low: number, high: number] {
  return equalRange(unit ? convert(number, unitConversion(field, unit, "into")) : number);
}

/** A cell that is no plain number can be asked for too: a limit by its sign and bound, and any other as typed. */
function isTypedAs(field: Field, text: string, unit: string | undefined): Sql {
  const [, sign = "", digits = ""] = LIMIT.exec(cleanText(text)) ?? [];
  const bound = numberOf(digits);
  if (!field.limit || bound === undefined) return sql`trim(${field.text}) = ${text.trim()}`;
  const [low, high] = rangeOf(field, bound, unit);
  const plainSign = sign.replace("≤", "<=").replace("≥", ">=");
  return sql`(${field.limit.sign} = ${plainSign} AND ${field.limit.bound} BETWEEN ${low} AND ${high})`;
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
