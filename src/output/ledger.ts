import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { appendFile, mkdir, readFile, realpath } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { explainFileError, writeAtomically } from "../support/files.ts";
import { statePath } from "../support/user-state.ts";

/** Whether this content is what was last written at this very path. A copy elsewhere is the user's own. */
export async function wasWritten(path: string, digest: string): Promise<boolean> {
  return entryOf(path)
    .then(async (entry) => (await readFile(entry, "utf8")).split("\n").includes(digest))
    .catch(() => false);
}

/** Adds what is about to be written, so that after a crash the old content and the new are both known. */
export function noteComing(path: string, digest: string): Promise<void> {
  return changeEntry(path, (entry) => appendFile(entry, `\n${digest}`));
}

export function noteWritten(path: string, digest: string): Promise<void> {
  return changeEntry(path, (entry) => writeAtomically(entry, digest));
}

/** An entry only ever permits something, so a failure to make one loses nothing. */
async function changeEntry(path: string, change: (entry: string) => Promise<void>): Promise<void> {
  try {
    const entry = await entryOf(path);
    await mkdir(dirname(entry), { recursive: true, mode: 0o700 });
    await change(entry);
  } catch {}
}

/** Each path has one entry. They are kept apart from the outputs, which are often published. */
async function entryOf(path: string): Promise<string> {
  const real = await realpath(path).catch(async () => join(await realpath(dirname(path)), basename(path)));
  const name = createHash("sha256").update(real).digest("hex");
  return join(statePath("written"), name.slice(0, 2), name.slice(2, 32));
}

export async function digestOf(path: string): Promise<string> {
  return (await sha256Of(path)).toString("base64url").slice(0, 22);
}

export async function sha256Of(path: string): Promise<Buffer> {
  const hash = createHash("sha256");
  try {
    for await (const chunk of createReadStream(path, { highWaterMark: 1 << 20 })) hash.update(chunk);
  } catch (error) {
    throw explainFileError(error, path);
  }
  return hash.digest();
}
