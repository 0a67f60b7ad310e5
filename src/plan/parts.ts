import type { ColumnCondition, Condition, Plan } from "./plan.ts";

export const OPPOSITE = { "=": "!=", "!=": "=", ">": "<=", "<=": ">", "<": ">=", ">=": "<" } as const;

/** The conditions on single columns, however they are nested. */
export function leavesOf(conditions: readonly Condition[]): ColumnCondition[] {
  return conditions.flatMap((condition) => {
    if ("column" in condition) return [condition];
    return leavesOf("not" in condition ? [condition.not] : "any" in condition ? condition.any : condition.all);
  });
}

/** A plan's conditions, with those of its claim. */
export function allConditions(plan: Plan): Condition[] {
  const claim = plan.tool === "making_judge" ? plan.claim : undefined;
  const claimed = claim?.kind === "every" ? claim.conditions : claim?.kind === "compare" ? claim.against : [];
  return [...plan.conditions, ...claimed];
}

export function conditionColumns(conditions: readonly Condition[]): string[] {
  const names = leavesOf(conditions).flatMap((leaf) => ("other" in leaf ? [leaf.column, leaf.other] : [leaf.column]));
  return [...new Set(names)];
}

/** The columns that a plan returns, ranks, groups, compares or calculates over. */
export function answerColumns(plan: Plan): string[] {
  if (plan.tool === "making_judge") return plan.claim?.kind === "compare" ? [plan.claim.column] : [];
  if (plan.tool === "calculate_data") return [...(plan.groupBy ?? []), ...(plan.column ? [plan.column] : [])];
  return [...new Set([...plan.select, ...(plan.rank ? [plan.rank.column] : [])])];
}

/** Every column that a plan uses, conditions first. */
export function planColumns(plan: Plan): string[] {
  return [...new Set([...conditionColumns(allConditions(plan)), ...answerColumns(plan)])];
}
