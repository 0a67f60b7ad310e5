import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { appendFile, mkdir, readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { explainFileError } from "../support/files.ts";

// The digests of all that this user's commands have written. It is kept apart from the outputs, which are often published.
function ledgerPath(): string {
  return join(process.env.XDG_STATE_HOME || join(homedir(), ".local", "state"), "catatqa", "outputs");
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

export async function writtenDigests(): Promise<Set<string>> {
  return new Set((await readFile(ledgerPath(), "utf8").catch(() => "")).split("\n"));
}

/** A failure here loses nothing: the next command only asks for --force. */
export async function rememberDigests(digests: readonly string[]): Promise<void> {
  await mkdir(dirname(ledgerPath()), { recursive: true, mode: 0o700 })
    .then(() => appendFile(ledgerPath(), digests.map((digest) => `\n${digest}`).join("")))
    .catch(() => {});
}
