import { ANSWER_TOLERANCE, numberOf, sameValue } from "../../notation/values.ts";
import { describeCondition } from "../../plan/describe.ts";
import type { Condition } from "../../plan/plan.ts";
import type { BenchmarkRecord } from "../record.ts";
import type { Defect } from "./finding.ts";
import { comparisonsOf, hasNumberEquality, isEmpty, isLayoutOnly, shown } from "./recorded.ts";

/** The columns whose condition is on `nan`, which is how pandas prints a missing cell. */
export function columnsTestedForNan(record: BenchmarkRecord): string[] {
  return comparisonsOf(record).flatMap(({ column, value }) => (/^(nan)?$/i.test(String(value).trim()) ? [column] : []));
}

export function nanCondition(column: string): Defect {
  return { kind: "missing_value", detail: `The condition on ${column} is a missing value, which equals no cell.` };
}

/** What a record's answer shows by itself, for when no table can settle it. */
export function checkWithoutTable(record: BenchmarkRecord): Defect[] {
  if (record.kind === "unanswerable") return [];
  const nan = columnsTestedForNan(record).map(nanCondition);
  const defect = nan.length > 0 && isEmpty(record.answer) ? undefined : answerDefect(record);
  return defect ? [...nan, defect] : nan;
}

function answerDefect(record: BenchmarkRecord): Defect | undefined {
  const { plan, answer, tool, planProblem } = record;
  const isOneFigure = tool === "calculate_data" && !(plan?.tool === "calculate_data" && plan.groupBy);
  const isList = Array.isArray(record.json.answer) && !isEmpty(answer);
  if (isOneFigure && isList && (isLayoutOnly(record) || (Array.isArray(answer) && answer.length > 1))) {
    const why = planProblem ? `, and ${planProblem}` : "";
    return {
      kind: "rows_for_number",
      detail: `A calculation should give one number, but it lists ${shown(answer)}${why}.`,
    };
  }
  if (!plan) return { kind: "invalid_query", detail: `The record gives no query: ${planProblem}.` };
  if (isEmpty(answer)) {
    return hasNumberEquality(record)
      ? {
          kind: "number_as_text",
          detail: "The answer is empty, as it is when equality on a number is tested against text.",
        }
      : { kind: "empty_answer", detail: "The answer is empty." };
  }
  if (tool === "making_judge" && typeof answer !== "boolean") {
    return { kind: "impossible_answer", detail: `A judgment is true or false, but the answer is ${shown(answer)}.` };
  }
  if (
    tool === "search_value" &&
    Array.isArray(answer) &&
    answer.flatMap(Object.values).every((cell) => cell === null)
  ) {
    return {
      kind: "missing_value",
      detail: "The answer is a missing cell, or a label such as None that was read as one.",
    };
  }
  if (plan.tool !== "calculate_data" || typeof answer !== "number") return undefined;
  if (plan.aggregate.startsWith("count") && !(Number.isInteger(answer) && answer >= 0)) {
    return { kind: "impossible_answer", detail: `${answer} is no count.` };
  }
  const staysInRange = ["avg", "median", "min", "max"].includes(plan.aggregate) && !plan.unit;
  const broken = staysInRange && plan.conditions.find((condition) => breaks(answer, plan.column, condition));
  if (broken) {
    return {
      kind: "impossible_answer",
      detail: `The answer is ${answer}, though ${describeCondition(broken)} in every row.`,
    };
  }
  if (plan.aggregate === "min" && isLayoutOnly(record)) {
    return {
      kind: "suspect_minimum",
      detail: "Published minimums were computed as maximums, and no table here settles this one.",
    };
  }
  return undefined;
}

function breaks(answer: number, column: string | undefined, condition: Condition): boolean {
  if (!("value" in condition) || condition.column !== column || condition.unit) return false;
  const bound = numberOf(condition.value);
  if (bound === undefined || sameValue(answer, bound, ANSWER_TOLERANCE)) return false;
  return (
    condition.op === "=" ||
    (condition.op.startsWith(">") ? answer < bound : condition.op.startsWith("<") && answer > bound)
  );
}
