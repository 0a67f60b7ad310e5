import { setMaxListeners } from "node:events";
import type { Attempt } from "./attempt.ts";
import type { Gate } from "./gate.ts";
import type { Completion, Model, ModelOptions, ModelRequest, Usage } from "./model.ts";
import { type FailureReason, ModelError } from "./model-error.ts";

const LONGEST_WAIT_MILLISECONDS = 120_000;
const TOTAL_WAIT_MILLISECONDS = 600_000;
const MOST_CONTINUATIONS = 4;
/** This many requests given up in a row mean that the endpoint is down, not that the requests are bad. */
const MOST_FAILURES_IN_A_ROW = 25;

/** What one request has been through. */
interface History {
  attempts: number;
  retries: FailureReason[];
  waited: number;
  /** The cost of replies that could not be used. */
  wasted: Usage[];
}

/** The one retry layer: it decides, for each failure, between another attempt, giving up and stopping the model. */
export function withRetries(attempt: Attempt, gate: Gate, options: ModelOptions): Model["complete"] {
  const { retries = 6, backoffMilliseconds = 250 } = options;
  const refused = new Set<string>();
  let hasReplied = false;
  let failuresInARow = 0;

  /** How many retries a failure deserves. */
  function allowance({ reason, kind, details }: ModelError): number {
    if (details.final || reason === "rejected") return 0;
    if ((details.waitMilliseconds ?? 0) > LONGEST_WAIT_MILLISECONDS) return 0;
    // Some relays call a passing limit a spent quota. Where a wait is offered too, wait once.
    if (reason === "quota") return details.waitMilliseconds === undefined ? 0 : 1;
    // A server that has replied before may be restarting. One that never has is probably not there.
    if (reason === "unreachable") return details.status ? 0 : hasReplied ? retries : 2;
    if (kind === "empty" || reason === "timeout") return 2;
    return kind === "transient" ? retries : 0;
  }

  function waitAfter({ reason, details }: ModelError, earlierRetries: number): number {
    if (reason === "no_text") return 0;
    if (details.waitMilliseconds !== undefined) return details.waitMilliseconds * (1 + Math.random() / 10);
    // The waits for a rate limit add up to over a minute, the usual window.
    const first = backoffMilliseconds * (reason === "rate_limit" ? 4 : 1);
    return Math.min(60_000, first * 2 ** earlierRetries) * (1 + Math.random() / 4);
  }

  function giveUp(error: ModelError): ModelError {
    const asked = error.details.waitMilliseconds ?? 0;
    failuresInARow = error.kind === "transient" ? failuresInARow + 1 : 0;
    let final = error;
    if (error.kind === "transient" && asked > LONGEST_WAIT_MILLISECONDS) {
      final = new ModelError("quota", `${error.message} It asks for a wait of ${Math.ceil(asked / 60_000)} minutes.`);
    } else if (failuresInARow >= MOST_FAILURES_IN_A_ROW) {
      final = new ModelError("unreachable", `${failuresInARow} requests in a row failed. The last: ${error.message}`);
    }
    if (final.kind === "fatal") gate.stop(final);
    return final;
  }

  /** One attempt: its reply, or the wait before the next. It runs inside the gate, so a stop lets no other slip out. */
  async function tryOnce(request: ModelRequest, history: History): Promise<Completion | number> {
    const [known, startedAt] = [new Set(refused), performance.now()];
    const withHistory = ({ usage }: Completion): Partial<Completion> => ({
      attempts: history.attempts,
      usage: total([usage, ...history.wasted]),
    });
    history.attempts++;
    try {
      const completion = await attempt(request, known);
      [hasReplied, failuresInARow] = [true, 0];
      gate.speedUp();
      return { ...completion, ...withHistory(completion) };
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      const { reason, message, details } = error;
      if (details.parameter !== undefined && !known.has(details.parameter)) {
        refused.add(details.parameter);
        return 0;
      }
      const earlier = history.retries.filter((other) => other === reason).length;
      const isSpent = history.retries.length >= retries || history.waited > TOTAL_WAIT_MILLISECONDS;
      if (isSpent || earlier >= allowance(error)) {
        if (details.completion) Object.assign(details.completion, withHistory(details.completion));
        throw giveUp(error);
      }
      const wait = waitAfter(error, earlier);
      history.retries.push(reason);
      history.waited += wait;
      if (details.completion) history.wasted.push(details.completion.usage);
      if (reason === "rate_limit" || reason === "overload" || reason === "timeout") gate.slowDown(startedAt);
      if (reason === "rate_limit" || details.waitMilliseconds !== undefined) gate.pause(wait);
      options.onRetry?.({ reason, message, waitMilliseconds: Math.round(wait) });
      return wait;
    }
  }

  async function completeTurn(request: ModelRequest): Promise<Completion> {
    const history: History = { attempts: 0, retries: [], waited: 0, wasted: [] };
    for (;;) {
      const outcome = await gate.run(() => tryOnce(request, history), request.signal);
      if (typeof outcome !== "number") return outcome;
      await gate.sleep(outcome, request.signal);
    }
  }

  return async (request) => {
    // One signal usually serves every request of a run.
    if (request.signal) setMaxListeners(0, request.signal);
    let completion = await completeTurn(request);
    for (let turns = 0; completion.finishReason === "pause_turn" && completion.toolCalls.length === 0; turns++) {
      if (turns === MOST_CONTINUATIONS) throw new ModelError("output_limit", "The reply never ended.", { completion });
      const said = completion.text ? [completion.message] : [];
      completion = joined(completion, await completeTurn({ ...request, messages: [...request.messages, ...said] }));
    }
    return completion;
  };
}

function total(usages: Usage[]): Usage {
  return {
    inputTokens: usages.reduce((sum, usage) => sum + usage.inputTokens, 0),
    outputTokens: usages.reduce((sum, usage) => sum + usage.outputTokens, 0),
    ...(usages.some((usage) => usage.estimated) && { estimated: true }),
  };
}

function joined(first: Completion, rest: Completion): Completion {
  const text = first.text + rest.text;
  return {
    ...rest,
    text,
    message: { ...rest.message, content: text },
    usage: total([first.usage, rest.usage]),
    milliseconds: first.milliseconds + rest.milliseconds,
    attempts: first.attempts + rest.attempts,
  };
}
