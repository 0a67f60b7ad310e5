import { z } from "zod";
import { findRuns } from "../../evaluate/find-runs.ts";
import { scoreRun } from "../../evaluate/read-run.ts";
import { unknownName } from "../../support/errors.ts";
import { type Call, endpoint } from "../endpoint.ts";
import { runJob } from "../run-job.ts";
import { nameSchema } from "../schemas.ts";

// A report holds model replies, so it gets an origin of its own, from which neither the API nor the network is open.
const REPORT_POLICY =
  "sandbox allow-scripts allow-downloads; default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; " +
  "img-src data: blob:; frame-ancestors 'self'";

// The workbench cannot see into that origin. This hides a second logo, and keeps the reader's place in a live report.
const FRAME_ADDITIONS = `<style>body > nav > b { visibility: hidden }</style><script>
addEventListener("scroll", () => parent.postMessage({ scrolled: scrollY }, "*"));
addEventListener("message", ({ data }) => scrollTo({ top: data.scrollTo, behavior: "instant" }));
</script>`;

/** Runs are named from the server's own list, so no request names a path. */
async function foldersOf(names: string[], { runFolders }: Call): Promise<string[]> {
  const runs = await findRuns(runFolders);
  return names.map((name) => {
    const run = runs.find((one) => one.name === name);
    if (!run)
      throw unknownName(
        "run",
        name,
        runs.map((one) => one.name),
      );
    return run.folder;
  });
}

export const RUNS = {
  "GET /api/runs": endpoint({
    summary: "List the runs, newest first",
    input: z.object({}),
    output: z.object({
      runs: z.array(
        z.object({
          name: z.string(),
          solver: z.string(),
          model: z.string().optional(),
          startedAt: z.string(),
          questions: z.number(),
          logBytes: z.number(),
        }),
      ),
    }),
    run: async (_, { runFolders }) => ({ runs: (await findRuns(runFolders)).map(({ folder: _, ...run }) => run) }),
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
