import { readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { scoreRun } from "../../evaluate/read-run.ts";
import { unknownName } from "../../support/errors.ts";
import { type Call, endpoint } from "../endpoint.ts";
import { nextName, questionSetNamed } from "../question-sets.ts";
import { runJob } from "../run-job.ts";
import { listRuns, ownRunsFolder, RUN_STATES } from "../run-list.ts";
import { nameSchema } from "../schemas.ts";
import { taskSchema } from "../tasks.ts";

// A report holds model replies, so it gets an origin of its own, from which neither the API nor the network is open.
const REPORT_POLICY =
  "sandbox allow-scripts allow-downloads; default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; " +
  "img-src data: blob:; frame-ancestors 'self'";

// The style hides a second logo.
const FRAME_ADDITIONS = `<style>body > nav > b { display: none }</style>
<script>{${readFileSync(new URL("../../../assets/report/framed.js", import.meta.url), "utf8")}}</script>`;

/** Runs are named from the server's own list, so no request names a path. */
async function foldersOf(names: string[], call: Call): Promise<string[]> {
  const runs = await listRuns(call);
  const known = runs.map((one) => one.name);
  return names.map((name) => {
    const run = runs.find((one) => one.name === name);
    if (!run) throw unknownName("run", name, known);
    return run.folder;
  });
}

export const RUNS = {
  "GET /api/runs": endpoint({
    summary: "List the runs, newest first",
    input: z.object({}),
    output: z.object({
      runs: z.array(
        z.looseObject({
          name: z.string(),
          solver: z.string(),
          model: z.string().optional(),
          startedAt: z.string(),
          questions: z.number(),
          logBytes: z.number(),
          state: z.enum(RUN_STATES).describe("A stopped run has questions left, and no process"),
          set: z.string().optional().describe("The question set of a run that was begun here"),
        }),
      ),
    }),
    run: async (_, call) => ({ runs: (await listRuns(call)).map(({ folder: _, ...run }) => run) }),
  }),
  "POST /api/runs": endpoint({
    summary: "Begin a run of the built-in solver on a question set, or resume one",
    input: z.object({ set: nameSchema, resume: nameSchema.optional().describe("A stopped run of that set") }),
    output: taskSchema,
    async run({ set, resume }, call) {
      const { catalog, tasks } = call;
      const { path } = await questionSetNamed(catalog, set);
      const runs = await listRuns(call);
      const own = runs.filter((run) => run.set === set).map(({ name }) => name);
      if (resume !== undefined && !own.includes(resume)) throw unknownName("run", resume, own);
      const taken = [...runs, ...tasks.list()].map(({ name }) => name);
      const name = resume ?? nextName(`${set}-run`, taken);
      const out = join(ownRunsFolder(catalog), name);
      return tasks.start("run", name, (watch) => runJob(watch, "evaluate", catalog.folder, path, out));
    },
  }),
  "GET /api/run": endpoint({
    summary: "Score a run so far, as eval --json does",
    input: z.object({ name: nameSchema }),
    output: z.looseObject({
      questions: z.number(),
      scored: z.number(),
      complete: z.boolean(),
      overall: z.record(z.string(), z.number().nullable()),
    }),
    isLong: true,
    run: async ({ name }, call) => scoreRun((await foldersOf([name], call))[0] ?? ""),
  }),
  "GET /api/report": endpoint({
    summary: "Give the report of some runs, finished or not",
    input: z.object({
      runs: z.string().min(1).describe("The names of the runs, one a line"),
      framed: z.literal("true").optional().describe("For the workbench's frame"),
    }),
    output: ["text/html"],
    isLong: true,
    async run({ runs, framed }, call) {
      const names = [...new Set(runs.split("\n"))];
      const html = await runJob(call.signal, "report", await foldersOf(names, call), names);
      return call.http.html(framed ? html + FRAME_ADDITIONS : html, 200, { "Content-Security-Policy": REPORT_POLICY });
    },
  }),
};
