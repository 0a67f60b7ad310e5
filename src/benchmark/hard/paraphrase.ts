import { z } from "zod";
import type { Catalog } from "../../catalog/catalog.ts";
import { runPlan } from "../../engine/run-plan.ts";
import { DEFAULT_CONCURRENCY, type Model } from "../../models/model.ts";
import { parseJsonReply } from "../../models/parse-reply.ts";
import { type Answer, sameAnswer } from "../../plan/answer.ts";
import { expressionsOf, partsOf, relationsOf, stepsOf } from "../../plan/folds.ts";
import { planColumns, planTables } from "../../plan/parts.ts";
import { type Plan, queryOf } from "../../plan/plan.ts";
import { attempt, resultOf } from "../../solvers/attempt.ts";
import { proposePlan } from "../../solvers/propose-plan.ts";
import type { GenerateOptions } from "../generation.ts";
import type { RecordJson } from "../layout.ts";
import { givesAway } from "../templates/guarantees.ts";

const INSTRUCTION = [
  "Reword a question about scientific data as a working researcher would put it, changing its sentence structure and its vocabulary.",
  "Keep every condition, number, unit and name, anything that says which data are meant, and what is asked for. Add nothing, and do not answer it.",
  'Reply with JSON only: {"question": "..."}',
].join("\n");

const replySchema = z.object({ question: z.string().trim().min(1).max(2000) });

/** The records, each reworded where a second request, which sees neither the original nor its plan, reads the new words as that plan. */
export async function paraphrased(
  catalog: Catalog,
  records: readonly RecordJson[],
  model: Model,
  options: GenerateOptions,
): Promise<RecordJson[]> {
  const wordings: (string | undefined)[] = [];
  const queue = records.entries();
  let [done, hasFailed] = [0, false];
  const work = async (): Promise<void> => {
    for (const [at, record] of queue) {
      if (hasFailed) return;
      wordings[at] = resultOf(await attempt(() => paraphraseOf(catalog, record, model, options)));
      options.onProgress?.(++done, records.length);
    }
  };
  await Promise.all(Array.from({ length: DEFAULT_CONCURRENCY }, work)).finally(() => {
    hasFailed = true;
  });
  const seen = new Set(records.map(({ question }) => question));
  return records.map((record, at) => {
    const question = wordings[at];
    if (question === undefined || seen.has(question)) return record;
    seen.add(question);
    return { ...record, question, paraphrase_of: record.question };
  });
}

async function paraphraseOf(
  catalog: Catalog,
  record: RecordJson,
  model: Model,
  { tables, signal }: GenerateOptions,
): Promise<string | undefined> {
  const { text } = await model.complete({
    system: INSTRUCTION,
    messages: [{ role: "user", content: record.question }],
    signal,
  });
  const question = parseJsonReply(text, replySchema)?.question;
  if (question === undefined) return undefined;
  const gold = (record.plan ?? record.nearest_plan) as Plan;
  // Where only some tables may be shown to the model, it is told which one is meant.
  const reading = await proposePlan(catalog, question, model, {
    table: tables?.length ? gold.table : undefined,
    signal,
  });
  if (record.unanswerable === "no_column") return reading.status === "declined" ? question : undefined;
  if (reading.status !== "planned" || partsIn(reading.plan) !== partsIn(gold)) return undefined;
  const answerTo = async (plan: Plan): Promise<Answer | null> =>
    (await runPlan(catalog, plan, { evidenceRows: 0, signal })).answer;
  const answer = await answerTo(gold);
  const isSound =
    sameAnswer(await answerTo(reading.plan), answer) &&
    !(record.plan && answer && givesAway({ question, values: [] }, answer));
  return isSound ? question : undefined;
}

/** What a plan is made of, whatever its form, the order of its conditions and the names that it makes up. */
function partsIn(plan: Plan): string {
  const query = queryOf(plan);
  const steps = relationsOf(query).flatMap(stepsOf);
  const parts = [...(query.kind === "rows" ? [] : [query.value]), ...steps.flatMap(expressionsOf)]
    .flatMap(partsOf)
    .flatMap((part) => {
      if (part.kind === "value") return `${part.value} ${part.unit ?? ""}`;
      return part.kind === "call" || (part.kind === "aggregate" && part.name !== "count") ? part.name : [];
    });
  const orders = steps.flatMap((step) =>
    step.kind === "top" || step.kind === "pareto" ? step.keys.map(({ order }) => `${step.kind} ${order}`) : [],
  );
  return JSON.stringify(
    [planTables(plan), planColumns(plan), parts.filter((part) => part !== "and"), orders].map((some) =>
      [...new Set(some)].sort(),
    ),
  );
}
