import { join } from "node:path";
import { type OutputOptions, writeOutputs } from "../output/outputs.ts";
import { resultOf } from "../solvers/attempt.ts";
import { csvLine } from "../support/table-formats.ts";
import { METRICS } from "./metrics.ts";
import { readEntries, readManifest } from "./read-log.ts";
import type { ScoreOptions } from "./read-run.ts";
import { RUN_FILES } from "./run-format.ts";
import { goldAnswerOf, scoreQuestion } from "./score-question.ts";

const LABELS = ["id", "epoch", "question", "table", "type", "level", "kind", "gold", "given", "status", "failed_stage"];

/** Writes a run's scores as CSV, a row for each question. A metric that does not apply is empty. */
export async function writeScores(
  folder: string,
  path: string,
  options: ScoreOptions & OutputOptions = {},
): Promise<void> {
  const { gold = (await readManifest(folder)).gold, inputs = [] } = options;
  async function* lines(): AsyncGenerator<string> {
    yield csvLine([...LABELS, ...METRICS]);
    for await (const entry of readEntries(folder)) {
      if (entry.entry !== "result") continue;
      const { recordId = `${entry.file}:${entry.line}`, epoch = 0, question, type, level, kind, predicted } = entry;
      const { scores, failedStage } = scoreQuestion(entry, gold);
      const final = predicted.code ?? predicted.answer;
      const answers = [goldAnswerOf(entry, gold), resultOf(final)?.answer].map((answer) => JSON.stringify(answer));
      const labels = [
        recordId,
        epoch + 1,
        question,
        entry.gold.table,
        type,
        level,
        kind,
        ...answers,
        final?.status,
        failedStage,
      ];
      yield csvLine([...labels, ...METRICS.map((metric) => scores[metric])]);
    }
  }
  const own = RUN_FILES.map((name) => join(folder, name));
  await writeOutputs([{ path, content: lines() }], { ...options, inputs: [...inputs, ...own] });
}
