import { z } from "zod";
import type { Reply } from "../ask/reply.ts";
import type { TableSummary } from "../catalog/summary.ts";
import { columnAnnotationSchema, doubtSchema, tableAnnotationSchema, tableSchema } from "../catalog/table.ts";
import { figureSpecSchema } from "../figure/spec.ts";
import { conditionSchema, planSchema } from "../plan/plan.ts";

// A schema that contains itself can be described only by reference to its name.
z.globalRegistry.add(conditionSchema, { id: "Condition" });
z.globalRegistry.add(planSchema, { id: "Plan" });

export const nameSchema = z.string().min(1).max(2000);
export const questionSchema = z.string().max(200_000);

const cell = z.union([z.number(), z.string(), z.null()]);
export const answerSchema = z.union([z.boolean(), z.number(), z.array(z.record(z.string(), cell)), z.null()]);

export const sourceRowSchema = z.object({
  row: z.number().nullable(),
  file: z.string().optional().describe("In a stacked table, the row's own file"),
  storedRow: z.number().optional().describe("In a stacked table, the number that POST /api/rows finds it by"),
  page: z.number().optional(),
  cells: z.record(z.string(), z.string().nullable()),
});

/** Loose, since a later version may add to a reply. */
export const replySchema = z
  .looseObject({
    status: z.enum(["answered", "no_match", "ambiguous", "unanswerable"]),
    answer: answerSchema.describe("Null unless the status is answered"),
    columns: z.array(z.string()).optional().describe("The columns of a row answer, in the plan's order"),
    reason: z.string().optional().describe("Why there is no answer"),
    truncated: z.boolean().optional().describe("Whether the answer has more rows than are given"),
    unit: z.string().optional(),
    units: z.record(z.string(), z.string()).optional(),
    details: z
      .object({
        about: z.enum(["holders", "spread", "rows"]),
        columns: z.array(z.string()),
        units: z.record(z.string(), z.string()),
        rows: z.array(z.record(z.string(), cell)),
        spreads: z.record(z.string(), z.string()).optional(),
        truncated: z.boolean().optional(),
      })
      .optional()
      .describe("The rows that have an extreme, the SD and n of a mean, or each row's ± and reference"),
    figure: figureSpecSchema.optional().describe("How to draw the answer, where the question asked for a figure"),
    tables: z.array(z.string()).describe("The tables considered, best first"),
    plan: planSchema.nullable(),
    reading: z.string().nullable().describe("The plan in plain words"),
    confidence: z.number().optional().describe("How likely the reader's best reading is to be right, from 0 to 1"),
    aliases: z.array(z.object({ table: z.string(), column: z.string(), alias: z.string() })).optional(),
    evidence: z
      .looseObject({
        sql: z.string(),
        parameters: z.array(z.union([z.string(), z.number()])),
        matched: z.number(),
        skipped: z.number(),
        source: z.string(),
        columns: z.array(z.string()).optional(),
        rows: z.array(sourceRowSchema),
        innerValues: z
          .array(
            z.object({
              reading: z.string(),
              value: cell,
              unit: z.string().optional(),
              rows: z.array(z.number()).optional(),
            }),
          )
          .optional(),
      })
      .nullable(),
    warnings: z.array(z.string()),
    alternatives: z.array(
      z.looseObject({
        plan: planSchema,
        reading: z.string(),
        answer: answerSchema.optional(),
        option: z.string().optional(),
        leavesOut: z.array(z.string()).optional(),
        settles: z.object({ table: z.string(), doubt: z.string(), reading: z.string() }).optional(),
      }),
    ),
  })
  .meta({ id: "Reply" }) satisfies z.ZodType<Reply>;

const { type, profile } = tableSchema.shape.columns.element.shape;

const columnSummarySchema = columnAnnotationSchema.extend({
  name: z.string(),
  type,
  unit: z.string().nullable(),
  formula: z.string().optional(),
  profile,
});

export const tableSummarySchema = tableAnnotationSchema
  .extend({
    name: z.string(),
    rows: z.number(),
    hasData: z.boolean(),
    columns: z.array(columnSummarySchema),
    notes: z.array(z.string()),
    doubts: z.array(doubtSchema).optional(),
  })
  .meta({ id: "Table" }) satisfies z.ZodType<TableSummary>;

export const tableEntrySchema = tableSummarySchema.omit({ notes: true }).extend({ columns: z.number() });

export type TableEntry = z.infer<typeof tableEntrySchema>;

/** A table as a line in a list, with its columns counted and not described. */
export function tableEntry({ notes: _, columns, ...rest }: TableSummary): TableEntry {
  return { ...rest, columns: columns.length };
}

export const valueSearchSchema = z.object({
  text: z.string().max(500).describe("A number, or the start of a text value in any case"),
  table: nameSchema.optional(),
  column: nameSchema.optional(),
  limit: z.number().int().min(1).max(100).default(20),
});

export const valueHitsSchema = z.object({
  values: z.array(
    z.object({ table: z.string(), column: z.string(), value: z.union([z.string(), z.number()]), rows: z.number() }),
  ),
});
