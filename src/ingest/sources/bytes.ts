import { createHash, subtle } from "node:crypto";
import { createReadStream } from "node:fs";
import { type FileHandle, open, stat } from "node:fs/promises";
import { pipeline, type Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { unzipSync } from "fflate";
import { codeOf, messageOf } from "../../support/errors.ts";
import { LIMITS, pastLimit, unreadable } from "../limits.ts";
import type { Source } from "./grid.ts";

/** Files are read in blocks, and handed on in chunks small enough for the quick part of the heap. */
const CHUNK_BYTES = 2 ** 16;
const BLOCK_BYTES = 2 ** 22;

/** A hash of the hashes of a file's blocks. Those are made on other threads, so this one can read the file meanwhile. */
export async function hashFile(path: string): Promise<string> {
  const [hash, block, file] = [createHash("sha256"), Buffer.allocUnsafe(BLOCK_BYTES), await open(path)];
  try {
    for (let size = await fill(block, file); size > 0; size = await fill(block, file)) {
      hash.update(new Uint8Array(await subtle.digest("SHA-256", block.subarray(0, size))));
    }
    return hash.digest("hex");
  } finally {
    await file.close();
  }
}

/** A read may stop short, as on a network drive. */
async function fill(block: Buffer, file: FileHandle, size = 0): Promise<number> {
  const { bytesRead } = await file.read(block, size, block.length - size);
  return bytesRead === 0 || size + bytesRead === block.length ? size + bytesRead : fill(block, file, size + bytesRead);
}

async function isGzip(path: string): Promise<boolean> {
  const file = await open(path);
  const { buffer } = await file.read(Buffer.alloc(2), 0, 2, 0).finally(() => file.close());
  return buffer[0] === 0x1f && buffer[1] === 0x8b;
}

/** Streams a file, unpacking it if it is gzipped. */
export async function* readBytes({ path, onRead }: Pick<Source, "path" | "onRead">): AsyncGenerator<Buffer> {
  const [{ size }, isPacked] = await Promise.all([stat(path), isGzip(path)]);
  const file = createReadStream(path, { highWaterMark: isPacked ? CHUNK_BYTES : Math.min(size + 1, BLOCK_BYTES) });
  const stream: Readable = isPacked ? pipeline(file, createGunzip({ chunkSize: CHUNK_BYTES }), () => {}) : file;
  let unpacked = 0;
  try {
    for await (const chunk of stream) {
      unpacked += chunk.length;
      if (isPacked && unpacked > Math.max(LIMITS.unpackedBytes, size * LIMITS.gzipRatio)) {
        throw pastLimit("Unpacked, it", LIMITS.gzipRatio, "times its own size", "Unpack it yourself if it is sound");
      }
      onRead?.(file.bytesRead / size);
      for (let at = 0; at < chunk.length; at += CHUNK_BYTES) yield chunk.subarray(at, at + CHUNK_BYTES);
    }
  } catch (error) {
    if (!codeOf(error)?.startsWith("Z_")) throw error;
    throw unreadable(`The gzip file is damaged (${messageOf(error)}). Copy or pack it again.`, error);
  } finally {
    file.destroy();
  }
}

export async function firstBytes(path: string): Promise<Buffer> {
  for await (const chunk of readBytes({ path })) return chunk;
  return Buffer.alloc(0);
}

function tooLargeToReadWhole(): Error {
  return pastLimit("The file", LIMITS.wholeFileBytes, "bytes", "Save its table as CSV, which may be of any size");
}

export async function readWhole(path: string): Promise<Buffer> {
  if ((await stat(path)).size > LIMITS.wholeFileBytes) throw tooLargeToReadWhole();
  const chunks: Buffer[] = [];
  for await (const chunk of readBytes({ path })) {
    if (chunks.push(chunk) * CHUNK_BYTES > LIMITS.unpackedBytes) throw tooLargeToReadWhole();
  }
  return Buffer.concat(chunks);
}

/** Lists a zip file and unpacks the `wanted` entry, after checking the sizes that it declares. */
export function inspectZip(bytes: Buffer, wanted: string): { names: string[]; content?: Uint8Array } {
  const names: string[] = [];
  let total = 0;
  const filter = ({ name, originalSize }: { name: string; originalSize: number }): boolean => {
    names.push(name);
    total += originalSize;
    return name === wanted && total <= LIMITS.unpackedBytes;
  };
  let content: Uint8Array | undefined;
  try {
    content = unzipSync(bytes, { filter })[wanted];
  } catch (error) {
    throw unreadable(`The file is damaged (${messageOf(error)}). Copy or save it again.`, error);
  }
  if (total <= LIMITS.unpackedBytes) return { names, content };
  throw pastLimit("Unpacked, it", LIMITS.unpackedBytes, "bytes", "Save its table as CSV, which may be of any size");
}
