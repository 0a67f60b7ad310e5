import { randomUUID } from "node:crypto";
import { open, readFile, rename, rm } from "node:fs/promises";
import { createInterface } from "node:readline";
import type { ZodType } from "zod";
import { CatatqaError, codeOf } from "./errors.ts";
import { parseJson, validate } from "./validate.ts";

const FILE_PROBLEMS: Record<string, string> = {
  ENOENT: "it does not exist. Check the path",
  ENOTDIR: "a part of the path is not a folder. Check the path",
  EISDIR: "it is a folder. Name a file",
  EACCES: "permission is denied. Check its owner and mode",
  EROFS: "the disk is read-only. Choose another place",
  ENOSPC: "the disk is full. Free some space and try again",
};

/** Puts a common file system failure in plain words, and leaves other errors alone. */
export function explainFileError(error: unknown, path: string): unknown {
  const problem = FILE_PROBLEMS[codeOf(error) ?? ""];
  return problem ? new CatatqaError("file", `Cannot use ${path}: ${problem}.`, { cause: error }) : error;
}

export async function readText(path: string): Promise<string> {
  return readFile(path, "utf8").catch((error) => Promise.reject(explainFileError(error, path)));
}

export async function readJson<T>(path: string, schema: ZodType<T>): Promise<T> {
  return validate(schema, parseJson(await readText(path), path), path);
}

/** Streams a JSON Lines file. Lines count from 1, and blank ones are skipped. */
export async function* readJsonLines<T>(
  path: string,
  schema: ZodType<T>,
  parse: typeof parseJson = parseJson,
): AsyncGenerator<{ line: number; value: T }> {
  const file = await open(path).catch((error) => Promise.reject(explainFileError(error, path)));
  const input = file.createReadStream({ encoding: "utf8" });
  let line = 0;
  try {
    for await (const text of createInterface({ input, crlfDelay: Number.POSITIVE_INFINITY })) {
      const place = `${path} line ${++line}`;
      if (text.trim() !== "") yield { line, value: validate(schema, parse(text, place), place) };
    }
  } catch (error) {
    throw explainFileError(error, path);
  } finally {
    input.destroy();
  }
}

export async function flushToDisk(path: string): Promise<void> {
  const file = await open(path, "r+");
  await file.sync().finally(() => file.close());
}

/** Replaces a file with one rename, so that a crash leaves the old content or the new. */
export async function writeAtomically(
  path: string,
  content: string | Uint8Array | Iterable<string> | AsyncIterable<string>,
): Promise<void> {
  const staged = `${path}.${randomUUID()}.tmp`;
  try {
    const file = await open(staged, "w");
    try {
      const whole = typeof content === "string" || content instanceof Uint8Array;
      for await (const part of whole ? [content] : content) await file.writeFile(part);
      await file.sync();
    } finally {
      await file.close();
    }
    await rename(staged, path);
  } catch (error) {
    await rm(staged, { force: true }).catch(() => {});
    throw explainFileError(error, path);
  }
}
