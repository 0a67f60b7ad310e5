// The scores that the CataTQA paper reports, measured by its authors on their own tables and answers.
import type { Level, QuestionType } from "../../benchmark/record.ts";
import type { Metric } from "../../evaluate/metrics.ts";

export const PAPER_MODELS = ["gpt-4o", "deepseek-v3", "claude-3-haiku", "gemini-2.5-flash"];

/** A list of scores for each of the models. */
export interface PaperTable {
  metrics: Metric[];
  scores: Record<QuestionType, number[][]>;
}

/** Its Table 3. */
export const PAPER_STAGES: PaperTable = {
  metrics: [
    "table_acc",
    "table_acc_at_3",
    "table_acc_at_5",
    "column_acc",
    "column_f1",
    "condition_acc",
    "condition_f1",
    "tool_acc",
    "answer_acc_at_1",
    "answer_acc_at_3",
    "answer_acc_at_5",
  ],
  scores: {
    cell_query: [
      [0.46, 0.64, 0.71, 0.92, 0.95, 0.91, 0.94, 0.27, 0.09, 0.14, 0.15],
      [0.44, 0.61, 0.7, 0.84, 0.9, 0.93, 0.96, 0.35, 0.1, 0.15, 0.17],
      [0.38, 0.57, 0.66, 0.86, 0.9, 0.94, 0.95, 0.39, 0.08, 0.14, 0.15],
      [0.5, 0.69, 0.77, 0.95, 0.96, 0.85, 0.91, 0.5, 0.18, 0.26, 0.29],
    ],
    fact_judgment: [
      [0.43, 0.63, 0.7, 0.94, 0.95, 0.8, 0.88, 0.19, 0.03, 0.06, 0.06],
      [0.44, 0.63, 0.72, 0.95, 0.94, 0.84, 0.9, 0.14, 0.03, 0.04, 0.05],
      [0.38, 0.56, 0.65, 0.91, 0.92, 0.8, 0.88, 0.27, 0.04, 0.06, 0.09],
      [0.5, 0.71, 0.78, 0.95, 0.96, 0.75, 0.85, 0.25, 0.06, 0.09, 0.09],
    ],
    data_filtering: [
      [0.53, 0.73, 0.78, 0.85, 0.91, 0.72, 0.83, 0.96, 0.18, 0.22, 0.25],
      [0.51, 0.71, 0.77, 0.93, 0.95, 0.61, 0.75, 0.96, 0.18, 0.22, 0.26],
      [0.49, 0.68, 0.72, 0.78, 0.86, 0.61, 0.75, 0.94, 0.12, 0.17, 0.18],
      [0.54, 0.74, 0.84, 0.92, 0.95, 0.37, 0.54, 0.96, 0.12, 0.17, 0.21],
    ],
    numerical_calculation: [
      [0.44, 0.68, 0.73, 0.94, 0.96, 0.79, 0.88, 0.44, 0.04, 0.09, 0.09],
      [0.37, 0.62, 0.72, 0.95, 0.97, 0.63, 0.77, 0.43, 0.04, 0.1, 0.12],
      [0.33, 0.56, 0.65, 0.91, 0.94, 0.58, 0.73, 0.07, 0.002, 0.006, 0.008],
      [0.47, 0.72, 0.81, 0.94, 0.96, 0.33, 0.5, 0.5, 0.06, 0.11, 0.12],
    ],
  },
};

/** Its Table 4. */
export const PAPER_CODE: PaperTable = {
  metrics: ["code_runs", "answer_acc"],
  scores: {
    cell_query: [
      [0.64, 0.61],
      [0.7, 0.59],
      [0.63, 0.6],
      [0.84, 0.52],
    ],
    fact_judgment: [
      [0.81, 0.47],
      [0.79, 0.52],
      [0.55, 0.35],
      [0.97, 0.22],
    ],
    data_filtering: [
      [0.91, 0.67],
      [0.94, 0.64],
      [0.83, 0.52],
      [0.87, 0.47],
    ],
    numerical_calculation: [
      [0.87, 0.41],
      [0.81, 0.38],
      [0.72, 0.35],
      [0.82, 0.31],
    ],
  },
};

/** Its Table 5, for the first of the models. */
export const PAPER_CLOSED_BOOK: Record<QuestionType, Record<Level | "all", number>> = {
  cell_query: { simple: 0.004, complex: 0, all: 0.002 },
  fact_judgment: { simple: 0.253, complex: 0.217, all: 0.236 },
  data_filtering: { simple: 0, complex: 0, all: 0 },
  numerical_calculation: { simple: 0.034, complex: 0.094, all: 0.056 },
};
