import { z } from "zod";
import { askPlan } from "../../ask/ask.ts";
import { figureSpecSchema } from "../../figure/spec.ts";
import { planSchema } from "../../plan/plan.ts";
import { removeFromStudy, saveToStudy } from "../../study/save.ts";
import { entrySchema, lastSchema, readStudy, studyPath } from "../../study/study-file.ts";
import { type Call, endpoint } from "../endpoint.ts";
import { runJob } from "../run-job.ts";
import { nameSchema, questionSchema } from "../schemas.ts";

const studySchema = z.object({ file: z.string(), questions: z.array(entrySchema) });
const answerSchema = z.object({
  name: z.string(),
  question: z.string().optional(),
  status: z.enum(["same", "changed", "new", "failed"]),
  before: lastSchema.optional(),
  now: lastSchema.optional(),
  problem: z.string().optional(),
  warnings: z.array(z.string()),
});

async function studyOf({ catalog }: Call): Promise<z.infer<typeof studySchema>> {
  return { file: studyPath(catalog), questions: (await readStudy(catalog)).questions };
}

export const STUDY = {
  "GET /api/study": endpoint({
    summary: "List the saved questions of the catalog's study",
    input: z.object({}),
    output: studySchema,
    run: (_, call) => studyOf(call),
  }),
  "POST /api/study/save": endpoint({
    summary: "Keep a plan in the study under a name",
    input: z.object({
      name: nameSchema,
      plan: planSchema,
      question: questionSchema.optional(),
      figure: figureSpecSchema.optional(),
      replace: z.boolean().default(false),
    }),
    output: studySchema,
    isLong: true,
    async run({ name, plan, ...options }, call) {
      await saveToStudy(call.catalog, name, await askPlan(call.catalog, plan, { signal: call.signal }), options);
      return studyOf(call);
    },
  }),
  "POST /api/study/remove": endpoint({
    summary: "Take a question out of the study",
    input: z.object({ name: nameSchema }),
    output: studySchema,
    run: ({ name }, call) => removeFromStudy(call.catalog, name).then(() => studyOf(call)),
  }),
  "POST /api/study/run": endpoint({
    summary: "Run the study again, and give what changed and its report",
    input: z.object({
      refresh: z.boolean().default(false).describe("First reads the changed sources of its tables again"),
    }),
    output: z.object({ answers: z.array(answerSchema), html: z.string(), refreshed: z.looseObject({}).optional() }),
    isLong: true,
    run: ({ refresh }, { catalog, signal }) => runJob(signal, "study", catalog.folder, refresh),
  }),
};
