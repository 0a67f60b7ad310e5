import { sameValue } from "../../notation/values.ts";
import { type Comparison, isFlat, ORDER_OPERATORS, type OrderOperator } from "../../plan/plan.ts";
import { slottedOf } from "../audit/wording/slots.ts";
import { namesIn } from "../layout-gold.ts";
import type { BenchmarkRecord } from "../record.ts";
import { readRecords } from "../record-file.ts";
import { escaped, slotText } from "./slots.ts";
import { draftOf, TEMPLATE_AGGREGATES, type Template, type TemplateBody } from "./template.ts";

export interface Imported {
  templates: Template[];
  /** The templates that no record shows how to fill, each with the first record that uses it. */
  skipped: { file: string; line: number; reason: string }[];
}

/** Drafts from published records. Their `{}` slots get the column and operator of the value that stood in each. */
export async function importTemplates(files: readonly string[]): Promise<Imported> {
  const found = new Map<string, Template>();
  const failed = new Map<string, Imported["skipped"][number]>();
  for await (const record of readRecords(files)) {
    const { file, line, table, tool, template, columns } = record;
    const key = JSON.stringify([table, tool, template, columns]);
    if (found.has(key)) continue;
    const body = bodyOf(record);
    if (typeof body !== "string") found.set(key, draftOf(body, "imported"));
    else if (!failed.has(key)) failed.set(key, { file, line, reason: body });
  }
  return {
    templates: [...found.values()],
    skipped: [...failed].flatMap(([key, skip]) => (found.has(key) ? [] : [skip])),
  };
}

/** The record's template, or why it gives none. */
function bodyOf(record: BenchmarkRecord): TemplateBody | string {
  const { plan, table, tool, question, template, conditions } = record;
  if (!plan) return record.planProblem ?? "it is unanswerable";
  const comparisons = conditions.filter(
    (one): one is Comparison => "value" in one && ORDER_OPERATORS.some((op) => op === one.op),
  );
  const isPlain =
    isFlat(plan) &&
    !plan.join &&
    !("claim" in plan) &&
    !("rank" in plan) &&
    !("groupBy" in plan) &&
    !("distinct" in plan);
  const aggregate = TEMPLATE_AGGREGATES.find((name) => plan.tool === "calculate_data" && name === plan.aggregate);
  if (!isPlain || comparisons.length < conditions.length || (tool === "calculate_data" && !aggregate)) {
    return "its plan does more than a template can";
  }
  const isTwin = (one: Comparison): boolean =>
    comparisons.some((other) => other !== one && sameValue(one.value, other.value));
  if (comparisons.some(isTwin)) return "two slots hold the same value, so they cannot be told apart";
  const { slots, unplaced } = slottedOf(question, template, comparisons);
  const words = template.split("{}");
  if (unplaced[0]) return `the question does not give the value of "${unplaced[0].column}"`;
  if (words.length !== slots.length + 1) return "its slots and its conditions differ in number";
  const marks = slots.map(({ column, op, unit }) => slotText({ column, op: op as OrderOperator, unit }));
  const text = words.map((piece, at) => escaped(piece) + (marks[at] ?? "")).join("");
  const unit =
    plan.tool === "calculate_data" ? plan.unit : "units" in plan ? Object.values(plan.units ?? {})[0] : undefined;
  return {
    table,
    tool,
    text,
    answer: namesIn(record.json.answer_column),
    ...(aggregate ? { aggregate } : {}),
    ...(unit ? { unit } : {}),
  };
}
