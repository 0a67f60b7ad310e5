import { z } from "zod";
import { draftAnnotations } from "../../annotate/draft.ts";
import { annotationEditSchema, approveAnnotations, editAnnotations } from "../../annotate/edit.ts";
import { summarizeTable, type TableSummary } from "../../catalog/summary.ts";
import { browseRows } from "../../engine/browse.ts";
import { conditionSchema } from "../../plan/plan.ts";
import { renameTable } from "../../rename/rename-table.ts";
import { endpoint } from "../endpoint.ts";
import { nameSchema, sourceRowSchema, tableEntry, tableEntrySchema, tableSummarySchema } from "../schemas.ts";

function hasWords({ name, description, field, source, columns }: TableSummary, words: string): boolean {
  const folded = (text: string): string => text.normalize("NFKC").toLowerCase();
  const ofColumns = columns.flatMap(({ name, meaning, aliases = [] }) => [name, meaning, ...aliases]);
  const text = folded([name, description, field, source, ...ofColumns].join(" "));
  return folded(words)
    .split(/\s+/)
    .every((word) => text.includes(word));
}

export const TABLES = {
  "GET /api/tables": endpoint({
    summary: "List the tables",
    input: z.object({
      find: z
        .string()
        .max(500)
        .optional()
        .describe("Words that must all occur in a table's name, annotations or columns"),
    }),
    output: z.object({ tables: z.array(tableEntrySchema) }),
    run: ({ find }, { catalog }) => ({
      tables: catalog.tables
        .map(summarizeTable)
        .filter((table) => !find || hasWords(table, find))
        .map(tableEntry),
    }),
  }),
  "GET /api/table": endpoint({
    summary: "Describe a table, with its annotations and column profiles",
    input: z.object({ name: nameSchema }),
    output: tableSummarySchema,
    run: ({ name }, { catalog }) => summarizeTable(catalog.table(name)),
  }),
  "POST /api/tables/rename": endpoint({
    summary: "Rename a table. Its annotations and templates follow",
    input: z.object({ table: nameSchema, name: nameSchema }),
    output: z.object({ from: z.string(), to: z.string(), templates: z.number() }),
    run: ({ table, name }, { catalog, templateFile }) => renameTable(catalog, table, name, { templateFile }),
  }),
  "POST /api/tables/remove": endpoint({
    summary: "Remove a table, with its annotations",
    input: z.object({ table: nameSchema }),
    output: z.object({ removed: z.array(z.string()) }),
    async run({ table }, { catalog }) {
      await catalog.remove(table);
      return { removed: [table] };
    },
  }),
  "POST /api/annotations": endpoint({
    summary: "Edit annotations, which marks each given entry as reviewed",
    input: z.object({ table: nameSchema, edit: annotationEditSchema }),
    output: tableSummarySchema,
    run: ({ table, edit }, { catalog }) => editAnnotations(catalog, table, edit),
  }),
  "POST /api/annotations/approve": endpoint({
    summary: "Approve the annotations of some columns, or else of a whole table",
    input: z.object({
      table: nameSchema,
      columns: z.array(nameSchema).optional(),
      seen: annotationEditSchema
        .optional()
        .describe("The entries as the reviewer saw them. If others stand there now, the reply is a 409"),
    }),
    output: tableSummarySchema,
    run: ({ table, columns, seen }, { catalog }) => approveAnnotations(catalog, table, columns, seen),
  }),
  "POST /api/annotations/draft": endpoint({
    summary: "Draft what is not yet said of a table, with no model",
    input: z.object({ table: nameSchema }),
    output: tableSummarySchema,
    async run({ table }, { catalog }) {
      await draftAnnotations(catalog, [table]);
      return summarizeTable(catalog.table(table));
    },
  }),
  "POST /api/rows": endpoint({
    summary: "Give one page of a table, sorted and filtered",
    input: z.object({
      table: nameSchema,
      columns: z.array(nameSchema).min(1).max(100),
      offset: z.number().int().min(0).default(0),
      limit: z.number().int().min(1).max(500).default(100),
      sort: z.object({ column: nameSchema, descending: z.boolean() }).optional(),
      conditions: z.array(conditionSchema).max(200).optional(),
      sourceRows: z.array(z.number().int()).max(500).optional(),
    }),
    output: z.object({ total: z.number(), rows: z.array(sourceRowSchema) }),
    run: (request, { catalog, signal }) => browseRows(catalog, request, signal),
  }),
};
