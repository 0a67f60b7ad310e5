import { ANSWER_TOLERANCE, sameValue } from "../../notation/values.ts";
import type { Answer, Cell } from "../../plan/answer.ts";
import { descendantsOf, featuresOf, phrasesOf } from "../chart/derive.ts";
import { isPlural } from "../mentions/tokens.ts";
import type { Candidate } from "../reading.ts";
import { band, type Feature, scoreOf } from "./features.ts";
import type { ReaderModel } from "./model.ts";

/** A reading with what it gives. A reading that cannot be run has no `answer`. */
export interface Tried {
  candidate: Candidate;
  answer?: Answer | null;
}

export interface Verdict<T extends Tried> {
  best: T;
  /** The readings that give another answer, likeliest first. */
  rivals: T[];
  /** The belief that the best reading shares with those that agree with it. */
  pooled: number;
  /** How likely its answer is to be right. */
  confidence: number;
  features: Feature[];
}

/** Less likely readings are not worth running. */
const [LEAST_PROBABILITY, MOST_TRIED] = [0.03, 4];

export function worthTrying(candidates: readonly Candidate[]): Candidate[] {
  return candidates.filter(({ probability }, at) => at === 0 || (at < MOST_TRIED && probability >= LEAST_PROBABILITY));
}

function columnsOf(answer: Answer): (Cell | boolean)[][] {
  return Array.isArray(answer)
    ? Object.keys(answer[0] ?? {}).map((name) => answer.map((row) => row[name] ?? null))
    : [[answer]];
}

/** Whether an answer holds all of another, perhaps with more columns, as a best row holds its value. */
export function holds(answer: Answer | null | undefined, other: Answer | null | undefined): boolean {
  if (answer === undefined || other === undefined || answer === null || other === null)
    return answer === other && answer === null;
  const tidy = (cells: (Cell | boolean)[]): (Cell | boolean)[] => [...new Set(cells)].sort();
  const [own, wanted] = [columnsOf(answer).map(tidy), columnsOf(other).map(tidy)];
  if (wanted.length === 0) return own.length === 0;
  return wanted.every((cells) =>
    own.some(
      (mine) =>
        mine.length === cells.length && mine.every((cell, at) => sameValue(cell, cells[at] ?? null, ANSWER_TOLERANCE)),
    ),
  );
}

/** Readings with one answer pool their belief. A second fitted model turns that, and how the words fit, into confidence. */
export function verdictOn<T extends Tried>(
  tried: readonly [T, ...T[]],
  { ranker, confidence }: ReaderModel,
): Verdict<T> {
  const [best] = tried;
  const rivals = tried.filter((other) => other !== best && !holds(best.answer, other.answer));
  const pooled = tried.reduce((sum, one) => sum + (rivals.includes(one) ? 0 : one.candidate.probability), 0);
  const { derivation, unplaced, absent, loose } = best.candidate;
  const { tokens, opening } = derivation.lattice;
  const doubt = Math.max(0.002, 1 - pooled);
  const rows = Array.isArray(best.answer) ? new Set(best.answer.map((row) => JSON.stringify(row))).size : 0;
  const asksSeveral = tokens.some((token) => isPlural(token) && token.kind !== "function") || opening === "list";
  const skipped = derivation.skipped.filter((at) => derivation.skips[at]?.loss === "doubtful").length;
  const skipCosts = derivation.skipped.map((at) => scoreOf(ranker, derivation.skips[at]?.features ?? []));
  const leaves = phrasesOf(derivation.sequence).flatMap((phrase) => descendantsOf(phrase));
  const covers = leaves.flatMap(({ meaning, tokens: own }) =>
    own.length > 0 ? ((meaning as { cover?: number }).cover ?? []) : [],
  );
  const features: Feature[] = [
    "sure",
    ["sure odds", Math.log((1.002 - doubt) / doubt)],
    ["sure belief", pooled],
    `sure belief ${band(pooled, 0.4, 0.6, 0.8, 0.95)}`,
    ["sure lead", Math.min(4, Math.log(pooled / Math.max(0.01, rivals[0]?.candidate.probability ?? 0)))],
    `sure of its own ${band(best.candidate.probability, 0.2, 0.35, 0.5, 0.7, 0.9)}`,
    ["sure worst skip", Math.max(-10, Math.min(0, ...skipCosts))],
    [
      "sure all skips",
      Math.max(
        -20,
        skipCosts.reduce((sum, cost) => sum + Math.min(0, cost), 0),
      ) / 3,
    ],
    ["sure weakest name", Math.min(1, ...covers)],
    `sure with loose ${Math.min(2, loose.length)}`,
    ["sure score a word", derivation.score / tokens.length],
    `sure skipping ${Math.min(4, skipped)}`,
    `sure skipping runs ${Math.min(3, unplaced.length)}`,
    ["sure skipped share", skipped / tokens.length],
    rows > 0 && `sure of ${band(rows, 2, 4, 30)} rows ${asksSeveral ? "plural" : "singular"}`,
    absent.length > 0 && "sure of an absent value",
    ...featuresOf(derivation),
  ];
  return { best, rivals, pooled, features, confidence: 1 / (1 + Math.exp(-scoreOf(confidence, features))) };
}
