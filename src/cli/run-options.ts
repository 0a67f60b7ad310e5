import { type Command, InvalidArgumentError, Option } from "commander";
import { gateFailures, type Minimums } from "../evaluate/gate.ts";
import { METRICS } from "../evaluate/metrics.ts";
import { GOLD_CHOICES, type GoldChoice, type Tokens } from "../evaluate/run-format.ts";
import type { RunSummary } from "../evaluate/summary.ts";
import { CLUSTERS, type Cluster } from "../evaluate/tally.ts";
import { listed } from "../support/words.ts";
import type { CommonOptions } from "./options.ts";
import { notify, print, printJson } from "./output.ts";
import { summaryText } from "./run-text.ts";

/** The options of the commands that score a run. */
export interface ScoringFlags extends CommonOptions {
  gold?: GoldChoice;
  minAccuracy?: Minimums;
  cluster?: Cluster;
  csv?: string;
  force?: boolean;
}

export function goldOption(byDefault: string): Option {
  const description = `score against the records' answers, or the tables' (default: ${byDefault})`;
  return new Option("--gold <answers>", description).choices(GOLD_CHOICES);
}

export function csvOption(): Option {
  return new Option("--csv <file>", "also write each question's scores");
}

export function clusterOption(): Option {
  return new Option(
    "--cluster <unit>",
    "what the intervals of differences are clustered by (default: template)",
  ).choices(CLUSTERS);
}

export function addGateOption(command: Command): Command {
  const description = "fail below this answer accuracy, or METRIC=VALUE for another score; repeatable";
  return command.option("--min-accuracy <value>", description, minimum);
}

/** Prints a run's scores and warnings. A failed gate is a failure. */
export function showSummary(summary: RunSummary, { json, minAccuracy = {} }: ScoringFlags): void {
  if (json) printJson(summary);
  else print(summaryText(summary));
  for (const warning of summary.warnings) notify(`Warning: ${warning}`);
  const failures = gateFailures(summary, minAccuracy);
  for (const failure of failures) notify(`catatqa: ${failure}`);
  if (failures.length > 0) process.exitCode = 1;
}

function minimum(text: string, earlier: Minimums = {}): Minimums {
  const [, name = "answer_acc", value = ""] = /^(?:(\w+)=)?(.*)$/s.exec(text) ?? [];
  const metric = METRICS.find((known) => known === name);
  if (!metric) throw new InvalidArgumentError(`The metrics are ${listed(METRICS)}.`);
  if (!isAmount(value) || Number(value) > 1) throw new InvalidArgumentError("Give a share from 0 to 1, such as 0.9.");
  return { ...earlier, [metric]: Number(value) };
}

/** A parser for an option that takes some of these words, with commas between them or given again. */
export function someOf<Word extends string>(words: readonly Word[]): (text: string, earlier?: Word[]) => Word[] {
  return (text, earlier = []) => {
    const given = [...earlier, ...text.split(",").map((word) => word.trim().toLowerCase().replaceAll("-", "_"))];
    if (given.every((word) => words.includes(word as Word))) return words.filter((word) => given.includes(word));
    throw new InvalidArgumentError(`Choose from ${listed(words)}.`);
  };
}

export function sampleSize(text: string): number | "paper" {
  if (text === "paper") return text;
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number of at least 1, or "paper".');
}

export function amount(text: string): number {
  if (isAmount(text)) return Number(text);
  throw new InvalidArgumentError("Give a plain number, such as 2.50.");
}

export function prices(text: string): Tokens {
  const parts = text.split(",");
  if (parts.length === 2 && parts.every(isAmount)) return { input: Number(parts[0]), output: Number(parts[1]) };
  throw new InvalidArgumentError("Give the prices of a million input and output tokens, such as 2.50,10.");
}

function isAmount(text: string): boolean {
  return /^\d*\.?\d+$/.test(text);
}
