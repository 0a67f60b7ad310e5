import { z } from "zod";
import { sourceNotesOn } from "../../ask/changed-sources.ts";
import { keptFolderOf } from "../../catalog/layout.ts";
import { firstLook, REMARK_KINDS } from "../../look/first-look.ts";
import { endpoint } from "../endpoint.ts";
import { runJob } from "../run-job.ts";
import { nameSchema, sourceRowSchema, tableSummarySchema } from "../schemas.ts";

const [text, names] = [z.string(), z.array(z.string())];
const refreshedSchema = z.object({
  name: text,
  status: z.enum(["refreshed", "unchanged", "gone", "no_source", "failed"]),
  source: text.optional(),
  rowsBefore: z.number(),
  rows: z.number(),
  columns: z.object({ added: names, removed: names, changed: names }),
  files: z.object({ added: names, changed: names, gone: names, removed: names }).optional(),
  warnings: names,
});

export const UPKEEP = {
  "POST /api/source": endpoint({
    summary: "Say whether a table's source has changed, and how the table can follow it",
    input: z.object({ table: nameSchema }),
    output: z.object({ notes: names, canRefresh: z.boolean(), takesUploads: z.boolean() }),
    async run({ table: name }, { catalog }) {
      const table = catalog.table(name);
      const takesUploads = keptFolderOf(table) !== undefined;
      return {
        notes: await sourceNotesOn(catalog, table),
        canRefresh: table.data?.path !== undefined && !takesUploads,
        takesUploads,
      };
    },
  }),
  "POST /api/refresh": endpoint({
    summary: "Read a table's changed source again, or give a stack more files",
    input: z.object({
      table: nameSchema,
      upload: z.uuid().optional().describe("More files for a stack that was made from an upload"),
      prune: z.boolean().optional().describe("Drops the rows of stacked files that have gone"),
    }),
    output: z.object({
      tables: z.array(refreshedSchema),
      failures: z.array(z.object({ file: text, message: text })),
      skipped: z.array(z.object({ file: text, reason: text })),
    }),
    isLong: true,
    async run({ table, upload, prune }, { catalog, uploads, signal }) {
      const result = await runJob(
        signal,
        "refresh",
        catalog.folder,
        { tables: [table], prune },
        upload && uploads.path(upload),
      );
      if (upload) await uploads.discard(upload);
      return result;
    },
  }),
  "POST /api/derive": endpoint({
    summary: "Define a column from a table's other columns",
    input: z.object({
      table: nameSchema,
      definition: nameSchema.describe("Such as Yield = Conversion * Selectivity / 100"),
      unit: z.string().max(100).optional(),
      replace: z.boolean().optional(),
    }),
    output: tableSummarySchema,
    isLong: true,
    run: ({ table, definition, ...options }, { catalog, signal }) =>
      runJob(signal, "derive", catalog.folder, table, definition, options),
  }),
  "POST /api/derive/remove": endpoint({
    summary: "Remove a derived column",
    input: z.object({ table: nameSchema, column: nameSchema }),
    output: tableSummarySchema,
    isLong: true,
    run: ({ table, column }, { catalog, signal }) => runJob(signal, "underive", catalog.folder, table, column),
  }),
  "POST /api/first-look": endpoint({
    summary: "Point out duplicate rows, impossible values and near labels in a table",
    input: z.object({ table: nameSchema }),
    output: z.object({
      remarks: z.array(
        z.object({
          kind: z.enum(REMARK_KINDS),
          column: text.optional(),
          text,
          rows: z.array(sourceRowSchema.omit({ cells: true })),
        }),
      ),
    }),
    run: async ({ table }, { catalog, signal }) => ({ remarks: await firstLook(catalog, table, signal) }),
  }),
};
