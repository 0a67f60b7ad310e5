import { z } from "zod";
import { readOptionsSchema, regionSchema } from "../../ingest/options.ts";
import { sheetNames } from "../../papers/paper.ts";
import { readPaper } from "../../papers/read-paper.ts";
import { endpoint } from "../endpoint.ts";

const upload = z.uuid().describe("The id that POST /api/uploads gave for a PDF");

export const PAPERS = {
  "POST /api/pdf/tables": endpoint({
    summary: "Find where the tables of an uploaded PDF and their cells are",
    input: readOptionsSchema.pick({ pages: true, regions: true }).extend({ upload }),
    output: z.object({
      pages: z.number(),
      tables: z.array(z.object({ sheet: z.string(), regions: z.array(regionSchema), cells: z.array(regionSchema) })),
    }),
    isLong: true,
    async run({ upload, ...options }, { uploads, signal }) {
      const paper = await readPaper({ task: "PDF", path: uploads.path(upload), options }, { signal });
      const sheets = sheetNames(paper);
      const tables = paper.tables.map(({ regions = [], cells }, at) => ({
        sheet: sheets[at] ?? "",
        regions,
        cells: cells.flatMap(({ place }) => place ?? []),
      }));
      return { pages: paper.pages ?? 0, tables };
    },
  }),
  "POST /api/pdf/page": endpoint({
    summary: "Draw a page of an uploaded PDF",
    input: z.object({ upload, page: z.number().int().positive() }),
    output: z.object({ png: z.base64(), width: z.number().describe("In points"), height: z.number() }),
    isLong: true,
    async run({ upload, page }, { uploads, signal }) {
      const { png, ...size } = await readPaper({ task: "picture", path: uploads.path(upload), page }, { signal });
      return { png: Buffer.from(png).toString("base64"), ...size };
    },
  }),
};
