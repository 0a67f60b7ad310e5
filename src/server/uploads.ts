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

export const folderNameSchema = z
  .string()
  .max(2000)
  .refine(
    (path) => path.split("/").every((name) => fileNameSchema.safeParse(name).success),
    "expected plain folder names, such as runs/march",
  );

/** Where a file lies in an uploaded folder, starting with that folder's own name, and the upload that it joins. */
interface Place {
  folder?: string;
  upload?: string;
}

/** Files and folders that wait in a private folder to be previewed and saved. Clients know them only by random ids. */
export class Uploads {
  #folder: Promise<string> | undefined;
  readonly #paths = new Map<string, string>();

  constructor(readonly mostBytes: number) {}

  async store(name: string, content: AsyncIterable<Uint8Array>, signal: AbortSignal, place: Place): Promise<string> {
    this.#folder ??= mkdtemp(join(tmpdir(), "catatqa-uploads-"));
    const id = place.upload ?? randomUUID();
    const parts = [...(place.folder?.split("/") ?? []), name].map((part) => fileNameSchema.parse(part));
    const own = join(await this.#folder, id);
    const [root, path] = [join(own, ...parts.slice(0, 1)), join(own, ...parts)];
    if (place.upload && this.path(id) !== root) {
      throw new CatatqaError("usage", "The file lies outside that upload's folder. Send it as a new upload.");
    }
    try {
      await mkdir(dirname(path), { recursive: true });
      await pipeline(content, createWriteStream(path), { signal });
    } catch (error) {
      // A folder that lacks a file must not pass for the whole.
      this.#paths.delete(id);
      await rm(own, { recursive: true, force: true });
      throw explainFileError(error, name);
    }
    this.#paths.set(id, root);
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
