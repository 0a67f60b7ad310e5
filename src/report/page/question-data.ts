import { gzipSync } from "node:zlib";
import { TYPE_NAMES } from "../../benchmark/record.ts";
import type { ScoredQuestion } from "../../evaluate/read-run.ts";
import type { ReportRun } from "../runs.ts";
import { inWords, LOSS_NAMES } from "../words.ts";
import { detailOf } from "./question-detail.ts";

export interface ListedQuestion {
  text: string;
  type: string;
  level: string;
  table: string;
  /** For each run: "Right", "Unscored", the stage where the answer was lost, or null where it has no result. */
  verdicts: (string | null)[];
}

/** What the page's list is built from. */
export interface QuestionIndex {
  runs: string[];
  chunkSize: number;
  questions: ListedQuestion[];
}

const CHUNK_SIZE = 100;

/**
 * The questions as inert script elements. Only the index is read when the page opens.
 * Plans and replies are many times its size, so they are compressed in chunks and unpacked on demand.
 */
export function questionData(runs: readonly ReportRun[]): string {
  const aligned = alignQuestions(runs);
  const index: QuestionIndex = {
    runs: runs.map(({ name }) => name),
    chunkSize: CHUNK_SIZE,
    questions: aligned.map(({ first, results }) => ({
      text: first.question,
      type: TYPE_NAMES[first.type],
      level: inWords(first.level),
      table: first.gold.table,
      verdicts: results.map(verdictOf),
    })),
  };
  const json = JSON.stringify(index).replaceAll("<", "\\u003c");
  const scripts = [`<script type="application/json" id="question-index">${json}</script>`];
  for (let start = 0; start < aligned.length; start += CHUNK_SIZE) {
    const details = aligned
      .slice(start, start + CHUNK_SIZE)
      .map(({ first, results }) => detailOf(first, results, runs));
    const packed = gzipSync(JSON.stringify(details), { level: 4 }).toString("base64");
    scripts.push(`<script type="text/plain" id="chunk-${start / CHUNK_SIZE}">${packed}</script>`);
  }
  return scripts.join("\n");
}

interface Aligned {
  first: ScoredQuestion;
  results: (ScoredQuestion | undefined)[];
}

/** Each question once, with every run's result. A question that a file repeats is paired in order. */
function alignQuestions(runs: readonly ReportRun[]): Aligned[] {
  const aligned = new Map<string, Aligned>();
  for (const { questions, place } of runs) {
    const seen = new Map<string, number>();
    for (const question of questions) {
      const repeats = seen.get(question.id) ?? 0;
      seen.set(question.id, repeats + 1);
      const key = `${question.id} ${repeats}`;
      const entry = aligned.get(key) ?? { first: question, results: runs.map(() => undefined) };
      entry.results[place] = question;
      aligned.set(key, entry);
    }
  }
  return [...aligned.values()];
}

function verdictOf(result: ScoredQuestion | undefined): string | null {
  if (!result) return null;
  if (result.failedStage) return LOSS_NAMES[result.failedStage];
  return result.scores.answer_acc === undefined ? "Unscored" : "Right";
}
