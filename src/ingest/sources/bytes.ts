import { createHash, subtle } from "node:crypto";
import { createReadStream, readFileSync, statSync } from "node:fs";
import { type FileHandle, open, stat } from "node:fs/promises";
import { pipeline, type Readable } from "node:stream";
import { crc32, createGunzip } from "node:zlib";
import { type UnzipFileFilter, unzipSync } from "fflate";
import { codeOf, messageOf } from "../../support/errors.ts";
import { LIMITS, pastLimit, unreadable } from "../limits.ts";
import type { Source } from "./grid.ts";

/** Files are read in blocks, and handed on in chunks small enough for the quick part of the heap. */
const CHUNK_BYTES = 2 ** 16;
const BLOCK_BYTES = 2 ** 22;

/** A hash of the hashes of a file's blocks. Those are made on other threads, so this one can read the file meanwhile. */
export async function hashFile(path: string): Promise<string> {
  const hash = createHash("sha256");
  const small = smallFile(path);
  if (small) return hash.update(createHash("sha256").update(small).digest()).digest("hex");
  const [block, file] = [Buffer.allocUnsafe(BLOCK_BYTES), await open(path)];
  try {
    for (let size = await fill(block, file); size > 0; size = await fill(block, file)) {
      hash.update(new Uint8Array(await subtle.digest("SHA-256", block.subarray(0, size))));
    }
    return hash.digest("hex");
  } finally {
    await file.close();
  }
}

/** A file of one chunk, which is read at once in less time than a stream takes to start. */
function smallFile(path: string): Buffer | undefined {
  const { size } = statSync(path);
  return size > 0 && size <= CHUNK_BYTES ? readFileSync(path) : undefined;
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
  const small = smallFile(path);
  if (small && small[0] !== 0x1f) return yield small;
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

/** Lists a zip file and unpacks the `wanted` entry. */
export function inspectZip(bytes: Buffer, wanted: string): { names: string[]; content?: Uint8Array } {
  const names: string[] = [];
  const content = unzipped(bytes, (name) => names.push(name) > 0 && name === wanted)[wanted];
  return { names, content };
}

/** Unpacks the wanted entries of a zip file, after checking the sizes that it declares, and holds each against its checksum. */
export function unzipped(bytes: Buffer, isWanted: (name: string) => boolean): Record<string, Uint8Array> {
  const listed: { name: string; originalSize: number }[] = [];
  const unzip = (filter: UnzipFileFilter): Record<string, Uint8Array> => {
    try {
      return unzipSync(bytes, { filter });
    } catch (error) {
      throw unreadable(`The file is damaged (${messageOf(error)}). Copy or save it again.`, error);
    }
  };
  unzip((entry) => listed.push(entry) < 0);
  if (listed.reduce((total, { originalSize }) => total + originalSize, 0) > LIMITS.unpackedBytes)
    throw pastLimit("Unpacked, it", LIMITS.unpackedBytes, "bytes", "Save its table as CSV, which may be of any size");
  const entries = unzip(({ name }) => isWanted(name));
  // fflate gives no checksums. They are in the directory, whose records end the file in the order of the entries.
  let record = bytes.length;
  for (const { name } of listed.toReversed()) {
    record = bytes.lastIndexOf("PK\x01\x02", record - 1, "latin1");
    const content = entries[name];
    if (content?.length && (record < 0 || crc32(content) !== bytes.readUInt32LE(record + 16)))
      throw unreadable(`The file is damaged: its part ${name} does not match its checksum. Copy or save it again.`);
  }
  return entries;
}
