import { createReadStream } from "node:fs";
import { Readable } from "node:stream";
import { z } from "zod";
import { PROFILES } from "../../benchmark/generation.ts";
import { endpoint } from "../endpoint.ts";
import { nextName, questionSetNamed, questionSetPath, questionSets, sizeOf } from "../question-sets.ts";
import { runJob } from "../run-job.ts";
import { nameSchema } from "../schemas.ts";
import { taskSchema } from "../tasks.ts";

export const QUESTIONS = {
  "GET /api/question-sets": endpoint({
    summary: "List the question sets that were generated here, newest first",
    input: z.object({}),
    output: z.object({
      sets: z.array(z.object({ name: z.string(), path: z.string(), madeAt: z.string(), questions: z.number() })),
    }),
    run: async (_, { catalog }) => ({
      sets: await Promise.all(
        (await questionSets(catalog)).map(async (set) => ({ ...set, questions: await sizeOf(set) })),
      ),
    }),
  }),
  "GET /api/question-set": endpoint({
    summary: "Give a question set as JSON Lines",
    input: z.object({ name: nameSchema }),
    output: ["application/jsonl"],
    async run({ name }, { catalog, http }) {
      const body = Readable.toWeb(createReadStream((await questionSetNamed(catalog, name)).path));
      return http.body(body as ReadableStream, 200, { "Content-Type": "application/jsonl; charset=utf-8" });
    },
  }),
  "POST /api/question-sets": endpoint({
    summary: "Begin to generate a question set",
    input: z.object({
      perType: z.number().int().min(1).max(100_000).default(100),
      profile: z.enum(PROFILES).default("paper").describe("The hard one uses no templates"),
      seed: z.number().int().min(0).default(1),
      approvedOnly: z.boolean().default(false).describe("Uses only templates that a person has approved"),
    }),
    output: taskSchema,
    async run(options, { catalog, tasks, ...call }) {
      const templateFile = options.profile === "hard" ? undefined : call.templateFile;
      const taken = [...(await questionSets(catalog)), ...tasks.list()].map(({ name }) => name);
      const name = nextName("questions", taken);
      return tasks.start("questions", name, (watch) =>
        runJob(watch, "generate", catalog.folder, questionSetPath(catalog, name), { ...options, templateFile }),
      );
    },
  }),
  "GET /api/tasks": endpoint({
    summary: "List the question sets and runs that this server has begun, with their progress",
    input: z.object({}),
    output: z.object({ tasks: z.array(taskSchema) }),
    run: (_, { tasks }) => ({ tasks: tasks.list() }),
  }),
  "POST /api/tasks/cancel": endpoint({
    summary: "Stop a task. A run keeps what it has answered",
    input: z.object({ id: nameSchema }),
    output: taskSchema,
    run: ({ id }, { tasks }) => tasks.cancel(id),
  }),
};
