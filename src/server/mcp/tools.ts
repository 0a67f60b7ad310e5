import { z } from "zod";
import { ask, askPlan } from "../../ask/ask.ts";
import { searchValues } from "../../ask/search-values.ts";
import type { Catalog } from "../../catalog/catalog.ts";
import { summarizeTable } from "../../catalog/summary.ts";
import { flatPlanSchema, parsePlan, stepsPlanSchema, type Tool } from "../../plan/plan.ts";
import { STEPS_GUIDE } from "../../plan/written/guide.ts";
import { shortened } from "../../support/words.ts";
import {
  nameSchema,
  questionSchema,
  replySchema,
  tableEntry,
  tableEntrySchema,
  tableSummarySchema,
  valueHitsSchema,
  valueSearchSchema,
} from "../schemas.ts";
import { boundedReply, fitting, MOST_CHARACTERS } from "./bounds.ts";

export interface McpTool<Input extends z.ZodObject = z.ZodObject> {
  title: string;
  description: string;
  input: Input;
  output: z.ZodObject;
  run(input: z.output<Input>, catalog: Catalog, signal: AbortSignal): object | Promise<object>;
}

const EVIDENCE_ROWS = 5;
const limit = z.number().int().min(1).max(500).default(50).describe("The most rows in the answer");
const offset = z.number().int().min(0).default(0).describe("Where to go on from: the nextOffset of the last result");
const nextOffset = z.number().optional().describe("Present when there is more: call again with it as offset");

// MCP wants an object at the root of a schema, where a named one would leave a reference.
const reply = replySchema.extend({});

const tool = <Input extends z.ZodObject>(definition: McpTool<Input>): McpTool<Input> => definition;

function pageOf<T>(items: readonly T[], start: number): { page: T[]; nextOffset?: number } {
  const count = Math.max(1, fitting(items.slice(start), MOST_CHARACTERS * 0.75).length);
  return {
    page: items.slice(start, start + count),
    nextOffset: start + count < items.length ? start + count : undefined,
  };
}

/** A tool whose arguments are a plan for it. */
function answerTool(name: Tool, title: string, description: string, schema: z.ZodObject): McpTool {
  const { tool: _, ...shape } = schema.shape;
  return tool({
    title,
    description: `${description} Take exact column names from describe_table, and exact values from find_values.`,
    input: z.strictObject({ ...shape, limit }),
    output: reply,
    run: async ({ limit, ...parts }, catalog, signal) => {
      const plan = parsePlan({ ...parts, tool: name });
      return boundedReply(await askPlan(catalog, plan, { limit, evidenceRows: EVIDENCE_ROWS, signal }));
    },
  });
}

const [rowsPlan, judgePlan, calculationPlan] = flatPlanSchema.options;

export const MCP_TOOLS: Record<string, McpTool> = {
  list_tables: tool({
    title: "List tables",
    description: "Lists the tables with their descriptions and sizes. One with hasData false cannot answer.",
    input: z.object({ offset }),
    output: z.object({ tables: z.array(tableEntrySchema), total: z.number(), nextOffset }),
    run({ offset }, catalog) {
      const { page, nextOffset } = pageOf(catalog.tables.map(summarizeTable).map(tableEntry), offset);
      return { tables: page, total: catalog.tables.length, nextOffset };
    },
  }),
  describe_table: tool({
    title: "Describe a table",
    description: "Gives a table's columns with their types, units, meanings, ranges and commonest values.",
    input: z.object({ table: nameSchema, offset }),
    output: tableSummarySchema.extend({ totalColumns: z.number(), nextOffset }),
    run({ table, offset }, catalog) {
      const { columns, notes, ...summary } = summarizeTable(catalog.table(table));
      const brief = columns.map(({ profile, ...column }) => {
        const examples = profile?.examples.map((value) => (typeof value === "string" ? shortened(value, 100) : value));
        return { ...column, profile: profile && { ...profile, examples } };
      });
      const { page, nextOffset } = pageOf(brief, offset);
      const kept = fitting(notes, MOST_CHARACTERS / 8);
      return { ...summary, notes: kept, columns: page, totalColumns: columns.length, nextOffset };
    },
  }),
  find_values: tool({
    title: "Find values",
    description: "Finds which tables and columns hold a value, how it is spelled there, and in how many rows.",
    input: valueSearchSchema,
    output: valueHitsSchema,
    run: async (search, catalog) => ({ values: fitting(await searchValues(catalog, search), MOST_CHARACTERS * 0.75) }),
  }),
  ask: tool({
    title: "Ask a question",
    description:
      "Answers an English question from the tables, with its source rows. Check `reading` to see how it was " +
      "understood. Only the status `answered` has an answer: otherwise see `reason` and `alternatives`.",
    input: z.object({
      question: questionSchema,
      table: nameSchema.optional().describe("Use this table alone"),
      after: z
        .looseObject({})
        .optional()
        .describe('The `plan` of an earlier reply, for a follow-up such as "and at 300 °C?"'),
      reading: z.number().int().positive().optional().describe("Runs one of the question's `alternatives`, from 1"),
      limit,
    }),
    output: reply,
    run: async ({ question, after, ...options }, catalog, signal) =>
      boundedReply(
        await catalog.read(() =>
          ask(catalog, question, { ...options, after: after && parsePlan(after), evidenceRows: EVIDENCE_ROWS, signal }),
        ),
      ),
  }),
  search_value: answerTool(
    "search_value",
    "Look up a cell",
    "Gives the `select` columns of the row that meets all the conditions, and warns when several do.",
    rowsPlan,
  ),
  data_filtering: answerTool(
    "data_filtering",
    "Filter rows",
    "Gives the `select` columns of every row that meets all the conditions. `rank` keeps the best rows, with ties.",
    rowsPlan,
  ),
  making_judge: answerTool(
    "making_judge",
    "Judge a claim",
    "Says whether any row meets all the conditions. With `claim`: whether none does, whether every such row meets " +
      "further conditions, or how their values compare with those of other rows.",
    judgePlan,
  ),
  calculate_data: answerTool(
    "calculate_data",
    "Calculate",
    "Gives an aggregate of `column` over the rows that meet all the conditions, or one for each `groupBy` group. " +
      "Missing cells are skipped and counted. `count` with no column counts rows.",
    calculationPlan,
  ),
  run_plan: tool({
    title: "Run a plan in steps",
    description:
      "Answers whatever the other tools cannot: several results, arithmetic, shares, statistics, bins, conditions on " +
      "groups, questions of two steps, orders, comparisons, trade-offs and joins. Take exact column names from " +
      `describe_table, and exact values from find_values. Check \`reading\` and \`warnings\`.\n${STEPS_GUIDE}`,
    input: stepsPlanSchema.extend({ limit }),
    output: reply,
    run: async ({ limit, ...parts }, catalog, signal) =>
      boundedReply(
        await askPlan(catalog, parsePlan({ steps: [], ...parts }), { limit, evidenceRows: EVIDENCE_ROWS, signal }),
      ),
  }),
};
