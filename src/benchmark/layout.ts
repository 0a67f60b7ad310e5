import { z } from "zod";
import type { Answer } from "../plan/answer.ts";
import { allConditions, answerColumns, leavesOf, planColumns } from "../plan/parts.ts";
import { type Comparison, type FlatPlan, TOOLS, type Tool } from "../plan/plan.ts";
import { answerFactsSchema } from "./answer-facts.ts";
import { LEVELS, type Level, levelOf, RECORD_KINDS } from "./record.ts";

/** The version of the keys that this program adds to the published layout. */
export const RECORD_FORMAT = 1;

const cell = z.union([z.string(), z.number(), z.boolean(), z.null()]);
const row = z.record(z.string(), cell);
const columns = z.union([z.array(z.string()), z.record(z.string(), z.string().nullable()), z.string()]);

export const recordJsonSchema = z.looseObject({
  format: z.number().max(RECORD_FORMAT, "it comes from a newer catatqa, so upgrade to read it").optional(),
  id: z.union([z.string(), z.number()]).nullish(),
  question: z.string(),
  refer_dataset: z.string(),
  "column names": z.array(z.string()).optional(),
  condition_column: columns.optional(),
  answer_column: columns.optional(),
  condition: row.optional(),
  tool: z.enum(TOOLS),
  answer: z.union([cell, row, z.array(z.union([row, cell]))], "expected text, a number, a row or a list of rows"),
  level: z.enum(LEVELS).optional(),
  "question description": z.string().optional(),
  refer_template: z.string().optional(),
  plan: z.unknown().optional(),
  kind: z.enum(RECORD_KINDS).optional(),
  answer_facts: answerFactsSchema.optional(),
});

/** One line of a question file: the published layout, with any keys added to it. */
export type RecordJson = z.infer<typeof recordJsonSchema>;

const TASKS: Record<Tool, string> = {
  search_value: "Look up the cells of the one row that meets the conditions.",
  making_judge: "Say whether the table supports the claim.",
  data_filtering: "List the values of the rows that meet the conditions.",
  calculate_data: "Calculate a figure over the rows that meet the conditions.",
};

export interface RecordParts {
  question: string;
  plan: FlatPlan;
  answer: Answer | null;
  template: string;
  level?: Level;
}

/** A question in the published layout. Where the layout cannot say all of the plan, the `plan` key does. */
export function recordJsonOf({ question, plan, answer, template, level }: RecordParts): RecordJson {
  const leaves = leavesOf(allConditions(plan));
  const comparisons = leaves.filter((leaf) => "value" in leaf);
  const hasOperators =
    plan.tool === "data_filtering" || plan.tool === "calculate_data" || comparisons.some(({ op }) => op !== "=");
  const byColumn = (text: (comparison: Comparison) => string): Record<string, string> =>
    Object.fromEntries(
      comparisons.map(({ column }) => [
        column,
        comparisons
          .filter((one) => one.column === column)
          .map(text)
          .join(" and "),
      ]),
    );
  const condition = byColumn(({ op, value }) =>
    op !== "=" ? `${op}${value}` : hasOperators ? `=='${value}'` : String(value),
  );
  return {
    question,
    refer_dataset: plan.table,
    "column names": planColumns(plan),
    condition_column: hasOperators ? byColumn(({ op }) => op) : Object.keys(condition),
    answer_column:
      plan.tool === "calculate_data"
        ? Object.fromEntries(plan.column === undefined ? [] : [[plan.column, plan.aggregate]])
        : answerColumns(plan),
    condition,
    tool: plan.tool,
    answer: answerJsonOf(plan.tool, answer),
    level: level ?? levelOf(leaves.length),
    "question description": TASKS[plan.tool],
    refer_template: template,
    plan,
  };
}

/** An answer as the published layout writes it for this tool. */
export function answerJsonOf(tool: Tool, answer: Answer | null): RecordJson["answer"] {
  if (answer === null) return "";
  if (typeof answer === "boolean") return String(answer);
  if (tool !== "search_value" || !Array.isArray(answer) || answer.length !== 1) return answer;
  return Object.fromEntries(
    Object.entries(answer[0] ?? {}).map(([name, value]) => [name, value === null ? null : String(value)]),
  );
}
