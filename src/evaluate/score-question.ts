import type { ColumnFacts } from "../benchmark/answer-facts.ts";
import type { Answer } from "../plan/answer.ts";
import { type Attempt, resultOf, UNUSABLE } from "../solvers/attempt.ts";
import { firstFailedStage, goldTablesOf } from "./failed-stage.ts";
import type { Expected } from "./fair/expected.ts";
import { isFairlyRight, isMislabelled } from "./fair/fair.ts";
import { type GoldRows, matchColumns, matchConditions, matchesAnswer, placedRows } from "./match.ts";
import type { FailedStage, Metric } from "./metrics.ts";
import { rankedCount } from "./ranking.ts";
import type { GoldChoice, QuestionResult, Solved } from "./run-format.ts";

export interface QuestionScore {
  /** From 0 to 1. A metric that does not apply to the question is absent. */
  scores: Partial<Record<Metric, number>>;
  /** The metrics that are 0 because nothing could be read from a reply. */
  unusable: Metric[];
  /** Set where the answer is wrong. */
  failedStage?: FailedStage;
}

const RANKS = [
  [1, "table_acc", "answer_acc_at_1"],
  [3, "table_acc_at_3", "answer_acc_at_3"],
  [5, "table_acc_at_5", "answer_acc_at_5"],
] as const;

/** The answer to score against, or undefined where there is none. */
export function goldAnswerOf({ gold, kind }: QuestionResult, choice: GoldChoice): Answer | null | undefined {
  return choice === "recomputed" && kind !== "unanswerable" && !gold.isTrusted ? gold.recomputed : gold.answer;
}

/** Scores one logged question. It needs no catalog and no model. */
export function scoreQuestion(result: QuestionResult, choice: GoldChoice): QuestionScore {
  const { gold, predicted } = result;
  const score: QuestionScore = { scores: {}, unusable: [] };
  const put = <T>(metric: Metric, attempt: Attempt<T> | undefined, of: (value: T) => number | boolean): void => {
    if (!attempt || attempt.status === "too_long") return;
    score.scores[metric] = attempt.status === "ok" ? Number(of(attempt.value)) : 0;
    if (UNUSABLE.some((status) => status === attempt.status)) score.unusable.push(metric);
  };
  const goldTables = goldTablesOf(result);
  const isWithin = (first: number, tables: string[] = []): boolean =>
    tables.slice(0, first).some((table) => goldTables.includes(table));

  for (const [first, metric] of RANKS) put(metric, predicted.tables, (tables) => isWithin(first, tables));
  put("column_acc", predicted.columns, (columns) => matchColumns(columns, gold.columns).isSame);
  put("column_f1", predicted.columns, (columns) => matchColumns(columns, gold.columns).f1);
  put("condition_acc", predicted.conditions, (found) => matchConditions(found, gold.conditions, gold.units).isSame);
  put("condition_f1", predicted.conditions, (found) => matchConditions(found, gold.conditions, gold.units).f1);
  put("tool_acc", predicted.tool, (tool) => tool === gold.tool);
  put("code_runs", predicted.code, ({ error }) => error === undefined);

  const wanted = goldAnswerOf(result, choice);
  const final = predicted.code ?? predicted.answer;
  if (wanted === undefined || !final) return score;
  const known = { ...gold, top: rankedCount(gold.plan) };
  const expected = expectedOf(result, wanted, known);
  const isStrictlyRight = ({ answer, truncated }: Solved): boolean =>
    answer !== undefined && !truncated && matchesAnswer(answer, wanted, known) && !isMislabelled(answer, expected);
  const isRight = (solved: Solved): boolean =>
    isStrictlyRight(solved) ||
    (solved.answer !== undefined && !solved.truncated && isFairlyRight(solved.answer, expected));
  put("answer_acc", final, isRight);
  put("answer_strict", final, isStrictlyRight);
  if (result.kind === "unanswerable") {
    if (final.status === "declined") Object.assign(score.scores, { answer_acc: 1, answer_strict: 1 });
  } else {
    for (const [first, , metric] of predicted.tables ? RANKS : []) {
      const isRightOnGoldTable = (solved: Solved): boolean =>
        isRight(solved) && goldTables.includes(solved.plan?.table ?? gold.table);
      if (isWithin(first, resultOf(predicted.tables))) put(metric, predicted.onGoldTable ?? final, isRightOnGoldTable);
      else put(metric, predicted.tables, () => false);
    }
  }
  if (score.scores.answer_acc === 0) score.failedStage = firstFailedStage(result, final);
  return score;
}

function expectedOf({ question, gold }: QuestionResult, answer: Answer | null, known: GoldRows): Expected {
  const common = { question, facts: gold.facts ?? factsFromUnits(gold), columns: gold.columns };
  if (!Array.isArray(answer)) return { ...common, answer };
  const placed = placedRows(answer, known);
  return { ...common, answer: placed.map(({ row }) => row), places: placed.map(({ place }) => place) };
}

/** A log with no facts still has the columns' units, which give those of a flat plan's answer. */
function factsFromUnits({ plan, units }: QuestionResult["gold"]): ColumnFacts[] {
  if (plan?.tool === "calculate_data" && !plan.groupBy) {
    if (plan.aggregate.startsWith("count")) return [{ unit: "", isExact: true }];
    return [{ unit: plan.unit ?? units[plan.column ?? ""], isSpread: plan.aggregate === "stddev" }];
  }
  return plan && "select" in plan ? plan.select.map((name) => ({ unit: plan.units?.[name] ?? units[name] })) : [];
}
