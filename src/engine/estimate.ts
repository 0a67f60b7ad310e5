import { numberOf } from "../notation/values.ts";
import type { Condition, FlatPlan } from "../plan/plan.ts";
import type { Scope } from "./scope.ts";

/** A guess from the column profiles at how many rows a plan reads. It steers the work, and never the answer. */
export function expectedRows(scope: Scope, plan: FlatPlan): number {
  const claim = plan.tool === "making_judge" ? plan.claim : undefined;
  const sides = claim?.kind === "compare" ? [plan.conditions, claim.against] : [plan.conditions];
  return scope.table.rows * shareOf(scope, { any: sides.map((all) => ({ all })) });
}

function shareOf(scope: Scope, condition: Condition): number {
  if ("all" in condition) return condition.all.reduce((share, part) => share * shareOf(scope, part), 1);
  if ("any" in condition)
    return Math.min(
      1,
      condition.any.reduce((share, part) => share + shareOf(scope, part), 0),
    );
  if (!("value" in condition)) return 1;
  const { op, value, unit } = condition;
  const { distinct = 1, min, max } = scope.field(condition.column).column.profile ?? {};
  if (op === "=" || op === "same_formula") return 1 / Math.max(1, distinct);
  const number = numberOf(value);
  if (unit || number === undefined || typeof min !== "number" || typeof max !== "number" || min === max) return 1;
  const below = Math.min(1, Math.max(0, (number - min) / (max - min)));
  return op.startsWith("<") ? below : op.startsWith(">") ? 1 - below : 1;
}
