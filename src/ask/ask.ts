import type { Catalog } from "../catalog/catalog.ts";
import { type RunOptions, runPlan } from "../engine/run-plan.ts";
import { describePlan } from "../plan/describe.ts";
import type { Plan } from "../plan/plan.ts";
import { readQuestion } from "../reader/read.ts";
import type { Reply } from "./reply.ts";

export interface AskOptions extends RunOptions {
  /** Answers from this table alone. */
  table?: string;
  /** Picks a reading of an ambiguous question, counted from 1. */
  reading?: number;
}

/** Answers a question from the catalog with its evidence, or says why it cannot. */
export async function ask(catalog: Catalog, question: string, options: AskOptions = {}): Promise<Reply> {
  const { tables, candidates } = await readQuestion(catalog, question, options);
  if (candidates[0]) return { ...(await askPlan(catalog, candidates[0].plan, options)), tables };
  const nothing = { answer: null, plan: null, reading: null, evidence: null, warnings: [], alternatives: [] };
  return { status: "unanswerable", reason: "No plan fits the question.", tables, ...nothing };
}

/** Runs a saved or edited plan, and replies as `ask` does. */
export async function askPlan(catalog: Catalog, plan: Plan, options: RunOptions = {}): Promise<Reply> {
  const result = await runPlan(catalog, plan, options);
  const isEmpty = result.answer === null || (Array.isArray(result.answer) && result.answer.length === 0);
  const common = { ...result, tables: [plan.table], plan, reading: describePlan(plan), alternatives: [] };
  return isEmpty
    ? { status: "no_match", ...common, answer: null, reason: "No row fits." }
    : { status: "answered", ...common };
}
