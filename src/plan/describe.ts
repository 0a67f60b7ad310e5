import { listed, shortened } from "../support/words.ts";
import type { Aggregate, CalculationPlan, Condition, JudgePlan, Operator, Plan, RowsPlan } from "./plan.ts";

export const OPERATOR_WORDS: Record<Operator | "missing" | "present", string> = {
  "=": "is",
  "!=": "is not",
  ">": "is above",
  ">=": "is at least",
  "<": "is below",
  "<=": "is at most",
  contains: "contains",
  contains_element: "contains the element",
  same_formula: "has the composition",
  missing: "is missing",
  present: "is present",
};

export const AGGREGATE_WORDS: Record<Aggregate, string> = {
  avg: "mean",
  median: "median",
  sum: "sum",
  min: "minimum",
  max: "maximum",
  count: "count",
  count_distinct: "distinct count",
  stddev: "standard deviation",
};

export function describeCondition(condition: Condition): string {
  if ("not" in condition) return `not (${describeCondition(condition.not).replace(/^\((.*)\)$/s, "$1")})`;
  if ("any" in condition) return `(${condition.any.map(describeCondition).join(" or ")})`;
  if ("all" in condition) return `(${condition.all.map(describeCondition).join(" and ")})`;
  const start = `${condition.column} ${OPERATOR_WORDS[condition.op]}`;
  if ("other" in condition) return `${start} ${condition.other}`;
  if (!("value" in condition)) return start;
  return `${start} ${shortened(String(condition.value), 80)}${condition.unit ? ` ${condition.unit}` : ""}`;
}

/** A plan in plain words, so that a reader can check how a question was understood. */
export function describePlan(plan: Plan): string {
  const join = plan.join ? ` joined to ${plan.join.table} on ${plan.join.column} = ${plan.join.equals}` : "";
  const task =
    plan.tool === "making_judge" ? judgment(plan) : plan.tool === "calculate_data" ? calculation(plan) : rows(plan);
  return `In ${plan.table}${join}: ${task}`;
}

function where(conditions: readonly Condition[]): string {
  return conditions.length > 0 ? ` where ${conditions.map(describeCondition).join(" and ")}` : "";
}

function rows({ select, distinct, rank, units, conditions }: RowsPlan): string {
  const columns = listed(select.map((name) => (units?.[name] ? `${name} in ${units[name]}` : name)));
  const best = rank ? `, for the ${rank.top > 1 ? `${rank.top} ` : ""}${rank.order} ${rank.column}` : "";
  return `${distinct ? "each distinct " : ""}${columns}${where(conditions)}${best}`;
}

function calculation({ aggregate, column, unit, groupBy, rank, conditions }: CalculationPlan): string {
  const value = `the ${AGGREGATE_WORDS[aggregate]} of ${column ?? "rows"}${unit ? ` in ${unit}` : ""}`;
  const groups = groupBy ? `, for each ${listed(groupBy)}` : "";
  const best = rank ? `, keeping the ${rank.top > 1 ? `${rank.top} ` : ""}${rank.order}` : "";
  return `${value}${where(conditions)}${groups}${best}`;
}

function judgment({ claim, conditions }: JudgePlan): string {
  if (!claim) return `whether there is a row${where(conditions)}`;
  if (claim.kind === "none") return `whether there is no row${where(conditions)}`;
  if (claim.kind === "every") {
    const opening = claim.negated ? "whether it is false that" : "whether";
    return `${opening}, in every row${where(conditions)}, ${claim.conditions.map(describeCondition).join(" and ")}`;
  }
  const value = claim.aggregate ? `the ${AGGREGATE_WORDS[claim.aggregate]} of ${claim.column}` : claim.column;
  return `whether ${value}${where(conditions)} ${OPERATOR_WORDS[claim.op]} that${where(claim.against) || " of all rows"}`;
}
