import { randomUUID } from "node:crypto";
import { createWriteStream } from "node:fs";
import { mkdir, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { z } from "zod";
import { CatatqaError } from "../support/errors.ts";
import { explainFileError } from "../support/files.ts";

const MOST_KEPT = 8;

export const fileNameSchema = z
  .string()
  .refine(
    (name) => /^[^/\\:\p{Cc}]+$/u.test(name) && !/^[. ]+$/.test(name) && Buffer.byteLength(name) <= 240,
    "expected a short file name with no folder, such as results.csv",
  );

/** Files that wait in a private folder to be previewed and saved. Clients know them only by random ids. */
export class Uploads {
  #folder: Promise<string> | undefined;
  readonly #paths = new Map<string, string>();

  constructor(readonly mostBytes: number) {}

  async store(name: string, content: AsyncIterable<Uint8Array>, signal: AbortSignal): Promise<string> {
    this.#folder ??= mkdtemp(join(tmpdir(), "catatqa-uploads-"));
    const id = randomUUID();
    const path = join(await this.#folder, id, fileNameSchema.parse(name));
    try {
      await mkdir(dirname(path));
      await pipeline(content, createWriteStream(path), { signal });
    } catch (error) {
      await rm(dirname(path), { recursive: true, force: true });
      throw explainFileError(error, name);
    }
    this.#paths.set(id, path);
    for (const old of [...this.#paths.keys()].slice(0, -MOST_KEPT)) await this.discard(old);
    return id;
  }

  path(id: string): string {
    const path = this.#paths.get(id);
    if (path === undefined)
      throw new CatatqaError("not_found", "That upload is no longer kept. Upload the file again.");
    return path;
  }

  async discard(id: string): Promise<void> {
    const path = this.#paths.get(id);
    this.#paths.delete(id);
    if (path) await rm(dirname(path), { recursive: true, force: true });
  }

  async close(): Promise<void> {
    if (this.#folder) await rm(await this.#folder, { recursive: true, force: true });
  }
}
