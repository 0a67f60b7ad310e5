import { TOOLS } from "../plan/plan.ts";
import { goldTablesOf } from "./failed-stage.ts";
import { hashOf } from "./hash.ts";
import { matchColumns } from "./match.ts";
import { METRICS, type Metric } from "./metrics.ts";
import type { GoldChoice, QuestionResult } from "./run-format.ts";
import { goldAnswerOf } from "./score-question.ts";
import type { ByMetric } from "./tally.ts";

export const BASELINE_NAMES = { chance: "Chance", majority: "Majority", wordOverlap: "Word overlap" } as const;

export type Baseline = keyof typeof BASELINE_NAMES;
export type Baselines = Record<Baseline, ByMetric<number>>;

export const BASELINES = Object.keys(BASELINE_NAMES) as Baseline[];

const TABLE_RANKS = [
  ["table_acc", 1],
  ["table_acc_at_3", 3],
  ["table_acc_at_5", 5],
] as const;

/** What a run's questions give to a solver that understands nothing, on the metrics that the run was scored on. */
export class BaselineTally {
  readonly #questions: ByMetric<number> = {};
  readonly #sums: Record<"chance" | "wordOverlap", ByMetric<number>> = { chance: {}, wordOverlap: {} };
  /** How often each gold value occurs, by what it is a value of. */
  readonly #golds = new Map<string, Map<string, number>>();

  constructor(
    private readonly tableCount: number,
    private readonly choice: GoldChoice,
  ) {}

  add(result: QuestionResult, scores: ByMetric<number>): void {
    const { gold, overlap, type } = result;
    const put = (sums: ByMetric<number>, metric: Metric, value: number | boolean): void => {
      if (metric in scores) sums[metric] = (sums[metric] ?? 0) + Number(value);
    };
    const note = (metric: Metric, value: string, group: string = metric): void => {
      const counts = this.#golds.get(group) ?? new Map<string, number>();
      if (metric in scores) this.#golds.set(group, counts.set(value, (counts.get(value) ?? 0) + 1));
    };
    const { chance, wordOverlap } = this.#sums;
    for (const metric of METRICS) put(this.#questions, metric, 1);
    const tables = "table_acc" in scores ? goldTablesOf(result) : [];
    for (const [metric, first] of TABLE_RANKS) {
      const missing = Array.from({ length: first }, (_, at) =>
        Math.max(0, 1 - tables.length / Math.max(1, this.tableCount - at)),
      );
      put(chance, metric, 1 - missing.reduce((product, share) => product * share));
      if (overlap)
        put(
          wordOverlap,
          metric,
          overlap.tables.slice(0, first).some((name) => tables.includes(name)),
        );
    }
    const columns = overlap && matchColumns(overlap.columns, gold.columns);
    if (columns) put(wordOverlap, "column_acc", columns.isSame);
    if (columns) put(wordOverlap, "column_f1", columns.f1);
    put(chance, "tool_acc", 1 / TOOLS.length);
    const answer = goldAnswerOf(result, this.choice) ?? null;
    for (const metric of ["answer_acc", "answer_strict"] as const)
      put(chance, metric, typeof answer === "boolean" ? 0.5 : 0);
    note("table_acc", gold.table);
    note("tool_acc", gold.tool);
    note("answer_acc", hashOf(Array.isArray(answer) ? answer.map(Object.values) : answer), `answer ${type}`);
  }

  finish(): Baselines {
    const commonest = (group: string, first = 1): number =>
      [...(this.#golds.get(group)?.values() ?? [])]
        .sort((a, b) => b - a)
        .slice(0, first)
        .reduce((sum, count) => sum + count, 0);
    const answers = [...this.#golds.keys()].reduce(
      (sum, group) => sum + (group.startsWith("answer ") ? commonest(group) : 0),
      0,
    );
    const majority = {
      ...Object.fromEntries(TABLE_RANKS.map(([metric, first]) => [metric, commonest("table_acc", first)])),
      tool_acc: commonest("tool_acc"),
      answer_acc: answers,
      answer_strict: answers,
    };
    const means = (sums: ByMetric<number>): ByMetric<number> =>
      Object.fromEntries(
        METRICS.flatMap((metric) => {
          const [sum, count] = [sums[metric], this.#questions[metric]];
          return sum !== undefined && count ? [[metric, sum / count]] : [];
        }),
      );
    return { chance: means(this.#sums.chance), majority: means(majority), wordOverlap: means(this.#sums.wordOverlap) };
  }
}
