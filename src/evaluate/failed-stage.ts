import { isDeepStrictEqual } from "node:util";
import { allConditions, planColumns, planTables } from "../plan/parts.ts";
import { isFlat, type Plan, queryOf } from "../plan/plan.ts";
import { type Attempt, resultOf } from "../solvers/attempt.ts";
import { matchColumns, matchConditions } from "./match.ts";
import type { FailedStage } from "./metrics.ts";
import type { QuestionResult, Solved } from "./run-format.ts";

/** A join reads the same from either side, so either table is a right one to start from. */
export function goldTablesOf({ gold }: Pick<QuestionResult, "gold">): string[] {
  return [...new Set([gold.table, ...(gold.plan ? planTables(gold.plan) : [])])];
}

/** The first stage at which a wrong answer's own chain left the gold one. */
export function firstFailedStage(result: QuestionResult, final: Attempt<Solved>): FailedStage {
  const { gold, predicted, kind } = result;
  if (kind === "unanswerable") return "answer";
  const plan = resultOf(final)?.plan;
  const reached = final.status === "ok" ? undefined : final.reached;
  const table = plan?.table ?? reached?.table ?? resultOf(predicted.tables)?.[0];
  const columns = plan ? (resultOf(final)?.columns ?? planColumns(plan)) : reached?.columns;
  const conditions = plan ? allConditions(plan) : reached?.conditions;

  if (table !== undefined && !goldTablesOf(result).includes(table)) return "table";
  if (plan && gold.plan && !matchColumns(planTables(plan), planTables(gold.plan)).isSame) return "table";
  if (columns && !matchColumns(columns, gold.columns).isSame && !isGoldPlan(plan, gold)) return "columns";
  if (conditions && !matchConditions(conditions, gold.conditions, gold.units).isSame) return "conditions";
  if (reached) return reached.step;
  if (plan && gold.plan && !isGoldPlan(plan, gold)) return "tool";
  if (resultOf(final)?.error !== undefined) return "execution";
  return plan ? "gold" : "answer";
}

function isGoldPlan(plan: Plan | undefined, gold: QuestionResult["gold"]): boolean {
  if (!plan || !gold.plan) return false;
  const isSameRows = matchConditions(allConditions(plan), gold.conditions, gold.units).isSame;
  return isSameRows && isDeepStrictEqual(taskOf(plan), taskOf(gold.plan));
}

/** What a plan does with its rows. A lookup and a filter do the same. */
function taskOf(plan: Plan): unknown[] {
  if (!isFlat(plan)) return [queryOf(plan)];
  if (plan.tool === "making_judge") {
    const { claim } = plan;
    const isNegated = claim?.kind === "every" && claim.negated === true;
    return [
      "judge",
      claim?.kind,
      isNegated,
      claim?.kind === "compare" ? [claim.column, claim.op, claim.aggregate] : [],
    ];
  }
  if (plan.tool === "calculate_data") return [plan.aggregate, plan.column, plan.unit, plan.groupBy, plan.rank];
  return ["rows", plan.select.toSorted(), plan.rank, plan.units ?? {}];
}
