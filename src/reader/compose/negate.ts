import { conditionColumns, OPPOSITE } from "../../plan/parts.ts";
import type { Condition, JudgePlan } from "../../plan/plan.ts";
import { anyOf } from "./conditions.ts";

/** The judgment that is true where this one is false. */
export function negated({ claim, ...plan }: JudgePlan): JudgePlan {
  if (!claim) return { ...plan, claim: { kind: "none" } };
  if (claim.kind === "none") return plan;
  if (claim.kind === "compare") return { ...plan, claim: { ...claim, op: OPPOSITE[claim.op] } };
  return { ...plan, conditions: [...plan.conditions, anyOf(claim.conditions.map(counterExample))] };
}

/** A row that lacks the cells is no counter-example. */
function counterExample(condition: Condition): Condition {
  if ("not" in condition) return condition.not;
  if ("column" in condition) {
    const { column, op } = condition;
    if (op === "missing" || op === "present") return { column, op: op === "missing" ? "present" : "missing" };
    if (("value" in condition || "other" in condition) && op in OPPOSITE)
      return { ...condition, op: OPPOSITE[op as keyof typeof OPPOSITE] };
  }
  const isKnown = anyOf(conditionColumns([condition]).map((column) => ({ column, op: "present" })));
  return { all: [isKnown, { not: condition }] };
}
