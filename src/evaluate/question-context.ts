import type { Catalog } from "../catalog/catalog.ts";
import type { Completion, ModelRequest } from "../models/model.ts";
import { ModelError } from "../models/model-error.ts";
import type { SolverContext } from "../solvers/solver.ts";
import { CatatqaError } from "../support/errors.ts";
import { hashOf } from "./hash.ts";
import { type Send, tokensOf } from "./logged-model.ts";
import type { Tokens } from "./run-format.ts";
import type { Question } from "./select.ts";

/** What all the questions of a run share. */
export interface Surroundings {
  catalog: Catalog;
  signal: AbortSignal;
  model?: { name: string; send: Send };
}

/** A solver's view of the run for one question, and the tokens that it comes to use. */
export function contextFor(
  { index, epoch, record }: Omit<Question, "id">,
  { catalog, signal, model }: Surroundings,
): { context: SolverContext; usage: Tokens } {
  const usage = { input: 0, output: 0 };
  const count = (completion: Completion | undefined): void => {
    usage.input += tokensOf(completion).input;
    usage.output += tokensOf(completion).output;
  };
  const [once, sendOnce] = [memo(), memo()];
  const context: SolverContext = {
    id: record.id,
    catalog,
    signal,
    once,
    model(purpose) {
      if (!model) throw new CatatqaError("usage", "This solver asks for a model. Name one with --model PROVIDER/ID.");
      const complete = (request: ModelRequest): Promise<Completion> => {
        const key = hashOf([request.system, request.messages, request.tools, request.maxOutputTokens]);
        return sendOnce(key, () => {
          const sent = model.send(
            { index, purpose, key },
            { ...request, repeat: epoch, signal: request.signal ?? signal },
          );
          sent.then(count, (error) => count(error instanceof ModelError ? error.details.completion : undefined));
          return sent;
        });
      };
      return { name: model.name, complete };
    },
  };
  return { context, usage };
}

function memo(): SolverContext["once"] {
  const results = new Map<string, Promise<unknown>>();
  return <T>(key: string, work: () => Promise<T>): Promise<T> => {
    if (!results.has(key)) results.set(key, work());
    return results.get(key) as Promise<T>;
  };
}
