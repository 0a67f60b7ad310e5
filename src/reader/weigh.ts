import type { Catalog } from "../catalog/catalog.ts";
import { type RunOptions, runPlan } from "../engine/run-plan.ts";
import type { Result } from "../plan/answer.ts";
import type { Plan } from "../plan/plan.ts";
import { hint } from "../support/command-hints.ts";
import { CatatqaError } from "../support/errors.ts";
import { noPlaceFor, unclear } from "./candidates.ts";
import { type Tried, type Verdict, verdictOn, worthTrying } from "./ranker/confidence.ts";
import { fittedModel } from "./ranker/model.ts";
import type { Candidate } from "./reading.ts";

export interface Run extends Tried {
  result?: Result;
  /** Why it cannot be run. */
  problem?: string;
}

export interface Weighed extends Verdict<Run> {
  /** Why the best reading may not answer, if it may not. */
  objection?: string;
}

export function isAnswer(answer: Run["answer"]): boolean {
  return answer !== undefined && answer !== null && !(Array.isArray(answer) && answer.length === 0);
}

export function noData({ table }: Plan): string {
  return `The table that fits best, ${table}, has annotations but no data. Add its file ${hint("catatqa add FILE")}.`;
}

/** A plan that the engine refuses, such as a mean of text, is a reading that fails, and no failure of the program. */
export async function tryReading(catalog: Catalog, candidate: Candidate, options: RunOptions): Promise<Run> {
  if (!catalog.table(candidate.table).data) return { candidate, problem: noData(candidate.plan) };
  try {
    const result = await runPlan(catalog, candidate.plan, options);
    return { candidate, result, answer: result.answer };
  } catch (error) {
    if (!(error instanceof CatatqaError) || !["invalid_plan", "unknown_column"].includes(error.code)) throw error;
    return { candidate, problem: error.problems?.[0]?.message ?? error.message };
  }
}

/** Runs the best reading, and its rivals too where their agreeing could make it sure enough. */
export async function weigh(
  catalog: Catalog,
  candidates: readonly [Candidate, ...Candidate[]],
  options: RunOptions,
): Promise<Weighed> {
  const model = fittedModel();
  const attempt = async (candidate: Candidate, own: RunOptions): Promise<Run> =>
    candidate.doubts.length > 0
      ? { candidate, problem: candidate.doubts.join(" ") }
      : tryReading(catalog, candidate, own);
  const best = await attempt(candidates[0], options);
  // Finding no row for a value that is absent claims nothing, and tells the asker more than a doubt would.
  const lacking = worthTrying(candidates).find(
    (one) => one.absent.length > 0 && one.unplaced.length + one.loose.length === 0,
  );
  const probe =
    lacking === best.candidate ? best : lacking && best.problem ? await attempt(lacking, options) : undefined;
  if (probe?.result && !isAnswer(probe.answer)) return verdictOn([probe], model);
  if (best.problem) return { ...verdictOn([best], model), confidence: 0, objection: best.problem };
  const [, ...others] = worthTrying(candidates);
  // Unrun, every rival counts as disagreeing, so a reading that is sure enough already need not wait for them.
  let verdict = verdictOn<Run>([best, ...others.map((candidate) => ({ candidate }))], model);
  if (verdict.confidence < model.threshold)
    verdict = verdictOn(
      [best, ...(await Promise.all(others.map((other) => attempt(other, { ...options, evidenceRows: 0 }))))],
      model,
    );
  if (verdict.confidence >= model.threshold)
    return verdict.best === best ? verdict : { ...verdict, best: await attempt(verdict.best.candidate, options) };
  const { unplaced, table, loose } = best.candidate;
  const guess = loose[0] && unclear(loose[0]);
  return {
    ...verdict,
    objection:
      unplaced.length > 0 ? noPlaceFor(unplaced, table) : (guess ?? "No reading of the question is sure enough."),
  };
}
