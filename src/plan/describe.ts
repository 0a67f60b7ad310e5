import { AGGREGATE_TABLE } from "./aggregates.ts";
import type { InnerValue } from "./answer.ts";
import { FUNCTIONS } from "./functions.ts";
import { type Aggregate, type Condition, type Operator, type Plan, queryOf } from "./plan.ts";
import { describeExpression, describeQuery } from "./words.ts";
import { expressionOf } from "./written/flat-codec.ts";

export const OPERATOR_WORDS = Object.fromEntries(
  Object.entries(FUNCTIONS).map(([name, { words }]) => [name, words.replace(/ ?\$\d ?/g, "")]),
) as Record<Operator | "missing" | "present", string>;

export const AGGREGATE_WORDS = Object.fromEntries(
  Object.entries(AGGREGATE_TABLE).map(([name, { noun }]) => [name, noun]),
) as Record<Aggregate, string>;

export function describeCondition(condition: Condition): string {
  return describeExpression(expressionOf(condition), {}, 3);
}

/** A plan in plain words, with the inner values that a run of it found. */
export function describePlan(plan: Plan, innerValues: readonly InnerValue[] = []): string {
  const words = describeQuery(queryOf(plan), (inner) => {
    const reading = innerValues.length > 0 && describeExpression(inner, { place: "" });
    const found = innerValues.find((one) => one.reading === reading);
    if (!found || found.value === null) return undefined;
    const { value, unit } = found;
    const isOrdinary = typeof value === "number" && Math.abs(value) >= 1e4 && Math.abs(value) < 1e15;
    const digits = typeof value === "number" && !Number.isInteger(value) ? Number(value.toPrecision(6)) : value;
    const isGrouped =
      isOrdinary || (unit && typeof digits === "number" && Math.abs(digits) >= 1000 && Math.abs(digits) < 1e15);
    return `${isGrouped ? digits.toLocaleString("en-US") : digits}${unit ? ` ${unit}` : ""}`;
  });
  return plan.limits ? `${words}, leaving out limits that do not settle it` : words;
}
