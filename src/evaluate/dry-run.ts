import type { Catalog } from "../catalog/catalog.ts";
import { estimateTokens } from "../models/model.ts";
import { NoResult } from "../solvers/attempt.ts";
import { costOf } from "./budget.ts";
import { gapOf } from "./gold.ts";
import type { Send } from "./logged-model.ts";
import { predict } from "./predict.ts";
import { prepareRun, type RunRequest } from "./prepare.ts";
import { contextFor } from "./question-context.ts";

/** What a short reply in JSON or a short function takes. A model that reasons takes many times more. */
const USUAL_REPLY_TOKENS = 100;

export interface Bounds {
  least: number;
  /** Null for a user's solver, whose further requests are not known. */
  most: number | null;
}

export interface RunEstimate {
  solver: string;
  questions: number;
  requests: Bounds;
  /** At four characters a token. */
  inputTokens: Bounds;
  outputTokens: Bounds;
  cost?: Bounds;
}

/**
 * Estimates a run, sending and writing nothing. Each prompt that needs no earlier reply is really built.
 * The upper bounds take every further request that the solver may make to be of the mean size.
 */
export async function estimateRun(
  catalog: Catalog,
  files: readonly string[],
  request: RunRequest,
): Promise<RunEstimate> {
  const { opened, stages, questions } = await prepareRun(catalog, files, { ...request, isDryRun: true });
  const { solver, usesModel, mostRequests } = opened;
  const asking = new Set<number>();
  let [requests, input] = [0, 0];
  const send: Send = async ({ index }, { system = "", messages, tools }) => {
    asking.add(index);
    requests++;
    input += estimateTokens([system, ...messages.map(({ content }) => content), JSON.stringify(tools) ?? ""].join(""));
    throw new NoResult("declined", "A dry run sends nothing.");
  };
  const surroundings = { catalog, signal: new AbortController().signal, model: { name: request.model ?? "", send } };
  try {
    for await (const question of usesModel === false ? [] : questions.stream()) {
      const { record } = question;
      const { context } = contextFor(question, surroundings);
      await predict(record, gapOf(catalog, record), { solver, stages, context, settle: async () => ({}) });
    }
  } finally {
    await solver.close?.();
  }

  const most = requests === 0 ? 0 : mostRequests === undefined ? null : mostRequests * asking.size;
  const limit = request.modelOptions?.maxOutputTokens;
  const least = { input, output: requests * Math.min(USUAL_REPLY_TOKENS, limit ?? USUAL_REPLY_TOKENS) };
  const upper =
    most === null
      ? undefined
      : { input: Math.round((input * most) / Math.max(1, requests)), output: most * (limit ?? USUAL_REPLY_TOKENS) };
  const { price } = request;
  return {
    solver: opened.name,
    questions: questions.count,
    requests: { least: requests, most },
    inputTokens: { least: least.input, most: upper?.input ?? null },
    outputTokens: { least: least.output, most: upper?.output ?? null },
    cost: price && { least: costOf(least, price), most: upper ? costOf(upper, price) : null },
  };
}
