import { resultOf } from "../solvers/attempt.ts";
import { type Baselines, BaselineTally } from "./baselines.ts";
import { costOf } from "./budget.ts";
import { matchesAnswer } from "./match.ts";
import { type FailedStage, METRICS, type Metric } from "./metrics.ts";
import type { RunManifest, Tokens } from "./run-format.ts";
import { type Gap, type GoldChoice, isFinal, type LogEntry, type QuestionResult } from "./run-format.ts";
import type { QuestionScore } from "./score-question.ts";
import type { Estimate } from "./statistics.ts";
import { type Breakdown, type ByMetric, NO_FIELD, Tally } from "./tally.ts";
import { warningsOf } from "./warnings.ts";

export interface Score extends Estimate {
  /** Of `n`, the replies from which nothing could be read. They score 0. */
  unusable: number;
  /** The paper's convention, which leaves those out. Null where nothing is left. */
  withoutUnusable: number | null;
}

export type Counts<Name extends string = string> = Partial<Record<Name, number>>;

export interface RunSummary {
  solver: string;
  model?: string;
  /** The questions of the whole run, and those that have a result so far. */
  questions: number;
  scored: number;
  /** Whether every question has a result and every request reached the model. */
  complete: boolean;
  /** Null for an ability that the run does not measure. */
  overall: Record<Metric, number | null>;
  scores: Breakdown<ByMetric<Score>>;
  /** The overall scores with intervals clustered by table, which say how far they carry to other tables. */
  clusteredByTable: ByMetric<Estimate>;
  /** What the same questions give to a solver that understands nothing. */
  baselines: Baselines;
  /** Where each question was asked several times: each metric's score in each epoch, and their standard deviation. */
  epochs?: ByMetric<{ scores: number[]; deviation: number }>;
  /** Of the replies that were not reused, at the run's prices. */
  cost?: number;
  /** Records whose answer cannot be worked out from the catalog. */
  gaps: Counts<Gap>;
  /** Of the records' own answers: how many were recomputed, how many of those differ, were trusted, are empty. */
  gold: { choice: GoldChoice; recomputed: number; differ: number; trusted: number; empty: number };
  /** Wrong answers by the first stage that failed. */
  failedStages: Counts<FailedStage>;
  /** For each stage, how its attempts ended. */
  attempts: Record<string, Counts>;
  /** Requests by outcome, over every sitting of the run. */
  requests: Counts;
  /** Attempts that were made again, by the reason. */
  retries: Counts;
  /** From the gold tool to the chosen one, or to `none`. */
  toolConfusion: Record<string, Counts>;
  /** From the gold table's research field to that of the table ranked first, or to `none`. */
  fieldConfusion: Record<string, Counts>;
  /** Tokens of all replies, reused ones included. */
  usage: Tokens;
  damagedLines: number;
  warnings: string[];
}

/** Gathers a summary from a stream of entries. */
export class SummaryBuilder {
  readonly #tally = new Tally();
  readonly #byTable = new Tally("table");
  readonly #epochs: Tally[] = [];
  readonly #baselines: BaselineTally;
  readonly #paidFor: Tokens = { input: 0, output: 0 };
  readonly #counts: Omit<RunSummary, "complete" | "overall" | "scores" | "clusteredByTable" | "baselines" | "warnings">;
  #final = 0;

  constructor(
    private readonly manifest: RunManifest,
    choice: GoldChoice,
  ) {
    this.#baselines = new BaselineTally(Object.keys(manifest.settings.tables).length, choice);
    this.#counts = {
      solver: manifest.settings.solver,
      model: manifest.settings.model,
      questions: manifest.questions,
      scored: 0,
      gaps: {},
      gold: { choice, recomputed: 0, differ: 0, trusted: 0, empty: 0 },
      failedStages: {},
      attempts: {},
      requests: {},
      retries: {},
      toolConfusion: {},
      fieldConfusion: {},
      usage: { input: 0, output: 0 },
      damagedLines: 0,
    };
  }

  /** Counts an entry that is no result. */
  addEntry(entry: Exclude<LogEntry, QuestionResult> | { entry: "damaged" }): void {
    if (entry.entry === "damaged") this.#counts.damagedLines++;
    if (entry.entry === "retry") count(this.#counts.retries, entry.reason);
    if (entry.entry !== "call") return;
    count(this.#counts.requests, entry.outcome);
    this.#counts.usage.input += entry.usage.input;
    this.#counts.usage.output += entry.usage.output;
    if (entry.reused) return;
    this.#paidFor.input += entry.usage.input;
    this.#paidFor.output += entry.usage.output;
  }

  addResult(result: QuestionResult, { scores, unusable, failedStage }: QuestionScore): void {
    const counts = this.#counts;
    const { gold, predicted, gap } = result;
    counts.scored++;
    if (isFinal(result)) this.#final++;
    this.#tally.add(result, scores, unusable);
    this.#byTable.add(result, scores);
    this.#baselines.add(result, scores);
    if (result.epoch !== undefined) {
      this.#epochs[result.epoch] ??= new Tally("table");
      this.#epochs[result.epoch]?.add(result, scores);
    }
    if (gap) count(counts.gaps, gap);
    if (failedStage) count(counts.failedStages, failedStage);
    for (const [stage, attempt] of Object.entries(predicted)) {
      if (attempt) count(rowOf(counts.attempts, stage), attempt.status);
    }
    if (scores.tool_acc !== undefined) {
      count(rowOf(counts.toolConfusion, gold.tool), resultOf(predicted.tool) ?? "none");
    }
    if (scores.table_acc !== undefined) {
      const chosen = resultOf(predicted.tables)?.length ? (result.chosenField ?? NO_FIELD) : "none";
      count(rowOf(counts.fieldConfusion, result.field ?? NO_FIELD), chosen);
    }
    if (gold.recomputed !== undefined) counts.gold.recomputed++;
    if (gold.recomputed !== undefined && !matchesAnswer(gold.recomputed, gold.answer, gold)) counts.gold.differ++;
    if (gold.isTrusted) counts.gold.trusted++;
    if (gold.answer === null && result.kind !== "unanswerable") counts.gold.empty++;
  }

  finish(): RunSummary {
    const scores = this.#tally.breakdown((mean, unusable): Score | undefined => {
      const estimate = mean.proportion();
      if (!estimate) return undefined;
      const { value, n } = estimate;
      return { ...estimate, unusable, withoutUnusable: n > unusable ? (value * n) / (n - unusable) : null };
    });
    const overall = Object.fromEntries(METRICS.map((metric) => [metric, scores.overall[metric]?.value ?? null]));
    const { solver, model, questions, scored, ...rest } = this.#counts;
    const head = { solver, model, questions, scored, complete: this.#final === questions };
    const { price } = this.manifest;
    const summary = {
      ...head,
      overall: overall as RunSummary["overall"],
      scores,
      clusteredByTable: overallOf(this.#byTable),
      baselines: this.#baselines.finish(),
      ...(this.#epochs.length > 0 && { epochs: spreadOf(this.#epochs.map(overallOf)) }),
      ...(price && { cost: costOf(this.#paidFor, price) }),
      ...rest,
    };
    return { ...summary, warnings: warningsOf(summary, this.manifest) };
  }
}

function overallOf(tally: Tally): ByMetric<Estimate> {
  return tally.breakdown((mean) => mean.proportion()).overall;
}

function spreadOf(epochs: readonly ByMetric<Estimate>[]): RunSummary["epochs"] {
  const spreads = METRICS.flatMap((metric) => {
    const scores = epochs.flatMap((epoch) => epoch[metric]?.value ?? []);
    const mean = scores.reduce((sum, score) => sum + score, 0) / scores.length;
    const squares = scores.reduce((sum, score) => sum + (score - mean) ** 2, 0);
    return scores.length > 1 ? [[metric, { scores, deviation: Math.sqrt(squares / (scores.length - 1)) }]] : [];
  });
  return Object.fromEntries(spreads);
}

// A research field is a user's text, and may be "constructor".
function count(counts: Counts, name: string): void {
  counts[name] = (Object.hasOwn(counts, name) ? (counts[name] ?? 0) : 0) + 1;
}

function rowOf(rows: Record<string, Counts>, name: string): Counts {
  if (!Object.hasOwn(rows, name)) Object.defineProperty(rows, name, { value: {}, enumerable: true });
  return rows[name] as Counts;
}
