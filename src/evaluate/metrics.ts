/** Each metric, and its name in tables. */
export const METRIC_NAMES = {
  table_acc: "Table ACC",
  table_acc_at_3: "Table ACC@3",
  table_acc_at_5: "Table ACC@5",
  column_acc: "Column ACC",
  column_f1: "Column F1",
  condition_acc: "Condition ACC",
  condition_f1: "Condition F1",
  tool_acc: "Tool ACC",
  answer_acc_at_1: "Answer ACC@1",
  answer_acc_at_3: "Answer ACC@3",
  answer_acc_at_5: "Answer ACC@5",
  code_runs: "Code runs",
  /** The top plan's answer, whatever its table. For the code and closed-book solvers, their answer. */
  answer_acc: "Answer",
  /** The same with no allowance for rounding, units, words or further columns. */
  answer_strict: "Answer, strict",
} as const;

export type Metric = keyof typeof METRIC_NAMES;
export const METRICS = Object.keys(METRIC_NAMES) as Metric[];

/** One metric for each ability, for the tables that have no room for all. */
export const HEADLINE_METRICS: Metric[] = [
  "table_acc",
  "column_acc",
  "condition_acc",
  "tool_acc",
  "code_runs",
  "answer_acc",
];

/** Where a wrong answer was lost. `answer` has no plan to blame, and `gold` is the gold plan with another answer. */
export const FAILED_STAGES = ["table", "columns", "conditions", "tool", "execution", "answer", "gold"] as const;
export type FailedStage = (typeof FAILED_STAGES)[number];
