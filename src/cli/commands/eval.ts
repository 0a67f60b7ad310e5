import type { Command } from "commander";
import { LEVELS, type Level, QUESTION_TYPES, type QuestionType } from "../../benchmark/record.ts";
import type { Catalog } from "../../catalog/catalog.ts";
import { estimateRun } from "../../evaluate/dry-run.ts";
import { evaluate } from "../../evaluate/evaluate.ts";
import type { RunRequest } from "../../evaluate/prepare.ts";
import { STAGES } from "../../evaluate/run-format.ts";
import { writeScores } from "../../evaluate/scores-file.ts";
import { refuseProtected } from "../../output/outputs.ts";
import { DEFAULT_STEPS, SOLVER_NAMES } from "../../solvers/open-solver.ts";
import { CatatqaError } from "../../support/errors.ts";
import { addModelOptions, type ModelFlags, modelOptionsFrom } from "../model-options.ts";
import { forceOption, namesCatalog, repeated, wholeNumber, withCatalog } from "../options.ts";
import { notify, print, printJson, startProgress } from "../output.ts";
import {
  addGateOption,
  amount,
  csvOption,
  goldOption,
  prices,
  type ScoringFlags,
  sampleSize,
  showSummary,
  someOf,
} from "../run-options.ts";
import { estimateText, progressText } from "../run-text.ts";

interface Flags extends ScoringFlags, ModelFlags, Omit<RunRequest, "solver"> {
  out?: string;
  force?: boolean;
  solver?: string;
  type?: QuestionType[];
  level?: Level[];
  table?: string[];
  cache?: string;
  unsandboxed?: boolean;
  codeTimeout?: number;
  codeMemory?: number;
  dryRun?: boolean;
}

export function define(command: Command): void {
  command
    .argument("<files...>", "question files, in JSON Lines")
    .option("--out <folder>", "the run's folder; the same command resumes it")
    .addOption(forceOption())
    .option("--solver <name>", `${SOLVER_NAMES.join(", ")}, a module's path or an HTTP address (default: reader)`)
    .option("--solver-command <command>", "a shell command that answers the question on its standard input")
    .option("--predictions <file>", 'score answers made elsewhere: JSON Lines of {"id", "answer"}');
  addModelOptions(command)
    .option("--cache <folder>", "keep replies here, and reuse those of other runs")
    .option("--prompts <folder>", "prompts that replace the built-in ones")
    .option("--stages <names>", `measure only some of ${STAGES.join(", ")}`, someOf(STAGES))
    .option("--sample <n>", 'records per type, or "paper" for the paper\'s sizes (default: all)', sampleSize)
    .option("--seed <n>", "the sample's seed (default: 0)", wholeNumber())
    .option("--epochs <n>", "ask each question this many times, and give the spread", wholeNumber(1, 1000))
    .option("--type <names>", `only some of ${QUESTION_TYPES.join(", ")}`, someOf(QUESTION_TYPES))
    .option("--level <name>", `only ${LEVELS.join(" or ")} questions`, someOf(LEVELS))
    .option("--table <name>", "only questions on this table; repeatable", repeated)
    .option("--with-data", "only records whose table has the data to answer them")
    .addOption(goldOption("published"))
    .addOption(csvOption())
    .option("--dry-run", "estimate requests and tokens, and send nothing")
    .option("--token-budget <n>", "stop once the run has used this many tokens", wholeNumber(1))
    .option("--cost-budget <amount>", "stop once the run has cost this much, at --price", amount)
    .option("--price <in,out>", "the prices of a million input and output tokens", prices)
    .option("--max-steps <n>", `the agent's most turns (default: ${DEFAULT_STEPS})`, wholeNumber(1, 100))
    .option("--code-timeout <seconds>", "the time allowed for a model's code (default: 30)", wholeNumber(1, 86_400))
    .option("--code-memory <megabytes>", "the memory allowed for a model's code (default: 2048)", wholeNumber(256))
    .option("--unsandboxed", "run a model's code with no sandbox, with your rights");
  addGateOption(command).action((files: string[], flags: Flags) =>
    withCatalog(flags, (catalog) => (flags.dryRun ? dryRun : run)(catalog, files, flags), {
      mayBeNew: !namesCatalog(flags),
    }),
  );
}

function requestOf(flags: Flags): RunRequest {
  const { type: types, level: levels, table: tables, unsandboxed } = flags;
  const modelOptions = { ...modelOptionsFrom(flags), cacheFolder: flags.cache };
  const sandbox = { unsandboxed, timeoutSeconds: flags.codeTimeout, memoryMegabytes: flags.codeMemory };
  return { ...flags, types, levels, tables, modelOptions, sandbox };
}

async function dryRun(catalog: Catalog, files: string[], flags: Flags): Promise<void> {
  const estimate = await estimateRun(catalog, files, requestOf(flags));
  if (flags.json) printJson(estimate);
  else print(estimateText(estimate));
}

async function run(catalog: Catalog, files: string[], flags: Flags): Promise<void> {
  if (flags.out === undefined) throw new CatatqaError("usage", "A run needs a folder. Add --out FOLDER.");
  const guard = { catalog, force: flags.force, inputs: [...files, ...(flags.predictions ? [flags.predictions] : [])] };
  if (flags.csv) await refuseProtected([flags.csv], guard);
  const interrupt = new AbortController();
  // A second signal meets no listener, and ends the process at once.
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => interrupt.abort());
  const progress = startProgress();
  const evaluation = await evaluate(catalog, files, {
    ...requestOf(flags),
    out: flags.out,
    signal: interrupt.signal,
    onProgress: (state) => progress.update(progressText(state)),
  }).finally(progress.done);
  showSummary(evaluation, flags);
  if (flags.csv) await writeScores(flags.out, flags.csv, guard);
  if (evaluation.stopped) notify(`catatqa: ${evaluation.stopped.message}`);
  if (evaluation.stopped || !evaluation.complete) process.exitCode = 1;
}
