import { mkdir, open, readdir, readFile, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import type { ZodType } from "zod";
import { CatatqaError, codeOf } from "./errors.ts";
import { isAbandoned, ownedName } from "./lock.ts";
import { parseJson, validate } from "./validate.ts";

const FILE_PROBLEMS: Record<string, string> = {
  ENOENT: "it does not exist. Check the path",
  ENOTDIR: "a part of the path is not a folder. Check the path",
  EISDIR: "it is a folder. Name a file",
  EACCES: "permission is denied. Check its owner and mode",
  EROFS: "the disk is read-only. Choose another place",
  ENOSPC: "the disk is full. Free some space and try again",
  EDQUOT: "your disk quota is used up. Free some space and try again",
  EFBIG: "the file would pass the size that this system allows. Raise the limit, or choose another disk",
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

/** Makes a folder, and any that are missing above it. */
export async function makeFolder(path: string): Promise<void> {
  await mkdir(path, { recursive: true }).catch((error) => Promise.reject(explainFileError(error, path)));
}

export async function flushToDisk(path: string): Promise<void> {
  const file = await open(path, "r+");
  await file.sync().finally(() => file.close());
}

/** Makes the renames in a folder outlast a power cut, on the systems that can. */
export async function flushFolder(path: string): Promise<void> {
  const folder = await open(path, "r").catch(() => undefined);
  await folder?.sync().catch(() => {});
  await folder?.close();
}

/** Renames a file. Windows refuses while a reader has the target open, so that is waited out for a second. */
export async function moveFile(from: string, to: string, tries = 20): Promise<void> {
  try {
    await rename(from, to);
  } catch (error) {
    if (tries <= 1 || !["EPERM", "EBUSY"].includes(codeOf(error) ?? "")) throw error;
    await sleep(50);
    await moveFile(from, to, tries - 1);
  }
}

/** A new name beside a file. The next write of that file clears it, if this process has ended by then. */
export function temporaryBeside(path: string): string {
  return `${resolve(path)}.${ownedName()}.tmp`;
}

/** Whether this is the unfinished file of a `prepareFile` whose process has ended. */
export function isAbandonedTemporary(name: string): boolean {
  return isAbandoned(/\.(\d+@[^@]*@[0-9a-f-]{36})\.tmp$/.exec(name)?.[1] ?? "");
}

/** Text or bytes, whole or in pieces, or a function that writes them to the file that it is given. */
export type Content =
  string | Uint8Array | Iterable<string> | AsyncIterable<string> | ((file: string) => Promise<unknown>);

/** New content that waits on disk beside its target. */
export interface PendingFile {
  staged: string;
  /** The real path of the file that it replaces. */
  target: string;
  /** Puts it in the target's place with one rename. */
  commit(): Promise<void>;
  discard(): Promise<void>;
}

/** Writes what is to replace a file. It keeps the old file's permissions, and a new one gets `mode`. */
export async function prepareFile(path: string, content: Content, mode?: number): Promise<PendingFile> {
  const target = await realpath(path).catch(() => path);
  const staged = temporaryBeside(target);
  const discard = (): Promise<void> => rm(staged, { force: true }).catch(() => {});
  const fail = async (error: unknown): Promise<never> => {
    await discard();
    throw explainFileError(error, path);
  };
  try {
    const old = await stat(path).catch(() => undefined);
    await clearTemporaries(target);
    await writeFile(staged, "", { mode: old ? old.mode | 0o200 : mode });
    await writeInPlace(staged, content);
    await flushToDisk(staged);
  } catch (error) {
    return fail(error);
  }
  const commit = (): Promise<void> => moveFile(staged, target).then(() => flushFolder(dirname(target)), fail);
  return { staged, target, commit, discard };
}

/** Replaces one of the program's own files, so that a crash leaves the old content or the new. For a user's, see `writeOutputs`. */
export async function writeAtomically(path: string, content: Content, mode?: number): Promise<void> {
  await (await prepareFile(path, content, mode)).commit();
}

export async function writeInPlace(path: string, content: Content): Promise<void> {
  if (typeof content === "function") return void (await content(path));
  const file = await open(path, "w");
  try {
    const whole = typeof content === "string" || content instanceof Uint8Array;
    for await (const part of whole ? [content] : content) await file.writeFile(part);
  } finally {
    await file.close();
  }
}

async function clearTemporaries(path: string): Promise<void> {
  for (const name of await readdir(dirname(path)).catch(() => [])) {
    if (name.startsWith(`${basename(path)}.`) && isAbandonedTemporary(name)) {
      await rm(join(dirname(path), name), { force: true }).catch(() => {});
    }
  }
}
