import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { mkdir, readFile, realpath, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { explainFileError } from "../support/files.ts";
import { statePath } from "../support/user-state.ts";

/** Whether this content is what was last written at this very path. A copy elsewhere is the user's own. */
export async function wasWritten(path: string, digest: string): Promise<boolean> {
  return entryOf(path)
    .then(async (entry) => (await readFile(entry, "utf8")) === digest)
    .catch(() => false);
}

/** An entry only ever permits something, so a failure to make one loses nothing. */
export async function noteWritten(path: string, digest: string): Promise<void> {
  try {
    const entry = await entryOf(path);
    await mkdir(dirname(entry), { recursive: true, mode: 0o700 });
    await writeFile(entry, digest);
  } catch {}
}

/** Each path has one entry. They are kept apart from the outputs, which are often published. */
async function entryOf(path: string): Promise<string> {
  const name = createHash("sha256").update(await realpath(path));
  return join(statePath("written"), name.digest("hex").slice(0, 32));
}

export async function digestOf(path: string): Promise<string> {
  const hash = createHash("sha256");
  try {
    for await (const chunk of createReadStream(path, { highWaterMark: 1 << 20 })) hash.update(chunk);
  } catch (error) {
    throw explainFileError(error, path);
  }
  return hash.digest("base64url").slice(0, 22);
}
