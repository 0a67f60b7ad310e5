import type { Tool } from "../../plan/plan.ts";
import type { SampledColumn, TableSample } from "../columns/table-sample.ts";
import type { DraftTarget } from "./built-in.ts";
import { TEMPLATE_AGGREGATES, type Template } from "./template.ts";
import { MOST_ANSWER_ROWS } from "./value-proposer.ts";

export type Target = Required<DraftTarget>;

const MOST_FAULTS = 10;

const TASKS: Record<Tool, string> = {
  search_value:
    'Each asks for a cell of one row. Use = slots that together single out a row. "answer" lists the columns asked for.',
  making_judge:
    'Each asks whether some row has all the given values, to be answered yes or no. Use two or more = slots, and leave "answer" empty.',
  data_filtering: `Each asks for values from all the rows that meet the conditions, of which there should be at most ${MOST_ANSWER_ROWS}. "answer" lists the columns asked for.`,
  calculate_data: `Each asks for one figure over the rows that meet the conditions. Add "aggregate", one of ${TEMPLATE_AGGREGATES.join(", ")}. "answer" holds one column whose role is measure, or none for a count.`,
};

function describe({ column, role, quotable, ascending }: SampledColumn): string {
  const { meaning, unit } = column.annotation;
  const examples = [0.25, 0.5, 0.75].flatMap((share) => quotable[Math.floor(share * quotable.length)] ?? []);
  const isKey = quotable.length > 0.9 * ascending.length || undefined;
  return JSON.stringify({
    name: column.name,
    role,
    meaning,
    unit,
    mostlyUnique: isKey,
    examples: [...new Set(examples)],
  });
}

/** Asks for templates of one type and level. `faults` says what was wrong with the last reply. */
export function draftPrompt(
  sample: TableSample,
  { tool, level }: Target,
  count: number,
  kept: readonly Template[],
  faults: readonly string[],
): string {
  const section = (heading: string, lines: readonly string[]): string[] =>
    lines.length > 0 ? [[heading, ...lines].join("\n")] : [];
  return [
    `Write ${count} question templates for a table, as a researcher in its field would ask them. Vary the columns and the phrasing.`,
    `Table: ${JSON.stringify(sample.table.annotation.description ?? sample.table.name)}`,
    ...section("Columns:", sample.featured.map(describe)),
    `Type: ${tool}. ${TASKS[tool]}`,
    `Level: ${level}. Each has ${level === "simple" ? "one or two slots" : "three or four slots"}.`,
    [
      "A slot is a column's exact name, a space and an operator, in braces. The operators are = != > >= < <=.",
      "A real value will take the slot's place, so the words must name the column, state the comparison and give any unit.",
      "Every condition in the words needs a slot. A column that is asked for has no slot. Do not name the table.",
    ].join("\n"),
    ...section(
      "These exist already, so write others:",
      kept.map(({ text }) => text),
    ),
    ...section("These faults were found in your last reply:", faults.slice(0, MOST_FAULTS)),
    'Reply with JSON alone, in this shape: {"templates": [{"text": "Which samples were dried for more than {Drying time >} h?", "answer": ["Sample"]}]}',
  ].join("\n\n");
}
