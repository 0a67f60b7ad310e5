import { setMaxListeners } from "node:events";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { Catalog } from "../catalog/catalog.ts";
import { resolveEndpoint } from "../models/endpoint.ts";
import { DEFAULT_CONCURRENCY, type Model } from "../models/model.ts";
import { ModelError } from "../models/model-error.ts";
import { openModel } from "../models/open-model.ts";
import type { ForceOption } from "../output/outputs.ts";
import { CatatqaError, messageOf } from "../support/errors.ts";
import { loggedSend } from "./logged-model.ts";
import { type Prepared, prepareRun, type RunRequest } from "./prepare.ts";
import type { Surroundings } from "./question-context.ts";
import { scoreRun } from "./read-run.ts";
import { runQuestion } from "./run-question.ts";
import { RunWriter } from "./run-writer.ts";
import type { RunSummary } from "./summary.ts";
import { checkRunFolder, writeSummary } from "./summary-file.ts";

export interface RunProgress {
  finished: number;
  questions: number;
  /** Questions left for a resumed run, because a request failed. */
  failed: number;
  secondsLeft: number;
}

export interface EvaluateOptions extends RunRequest, ForceOption {
  /** The run's folder. One that holds the same run is resumed. */
  out: string;
  /** Stops the run, losing only the requests in flight. */
  signal?: AbortSignal;
  onProgress?(progress: RunProgress): void;
}

export interface Evaluation extends RunSummary {
  /** Why the run ended before its last question. */
  stopped?: { code: string; message: string };
}

/** Measures a solver on question files. A run that has begun gives its summary, however it ends. */
export async function evaluate(
  catalog: Catalog,
  files: readonly string[],
  options: EvaluateOptions,
): Promise<Evaluation> {
  const prepared = await prepareRun(catalog, files, options);
  let writer: RunWriter | undefined;
  try {
    await checkRunFolder(options.out, {
      catalog,
      inputs: [...files, ...(options.predictions ? [options.predictions] : [])],
      force: options.force,
    });
    const connection = await connect(options, (retry) => writer?.append({ entry: "retry", ...retry }));
    writer = await RunWriter.open(options.out, prepared.manifest);
    const model = connection && {
      name: connection.model.name,
      send: loggedSend(connection.model, writer, { ...options, endpoint: connection.endpoint }),
    };
    const signal = AbortSignal.any(options.signal ? [options.signal] : []);
    setMaxListeners(0, signal);
    const stopped = await work(prepared, writer, { catalog, signal, model }, options);
    const summary = await scoreRun(options.out);
    await writeSummary(options.out, summary);
    return { ...summary, stopped };
  } finally {
    await writer?.close();
    await prepared.opened.solver.close?.();
  }
}

async function connect(
  { model: name, modelOptions = {} }: RunRequest,
  onRetry: (retry: { reason: string; waitMs: number }) => void,
): Promise<{ model: Model; endpoint: string } | undefined> {
  if (name === undefined) return undefined;
  const model = await openModel(name, {
    ...modelOptions,
    onRetry(retry) {
      onRetry({ reason: retry.reason, waitMs: Math.round(retry.waitMilliseconds) });
      modelOptions.onRetry?.(retry);
    },
  });
  return { model, endpoint: resolveEndpoint(name, modelOptions).baseUrl };
}

/** Works through the open questions, a few at a time. After a stop, those in flight finish and are kept. */
async function work(
  { questions, opened: { solver }, stages, manifest }: Prepared,
  writer: RunWriter,
  surroundings: Surroundings,
  { modelOptions, onProgress }: EvaluateOptions,
): Promise<Evaluation["stopped"]> {
  const { finished } = writer.earlier;
  const stream = questions.stream();
  const started = performance.now();
  const errors: { fatal?: unknown; passing?: unknown } = {};
  let [done, failed] = [0, 0];
  const isOver = (): boolean => "fatal" in errors || surroundings.signal.aborted;

  const worker = async (): Promise<void> => {
    while (!isOver()) {
      try {
        const { value: question } = await stream.next();
        if (!question) return;
        if (finished.has(question.index)) continue;
        writer.append(await runQuestion(question, { solver, stages, choice: manifest.gold }, surroundings));
        done++;
        // A solver that never waits would keep Ctrl-C from being heard.
        if (!surroundings.model) await nextTurn();
      } catch (error) {
        if (error instanceof ModelError && error.kind === "transient") [errors.passing, failed] = [error, failed + 1];
        else errors.fatal ??= error;
      }
      const left = questions.count - finished.size - done - failed;
      const secondsLeft = ((performance.now() - started) / 1000 / Math.max(1, done + failed)) * left;
      onProgress?.({ finished: finished.size + done, questions: questions.count, failed, secondsLeft });
    }
  };
  await Promise.all(Array.from({ length: modelOptions?.concurrency ?? DEFAULT_CONCURRENCY }, worker));
  await stream.return(undefined);

  if (surroundings.signal.aborted) return { code: "interrupted", message: "The run was interrupted." };
  const error = errors.fatal ?? errors.passing;
  if (error === undefined) return undefined;
  return { code: error instanceof CatatqaError ? error.code : "error", message: messageOf(error) };
}
