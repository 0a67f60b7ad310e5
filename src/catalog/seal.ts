import { closeSync, createReadStream, openSync, readSync, statSync } from "node:fs";
import { crc32 } from "node:zlib";
import { z } from "zod";

const CHUNK_BYTES = 1 << 20;

/** What a stored file was when it was committed. DuckDB's Parquet has no checksums, so a changed byte can be a changed cell. */
export const sealSchema = z.object({ bytes: z.number(), crc32: z.number(), modified: z.number() });
export type Seal = z.infer<typeof sealSchema>;

export async function sealOf(path: string): Promise<Seal> {
  const { size, mtimeMs } = statSync(path);
  if (size <= CHUNK_BYTES) return { bytes: size, crc32: checksumOf(path, size), modified: mtimeMs };
  let sum = 0;
  for await (const chunk of createReadStream(path, { highWaterMark: CHUNK_BYTES })) sum = crc32(chunk, sum);
  return { bytes: size, crc32: sum, modified: mtimeMs };
}

export type FileState = "intact" | "missing" | "damaged";

/** Holds files against their seals, and reads each again only after it has changed. */
export class SealChecker {
  readonly #passed = new Map<string, string>();

  /** A file over `trustedAbove` bytes is not read while its size and time are those of its seal. */
  stateOf(path: string, seal: Seal | undefined, trustedAbove: number): FileState {
    const file = statSync(path, { throwIfNoEntry: false });
    if (!file) return "missing";
    if (!seal) return "intact";
    if (file.size !== seal.bytes) return "damaged";
    if (file.size > trustedAbove && file.mtimeMs === seal.modified) return "intact";
    const stamp = `${file.ino} ${file.mtimeMs} ${file.ctimeMs} ${seal.crc32}`;
    if (this.#passed.get(path) !== stamp && checksumOf(path, file.size) !== seal.crc32) return "damaged";
    this.#passed.set(path, stamp);
    return "intact";
  }
}

function checksumOf(path: string, size: number): number {
  const buffer = Buffer.allocUnsafe(Math.min(size + 1, CHUNK_BYTES));
  const file = openSync(path, "r");
  try {
    let sum = 0;
    for (let read = readSync(file, buffer); read > 0; read = readSync(file, buffer)) {
      sum = crc32(buffer.subarray(0, read), sum);
    }
    return sum;
  } finally {
    closeSync(file);
  }
}
