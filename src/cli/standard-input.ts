import { createWriteStream } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { notify } from "./output.ts";

/** Lends `work` a file that holds standard input, since a table is read in several passes. */
export async function withStandardInput<T>(work: (path: string) => Promise<T>): Promise<T> {
  if (process.stdin.isTTY)
    notify(`Paste the table, and end it with ${process.platform === "win32" ? "Ctrl+Z and Enter" : "Ctrl+D"}.`);
  const folder = await mkdtemp(join(tmpdir(), "catatqa-input-"));
  try {
    const path = join(folder, "standard input");
    await pipeline(process.stdin, createWriteStream(path));
    return await work(path);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
