import { basename, resolve } from "node:path";
import { readEntries, readManifest } from "./read-log.ts";
import type { CallEntry, GoldChoice, QuestionResult, RunManifest } from "./run-format.ts";
import { type QuestionScore, scoreQuestion } from "./score-question.ts";
import { type RunSummary, SummaryBuilder } from "./summary.ts";

export interface ScoreOptions {
  /** The answers to score against. The default is the run's own choice. */
  gold?: GoldChoice;
}

export interface ScoredQuestion extends QuestionResult, QuestionScore {
  /** Its requests in order, with the raw replies. */
  calls: CallEntry[];
}

/** A whole run in memory, for reports. */
export interface Run {
  /** The folder's name. */
  name: string;
  manifest: RunManifest;
  summary: RunSummary;
  /** Those that have a result, in the order of the question files. */
  questions: ScoredQuestion[];
  /** The system prompts, by the hash that a call names. */
  systems: Record<string, string>;
}

/** Scores a run from its log, finished or not, with no model or catalog and without holding its questions. */
export async function scoreRun(folder: string, options: ScoreOptions = {}): Promise<RunSummary> {
  const manifest = await readManifest(folder);
  const { gold = manifest.gold } = options;
  const builder = new SummaryBuilder(manifest, gold);
  for await (const entry of readEntries(folder)) {
    if (entry.entry === "result") builder.addResult(entry, scoreQuestion(entry, gold));
    else builder.addEntry(entry);
  }
  return builder.finish();
}

/** Reads and scores a run, finished or not, with every question and reply. */
export async function readRun(folder: string, options: ScoreOptions = {}): Promise<Run> {
  const manifest = await readManifest(folder);
  const { gold = manifest.gold } = options;
  const builder = new SummaryBuilder(manifest, gold);
  const calls = new Map<number, CallEntry[]>();
  const questions: ScoredQuestion[] = [];
  const systems: Record<string, string> = {};
  for await (const entry of readEntries(folder)) {
    if (entry.entry === "system") systems[entry.hash] = entry.text;
    if (entry.entry === "call") calls.set(entry.index, [...(calls.get(entry.index) ?? []), entry]);
    if (entry.entry !== "result") builder.addEntry(entry);
    else {
      const score = scoreQuestion(entry, gold);
      builder.addResult(entry, score);
      questions.push({ ...entry, ...score, calls: calls.get(entry.index) ?? [] });
    }
  }
  questions.sort((a, b) => a.index - b.index);
  return { name: basename(resolve(folder)), manifest, summary: builder.finish(), questions, systems };
}
