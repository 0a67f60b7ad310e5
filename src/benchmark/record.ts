import type { Answer } from "../plan/answer.ts";
import type { Condition, Plan, Tool } from "../plan/plan.ts";
import type { RecordJson } from "./layout.ts";

export const QUESTION_TYPES = ["cell_query", "fact_judgment", "data_filtering", "numerical_calculation"] as const;
export const LEVELS = ["simple", "complex"] as const;
/** The kinds of question beyond the paper's. */
export const EXTRA_KINDS = ["unanswerable", "unit_conversion", "cross_table"] as const;
export const RECORD_KINDS = ["standard", ...EXTRA_KINDS] as const;

export type QuestionType = (typeof QUESTION_TYPES)[number];
export type Level = (typeof LEVELS)[number];
export type ExtraKind = (typeof EXTRA_KINDS)[number];
export type RecordKind = (typeof RECORD_KINDS)[number];

export const TYPE_OF_TOOL: Record<Tool, QuestionType> = {
  search_value: "cell_query",
  making_judge: "fact_judgment",
  data_filtering: "data_filtering",
  calculate_data: "numerical_calculation",
};

export const TYPE_NAMES: Record<QuestionType, string> = {
  cell_query: "Cell Query",
  fact_judgment: "Fact Judgment",
  data_filtering: "Data Filtering",
  numerical_calculation: "Numerical Calculation",
};

/** One question of a benchmark, with its gold. */
export interface BenchmarkRecord {
  /** Its own `id`, or else its file's name and its line, as in `set.jsonl:12`. */
  id: string;
  file: string;
  /** Counts from 1. */
  line: number;
  question: string;
  type: QuestionType;
  tool: Tool;
  /** The record's own label where it has one. */
  level: Level;
  kind: RecordKind;
  table: string;
  /** The wording with `{}` slots, or the question itself where the record names no template. */
  template: string;
  /** Every column that the record names. A joined table's are `table.column`. */
  columns: string[];
  /** The plan's conditions, or what the layout gives of them where there is no plan. */
  conditions: Condition[];
  /** The record's own plan, else the one that its layout implies. An unanswerable question has none. */
  plan: Plan | undefined;
  /** Why the layout gives no valid plan, as in "it names no aggregate". */
  planProblem?: string;
  /** Null where the record's answer is empty, and for an unanswerable question. */
  answer: Answer | null;
  /** The line as it was read, unknown keys included. */
  json: RecordJson;
}

/** One or two conditions are simple, and three or more complex. */
export function levelOf(conditionCount: number): Level {
  return conditionCount < 3 ? "simple" : "complex";
}
