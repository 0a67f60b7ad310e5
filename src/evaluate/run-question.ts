import { basename } from "node:path";
import { chosenByOverlap } from "../benchmark/word-overlap.ts";
import type { Answer } from "../plan/answer.ts";
import type { Plan } from "../plan/plan.ts";
import { isPlanFault, resultOf } from "../solvers/attempt.ts";
import type { Solver } from "../solvers/solver.ts";
import { retrieveAnswer } from "../solvers/tools/answers.ts";
import { gapOf, goldOf } from "./gold.ts";
import { predict } from "./predict.ts";
import { contextFor, type Surroundings } from "./question-context.ts";
import { placesOf, rankedCount } from "./ranking.ts";
import type { GoldChoice, QuestionResult, Solved, Stage } from "./run-format.ts";
import type { Question } from "./select.ts";

/** An answer keeps this many rows in the log, or twice as many as the gold one. */
const KEPT_ROWS = 20;
/** A record with its own plan was answered by the engine, so a share of them is enough to show a changed table. */
const SPOT_CHECKS = { first: 200, every: 17 };

/** Puts one question to a solver. It rejects where a request failed, which leaves the question for a resumed run. */
export async function runQuestion(
  { index, id, epoch, record }: Question,
  { solver, stages, choice }: { solver: Solver; stages: readonly Stage[]; choice: GoldChoice },
  surroundings: Surroundings,
): Promise<QuestionResult> {
  const started = performance.now();
  const { catalog } = surroundings;
  const { context, usage } = contextFor({ index, epoch, record }, surroundings);
  const gap = gapOf(catalog, record);
  const gold = goldOf(catalog, record);
  const run = planRunner(surroundings);
  const isRanked = rankedCount(gold.plan) !== undefined;
  const isSpotChecked = isRanked || index < SPOT_CHECKS.first || index % SPOT_CHECKS.every === 0;
  if (record.json.plan && !gap && choice === "published" && !isSpotChecked) gold.isTrusted = true;
  else if (gold.plan && !gap) {
    const { answer, truncated } = await run(gold.plan);
    if (answer !== undefined && !truncated) gold.recomputed = answer;
    if (isRanked && Array.isArray(gold.recomputed))
      gold.places = await placesOf(catalog, gold.plan, gold.recomputed, surroundings.signal);
  }
  const most = Math.max(KEPT_ROWS, 2 * rowCount(gold.answer), 2 * rowCount(gold.recomputed));
  const predicted = await predict(record, gap, {
    solver,
    stages,
    context,
    settle: async (solution) =>
      bounded("plan" in solution ? { ...solution, ...(await run(solution.plan)) } : solution, most),
  });
  const fieldOf = (name?: string): string | undefined =>
    catalog.tables.find((table) => table.name === name)?.annotation.field;
  const { file, line, question, type, level, kind, template } = record;
  return {
    ...{ entry: "result", index, id, file: basename(file), line, question, type, level, kind, template, gap },
    recordId: record.id,
    epoch,
    overlap:
      predicted.tables || predicted.columns ? chosenByOverlap(catalog.tables, question, record.table) : undefined,
    field: fieldOf(record.table),
    chosenField: fieldOf(resultOf(predicted.tables)?.[0]),
    ...{ gold, predicted, usage, ms: Math.round(performance.now() - started) },
  };
}

/** Runs each distinct plan once, since a right prediction repeats the gold plan. */
function planRunner({ catalog, signal }: Surroundings): (plan: Plan) => Promise<Solved> {
  const results = new Map<string, Solved>();
  const run = async (plan: Plan): Promise<Solved> => {
    try {
      const { answer, truncated } = await retrieveAnswer(catalog, plan, { signal });
      return { answer, truncated: truncated || undefined };
    } catch (error) {
      if (isPlanFault(error)) return { error: error.message };
      throw error;
    }
  };
  return async (plan) => {
    const key = JSON.stringify(plan);
    const result = results.get(key) ?? (await run(plan));
    results.set(key, result);
    return result;
  };
}

function rowCount(answer: Answer | null | undefined): number {
  return Array.isArray(answer) ? answer.length : 1;
}

function bounded(solved: Solved, most: number): Solved {
  if (!Array.isArray(solved.answer) || solved.answer.length <= most) return solved;
  return { ...solved, answer: solved.answer.slice(0, KEPT_ROWS), truncated: true };
}
