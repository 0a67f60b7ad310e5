import { basename } from "node:path";
import { z } from "zod";
import { allConditions, leavesOf, planColumns, toolOf } from "../plan/parts.ts";
import { type Plan, parsePlan } from "../plan/plan.ts";
import { readJsonLines } from "../support/files.ts";
import { parsePythonJson, validate } from "../support/validate.ts";
import { type RecordJson, recordJsonSchema } from "./layout.ts";
import { layoutAnswer, layoutConditions, layoutPlan, namesIn } from "./layout-gold.ts";
import { type BenchmarkRecord, levelOf, TYPE_OF_TOOL } from "./record.ts";

const WRITE_CHUNK = 1 << 16;

/** Streams the records of question files. A broken line stops it, with the file and line. */
export async function* readRecords(files: string | readonly string[]): AsyncGenerator<BenchmarkRecord> {
  for (const file of [files].flat()) {
    for await (const { line, value } of readJsonLines(file, z.unknown(), parsePythonJson)) {
      yield parseRecord(value, file, line);
    }
  }
}

export async function loadRecords(files: string | readonly string[]): Promise<BenchmarkRecord[]> {
  const records: BenchmarkRecord[] = [];
  for await (const record of readRecords(files)) records.push(record);
  return records;
}

/** Reads one line's data as a record. */
export function parseRecord(data: unknown, file: string, line: number): BenchmarkRecord {
  const place = `${file} line ${line}`;
  validate(recordJsonSchema, data, place);
  // The original is kept, since a parsed copy would reorder its keys.
  const json = data as RecordJson;
  return recordFrom(json, json.plan ? parsePlan(json.plan, `The plan at ${place}`) : undefined, file, line);
}

/** A record from JSON and a plan that are known to be valid, as this program's own are. */
export function recordFrom(json: RecordJson, own: Plan | undefined, file: string, line: number): BenchmarkRecord {
  const kind = json.kind ?? "standard";
  const implied = own || kind === "unanswerable" ? undefined : layoutPlan(json);
  const plan = kind === "unanswerable" ? undefined : implied && "plan" in implied ? implied.plan : own;
  const conditions = plan ? allConditions(plan) : layoutConditions(json);
  const tool = own ? toolOf(own) : json.tool;
  const named = [...(json["column names"] ?? []), ...Object.keys(json.condition ?? {}), ...namesIn(json.answer_column)];
  return {
    id: String(json.id ?? `${basename(file)}:${line}`),
    file,
    line,
    question: json.question,
    type: TYPE_OF_TOOL[tool],
    tool,
    level: json.level ?? levelOf(leavesOf(conditions).length),
    kind,
    table: own?.table ?? json.refer_dataset,
    template: json.refer_template || json.question,
    columns: own ? planColumns(own) : [...new Set(named)],
    conditions,
    plan,
    ...(implied && "problem" in implied ? { planProblem: implied.problem } : {}),
    answer: kind === "unanswerable" ? null : layoutAnswer(json),
    json,
  };
}

/** Records as the text of a question file, in pieces. */
export async function* recordLines(records: Iterable<RecordJson> | AsyncIterable<RecordJson>): AsyncGenerator<string> {
  let chunk = "";
  for await (const record of records) {
    chunk += `${JSON.stringify(record)}\n`;
    if (chunk.length < WRITE_CHUNK) continue;
    yield chunk;
    chunk = "";
  }
  yield chunk;
}
