import { numberOf } from "../notation/values.ts";
import type { Answer, Cell, Row } from "../plan/answer.ts";
import { AGGREGATES, type Aggregate, type Comparison, type FlatPlan, type OrderOperator } from "../plan/plan.ts";
import type { RecordJson } from "./layout.ts";

const AGGREGATE_SPELLINGS = new Map<string, Aggregate>([
  ...AGGREGATES.map((name) => [name, name] as const),
  ["mean", "avg"],
  ["average", "avg"],
  ["minimum", "min"],
  ["maximum", "max"],
  ["total", "sum"],
  ["std", "stddev"],
]);

/** The names in `condition_column` or `answer_column`, whichever shape it has. */
export function namesIn(columns: RecordJson["answer_column"]): string[] {
  if (typeof columns === "string") return columns === "" ? [] : [columns];
  return Array.isArray(columns) ? columns : Object.keys(columns ?? {});
}

/** Lookups and judgments give bare values, so a cell such as `<0.1` there is no comparison. */
export function layoutConditions({ tool, condition = {}, condition_column: named }: RecordJson): Comparison[] {
  const hasOperators =
    tool === "data_filtering" || tool === "calculate_data" || (typeof named === "object" && !Array.isArray(named));
  // A range is written ">=1 and <=3".
  const parts = Object.entries(condition).flatMap(([column, given]) =>
    (hasOperators && typeof given === "string" && /^[<>]/.test(given) ? given.split(/ and (?=[<>])/) : [given]).map(
      (part) => [column, part] as const,
    ),
  );
  return parts.map(([column, given]) => {
    if (typeof given === "number") return { column, op: "=", value: given };
    const text = String(given ?? "nan");
    const [, sign, rest = ""] = (hasOperators && /^\s*(==?|!=|[<>]=?)\s*(.*)$/s.exec(text)) || [];
    if (sign === undefined) return { column, op: "=", value: text };
    const op = (sign === "==" ? "=" : sign) as OrderOperator;
    const value = /^(['"])(.*)\1$/s.exec(rest)?.[2] ?? rest;
    return { column, op, value: op === "=" || op === "!=" ? value : (numberOf(value) ?? value) };
  });
}

/** The plan that the published keys imply, or why they imply none. */
export function layoutPlan(json: RecordJson): { plan: FlatPlan } | { problem: string } {
  const { tool, refer_dataset: table, answer_column: wanted } = json;
  const common = { table, conditions: layoutConditions(json) };
  const select = namesIn(wanted);
  if (tool === "making_judge") return { plan: { ...common, tool } };
  const [column] = select;
  if (column === undefined) return { problem: "it names no answer column" };
  if (tool !== "calculate_data") return { plan: { ...common, tool, select } };
  if (select.length > 1) return { problem: "it names several columns to calculate" };
  const word = typeof wanted === "object" && !Array.isArray(wanted) ? wanted[column]?.trim() : undefined;
  if (!word) return { problem: "it names no aggregate" };
  const aggregate = AGGREGATE_SPELLINGS.get(word.toLowerCase());
  return aggregate ? { plan: { ...common, tool, aggregate, column } } : { problem: `"${word}" is no aggregate` };
}

/** The record's answer in the engine's terms. Text stays text in rows, since `007` may be a label. */
export function layoutAnswer({ tool, answer, answer_column }: RecordJson): Answer | null {
  if (answer === null || answer === "") return null;
  const [column = "value"] = namesIn(answer_column);
  if (Array.isArray(answer)) {
    return answer.map((item) => rowOf(typeof item === "object" && item !== null ? item : { [column]: item }));
  }
  if (typeof answer === "object") return Object.keys(answer).length === 0 ? null : [rowOf(answer)];
  if (tool === "making_judge" && /^(true|false|yes|no)$/i.test(String(answer))) return /^[ty]/i.test(String(answer));
  const cell = cellOf(answer);
  const number = tool === "calculate_data" && cell !== null ? numberOf(cell) : undefined;
  return number ?? (cell === null ? null : [{ [column]: cell }]);
}

function rowOf(cells: Record<string, Cell | boolean>): Row {
  return Object.fromEntries(Object.entries(cells).map(([name, cell]) => [name, cellOf(cell)]));
}

// The published answers were written by pandas, which prints a missing cell as nan and a flag as True.
function cellOf(cell: Cell | boolean): Cell {
  if (typeof cell === "boolean") return cell ? "True" : "False";
  return cell === "nan" ? null : cell;
}
