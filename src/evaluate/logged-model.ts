import type { Completion, Model, ModelRequest } from "../models/model.ts";
import { ModelError } from "../models/model-error.ts";
import { CatatqaError } from "../support/errors.ts";
import { type Budget, requireBudget } from "./budget.ts";
import { hashOf } from "./hash.ts";
import type { CallEntry, Tokens } from "./run-format.ts";
import type { RunWriter } from "./run-writer.ts";

/** Sends one request of a question, under the name of its purpose and a hash of its content. */
export type Send = (
  call: { index: number; purpose: string; key: string },
  request: ModelRequest,
) => Promise<Completion>;

/** The model as a run uses it: every outcome is logged, a logged reply is never asked for again, and a budget holds. */
export function loggedSend(model: Model, writer: RunWriter, options: Budget & { endpoint?: string }): Send {
  const { calls, systems, spent } = writer.earlier;
  // A stopped model gives the same error to requests that it never sent.
  const logged = new WeakSet<ModelError>();

  const log = async (
    call: Parameters<Send>[0],
    request: ModelRequest,
    ended: Completion | ModelError,
  ): Promise<void> => {
    const completion = ended instanceof ModelError ? ended.details.completion : ended;
    const system = request.system && hashOf(request.system);
    if (request.system && system && !systems.has(system)) {
      writer.append({ entry: "system", hash: system, text: request.system });
      systems.add(system);
    }
    const usage = tokensOf(completion);
    const failure = ended instanceof ModelError ? ended : undefined;
    writer.append({
      entry: "call",
      ...call,
      system,
      prompt: newMessages(request),
      outcome: failure?.kind ?? "answered",
      text: completion?.text ?? failure?.message ?? "",
      usage,
      ms: completion?.milliseconds ?? 0,
      at: new Date().toISOString(),
      reused: completion?.cached || undefined,
      details: { ...(completion && detailsOf(completion)), reason: failure?.reason },
    });
    if (!completion) return;
    spent.input += completion.cached ? 0 : usage.input;
    spent.output += completion.cached ? 0 : usage.output;
    const endpoint = options.endpoint && { endpoint: options.endpoint };
    await writer.noteSent({ ...endpoint, model: completion.model, ...completion.parameters });
  };

  return async (call, request) => {
    const earlier = calls.get(call.index)?.find(({ key }) => key === call.key);
    if (earlier) return completionOf(earlier);
    requireBudget(spent, options);
    const ended = await model
      .complete(request)
      .catch((error) => (error instanceof ModelError ? error : Promise.reject(error)));
    if (ended instanceof ModelError && logged.has(ended)) throw ended;
    if (ended instanceof ModelError) logged.add(ended);
    if (!(ended instanceof ModelError)) refuseOtherModel(writer, ended, options.endpoint);
    await log(call, request, ended);
    if (ended instanceof ModelError) throw ended;
    return ended;
  };
}

/** A server may move while a run is stopped, but not become one that serves another model. */
function refuseOtherModel({ manifest: { sent } }: RunWriter, { model }: Completion, endpoint?: string): void {
  const [first] = sent;
  if (!first || sent.some((known) => known.endpoint === endpoint || known.model === model)) return;
  throw new CatatqaError(
    "conflict",
    `This run was answered by "${first.model}", and the server that is named now answers as "${model}". Name the first server again, or give another --out.`,
  );
}

export function tokensOf(completion: Completion | undefined): Tokens {
  return { input: completion?.usage.inputTokens ?? 0, output: completion?.usage.outputTokens ?? 0 };
}

function newMessages({ messages }: ModelRequest): CallEntry["prompt"] {
  const added = messages.slice(messages.findLastIndex(({ role }) => role === "assistant") + 1);
  return added.length === 1 && added[0]?.role === "user" ? added[0].content : added;
}

type Details = Pick<Completion, "finishReason" | "model" | "parameters" | "attempts"> &
  Pick<Completion["message"], "toolCalls" | "providerParts"> & { notes?: string[]; isUsageEstimated?: boolean };

function detailsOf({ finishReason, model, parameters, attempts, message, notes, usage }: Completion): Details {
  const { toolCalls, providerParts } = message;
  const rare = { notes: notes.length > 0 ? notes : undefined, isUsageEstimated: usage.estimated };
  return { finishReason, model, parameters, attempts, toolCalls, providerParts, ...rare };
}

function completionOf({ text, usage, ms, details }: CallEntry): Completion {
  const { finishReason, model, parameters, toolCalls, providerParts, notes = [] } = details as Details;
  return {
    text,
    toolCalls: toolCalls ?? [],
    message: {
      role: "assistant",
      content: text,
      ...(toolCalls && { toolCalls }),
      ...(providerParts && { providerParts }),
    },
    usage: { inputTokens: usage.input, outputTokens: usage.output },
    ...{ finishReason, model, parameters, notes, milliseconds: ms, attempts: 0, cached: true },
  };
}
