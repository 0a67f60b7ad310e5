import { ANSWER_TOLERANCE, sameValue } from "../../notation/values.ts";
import type { Answer, Cell } from "../../plan/answer.ts";
import { memoizedFor } from "../../support/memo.ts";
import type { Candidate } from "../reading.ts";
import type { Feature } from "./features.ts";
import type { ReaderModel } from "./model.ts";
import { signsOf } from "./signs.ts";
import { scoreOfTrees, type Tree } from "./trees.ts";

/** A reading with what it gives. A reading that cannot be run has no `answer`. */
export interface Tried {
  candidate: Candidate;
  answer?: Answer | null;
}

export interface Verdict<T extends Tried> {
  best: T;
  /** The readings that give another answer, likeliest first. */
  rivals: T[];
  isTossUp: boolean;
  /** How likely its answer is to be right. */
  confidence: number;
  features: Feature[];
}

/** Less likely readings are not worth running. */
const [LEAST_PROBABILITY, MOST_TRIED] = [0.03, 5];
const [LEAST_GAIN, TOSS_UP] = [0.1, 0.75];

export function worthTrying(candidates: readonly Candidate[]): Candidate[] {
  return candidates.filter(({ probability }, at) => at === 0 || (at < MOST_TRIED && probability >= LEAST_PROBABILITY));
}

function columnsOf(answer: Answer): (Cell | boolean)[][] {
  return Array.isArray(answer)
    ? Object.keys(answer[0] ?? {}).map((name) => answer.map((row) => row[name] ?? null))
    : [[answer]];
}

const widthOf = (answer: Tried["answer"]): number =>
  Array.isArray(answer) && answer[0] ? Object.keys(answer[0]).length : Number.NaN;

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
  const rivalsOf = memoizedFor((one: T): T[] =>
    tried.filter((other) => other !== one && !holds(one.answer, other.answer)),
  );
  const beliefIn = (one: T): number =>
    tried.reduce((sum, other) => sum + (rivalsOf(one).includes(other) ? 0 : other.candidate.probability), 0);
  // The same rows with one more column answer both readings.
  const [first] = tried;
  const fuller = tried.filter(
    ({ answer }) => widthOf(answer) === widthOf(first.answer) + 1 && holds(answer, first.answer),
  );
  const best = fuller.find((one) => beliefIn(one) > beliefIn(first) + LEAST_GAIN) ?? first;
  const [rivals, pooled] = [rivalsOf(best), beliefIn(best)];
  const features = signsOf(
    best,
    rivals.map(({ candidate }) => candidate),
    pooled,
    ranker,
  );
  const isTossUp = rivals.some(({ candidate }) => candidate.probability > TOSS_UP * pooled);
  return { best, rivals, features, isTossUp, confidence: confidenceIn(features, isTossUp, confidence) };
}

/** However well the words fit, a toss-up between two answers is no more than that. */
export function confidenceIn(signs: readonly Feature[], isTossUp: boolean, trees: readonly Tree[]): number {
  return Math.min(isTossUp ? 0.5 : 1, 1 / (1 + Math.exp(-scoreOfTrees(trees, signs))));
}
