import { z } from "zod";
import { parseJsonReply } from "../../models/parse-reply.ts";
import { conditionColumns } from "../../plan/parts.ts";
import type { Condition, Tool } from "../../plan/plan.ts";
import { fillPrompt, type PromptName, type Prompts, type Slots } from "../prompts.ts";
import {
  comparisonSchema,
  conditionsByColumnSchema,
  listUnder,
  malformed,
  type ToolChoice,
  toolChoiceSchema,
} from "../replies.ts";
import type { Asked, OnTable, SolverContext, WithColumns, WithConditions } from "../solver.ts";
import { columnLines, getColumnDescriptions, getTableDescriptions, tableLines } from "./annotations.ts";

/** What a tool that asks a model needs. */
export interface Prompting extends SolverContext {
  prompts: Prompts;
}

export const TOOL_DESCRIPTIONS: Record<Tool, string> = {
  search_value: "looks up cells in the one row that the conditions identify",
  making_judge: "says yes or no: whether any row meets all the conditions",
  data_filtering: "lists cells from all of the rows that meet the conditions",
  calculate_data: "works out one figure, such as a mean or a count, over the rows that meet the conditions",
};

const TOOL_LINES = Object.entries(TOOL_DESCRIPTIONS)
  .map(([name, description]) => `- ${name}: ${description}`)
  .join("\n");

const tablesReply = listUnder("tables", z.string());
const columnsReply = listUnder("columns", z.string());
const conditionsReply = z.union([
  listUnder("conditions", comparisonSchema),
  z.object({ conditions: conditionsByColumnSchema }).transform(({ conditions }) => conditions),
  conditionsByColumnSchema,
]);

/** Sends a prompt, and gives the raw reply. */
export async function prompt<Name extends PromptName>(
  using: Prompting,
  name: Name,
  slots: Slots<Name>,
): Promise<string> {
  const request = { ...fillPrompt(using.prompts, name, slots), signal: using.signal };
  return (await using.model(name).complete(request)).text;
}

function read<T>(reply: string, schema: z.ZodType<T>, wanted: string): T {
  const value = parseJsonReply(reply, schema);
  if (value === undefined) throw malformed(reply, wanted);
  return value;
}

/** Tool: the model's ranking of the tables, from their descriptions. */
export async function rankTables({ question }: Asked, using: Prompting): Promise<string[]> {
  const { tables } = using.catalog;
  const reply = await prompt(using, "table", { question, tables: tableLines(getTableDescriptions(tables)) });
  const known = (name: string): string => {
    const bare = name.trim().replace(/\.csv$/i, "");
    const table =
      tables.find((one) => one.name === name) ?? tables.find((one) => one.name.toLowerCase() === bare.toLowerCase());
    return table?.name ?? name;
  };
  return [...new Set(read(reply, tablesReply, "list of tables").map(known))];
}

/** Tool: the columns that a question needs, from the descriptions of all of a table's. */
export async function selectColumns({ question, table }: OnTable, using: Prompting): Promise<string[]> {
  const columns = columnLines(getColumnDescriptions(using.catalog.table(table)));
  return read(await prompt(using, "columns", { question, table, columns }), columnsReply, "list of columns");
}

/** Tool: the conditions that a question sets on the given columns. */
export async function extractConditions(given: WithColumns, using: Prompting): Promise<Condition[]> {
  const slots = { question: given.question, table: given.table, columns: givenColumns(given, using) };
  const reply = await prompt(using, "conditions", slots);
  // The paper's own example has no braces.
  return read(/^\s*"[^"]+"\s*:/.test(reply) ? `{${reply}}` : reply, conditionsReply, "list of conditions");
}

/** Tool: one of the four answer tools, with its columns and any aggregate. */
export async function selectTool(given: WithConditions, using: Prompting): Promise<ToolChoice> {
  const { question, table } = given;
  const slots = { columns: givenColumns(given, using), conditions: givenConditions(given), tools: TOOL_LINES };
  const choice = read(await prompt(using, "tool", { question, table, ...slots }), toolChoiceSchema, "choice of tool");
  // In the paper's layout a lookup names no column, and asks for those that have no condition.
  const tested = conditionColumns(given.conditions);
  const untested = given.columns.filter((column) => !tested.includes(column));
  return choice.columns.length > 0 || choice.tool === "calculate_data" ? choice : { ...choice, columns: untested };
}

// The columns and conditions are written in one order, so that a chain that is right so far repeats the isolated prompt.
export function givenColumns({ table, columns }: WithColumns, { catalog }: SolverContext): string {
  return columnLines(getColumnDescriptions(catalog.table(table), [...new Set(columns)].sort()));
}

export function givenConditions({ conditions }: WithConditions): string {
  const asText = (key: string, value: unknown): unknown => (key === "value" ? String(value) : value);
  const texts = conditions.map((condition) => JSON.stringify(condition, asText));
  return `[${texts.sort().join(", ")}]`;
}
