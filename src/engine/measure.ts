import { raw, type Sql, sql } from "../db/sql.ts";
import { convert } from "../notation/units.ts";
import type { Cell } from "../plan/answer.ts";
import { AGGREGATE_WORDS } from "../plan/describe.ts";
import type { Aggregate, CalculationPlan } from "../plan/plan.ts";
import { isMissing } from "./conditions.ts";
import { type Field, invalidPlan, type Scope, unitConversion } from "./scope.ts";

/** What is calculated: the cells that go in, and how to read the number that comes out. */
export interface Measure {
  field: Field | undefined;
  input: Sql;
  unit: string | undefined;
  read(value: unknown): Cell;
}

export function aggregateSql(scope: Scope, aggregate: Aggregate, value: Sql): Sql {
  if (aggregate === "median") return scope.backend.median(value);
  if (aggregate === "count_distinct") return sql`count(DISTINCT ${value})`;
  return sql`${raw(aggregate === "stddev" ? "stddev_samp" : aggregate)}(${value})`;
}

export function measureOf(scope: Scope, { aggregate, column, unit }: CalculationPlan): Measure {
  const field = column === undefined ? undefined : scope.field(column);
  const word = AGGREGATE_WORDS[aggregate];
  if (unit !== undefined && aggregate.startsWith("count"))
    throw invalidPlan(`A ${word} has no unit. Leave ${unit} out.`);
  if (aggregate === "count") {
    const input = field ? sql`CASE WHEN NOT ${isMissing(field)} THEN 1 END` : raw("1");
    return { field, input, unit: undefined, read: Number };
  }
  if (!field) throw invalidPlan(`A ${word} needs a column. Name one in the plan.`);
  if (aggregate === "count_distinct") return { field, input: field.value, unit: undefined, read: Number };
  const isExtreme = aggregate === "min" || aggregate === "max";
  if (field.column.type !== "number" && !(field.column.type === "date" && isExtreme)) {
    throw invalidPlan(`"${field.name}" does not hold numbers, so it has no ${word}. Choose a numeric column.`);
  }
  const conversion = unit === undefined ? { factor: 1, offset: 0 } : unitConversion(field, unit, "out of");
  if (aggregate === "sum" && conversion.offset !== 0) {
    throw invalidPlan(`A sum of temperatures cannot be converted to ${unit}. Ask for it in the column's own unit.`);
  }
  const applied = aggregate === "stddev" ? { ...conversion, offset: 0 } : conversion;
  const read = (value: unknown = null): Cell => {
    if (value === null || field.column.type === "date") return value === null ? null : String(value);
    if (!Number.isFinite(Number(value))) throw invalidPlan(`The ${word} of "${field.name}" is too large to hold.`);
    return convert(isExtreme ? Number(value) : withoutNoise(Number(value)), applied);
  };
  return { field, input: field.value, unit: unit ?? field.column.annotation.unit, read };
}

/** The last digits of a sum depend on the order of its terms, so 0.1 + 0.2 is given as 0.3. */
function withoutNoise(value: number): number {
  return Number.isSafeInteger(value) ? value : Number(value.toPrecision(15));
}
