import type { Catalog } from "../catalog/catalog.ts";
import { type RunOptions, runPlan } from "../engine/run-plan.ts";
import type { Plan } from "../plan/plan.ts";
import { LONGEST_QUESTION, readQuestion } from "../reader/read.ts";
import { counted } from "../support/words.ts";
import { decide } from "./decide.ts";
import { declined, type Reply } from "./reply.ts";
import { replyTo } from "./result-reply.ts";

export interface AskOptions extends RunOptions {
  /** Answers from this table alone. */
  table?: string;
  /** Picks a reading of an ambiguous question, counted from 1. */
  reading?: number;
}

/** Answers a question from the catalog with its evidence, or says why it cannot. */
export async function ask(catalog: Catalog, question: string, options: AskOptions = {}): Promise<Reply> {
  catalog.refresh();
  const problem = problemWith(catalog, question);
  if (problem) return declined("unanswerable", problem);
  const { tables, candidates } = await readQuestion(catalog, question, options);
  const reply = await decide(catalog, candidates, options);
  if (reply.status === "unanswerable" && seemsNotEnglish(question)) {
    reply.reason = "Questions are read in English. Ask it in English; column names and values can stay as they are.";
  }
  return { ...reply, tables: [...new Set([...reply.tables, ...tables])] };
}

/** Runs a saved or edited plan, and replies as `ask` does. */
export async function askPlan(catalog: Catalog, plan: Plan, options: RunOptions = {}): Promise<Reply> {
  return replyTo(plan, await runPlan(catalog, plan, options));
}

function problemWith(catalog: Catalog, question: string): string | undefined {
  if (question.length > LONGEST_QUESTION) {
    return `The question has ${counted(question.length, "character")}, and the limit is ${counted(LONGEST_QUESTION, "character")}. Ask one short question.`;
  }
  if (!/[\p{L}\p{N}]/u.test(question))
    return 'The question is empty. Ask one such as "Which catalyst has the highest yield?"';
  return catalog.tables.length === 0
    ? `The catalog at ${catalog.folder} has no tables. Add some with "catatqa add FILE".`
    : undefined;
}

function seemsNotEnglish(question: string): boolean {
  const hasEnglish = /\b(the|of|what|which|how|is|are|for|with|does|and|mean|average|list)\b/i.test(question);
  const hasOther =
    /[^\p{Script=Latin}\p{Script=Greek}\P{L}]|[¿¡]|\b(der|die|das|ist|wie|welche\w*|quel\w*|est|les?|del?|cuál|qual\w*|que|el|il|het)\b/iu;
  return !hasEnglish && hasOther.test(question);
}
