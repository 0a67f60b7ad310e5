import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { mkdir, open, rename, rm, stat } from "node:fs/promises";
import { dirname } from "node:path";
import { HubApiError } from "@huggingface/hub";
import { writeOutputs } from "../../output/outputs.ts";
import { explainFileError } from "../../support/files.ts";
import { addressOf, type Hub, request } from "./hub.ts";
import type { HubFile } from "./select.ts";

export async function sizeOf(path: string): Promise<number> {
  return (await stat(path).catch(() => undefined))?.size ?? 0;
}

/** Whether a local file is the hub's, by its size and checksum. */
export async function isComplete(path: string, { bytes, digest }: HubFile): Promise<boolean> {
  if ((await stat(path).catch(() => undefined))?.size !== bytes) return false;
  if (!digest) return true;
  const hash = digest.kind === "git" ? createHash("sha1").update(`blob ${bytes}\0`) : createHash("sha256");
  for await (const chunk of createReadStream(path)) hash.update(chunk);
  return hash.digest("hex") === digest.hex;
}

export function partialPath(path: string): string {
  return `${path}.part`;
}

/** Continues `PATH.part`, and gives it its own name only once its checksum is right. */
export async function fetchFile(hub: Hub, file: HubFile, path: string, onBytes: (held: number) => void): Promise<void> {
  const partial = partialPath(path);
  try {
    await mkdir(dirname(path), { recursive: true });
    await (await open(partial, "a")).close();
    if ((await sizeOf(partial)) < file.bytes) await fetchRest(hub, file, partial, onBytes);
    if ((await sizeOf(partial)) < file.bytes) throw new Error("the connection ended early");
    if (!(await isComplete(partial, file))) {
      await rm(partial);
      throw new Error("its checksum differs from the listed one");
    }
    // The file that it replaces was checked before the download began.
    await writeOutputs([{ path, content: (staged) => rename(partial, staged) }], { force: true });
  } catch (error) {
    throw explainFileError(error, path);
  }
}

// The client's own stream cannot tell a server that ignores the range, and never ends when a connection stalls.
async function fetchRest(hub: Hub, file: HubFile, partial: string, onBytes: (held: number) => void): Promise<void> {
  const url = await addressOf(hub, file);
  let held = await sizeOf(partial);
  const stall = new AbortController();
  const timer = setTimeout(() => stall.abort(new Error("the server fell silent")), hub.patienceMs);
  const output = await open(partial, "a");
  try {
    const response = await request(hub, url, { headers: { range: `bytes=${held}-` }, signal: stall.signal });
    if (!response.ok || !response.body) throw new HubApiError(url, response.status);
    if (response.status !== 206) {
      await output.truncate(0);
      held = 0;
    }
    for await (const chunk of response.body) {
      await output.writeFile(chunk);
      timer.refresh();
      held += chunk.length;
      onBytes(held);
      if (held > file.bytes) break;
    }
  } finally {
    clearTimeout(timer);
    await output.close();
  }
}
