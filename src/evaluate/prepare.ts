import type { Catalog } from "../catalog/catalog.ts";
import { type ModelOptions, temperatureFor } from "../models/model.ts";
import { commandSolver, httpSolver } from "../solvers/external.ts";
import { type OpenSolver, openSolver, type SolverOptions } from "../solvers/open-solver.ts";
import type { Solver } from "../solvers/solver.ts";
import { CatatqaError, unknownName } from "../support/errors.ts";
import { VERSION } from "../support/version.ts";
import { listed } from "../support/words.ts";
import { type Budget, checkBudget } from "./budget.ts";
import { hashOf } from "./hash.ts";
import { stagesOf } from "./predict.ts";
import { openPredictions } from "./predictions.ts";
import { type GoldChoice, RUN_FORMAT, type RunManifest, type Stage } from "./run-format.ts";
import { type Questions, type Selection, selectQuestions } from "./select.ts";

/** The paper's records per type: for the prompted stages, unless the solver has its own number. */
const PAPER_SAMPLE = 2000;
const PAPER_SAMPLES = new Map([
  ["code", 200],
  ["closed-book", 500],
]);

export interface RunRequest extends Omit<Selection, "sample">, Omit<SolverOptions, "isDryRun">, Budget {
  /** A built-in solver's name, a module's path or a solver. The default is `reader`. */
  solver?: string | Solver;
  /** In place of a solver: a file of answers made elsewhere, as lines of `{id, answer}`. */
  predictions?: string;
  /** In place of a solver: a shell command, which is run for each question. */
  solverCommand?: string;
  /** `PROVIDER/ID`. */
  model?: string;
  modelOptions?: ModelOptions;
  /** Records per type, or the paper's numbers. The default is all. */
  sample?: number | "paper";
  /** The abilities to measure. The default is all that the solver has. */
  stages?: readonly Stage[];
  gold?: GoldChoice;
}

export interface Prepared {
  opened: OpenSolver;
  stages: Stage[];
  questions: Questions;
  manifest: RunManifest;
}

/** Checks all that a run is asked for, before anything is written or sent. */
export async function prepareRun(
  catalog: Catalog,
  files: readonly string[],
  request: RunRequest & Pick<SolverOptions, "isDryRun">,
): Promise<Prepared> {
  checkBudget(request);
  const { model, types, levels, tables, withData, seed = 0, gold = "published" } = request;
  const { epochs = 1 } = request;
  if (!Number.isInteger(epochs) || epochs < 1)
    throw new CatatqaError("usage", "Give a whole number of epochs, at least 1.");
  const opened = await chosenSolver(files, request);
  const { name, solver } = opened;
  if (!solver.isClosedBook) catalog.mustExist();
  if (opened.usesModel === true && !model && !request.isDryRun) {
    throw new CatatqaError("usage", `The ${name} solver needs a model. Name one with --model PROVIDER/ID.`);
  }
  if (opened.usesModel === false && model) {
    throw new CatatqaError("usage", `The ${name} solver uses no model. Add --solver direct, or another that does.`);
  }
  if (request.modelOptions?.baseUrl !== undefined && !model) {
    throw new CatatqaError("usage", "--base-url needs a model. Add --model openai-compatible/ID.");
  }
  const stages = stagesOf(solver).filter((stage) => request.stages?.includes(stage) ?? true);
  if (request.stages?.some((stage) => !stages.includes(stage))) {
    throw new CatatqaError("usage", `The ${name} solver has only these stages: ${listed(stagesOf(solver))}.`);
  }
  const sample = request.sample === "paper" ? (PAPER_SAMPLES.get(name) ?? PAPER_SAMPLE) : request.sample;
  const selection = { types, levels, tables, withData, sample, seed, ...(epochs > 1 && { epochs }) };
  const questions = await selectQuestions(catalog, files, selection);
  if (questions.unknownTable !== undefined && !solver.isClosedBook) {
    const known = catalog.tables.map((table) => table.name);
    throw unknownName("table", questions.unknownTable, known, " in the catalog, nor any other that the questions name");
  }

  const { maxOutputTokens, seed: modelSeed, reasoningEffort } = request.modelOptions ?? {};
  const temperature = model && temperatureFor(model, request.modelOptions ?? {});
  const parameters = {
    ...opened.parameters,
    ...(typeof temperature === "number" && { temperature }),
    ...(model && maxOutputTokens && { maxOutputTokens }),
    ...(model && modelSeed !== undefined && { modelSeed }),
    ...(model && reasoningEffort && { reasoningEffort }),
    ...(epochs > 1 && { epochs }),
  };
  const manifest: RunManifest = {
    format: RUN_FORMAT,
    version: VERSION,
    startedAt: new Date().toISOString(),
    files: [...files],
    questions: questions.count,
    selection,
    gold,
    price: request.price,
    settings: {
      solver: name,
      model,
      parameters,
      stages,
      prompts: Object.fromEntries(Object.entries(opened.sources).map(([source, text]) => [source, hashOf(text)])),
      questions: questions.hash,
      tables: Object.fromEntries(catalog.tables.map(({ notes: _, ...table }) => [table.name, hashOf(table)])),
    },
    sent: [],
  };
  return { opened, stages, questions, manifest };
}

async function chosenSolver(files: readonly string[], request: RunRequest): Promise<OpenSolver> {
  const { solver, predictions, solverCommand, modelOptions = {} } = request;
  if ([solver, predictions, solverCommand].filter((given) => given !== undefined).length > 1)
    throw new CatatqaError("usage", "Give only one of --solver, --solver-command and --predictions.");
  if (predictions !== undefined && (request.epochs ?? 1) > 1)
    throw new CatatqaError("usage", "A file of predictions has one answer for each question. Drop --epochs.");
  if (predictions !== undefined) return openPredictions(predictions, files);
  if (solverCommand !== undefined) return commandSolver(solverCommand, modelOptions);
  if (typeof solver === "string" && /^https?:\/\//.test(solver)) return httpSolver(solver, modelOptions);
  return openSolver(solver ?? "reader", request);
}
