import { Readable } from "node:stream";
import { z } from "zod";
import { ask, askPlan } from "../../ask/ask.ts";
import { type Chart, chartFor } from "../../ask/chart.ts";
import { exampleQuestions } from "../../ask/examples.ts";
import { EXPORT_FORMATS, exportAnswer } from "../../ask/exports/export.ts";
import { absentValuesIn } from "../../ask/near-values.ts";
import { searchValues } from "../../ask/search-values.ts";
import { planSchema } from "../../plan/plan.ts";
import { CatatqaError } from "../../support/errors.ts";
import { endpoint } from "../endpoint.ts";
import { nameSchema, questionSchema, replySchema, valueHitsSchema, valueSearchSchema } from "../schemas.ts";

const MEDIA_TYPES = {
  csv: "text/csv",
  xlsx: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
  markdown: "text/markdown",
  latex: "text/x-tex",
  json: "application/json",
};

const limit = z.number().int().min(1).max(10_000).default(10_000).describe("The most rows in the answer");

const [text, number] = [z.string(), z.number()];
const cell = z.union([text, number]);
const tally = { rows: number, matched: number };
const chartSchema = z.discriminatedUnion("kind", [
  z.object({
    kind: z.literal("distribution"),
    x: text,
    bins: z.array(z.object({ from: number, to: number, ...tally })),
  }),
  z.object({
    kind: z.literal("counts"),
    x: text,
    counts: z.array(z.object({ label: text, ...tally })),
    isPartial: z.boolean(),
  }),
  z.object({
    kind: z.literal("bars"),
    x: text,
    y: text,
    bars: z.array(z.object({ label: text, value: number })),
    isPartial: z.boolean(),
  }),
  z.object({
    kind: z.literal("scatter"),
    x: text,
    y: text,
    points: z.array(z.object({ x: number, y: number, isMatched: z.boolean() })),
    rows: number,
  }),
]) satisfies z.ZodType<Chart>;

export const ASKING = {
  "POST /api/ask": endpoint({
    summary: "Answer a question, or say why there is no answer",
    input: z.object({
      question: questionSchema,
      table: nameSchema.optional(),
      after: planSchema.optional().describe("The plan of the reply that this question may follow up"),
      isAfterDeclined: z.boolean().optional().describe("That reply was declined, so a follow-up is only offered"),
      reading: z.number().int().positive().optional().describe("Runs one of the question's alternatives, from 1"),
      limit,
    }),
    output: replySchema,
    run: ({ question, ...options }, { catalog, signal }) =>
      catalog.read(() => ask(catalog, question, { ...options, signal })),
  }),
  "POST /api/plan": endpoint({
    summary: "Run a saved or edited plan",
    input: z.object({ plan: planSchema, limit }),
    output: replySchema,
    run: ({ plan, limit }, { catalog, signal }) => askPlan(catalog, plan, { limit, signal }),
  }),
  "POST /api/export": endpoint({
    summary: "Give a plan's whole answer as a file",
    input: z.object({
      plan: planSchema,
      format: z.enum(EXPORT_FORMATS),
      cite: z.boolean().optional().describe("Adds the reading, source, checksum and DOIs. The default for xlsx alone"),
      question: questionSchema.optional(),
    }),
    output: Object.values(MEDIA_TYPES),
    async run({ plan, format, ...options }, { catalog, signal, http }) {
      const reply = await askPlan(catalog, plan, { signal });
      if (reply.status !== "answered")
        throw new CatatqaError("no_answer", `There is nothing to export. ${reply.reason}`);
      const body = Readable.toWeb(
        Readable.from(exportAnswer(catalog, reply, format, { ...options, isFile: true }), { objectMode: false }),
      );
      return http.body(body as ReadableStream, 200, {
        "Content-Type": MEDIA_TYPES[format] + (format === "xlsx" ? "" : "; charset=utf-8"),
      });
    },
  }),
  "POST /api/chart": endpoint({
    summary: "Give the data of the plot that fits a plan",
    input: z.object({ plan: planSchema }),
    output: z.object({ chart: chartSchema.nullable() }),
    run: async ({ plan }, { catalog, signal }) => ({
      chart: await chartFor(catalog, plan, signal),
    }),
  }),
  "POST /api/near-values": endpoint({
    summary: "Give the values that a plan looks for and its table lacks, each with those that are near it",
    input: z.object({ plan: planSchema }),
    output: z.object({
      absent: z.array(
        z.object({ column: text, value: cell, near: z.array(z.object({ value: cell, plan: planSchema })) }),
      ),
    }),
    run: async ({ plan }, { catalog, signal }) => ({ absent: await absentValuesIn(catalog, plan, signal) }),
  }),
  "POST /api/values": endpoint({
    summary: "Find where a value occurs, and how it is spelled",
    input: valueSearchSchema,
    output: valueHitsSchema,
    run: async (search, { catalog }) => ({ values: await searchValues(catalog, search) }),
  }),
  "GET /api/examples": endpoint({
    summary: "Give questions that this catalog answers",
    input: z.object({}),
    output: z.object({ examples: z.array(z.object({ question: text, table: text })) }),
    run: async (_, { catalog, signal }) => ({ examples: await exampleQuestions(catalog, signal) }),
  }),
};
