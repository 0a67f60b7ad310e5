import type { Catalog } from "../../catalog/catalog.ts";
import { runPlan } from "../../engine/run-plan.ts";
import type { Answer, Result } from "../../plan/answer.ts";
import type { Plan } from "../../plan/plan.ts";
import { isPlanFault } from "../../solvers/attempt.ts";
import { memoized } from "../../support/memo.ts";
import { looksMissing } from "../columns/table-sample.ts";
import { areScoredAlike, givesAway } from "../templates/guarantees.ts";
import { type Draft, type Filter, narrowingBy, withValues } from "./draft.ts";
import { keptOutBy } from "./foresight.ts";
import type { Subject } from "./subject.ts";

const MOST_ROWS = 20;

export function planOfDraft(table: string, make: Draft["plan"], filters: readonly Filter[]): Plan {
  const { steps, ...rest } = make(narrowingBy(filters));
  return { table, ...rest, ...(steps?.length && { steps }) };
}

/** Runs a plan, and gives nothing for one that is refused. */
export type Runner = (plan: Plan) => Promise<Result | undefined>;

/** A runner that remembers, since many questions are the same once a filter is dropped. */
export function runnerOf(catalog: Catalog, signal?: AbortSignal): Runner {
  // The checker may refuse a plan for its units, and a join for its size.
  const run = memoized((json) =>
    runPlan(catalog, JSON.parse(json), { limit: MOST_ROWS, evidenceRows: 0, signal }).catch((error) =>
      isPlanFault(error) ? undefined : Promise.reject(error),
    ),
  );
  return (plan) => run(JSON.stringify(plan));
}

/** The engine's answer over the whole table, null for a sound near miss, and undefined where the draft is no good. */
export async function answerOf(
  runner: Runner,
  { table, rows }: Subject,
  draft: Draft,
): Promise<Answer | null | undefined> {
  const { filters, unanswerable, changedBy } = draft;
  const run = (some: readonly Filter[]): ReturnType<Runner> => runner(planOfDraft(table.name, draft.plan, some));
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
  for (const dropped of filters) {
    const isKeptOut = keptOutBy(dropped, filters);
    if (changedBy && rows.some((row) => isKeptOut(row) && changedBy(row, answer))) continue;
    const widened = await run(filters.filter((one) => one !== dropped));
    if (widened && !widened.truncated && areScoredAlike(widened.answer, answer)) return undefined;
  }
  return answer;
}
