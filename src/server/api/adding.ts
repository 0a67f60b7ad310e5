import { dirname, sep } from "node:path";
import { z } from "zod";
import { readOptionsSchema } from "../../ingest/options.ts";
import type { AddOptions, AddResult } from "../../ingest/result.ts";
import { CatatqaError } from "../../support/errors.ts";
import { boundedBody, type Call, endpoint } from "../endpoint.ts";
import { runJob } from "../run-job.ts";
import { nameSchema, tableSummarySchema } from "../schemas.ts";
import { fileNameSchema, folderNameSchema } from "../uploads.ts";

const upload = z.uuid().describe("The id that POST /api/uploads gave");
const request = z.object({
  upload,
  name: nameSchema.optional(),
  options: readOptionsSchema.strict().default({}),
  stack: z.boolean().optional().describe("Makes one table of the files and sheets that have the same columns"),
  pattern: nameSchema.optional().describe("With stack: takes columns from the files' names"),
});

const resultSchema = z.object({
  tables: z.array(
    tableSummarySchema.extend({
      status: z.enum(["added", "replaced", "unchanged", "annotated"]),
      warnings: z.array(z.string()),
      settings: z.looseObject({ format: z.string() }).optional(),
      firstRows: z.array(z.array(z.union([z.string(), z.number(), z.null()]))).optional(),
    }),
  ),
  failures: z.array(z.object({ file: z.string(), message: z.string() })),
  skipped: z.array(z.object({ file: z.string(), reason: z.string() })),
  stackable: z.array(z.string()).optional(),
});

async function add(id: string, options: AddOptions, { catalog, uploads, signal }: Call): Promise<AddResult> {
  const path = uploads.path(id);
  const { tables, failures, skipped, stackable } = await runJob(signal, "add", catalog.folder, path, {
    ...options,
    isTemporary: true,
  });
  // The user knows the file by its name, and not by where it waits.
  const plain = (text: string): string => text.replaceAll(dirname(path) + sep, "");
  const problems = [...failures.map(({ message }) => message), ...skipped.map(({ reason }) => reason)];
  if (tables.length === 0) throw new CatatqaError("not_added", plain(problems.join(" ")) || "The file holds no table.");
  return {
    tables,
    stackable,
    failures: failures.map(({ file, message }) => ({ file: plain(file), message: plain(message) })),
    skipped: skipped.map(({ file, reason }) => ({ file: plain(file), reason: plain(reason) })),
  };
}

export const ADDING = {
  "POST /api/uploads": endpoint({
    summary: "Send a file, or one file of a folder, to be previewed and added",
    input: z.object({
      name: fileNameSchema,
      folder: folderNameSchema.optional().describe("Makes the upload a folder, in which the file lies here"),
      upload: upload.optional().describe("A folder that was begun, and that this file joins"),
    }),
    output: z.object({ upload }),
    takesFile: true,
    isLong: true,
    async run({ name, ...place }, { uploads, http, signal }) {
      const body = boundedBody(http, uploads.mostBytes, 'Use "catatqa add", or restart with a larger --max-upload.');
      return { upload: await uploads.store(name, body, signal, place) };
    },
  }),
  "POST /api/preview": endpoint({
    summary: "Show how an upload would be read, and store nothing",
    input: request,
    output: resultSchema,
    isLong: true,
    run: ({ upload, options, ...rest }, call) =>
      add(upload, { ...options, ...rest, dryRun: true, replace: true }, call),
  }),
  "POST /api/settle": endpoint({
    summary: "Choose the right reading for one of a table's doubts",
    input: z.object({ table: nameSchema, doubt: nameSchema, reading: nameSchema }),
    output: tableSummarySchema,
    isLong: true,
    run: ({ table, doubt, reading }, { catalog, signal }) =>
      runJob(signal, "settle", catalog.folder, table, doubt, reading),
  }),
  "POST /api/tables": endpoint({
    summary: "Add an upload to the catalog",
    input: request.extend({ replace: z.boolean().default(false) }),
    output: resultSchema,
    isLong: true,
    async run({ upload, options, ...rest }, call) {
      const result = await add(upload, { ...options, ...rest }, call);
      if (result.failures.length === 0) await call.uploads.discard(upload);
      return result;
    },
  }),
};
