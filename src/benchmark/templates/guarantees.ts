import type { Tally } from "../../engine/shared-scan.ts";
import { ANSWER_TOLERANCE, numberOf, sameValue } from "../../notation/values.ts";
import { type Answer, type Cell, sameAnswer } from "../../plan/answer.ts";
import type { FlatPlan } from "../../plan/plan.ts";
import { FEWEST_DIGITS } from "../answer-facts.ts";
import { looksMissing, type Value } from "../columns/table-sample.ts";
import type { TemplateBody } from "./template.ts";

/** A filled template, before the engine has seen it. */
export interface Candidate {
  question: string;
  values: Value[];
  plan: FlatPlan;
  /** Whether the values were chosen so that no row meets them. */
  shouldFail: boolean;
}

const LONGEST_ANSWER_CELL = 300;
// A total this small beside its terms is mostly rounding error, so two right programs could disagree on it.
const CANCELLATION = 1e-6;

/** Whether the engine's result keeps every promise made for the question's type. */
export function keepsGuarantees({ tool, unanswerable }: TemplateBody, candidate: Candidate, tally: Tally): boolean {
  const { answer, matched, range } = tally;
  const cells = Array.isArray(answer) ? answer.flatMap((row) => Object.values(row)) : [];
  if (candidate.shouldFail) return matched === 0;
  if (unanswerable) return matched === 1 && cells.every((cell) => cell === null);
  if (tool === "making_judge") return matched > 0;
  if (answer === null || matched === 0 || (tool === "search_value" && matched > 1)) return false;
  if (cells.some((cell) => looksMissing(cell) || String(cell).length > LONGEST_ANSWER_CELL)) return false;
  if (typeof answer === "number" && !Number.isFinite(answer)) return false;
  if (range && candidate.plan.tool === "calculate_data") {
    const { aggregate } = candidate.plan;
    const scale = Math.max(-range.low, range.high) * (aggregate === "sum" ? matched : 1);
    const isAdded = aggregate === "sum" || aggregate === "avg" || (aggregate === "median" && answer !== 0);
    if (range.low === range.high || (isAdded && Math.abs(Number(answer)) < CANCELLATION * scale)) return false;
  }
  return !givesAway(candidate, answer);
}

/** Whether two answers would score alike. A mean that differs only past three digits needs no condition to tell it apart. */
export function areScoredAlike(a: Answer | null, b: Answer | null): boolean {
  const isRoundable = typeof a === "number" && typeof b === "number" && !Number.isInteger(b);
  return sameAnswer(a, b) || (isRoundable && a.toPrecision(FEWEST_DIGITS) === b.toPrecision(FEWEST_DIGITS));
}

/** Whether the question already holds its answer, or all of one column of it. */
export function givesAway({ question, values }: Pick<Candidate, "question" | "values">, answer: Answer): boolean {
  if (typeof answer === "boolean") return false;
  const numbers = (question.match(/-?\d+(\.\d+)?(e[+-]?\d+)?/g) ?? []).flatMap((text) => [
    Number(text),
    Math.abs(Number(text)),
  ]);
  const spaced = (text: string): string =>
    ` ${text
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, " ")
      .trim()} `;
  const isShown = (cell: Cell): boolean => {
    const number = cell === null ? undefined : numberOf(cell);
    if (number !== undefined) return numbers.some((shown) => sameValue(shown, number, ANSWER_TOLERANCE));
    // A part of a value counts too: Ba is given by BaTiO3.
    return (
      values.some((value) => String(value).includes(String(cell))) || spaced(question).includes(spaced(String(cell)))
    );
  };
  if (typeof answer === "number") return isShown(answer);
  return Object.keys(answer[0] ?? {}).some((column) => answer.every((row) => isShown(row[column] ?? null)));
}
