import { isFlat, type Plan, queryOf } from "../plan/plan.ts";
import type { InnerPlan } from "../plan/written/steps.ts";
import { stepsPlanOf } from "../plan/written/steps-codec.ts";

/** The same plan for a renamed table. Where it is joined, its columns keep the old name before them. */
export function renamedInPlan(plan: Plan, from: string, to: string): Plan {
  const table = plan.table === from ? to : plan.table;
  if (isFlat(plan) && plan.join?.table !== from) return { ...plan, table };
  const written = isFlat(plan) ? { ...stepsPlanOf(queryOf(plan)), limits: plan.limits } : plan;
  const renamed = <T extends InnerPlan>(part: T): T => ({
    ...part,
    ...(part.table === from && { table: to }),
    ...(part.steps && {
      steps: part.steps.map((step) =>
        "join" in step && step.join === from ? { ...step, join: to, as: step.as ?? from } : step,
      ),
    }),
  });
  const inner = written.let && Object.entries(written.let).map(([name, part]) => [name, renamed(part)]);
  return { ...renamed(written), ...(inner && { let: Object.fromEntries(inner) }) };
}
