import { stat } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { CatatqaError } from "../support/errors.ts";
import {
  type Content,
  explainFileError,
  makeFolder,
  type PendingFile,
  prepareFile,
  writeInPlace,
} from "../support/files.ts";
import { digestOf, noteComing, noteWritten, wasWritten } from "./ledger.ts";
import { namesakeOf, type Protected, protectionOf } from "./protected-files.ts";
import { replaceTogether } from "./replace-together.ts";

export interface Output {
  path: string;
  content: Content;
}

export interface ForceOption {
  /** Also replaces a file that this program did not write, or that was edited since. An input or a source is never replaced. */
  force?: boolean;
}

export interface OutputOptions extends ForceOption, Protected {
  /** Files of an earlier output that this one no longer has. */
  outdated?: readonly string[];
}

/** Writes the files that a user asked for: all of them, or none if one fails or would take the place of the user's own. */
export async function writeOutputs(outputs: readonly Output[], options: OutputOptions = {}): Promise<void> {
  const { outdated = [] } = options;
  await refuseProtected([...outputs.map(({ path }) => path), ...outdated], options);
  const pending: (PendingFile & { path: string; digest: string })[] = [];
  try {
    for (const { path, content } of outputs) {
      // A pipe or a device is written to, since a rename would put a file in its place.
      if ((await stat(path).catch(() => undefined))?.isFile() === false) {
        await writeInPlace(path, content).catch((error) => Promise.reject(explainFileError(error, path)));
        continue;
      }
      await makeFolder(dirname(path));
      const file = await prepareFile(path, content);
      pending.push({ ...file, path, digest: await digestOf(file.staged) });
    }
    for (const { path, digest } of pending) await refuseLoss(path, options, digest);
    for (const path of outdated) await refuseLoss(path, options);
    for (const { path, digest } of pending) await noteComing(path, digest);
    await replaceTogether(pending, outdated);
    for (const { path, digest } of pending) await noteWritten(path, digest);
  } finally {
    for (const file of pending) await file.discard();
  }
}

/** Fails where nothing may be written, whatever the content. Long work calls it before it begins. */
export async function refuseProtected(paths: readonly string[], options: Protected): Promise<void> {
  for (const [at, path] of paths.entries()) {
    const problem = (await stat(path).catch(() => undefined))?.isDirectory()
      ? "is a folder"
      : paths.slice(0, at).some((other) => resolve(other) === resolve(path))
        ? "would be written twice"
        : protectionOf(path, options);
    if (problem) throw new CatatqaError("usage", `${path} ${problem}, so nothing was written. Choose another name.`);
  }
}

/** Fails where a file is the user's own, for work that knows that it would put other content there. */
export async function refuseReplacing(path: string, options: OutputOptions): Promise<void> {
  await refuseProtected([path], options);
  await refuseLoss(path, options);
}

/** Those of some files that this program wrote, and that are unchanged. */
export async function ownOutputsAmong(paths: readonly string[]): Promise<string[]> {
  const isOwn = async (path: string): Promise<boolean> => wasWritten(path, await digestOf(path));
  const verdicts = await Promise.all(paths.map((path) => isOwn(path).catch(() => false)));
  return paths.filter((_, at) => verdicts[at]);
}

async function refuseLoss(path: string, options: OutputOptions, newDigest?: string): Promise<void> {
  if (!(await stat(path).catch(() => undefined))?.size) return;
  const namesake = namesakeOf(path, options);
  if (options.force && !namesake) return;
  const digest = await digestOf(path);
  if (digest === newDigest || (await wasWritten(path, digest))) return;
  if (namesake) {
    const problem = `has the name of the source of table "${namesake.name}"`;
    throw new CatatqaError("usage", `${path} ${problem}, so nothing was written. Choose another name.`);
  }
  throw new CatatqaError(
    "exists",
    `${path} already exists, and was edited or not written there by catatqa. It is kept. Choose another name, or give --force to replace it.`,
  );
}
