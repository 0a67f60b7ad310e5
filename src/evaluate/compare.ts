import { CatatqaError } from "../support/errors.ts";
import { counted } from "../support/words.ts";
import { METRICS } from "./metrics.ts";
import { readEntries, readManifest } from "./read-log.ts";
import type { ScoreOptions } from "./read-run.ts";
import type { GoldChoice, QuestionResult } from "./run-format.ts";
import { scoreQuestion } from "./score-question.ts";
import type { Estimate } from "./statistics.ts";
import { type Breakdown, type ByMetric, type Cluster, type Labels, Tally } from "./tally.ts";

/** B minus A, over the questions that both runs were scored on. */
export interface Difference extends Estimate {
  /** Whether the interval leaves out zero. */
  isClear: boolean;
}

export interface Comparison {
  /** Questions in both runs, and in one alone. */
  paired: number;
  onlyInA: number;
  onlyInB: number;
  /** Each run's scores on the paired questions. */
  a: Breakdown<ByMetric<Estimate>>;
  b: Breakdown<ByMetric<Estimate>>;
  differences: Breakdown<ByMetric<Difference>>;
}

/** What pairing needs of a scored question. */
export type Pairable = Labels & Pick<QuestionResult, "id" | "index"> & { scores: ByMetric<number> };

export interface CompareOptions extends ScoreOptions {
  /** What the intervals are clustered by. The default is `template`. */
  cluster?: Cluster;
}

/** Paired differences between two runs' questions. The intervals hold for so many `comparisons` at once. */
export function compareQuestions(
  first: readonly Pairable[],
  second: readonly Pairable[],
  cluster?: Cluster,
  comparisons = 1,
): Comparison {
  const waiting = new Map<string, Pairable[]>();
  for (const question of first.toSorted((x, y) => x.index - y.index)) {
    waiting.set(question.id, [...(waiting.get(question.id) ?? []), question]);
  }
  const [a, b, differences] = [new Tally(cluster), new Tally(cluster), new Tally(cluster)];
  let paired = 0;
  for (const question of second.toSorted((x, y) => x.index - y.index)) {
    const partner = waiting.get(question.id)?.shift();
    if (!partner) continue;
    paired++;
    const shared = METRICS.filter((metric) => metric in partner.scores && metric in question.scores);
    const valuesOf = (ofA: number, ofB: number): ByMetric<number> =>
      Object.fromEntries(shared.map((at) => [at, ofA * (partner.scores[at] ?? 0) + ofB * (question.scores[at] ?? 0)]));
    a.add(partner, valuesOf(1, 0));
    b.add(partner, valuesOf(0, 1));
    differences.add(partner, valuesOf(-1, 1));
  }
  return {
    paired,
    onlyInA: first.length - paired,
    onlyInB: second.length - paired,
    a: a.breakdown((mean) => mean.proportion()),
    b: b.breakdown((mean) => mean.proportion()),
    differences: differences.breakdown((mean) => {
      const estimate = mean.difference(comparisons);
      return estimate && { ...estimate, isClear: estimate.low > 0 || estimate.high < 0 };
    }),
  };
}

/** Compares two run folders, both scored against the same kind of gold: by default, the first run's. */
export async function compareRuns(
  first: string,
  second: string,
  options: CompareOptions = {},
): Promise<Comparison & { gold: GoldChoice; warnings: string[] }> {
  const [ofA, ofB] = [await readManifest(first), await readManifest(second)];
  const { gold = ofA.gold } = options;
  const [a, b] = [await pairablesOf(first, gold), await pairablesOf(second, gold)];
  const comparison = compareQuestions(a, b, options.cluster);
  if (comparison.paired === 0) {
    const remedy = "Evaluate both on the same files, with the same sample and seed.";
    throw new CatatqaError("nothing_shared", `${first} and ${second} have no question in common. ${remedy}`);
  }
  const unpaired = comparison.onlyInA + comparison.onlyInB;
  const warnings = [
    a.length < ofA.questions && `${first} is incomplete.`,
    b.length < ofB.questions && `${second} is incomplete.`,
    unpaired > 0 && `${counted(unpaired, "question")} of one run had no partner in the other, and went unused.`,
    JSON.stringify(ofA.settings.tables) !== JSON.stringify(ofB.settings.tables) &&
      "The runs used different tables or annotations, which may explain a difference.",
  ];
  return { gold, ...comparison, warnings: warnings.filter((warning) => warning !== false) };
}

export async function pairablesOf(folder: string, gold: GoldChoice): Promise<Pairable[]> {
  const questions: Pairable[] = [];
  for await (const entry of readEntries(folder)) {
    if (entry.entry !== "result") continue;
    const { id, index, template, type, level, kind, field } = entry;
    questions.push({
      id,
      index,
      gold: { table: entry.gold.table },
      template,
      type,
      level,
      kind,
      field,
      scores: scoreQuestion(entry, gold).scores,
    });
  }
  return questions;
}
