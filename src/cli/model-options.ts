import { type Command, InvalidArgumentError } from "commander";
import { DEFAULT_CONCURRENCY, type Model, type ModelOptions } from "../models/model.ts";
import { CatatqaError } from "../support/errors.ts";
import { listed } from "../support/words.ts";
import { wholeNumber } from "./options.ts";
import { notify } from "./output.ts";

/** What `addModelOptions` adds to a command's options. */
export interface ModelFlags {
  model?: string;
  baseUrl?: string;
  apiKeyEnv?: string;
  concurrency?: number;
  temperature?: number;
  maxOutputTokens?: number;
  modelSeed?: number;
  reasoningEffort?: string;
  timeout?: number;
  retries?: number;
}

export function addModelOptions(command: Command, purpose = "the model"): Command {
  return command
    .option("--model <provider/id>", `${purpose}: openai/, anthropic/, google/, deepseek/ or openai-compatible/ID`)
    .option("--base-url <url>", "the model server's address, such as http://localhost:11434/v1")
    .option("--api-key-env <name>", "the variable that holds the key (default: the provider's usual one)")
    .option("--concurrency <n>", `the most requests at once (default: ${DEFAULT_CONCURRENCY})`, wholeNumber(1, 1024))
    .option("--temperature <t>", "the sampling temperature (default: 0, or Gemini 3's own)", temperature)
    .option("--max-output-tokens <n>", "the longest reply, reasoning included", wholeNumber(1))
    .option("--model-seed <n>", "the sampling seed, where the provider takes one", wholeNumber())
    .option("--reasoning-effort <level>", "how long the model reasons, such as low, medium or high")
    .option("--timeout <seconds>", "the time allowed for one request (default: 600)", wholeNumber(1, 86_400))
    .option("--retries <n>", "further attempts after a transient failure (default: 6)", wholeNumber(0, 100));
}

/** The model that the flags name, or undefined without `--model`. `more` adds settings that have no flag here. */
export async function modelFrom(flags: ModelFlags, more: ModelOptions = {}): Promise<Model | undefined> {
  if (flags.model === undefined) {
    if (flags.baseUrl === undefined) return undefined;
    throw new CatatqaError("usage", "--base-url needs a model. Add --model openai-compatible/ID.");
  }
  const { openModel } = await import("../models/open-model.ts");
  return openModel(flags.model, { ...modelOptionsFrom(flags), ...more });
}

/** Cells go to a model only from tables that the user chose. */
export function requireChoice(tables: readonly string[], all: boolean | undefined): void {
  if (tables.length > 0 || all) return;
  throw new CatatqaError("usage", "The model is sent cells of each table. Name the tables to send, or give --all.");
}

/** Says what is about to leave the machine, and for where. */
export async function announceSending(flags: ModelFlags, what: string, tables: readonly string[]): Promise<void> {
  const { resolveEndpoint } = await import("../models/endpoint.ts");
  const { baseUrl } = resolveEndpoint(flags.model ?? "", flags);
  notify(`Sending to ${flags.model} at ${baseUrl}: ${what}, of ${listed(tables)}.`);
}

export function modelOptionsFrom(flags: ModelFlags): ModelOptions {
  const { baseUrl, apiKeyEnv, concurrency, temperature, maxOutputTokens, timeout: timeoutSeconds, retries } = flags;
  const settings = { baseUrl, apiKeyEnv, concurrency, temperature, maxOutputTokens, timeoutSeconds, retries };
  return { ...settings, seed: flags.modelSeed, reasoningEffort: flags.reasoningEffort, onRetry: announceLongWaits() };
}

function announceLongWaits(): ModelOptions["onRetry"] {
  let quietUntil = 0;
  return ({ reason, waitMilliseconds }) => {
    if (waitMilliseconds < 3000 || Date.now() < quietUntil) return;
    quietUntil = Date.now() + waitMilliseconds;
    notify(`Waiting ${Math.round(waitMilliseconds / 1000)} s to try the model again (${reason.replace("_", " ")}).`);
  };
}

function temperature(text: string): number {
  if (/^\d*\.?\d+$/.test(text) && Number(text) <= 2) return Number(text);
  throw new InvalidArgumentError("Give a number from 0 to 2.");
}
