import type { Catalog } from "../catalog/catalog.ts";
import type { Table } from "../catalog/table.ts";
import { runPlan } from "../engine/run-plan.ts";
import { sameAnswer } from "../plan/answer.ts";
import { CatatqaError } from "../support/errors.ts";
import { ask } from "./ask.ts";

import { type Draft, draftsFor, FORMS } from "./example-drafts.ts";

const TRIES_PER_FORM = 6;

export interface Example {
  question: string;
  table: string;
}

const known = new WeakMap<readonly Table[], Example[]>();

/** Questions made from the catalog's own columns and cells. Each is kept only if `ask` answers it rightly. */
export async function exampleQuestions(catalog: Catalog, signal?: AbortSignal): Promise<Example[]> {
  const { tables } = catalog;
  const cached = known.get(tables);
  if (cached) return cached;
  const drafts = tables.map(draftsFor);
  const examples: Example[] = [];
  for (const form of FORMS) {
    // Tables that have no example yet go first.
    const uses = ({ plan }: Draft): number => examples.filter(({ table }) => table === plan.table).length;
    const tries = drafts
      .flatMap((forms) => forms[form] ?? [])
      .sort((a, b) => uses(a) - uses(b) || a.question.length - b.question.length);
    for (const draft of tries.slice(0, TRIES_PER_FORM)) {
      if (!(await isAnswered(catalog, draft, signal))) continue;
      examples.push({ question: draft.question, table: draft.plan.table });
      break;
    }
  }
  known.set(tables, examples);
  return examples;
}

async function isAnswered(catalog: Catalog, { question, plan }: Draft, signal?: AbortSignal): Promise<boolean> {
  const options = { limit: 200, evidenceRows: 0, signal };
  try {
    const reply = await ask(catalog, question, options);
    if (reply.status !== "answered" || reply.truncated || reply.plan?.table !== plan.table) return false;
    // The reader may show more columns than the draft asked for, such as the value that it ranked by.
    const shown = "select" in plan && reply.plan && "select" in reply.plan ? reply.plan.select : undefined;
    const meant =
      shown && "select" in plan && plan.select.every((name) => shown.includes(name)) ? { select: shown } : {};
    return sameAnswer(reply.answer, (await runPlan(catalog, { ...plan, ...meant }, options)).answer);
  } catch (error) {
    if (error instanceof CatatqaError) return false;
    throw error;
  }
}
