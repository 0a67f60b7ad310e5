import { z } from "zod";
import { answerFactsSchema } from "../benchmark/answer-facts.ts";
import { LEVELS, QUESTION_TYPES, RECORD_KINDS } from "../benchmark/record.ts";
import type { Answer } from "../plan/answer.ts";
import { conditionSchema, planSchema, TOOLS } from "../plan/plan.ts";
import { type Attempt, CHAIN_STEPS, MISSES } from "../solvers/attempt.ts";

export const RUN_FORMAT = 1;
export const MANIFEST_FILE = "manifest.json";
export const LOG_FILE = "log.jsonl";
export const SUMMARY_FILE = "summary.json";
export const RUN_FILES = [MANIFEST_FILE, LOG_FILE, SUMMARY_FILE];

export const STAGES = [...CHAIN_STEPS, "answer"] as const;
export const GOLD_CHOICES = ["published", "recomputed"] as const;
/** Why a record's answer cannot be worked out here. With an unknown table, no ability is scored. */
const GAPS = ["no_data", "missing_column", "unknown_table"] as const;

export type Stage = (typeof STAGES)[number];
export type GoldChoice = (typeof GOLD_CHOICES)[number];
export type Gap = (typeof GAPS)[number];

const names = z.array(z.string());
const conditions = z.array(conditionSchema);
const hashes = z.record(z.string(), z.string());
const usage = z.object({ input: z.number(), output: z.number() });
const answer: z.ZodType<Answer | null> = z.union([
  z.null(),
  z.boolean(),
  z.number(),
  z.array(z.record(z.string(), z.union([z.string(), z.number(), z.null()]))),
]);

/** All that decides a run's results. A run resumes only with the same. */
const settingsSchema = z.object({
  solver: z.string(),
  model: z.string().optional(),
  /** The model's and the solver's parameters, as asked for. */
  parameters: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])),
  stages: z.array(z.enum(STAGES)),
  prompts: hashes,
  /** A hash of the chosen records with their gold. */
  questions: z.string(),
  /** A hash of each table's cells and annotations. */
  tables: hashes,
});

export const manifestSchema = z.object({
  format: z.literal(RUN_FORMAT),
  /** The version of the program that began the run. */
  version: z.string(),
  startedAt: z.string(),
  files: names,
  /** How many questions the finished run has. */
  questions: z.number().int().nonnegative(),
  /** The filters, sample sizes and seed that chose them. */
  selection: z.record(z.string(), z.unknown()),
  gold: z.enum(GOLD_CHOICES),
  /** The prices of a million tokens, as last given. */
  price: usage.optional(),
  settings: settingsSchema,
  /** Each distinct set of parameters really sent, with the `endpoint` and the `model` that answered. */
  sent: z.array(z.record(z.string(), z.unknown())),
});

/** A system prompt, stored once for all the calls that name its hash. */
const systemEntrySchema = z.object({ entry: z.literal("system"), hash: z.string(), text: z.string() });

/** One request, with what came of it. */
const callEntrySchema = z.object({
  entry: z.literal("call"),
  index: z.number().int(),
  /** The prompt's name, such as `columns`. */
  purpose: z.string(),
  /** A hash of the model, its parameters and the request. */
  key: z.string(),
  system: z.string().optional(),
  /** The user's message, or in a conversation the messages since the model's last. */
  prompt: z.union([z.string(), z.array(z.unknown())]),
  /** `answered`, or the kind of failure. */
  outcome: z.string(),
  /** The raw reply, or why there is none. */
  text: z.string(),
  usage,
  ms: z.number(),
  at: z.string(),
  /** The reply came from an earlier run, and cost nothing in this one. */
  reused: z.boolean().optional(),
  /** The rest of the model layer's reply: finish reason, tool calls, the model that answered, parameters sent. */
  details: z.record(z.string(), z.unknown()),
});

/** A wait before another attempt at some request. */
const retryEntrySchema = z.object({ entry: z.literal("retry"), reason: z.string(), waitMs: z.number() });

function attemptOf<T>(value: z.ZodType<T>): z.ZodOptional<z.ZodType<Attempt<T>>> {
  const reached = z.object({
    step: z.enum(CHAIN_STEPS),
    table: z.string().optional(),
    columns: names.optional(),
    conditions: conditions.optional(),
  });
  const attempt = z.discriminatedUnion("status", [
    z.object({ status: z.literal("ok"), value }),
    z.object({ status: z.enum(MISSES), detail: z.string(), reached: reached.optional() }),
  ]);
  return (attempt as z.ZodType<Attempt<T>>).optional();
}

const solvedSchema = z.object({
  plan: planSchema.optional(),
  /** The columns that a chain chose on its way to the plan. */
  columns: names.optional(),
  /** Absent where the plan or the code did not run. */
  answer: answer.optional(),
  /** The answer had too many rows to be right, and only its start is kept. */
  truncated: z.boolean().optional(),
  code: z.string().optional(),
  /** Why the plan or the code did not run. */
  error: z.string().optional(),
});

/** A question with its gold and all that the solver made of it. Scores are derived, and never stored. */
const resultEntrySchema = z.object({
  entry: z.literal("result"),
  /** The question's place in the run, from 0. */
  index: z.number().int(),
  /** Names the same question in any run. */
  id: z.string(),
  /** The id by which its question file knows it. */
  recordId: z.string().optional(),
  /** Counts from 0, where the questions are asked several times. */
  epoch: z.number().int().optional(),
  file: z.string(),
  line: z.number(),
  question: z.string(),
  type: z.enum(QUESTION_TYPES),
  level: z.enum(LEVELS),
  kind: z.enum(RECORD_KINDS),
  template: z.string(),
  gap: z.enum(GAPS).optional(),
  /** The research fields of the gold table and of the one ranked first. */
  field: z.string().optional(),
  chosenField: z.string().optional(),
  gold: z.object({
    table: z.string(),
    columns: names,
    conditions,
    tool: z.enum(TOOLS),
    plan: planSchema.optional(),
    /** The units of the gold columns, for conditions that are given in another. */
    units: z.record(z.string(), z.string()),
    /** The answer's own units, for fair scoring. */
    facts: answerFactsSchema.optional(),
    /** The record's own answer. */
    answer,
    /** What the gold plan gives on the catalog's table, where it can be run. */
    recomputed: answer.optional(),
    /** Where the plan ranks, the place of each recomputed row. Rows that tie share one. */
    places: z.array(z.number()).optional(),
    /** The engine gave the answer when the record was generated, and was not asked again. */
    isTrusted: z.boolean().optional(),
  }),
  /** What word overlap alone chooses: tables, and columns of the gold table. */
  overlap: z.object({ tables: names, columns: names }).optional(),
  /** A stage that was not run is absent. */
  predicted: z.object({
    tables: attemptOf(names),
    columns: attemptOf(names),
    conditions: attemptOf(conditions),
    tool: attemptOf(z.enum(TOOLS)),
    /** End to end, from the question alone. */
    answer: attemptOf(solvedSchema),
    /** The chain on the gold table, where that was among the first five and the top plan is on another. */
    onGoldTable: attemptOf(solvedSchema),
    /** From the gold table, columns and conditions. */
    code: attemptOf(solvedSchema),
  }),
  /** The tokens of the replies that it used. */
  usage,
  ms: z.number(),
});

export const entrySchema = z.discriminatedUnion("entry", [
  systemEntrySchema,
  callEntrySchema,
  retryEntrySchema,
  resultEntrySchema,
]);

export type RunManifest = z.infer<typeof manifestSchema>;
export type RunSettings = RunManifest["settings"];
export type Tokens = z.infer<typeof usage>;
export type Solved = z.infer<typeof solvedSchema>;
export type CallEntry = z.infer<typeof callEntrySchema>;
export type QuestionResult = z.infer<typeof resultEntrySchema>;
export type LogEntry = z.infer<typeof entrySchema>;

/** Whether every request of a question reached the model. The others are asked again when the run resumes. */
export function isFinal({ predicted }: QuestionResult): boolean {
  return Object.values(predicted).every((attempt) => attempt?.status !== "too_long");
}

/** Whether a solver of this name is scored on records whose table the catalog lacks. */
export function needsNoCatalog(solver: string): boolean {
  return ["closed-book", "predictions", "command", "http"].includes(solver);
}
