import { z } from "zod";
import type { Catalog } from "../catalog/catalog.ts";
import { parsePlan } from "../plan/plan.ts";
import { CatatqaError } from "../support/errors.ts";
import { readJsonLines } from "../support/files.ts";
import { type AskOptions, ask, askPlan, following } from "./ask.ts";
import { declined, type Reply } from "./reply.ts";

const id = z.union([z.string(), z.number()]).nullish();
const lineSchema = z
  .object({
    id,
    question: z.string().optional(),
    plan: z.looseObject({}).nullish(),
    table: z.string().nullish(),
    after: id,
    reading: z.number().int().positive().nullish(),
  })
  .refine(({ question, plan }) => question !== undefined || plan, {
    path: ["question"],
    error: "a line needs a question or a plan",
  });

/** How far back a line may look, which keeps the memory of a long batch flat. */
const REMEMBERED_LINES = 10_000;

/** `failed` marks a line whose cluster gave an error, so that asking it again may answer it. */
export type BatchReply = Reply & { id: string | number; failed?: true };

/** Replies to each line of a JSON Lines file, in order. A line without an id gets its line number. */
export async function* askBatch(catalog: Catalog, file: string, given: AskOptions = {}): AsyncGenerator<BatchReply> {
  const options = { ...given, sourceNotes: new Map() };
  const contexts = new Map<string, AskOptions>();
  const replyTo = async ({ question, plan, table, after, reading }: z.infer<typeof lineSchema>): Promise<Reply> => {
    // A question set's lines have both, and there the plan is the gold that the question is to be tried against.
    if (question === undefined)
      return askPlan(catalog, parsePlan(plan), { ...options, reading: reading ?? options.reading });
    const context = after === undefined || after === null ? {} : contexts.get(String(after));
    if (!context)
      return declined("unanswerable", `"after" is ${JSON.stringify(after)}, and no earlier line has that id.`);
    return ask(catalog, question, {
      ...options,
      ...context,
      table: table ?? options.table,
      reading: reading ?? options.reading,
    });
  };
  for await (const { line, value } of readJsonLines(file, lineSchema)) {
    const reply = await replyTo(value).catch((error) => {
      // One line's wrong table, plan or reading, or an absent cluster, is no reason to lose the other replies.
      if (!(error instanceof CatatqaError)) throw error;
      if (error.code === "remote") return { ...declined("unanswerable", error.message), failed: true as const };
      const isOwnFault =
        value.question === undefined ||
        (value.table && error.code === "unknown_table") ||
        (value.reading && error.code === "usage");
      if (isOwnFault && error.code !== "damaged") return declined("unanswerable", error.message);
      throw error;
    });
    const own = value.id ?? line;
    contexts.set(String(own), following(reply));
    if (contexts.size > REMEMBERED_LINES) contexts.delete(contexts.keys().next().value ?? "");
    yield { id: own, ...reply };
  }
}
