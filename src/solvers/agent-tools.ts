import { z } from "zod";
import type { Catalog } from "../catalog/catalog.ts";
import type { Table } from "../catalog/table.ts";
import type { ToolDefinition } from "../models/model.ts";
import type { Result } from "../plan/answer.ts";
import { type Plan, TOOLS } from "../plan/plan.ts";
import { STEPS_GUIDE } from "../plan/written/guide.ts";
import { unknownName } from "../support/errors.ts";
import { parseJson, validate } from "../support/validate.ts";
import { NoResult } from "./attempt.ts";
import { checkPlan } from "./propose-plan.ts";
import { aggregateSchema, comparisonSchema, planOf } from "./replies.ts";
import {
  columnLines,
  getColumnDescriptions,
  getTableDescriptions,
  readTableData,
  tableLines,
} from "./tools/annotations.ts";
import { calculate, filterData } from "./tools/answers.ts";
import { analyseEntities } from "./tools/entities.ts";
import { TOOL_DESCRIPTIONS } from "./tools/prompted.ts";

/** What an agent's tools may reach, and which tables they have been used on. */
export interface Workspace {
  catalog: Catalog;
  question: string;
  tables: readonly Table[];
  visited: Set<string>;
  signal: AbortSignal;
}

/** Text for the model, or the end of its work. */
export type ToolResult = string | { plan: Plan } | { declined: string };

export interface AgentTool {
  definition: ToolDefinition;
  run(input: unknown, workspace: Workspace): Promise<ToolResult>;
}

const SHOWN_ROWS = 20;

function tool<Input>(
  name: string,
  description: string,
  schema: z.ZodType<Input>,
  run: (input: Input, workspace: Workspace) => ToolResult | Promise<ToolResult>,
): AgentTool {
  const { $schema: _, ...parameters } = z.toJSONSchema(schema, { io: "input" });
  return {
    definition: { name, description, parameters },
    run: async (input, workspace) => run(validate(schema, input, "The tool's input"), workspace),
  };
}

function visit(name: string, { tables, visited }: Workspace): Table {
  const table = tables.find((one) => one.name === name);
  if (!table) throw unknownName("table", name, namesOf(tables));
  visited.add(name);
  return table;
}

const namesOf = (tables: readonly Table[]): string[] => tables.map(({ name }) => name);
const shown = ({ answer, unit, evidence, warnings }: Result): string =>
  JSON.stringify({ matched: evidence.matched, warnings, unit, answer });

const table = z.string();
const columns = z.array(z.string());
const rows = { table, conditions: z.array(comparisonSchema).default([]) };
const planInput = z.object({
  ...rows,
  tool: z.enum(TOOLS).describe(JSON.stringify(TOOL_DESCRIPTIONS)),
  columns: columns.default([]).describe("The columns that the answer comes from"),
  aggregate: aggregateSchema.optional(),
  unit: z.string().optional().describe("The answer's unit, where it is not the column's"),
  join: z
    .object({ table, column: z.string(), equals: z.string() })
    .optional()
    .describe("Pairs rows where column equals the other table's. Its columns are then named table.column"),
});

export const AGENT_TOOLS: readonly AgentTool[] = [
  tool("get_table_descriptions", "Lists the tables and what each is about.", z.object({}), (_, { tables }) =>
    tableLines(getTableDescriptions(tables)),
  ),
  tool("get_column_descriptions", "Lists a table's columns, units and meanings.", z.object({ table }), (input, at) =>
    columnLines(getColumnDescriptions(visit(input.table, at))),
  ),
  tool(
    "read_table_data",
    "Shows a table's first rows.",
    z.object({ table, columns: columns.optional() }),
    (input, at) =>
      readTableData(at.catalog, { ...input, table: visit(input.table, at).name }, at.signal).then(JSON.stringify),
  ),
  tool(
    "analyse_entities",
    "Finds the question's numbers, dates and names, and the columns that hold them, in one table or in all.",
    z.object({ table: table.optional() }),
    async (input, at) => {
      const found = await analyseEntities(at.catalog, at.question, input.table ? [visit(input.table, at)] : at.tables);
      const isNumber = ({ value }: { value: unknown }): number => Number(typeof value === "number");
      return JSON.stringify({ ...found, values: found.values.sort((a, b) => isNumber(a) - isNumber(b)).slice(0, 60) });
    },
  ),
  tool("filter_data", "Shows rows that meet the conditions.", z.object({ ...rows, columns }), (input, at) => {
    const request = { table: visit(input.table, at).name, conditions: input.conditions, select: input.columns };
    return filterData(at.catalog, request, { limit: SHOWN_ROWS, signal: at.signal }).then(shown);
  }),
  tool(
    "calculate",
    "Works out an aggregate over the rows that meet the conditions.",
    z.object({ ...rows, aggregate: aggregateSchema, column: z.string().optional() }),
    (input, at) => calculate(at.catalog, { ...input, table: visit(input.table, at).name }, at).then(shown),
  ),
  tool("retrieve_answer", "Ends the work: the answer is what this plan gives.", planInput, async (input, at) => {
    const plan = planOf({ table: visit(input.table, at).name, conditions: input.conditions, join: input.join }, input);
    const checked = await checkPlan(at.catalog, plan, namesOf(at.tables), at.signal);
    if (typeof checked === "string") throw new NoResult("invalid", checked);
    return { plan: checked };
  }),
  tool(
    "answer_in_steps",
    `Ends the work, for a question that retrieve_answer cannot say in full.\n${STEPS_GUIDE}`,
    // As text, since not every provider's tool schemas can express a plan.
    z.object({
      plan: z
        .preprocess((plan) => (typeof plan === "object" ? JSON.stringify(plan) : plan), z.string())
        .describe("The plan, as JSON"),
    }),
    async (input, at) => {
      const checked = await checkPlan(at.catalog, parseJson(input.plan, "The plan"), namesOf(at.tables), at.signal);
      if (typeof checked === "string") throw new NoResult("invalid", checked);
      visit(checked.table, at);
      return { plan: checked };
    },
  ),
  tool("decline", "Ends the work: no table answers the question.", z.object({ reason: z.string() }), (input) => ({
    declined: input.reason,
  })),
];
