import { constants, existsSync } from "node:fs";
import { copyFile, rm } from "node:fs/promises";
import { CatatqaError, messageOf } from "../support/errors.ts";
import { explainFileError, moveFile, type PendingFile, temporaryBeside } from "../support/files.ts";

type Step = () => Promise<void>;

/**
 * Puts new files in place and removes outdated ones, or else leaves all as they were.
 * The first is replaced by one rename while the others are absent, so a crash never leaves new beside old.
 */
export async function replaceTogether(files: readonly PendingFile[], outdated: readonly string[]): Promise<void> {
  const [first, ...others] = files;
  const backups = new Map<string, string>();
  const undoing: Step[] = [];
  const backUp = async (path: string, how: (from: string, to: string) => Promise<void>): Promise<Step> => {
    if (!existsSync(path)) return () => rm(path, { force: true });
    const backup = temporaryBeside(path);
    backups.set(path, backup);
    await how(path, backup).catch((error) => Promise.reject(explainFileError(error, path)));
    return () => moveFile(backup, path);
  };
  const clear = (): Promise<unknown> => Promise.allSettled([...backups.values()].map((backup) => rm(backup)));
  try {
    for (const path of [...others.map(({ target }) => target).reverse(), ...outdated])
      undoing.push(await backUp(path, moveFile));
    const restoreFirst = first && others.length > 0 ? await backUp(first.target, copy) : undefined;
    await first?.commit();
    if (restoreFirst) undoing.push(restoreFirst);
    for (const file of others) {
      await file.commit();
      undoing.push(() => rm(file.target));
    }
  } catch (error) {
    for (const undo of undoing.reverse()) await undo().catch(() => Promise.reject(notPutBack(error, backups)));
    await clear();
    throw error;
  }
  await clear();
}

function copy(from: string, to: string): Promise<void> {
  return copyFile(from, to, constants.COPYFILE_FICLONE);
}

function notPutBack(cause: unknown, backups: ReadonlyMap<string, string>): CatatqaError {
  const moves = [...backups].filter(([, backup]) => existsSync(backup)).map(([path, backup]) => `${backup} to ${path}`);
  const remedy = moves.length > 0 ? ` To have the old files back, rename ${moves.join(", and ")}.` : "";
  return new CatatqaError("file", messageOf(cause) + remedy, { cause });
}
