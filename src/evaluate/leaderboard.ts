import { type CompareOptions, compareQuestions, type Pairable, pairablesOf } from "./compare.ts";
import { readManifest } from "./read-log.ts";
import type { Estimate } from "./statistics.ts";
import { type Cluster, Tally } from "./tally.ts";

export interface Standing {
  name: string;
  /** Its place in the list that was given. */
  place: number;
  /** One more than the number of runs that are clearly better, so runs that cannot be told apart share one. */
  rank: number;
  answer: Estimate;
  strict?: Estimate;
  /** The runs that it is clearly better than. */
  beats: string[];
}

/** Runs by their answer score. A difference is clear if its paired interval leaves out zero, allowing for all the pairs. */
export function leaderboardOf(
  runs: readonly { name: string; questions: readonly Pairable[] }[],
  cluster?: Cluster,
): Standing[] {
  const scored = runs.flatMap(({ name, questions }, place) => {
    const tally = new Tally(cluster);
    for (const question of questions) tally.add(question, question.scores);
    const { answer_acc: answer, answer_strict: strict } = tally.breakdown((mean) => mean.proportion()).overall;
    const answers = questions.map((one) => ({
      ...one,
      scores: "answer_acc" in one.scores ? { answer_acc: one.scores.answer_acc } : {},
    }));
    return answer ? [{ answers, standing: { name, place, rank: 1, answer, strict, beats: [] as string[] } }] : [];
  });
  scored.sort((a, b) => b.standing.answer.value - a.standing.answer.value);
  const pairs = scored.flatMap((a, at) => scored.slice(at + 1).map((b) => [a, b] as const));
  for (const [a, b] of pairs) {
    const difference = compareQuestions(a.answers, b.answers, cluster, pairs.length).differences.overall.answer_acc;
    if (!difference?.isClear) continue;
    const [better, worse] = difference.value > 0 ? [b, a] : [a, b];
    better.standing.beats.push(worse.standing.name);
    worse.standing.rank++;
  }
  return scored.map(({ standing }) => standing);
}

/** The same for run folders, all scored against the first one's kind of gold by default. */
export async function rankRuns(
  folders: readonly string[],
  options: CompareOptions = {},
): Promise<{ standings: Standing[]; warnings: string[] }> {
  const manifests = await Promise.all(folders.map(readManifest));
  const gold = options.gold ?? manifests[0]?.gold ?? "published";
  const runs = [];
  for (const name of folders) runs.push({ name, questions: await pairablesOf(name, gold) });
  const standings = leaderboardOf(runs, options.cluster);
  const warnings = runs.flatMap(({ name, questions }, at) => [
    ...(questions.length < (manifests[at]?.questions ?? 0) ? [`${name} is incomplete.`] : []),
    ...(standings.some(({ place }) => place === at) ? [] : [`${name} has no answer score, and is left out.`]),
  ]);
  if (new Set(manifests.map(({ settings }) => settings.questions)).size > 1)
    warnings.push("These runs asked different questions. Each pair is compared on those that it shares.");
  return { standings, warnings };
}
