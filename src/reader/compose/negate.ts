import { OPPOSITE } from "../../plan/parts.ts";
import type { JudgePlan } from "../../plan/plan.ts";

/** The judgment that is true where this one is false. */
export function negated({ claim, ...plan }: JudgePlan): JudgePlan {
  if (!claim) return { ...plan, claim: { kind: "none" } };
  if (claim.kind === "none") return plan;
  if (claim.kind === "compare") return { ...plan, claim: { ...claim, op: OPPOSITE[claim.op] } };
  return { ...plan, claim: { ...claim, negated: !claim.negated } };
}
