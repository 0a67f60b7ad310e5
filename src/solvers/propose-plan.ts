import { z } from "zod";
import type { Catalog } from "../catalog/catalog.ts";
import type { Model } from "../models/model.ts";
import { parseJsonReply } from "../models/parse-reply.ts";
import { checkPlan as checkAgainst } from "../plan/check/check.ts";
import { planTables } from "../plan/parts.ts";
import { type Plan, parsePlan } from "../plan/plan.ts";
import { STEPS_GUIDE } from "../plan/written/guide.ts";
import { LONGEST_QUESTION, readQuestion } from "../reader/read.ts";
import type { Reading, ReadOptions } from "../reader/reading.ts";
import { unknownName } from "../support/errors.ts";
import { shortened } from "../support/words.ts";
import { isPlanFault } from "./attempt.ts";
import { fillPrompt, loadPrompts, type Prompts } from "./prompts.ts";
import { briefOf } from "./table-brief.ts";
import { retrieveAnswer } from "./tools/answers.ts";

const MOST_REPAIRS = 2;

export interface ProposeOptions extends ReadOptions {
  prompts?: Prompts;
}

/** `declined` is a refusal. The other two mean that the last repair still gave no JSON, or no valid plan. */
export type Proposal = {
  /** The reader's ranking, with the plan's table first. */
  tables: string[];
} & ({ status: "planned"; plan: Plan } | { status: "declined" | "malformed" | "invalid"; reason: string });

const replySchema = z.union([
  z.object({ refusal: z.string().min(1) }),
  z.object({ plan: z.looseObject({}) }),
  z.looseObject({ table: z.unknown().nonoptional() }).transform((plan) => ({ plan })),
]);

/** Asks a model for a plan, and checks it against the catalog. A request that fails is thrown as a `ModelError`. */
export async function proposePlan(
  catalog: Catalog,
  question: string,
  model: Model,
  options: ProposeOptions = {},
): Promise<Proposal> {
  return proposeFromReading(catalog, question, await readQuestion(catalog, question, options), model, options);
}

/** The same, for a caller that has already had the question read. */
export async function proposeFromReading(
  catalog: Catalog,
  question: string,
  reading: Reading,
  model: Model,
  { table, columns, prompts, signal }: ProposeOptions = {},
): Promise<Proposal> {
  const tables = table === undefined ? reading.tables : [table];
  if (question.trim() === "" || question.length > LONGEST_QUESTION) {
    return { tables, status: "declined", reason: `Ask a question of 1 to ${LONGEST_QUESTION} characters.` };
  }
  const brief = await briefOf(catalog, question, { ...reading, tables }, columns);
  if (brief.tables.length === 0) return { tables, status: "declined", reason: "No table fits the question." };
  const { system, messages } = fillPrompt(prompts ?? (await loadPrompts()), "plan", {
    question,
    tables: brief.text,
    guide: STEPS_GUIDE,
  });

  for (let repairs = 0; ; repairs++) {
    const { text, message } = await model.complete({ system, messages: [...messages], signal });
    const reply = parseJsonReply(text, replySchema);
    if (reply && "refusal" in reply) return { tables, status: "declined", reason: shortened(reply.refusal, 300) };
    const checked = reply ? await checkPlan(catalog, reply.plan, brief.tables, signal) : "It holds no plan as JSON.";
    if (typeof checked !== "string") {
      return { tables: [...new Set([checked.table, ...tables])], status: "planned", plan: checked };
    }
    if (repairs === MOST_REPAIRS) {
      return { tables, status: reply ? "invalid" : "malformed", reason: `The model gave no valid plan. ${checked}` };
    }
    messages.push(message, { role: "user", content: `That reply cannot be used. ${checked} Reply again, in JSON.` });
  }
}

/** The plan if it is valid on the offered tables, or else what is wrong with it. That never quotes a cell. */
export async function checkPlan(
  catalog: Catalog,
  data: unknown,
  offered: readonly string[],
  signal?: AbortSignal,
): Promise<Plan | string> {
  try {
    const plan = parsePlan(data);
    const tables = planTables(plan).map((name) => {
      if (!offered.includes(name)) throw unknownName("table", name, offered, " among those offered");
      return catalog.table(name);
    });
    if (tables.every((one) => one.data)) await retrieveAnswer(catalog, plan, { limit: 1, signal });
    else checkAgainst(plan, catalog);
    return plan;
  } catch (error) {
    if (isPlanFault(error)) return shortened(error.message, 600);
    throw error;
  }
}
