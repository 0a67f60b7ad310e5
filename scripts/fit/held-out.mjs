// What the reader made of questions that it was not fitted on: the threshold that they call for, and their scores.
import { describeQuery } from "../../dist/plan/words.js";

/** Of held-out scientific questions, at most this share may get a wrong answer. */
const MOST_WRONG = 0.03;

export const isWiki = ({ set }) => set.startsWith("wikitables");
const isScientific = ({ example }) => !isWiki(example) && !example.isDerived && !example.expect.columns;

export function thresholdFor(outcomes) {
  const scientific = outcomes.filter(isScientific);
  const mistakes = scientific.filter(({ isAnswerable, isRight }) => isAnswerable && !isRight);
  const beliefs = mistakes.map(({ confidence }) => confidence).sort((a, b) => b - a);
  return Math.ceil(100 * Math.max(0.5, beliefs[Math.floor(MOST_WRONG * scientific.length)] ?? 0)) / 100;
}

function resultOf({ example, confidence = 0, isRight }, threshold) {
  if (confidence >= threshold) return isRight ? "right" : "wrong";
  return example.expect.refuse ? "right" : "declined";
}

export function scoresOf(outcomes, threshold) {
  const scores = (some) => {
    const share = (test) => Number((some.filter(test).length / some.length).toFixed(3));
    return {
      questions: some.length,
      right: share((one) => resultOf(one, threshold) === "right"),
      wrong: share((one) => resultOf(one, threshold) === "wrong"),
      "ranked first": share(({ isRight, example }) => isRight || example.expect.refuse),
      reached: share(({ example }) => example.isReached || example.expect.refuse),
    };
  };
  const sets = [...new Set(outcomes.map(({ example }) => example.set))].sort();
  return Object.fromEntries([
    ...sets.map((set) => [set, scores(outcomes.filter(({ example }) => example.set === set))]),
    ["all scientific", scores(outcomes.filter(isScientific))],
  ]);
}

/** An outcome without the reading's derivation, which would keep its whole chart in memory. */
export function summaryOf({ candidate, answer, ...outcome }) {
  const { query, unplaced, doubts, probability } = candidate ?? {};
  const said = { reading: query && describeQuery(query), unplaced, doubts, probability };
  return { ...outcome, ...said, answer: JSON.stringify(answer)?.slice(0, 100) };
}

export function lineOf(outcome, threshold) {
  const { example, signs, ...rest } = outcome;
  const { set, question, before, table, expect, without, isReached } = example;
  const result = resultOf(outcome, threshold);
  return `${JSON.stringify({ set, question, before, table, expect, without, isReached, ...rest, result })}\n`;
}
