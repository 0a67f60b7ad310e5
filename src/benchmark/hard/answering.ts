import type { Catalog } from "../../catalog/catalog.ts";
import { runPlan } from "../../engine/run-plan.ts";
import { type Answer, type Result, sameAnswer } from "../../plan/answer.ts";
import { type Plan, parsePlan } from "../../plan/plan.ts";
import { isPlanFault } from "../../solvers/attempt.ts";
import { looksMissing } from "../columns/table-sample.ts";
import { givesAway } from "../templates/guarantees.ts";
import { type Draft, type Filter, narrowingBy, withValues } from "./draft.ts";

const MOST_ROWS = 20;

export function planOfDraft(table: string, make: Draft["plan"], filters: readonly Filter[]): Plan {
  const { steps, ...rest } = make(narrowingBy(filters));
  return parsePlan({ table, ...rest, ...(steps?.length && { steps }) });
}

/** The engine's answer over the whole table, null for a sound near miss, and undefined where the draft is no good. */
export async function answerOf(
  catalog: Catalog,
  table: string,
  draft: Draft,
  signal?: AbortSignal,
): Promise<Answer | null | undefined> {
  const { filters, unanswerable } = draft;
  // The checker may refuse a plan for its units, and a join for its size.
  const run = (some: readonly Filter[]): Promise<Result | undefined> =>
    runPlan(catalog, planOfDraft(table, draft.plan, some), { limit: MOST_ROWS, evidenceRows: 0, signal }).catch(
      (error) => (isPlanFault(error) ? undefined : Promise.reject(error)),
    );
  const result = await run(filters);
  if (!result || result.truncated || result.unsettled) return undefined;
  const { answer, evidence } = result;
  if (unanswerable === "no_column") return evidence.matched > 0 ? null : undefined;
  const cells = Array.isArray(answer)
    ? answer.flatMap((row) => Object.values(row))
    : typeof answer === "boolean"
      ? []
      : [answer];
  if (unanswerable)
    return cells.every((cell) => cell === null) && evidence.matched === (unanswerable === "no_row" ? 0 : 1)
      ? null
      : undefined;
  if (answer === null || cells.some(looksMissing) || draft.accepts?.(answer, evidence.matched) === false)
    return undefined;
  if (givesAway({ question: withValues(draft.text), values: [] }, answer)) return undefined;
  const widened = await Promise.all(filters.map((dropped) => run(filters.filter((one) => one !== dropped))));
  if (widened.some((other) => other && !other.truncated && sameAnswer(other.answer, answer))) return undefined;
  return answer;
}
