import { existsSync } from "node:fs";
import { open } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { CatatqaError, codeOf } from "../support/errors.ts";
import { explainFileError, readJson } from "../support/files.ts";
import { jsonOrNothing, validate } from "../support/validate.ts";
import {
  entrySchema,
  isFinal,
  LOG_FILE,
  type LogEntry,
  MANIFEST_FILE,
  manifestSchema,
  type QuestionResult,
  RUN_FORMAT,
  type RunManifest,
} from "./run-format.ts";

const NEWLINE = 10;

export function isRunFolder(folder: string): boolean {
  return existsSync(join(folder, MANIFEST_FILE));
}

export async function readManifest(folder: string): Promise<RunManifest> {
  const path = join(folder, MANIFEST_FILE);
  if (!isRunFolder(folder)) {
    throw new CatatqaError("not_a_run", `${folder} has no ${MANIFEST_FILE}. Name a folder that "eval --out" wrote.`);
  }
  const data = await readJson(path, z.looseObject({ format: z.number() }));
  if (data.format > RUN_FORMAT) {
    throw new CatatqaError("newer_format", `${folder} was written by a newer catatqa. Upgrade to read it.`);
  }
  return validate(manifestSchema, data, path);
}

/** A line of the log and its bytes. A damaged line has no entry. */
export interface LogLine {
  entry: LogEntry | undefined;
  start: number;
  end: number;
}

/** Streams the whole lines of a log. A last line with no end is torn or being written, and is left out. */
export async function* readLogLines(folder: string): AsyncGenerator<LogLine> {
  const path = join(folder, LOG_FILE);
  const file = await open(path).catch((error) =>
    codeOf(error) === "ENOENT" ? undefined : Promise.reject(explainFileError(error, path)),
  );
  if (!file) return;
  let rest: Buffer = Buffer.alloc(0);
  let offset = 0;
  for await (const chunk of file.createReadStream({ highWaterMark: 1 << 18 })) {
    const bytes = Buffer.concat([rest, chunk]);
    let from = 0;
    for (let to = bytes.indexOf(NEWLINE); to >= 0; to = bytes.indexOf(NEWLINE, from)) {
      const entry = entrySchema.safeParse(jsonOrNothing(bytes.toString("utf8", from, to))).data;
      yield { entry, start: offset + from, end: offset + to + 1 };
      from = to + 1;
    }
    rest = bytes.subarray(from);
    offset += from;
  }
}

/** Streams a log's entries, with one result for each question: its latest. */
export async function* readEntries(folder: string): AsyncGenerator<LogEntry | { entry: "damaged" }> {
  const provisional = new Map<number, QuestionResult>();
  const finished = new Set<number>();
  for await (const { entry } of readLogLines(folder)) {
    if (entry?.entry !== "result") yield entry ?? { entry: "damaged" };
    else if (finished.has(entry.index)) continue;
    else if (!isFinal(entry)) provisional.set(entry.index, entry);
    else {
      provisional.delete(entry.index);
      finished.add(entry.index);
      yield entry;
    }
  }
  yield* provisional.values();
}
