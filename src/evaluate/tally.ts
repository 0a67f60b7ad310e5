import type { RecordKind } from "../benchmark/record.ts";
import { LEVELS, type Level, QUESTION_TYPES, type QuestionType, RECORD_KINDS } from "../benchmark/record.ts";
import { hashOf } from "./hash.ts";
import { METRICS, type Metric } from "./metrics.ts";
import type { QuestionResult } from "./run-format.ts";
import { ClusteredMean } from "./statistics.ts";

/** The research field of a table that names none. */
export const NO_FIELD = "unknown";

/** What questions succeed or fail together by. */
export const CLUSTERS = ["template", "table"] as const;

export type Cluster = (typeof CLUSTERS)[number];
export type Labels = Pick<QuestionResult, "template" | "type" | "level" | "kind" | "field"> & {
  gold: { table: string };
};
export type ByMetric<T> = Partial<Record<Metric, T>>;

/** Something for all questions, and for each group of them that the run has. */
export interface Breakdown<T> {
  overall: T;
  byType: Partial<Record<QuestionType, T>>;
  byLevel: Partial<Record<Level, T>>;
  byTypeAndLevel: Partial<Record<QuestionType, Partial<Record<Level, T>>>>;
  byKind: Partial<Record<RecordKind, T>>;
  byField: Record<string, T>;
}

interface Cell extends Omit<Labels, "template" | "gold"> {
  cluster: string;
  /** For each metric in turn: the sum, the count, and the count of marked values. */
  totals: number[];
}

type Finish<T> = (mean: ClusteredMean, marked: number) => T | undefined;

/** Sums values by cluster and group, so that its memory follows the clusters and not the questions. */
export class Tally {
  readonly #cells = new Map<string, Cell>();

  constructor(private readonly by: Cluster = "template") {}

  add(
    { template, gold, type, level, kind, field }: Labels,
    values: ByMetric<number>,
    marked: readonly Metric[] = [],
  ): void {
    const cluster = this.by === "table" ? gold.table : hashOf(template);
    const key = [cluster, type, level, kind, field].join(" ");
    const cell = this.#cells.get(key) ?? { cluster, type, level, kind, field, totals: noTotals() };
    this.#cells.set(key, cell);
    const parts = METRICS.flatMap((metric) => {
      const value = values[metric];
      return value === undefined ? [0, 0, 0] : [value, 1, Number(marked.includes(metric))];
    });
    addTo(cell.totals, parts);
  }

  breakdown<T>(finish: Finish<T>): Breakdown<ByMetric<T>> {
    const all = [...this.#cells.values()];
    const figures = (cells: Cell[]): ByMetric<T> => figuresOf(cells, finish);
    const byLevel = (cells: Cell[]): Record<string, ByMetric<T>> => split(cells, LEVELS, (one) => one.level, figures);
    const fieldOf = (cell: Cell): string => cell.field ?? NO_FIELD;
    return {
      overall: figures(all),
      byType: split(all, QUESTION_TYPES, (cell) => cell.type, figures),
      byLevel: byLevel(all),
      byTypeAndLevel: split(all, QUESTION_TYPES, (cell) => cell.type, byLevel),
      byKind: split(all, RECORD_KINDS, (cell) => cell.kind, figures),
      byField: split(all, [...new Set(all.map(fieldOf))].sort(), fieldOf, figures),
    };
  }
}

function noTotals(): number[] {
  return new Array(3 * METRICS.length).fill(0);
}

function addTo(totals: number[], parts: readonly number[]): void {
  for (let at = 0; at < totals.length; at++) totals[at] = (totals[at] ?? 0) + (parts[at] ?? 0);
}

function split<T>(
  cells: Cell[],
  names: readonly string[],
  nameOf: (cell: Cell) => string,
  summarize: (cells: Cell[]) => T,
): Record<string, T> {
  const groups = names.map((name) => [name, cells.filter((cell) => nameOf(cell) === name)] as const);
  return Object.fromEntries(
    groups.filter(([, some]) => some.length > 0).map(([name, some]) => [name, summarize(some)]),
  );
}

function figuresOf<T>(cells: Cell[], finish: Finish<T>): ByMetric<T> {
  const clusters = new Map<string, number[]>();
  for (const { cluster, totals } of cells) {
    const earlier = clusters.get(cluster);
    clusters.set(cluster, earlier ? earlier.map((total, at) => total + (totals[at] ?? 0)) : totals);
  }
  const figures = METRICS.map((metric, at) => {
    const mean = new ClusteredMean();
    let marked = 0;
    for (const totals of clusters.values()) {
      mean.addCluster(totals[3 * at] ?? 0, totals[3 * at + 1] ?? 0);
      marked += totals[3 * at + 2] ?? 0;
    }
    return [metric, finish(mean, marked)] as const;
  });
  return Object.fromEntries(figures.filter(([, figure]) => figure !== undefined));
}
