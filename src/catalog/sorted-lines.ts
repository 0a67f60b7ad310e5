import { closeSync, fstatSync, openSync, readSync } from "node:fs";

const BLOCK_BYTES = 4096;
const LONGEST_LINE_BYTES = 1024;
const CACHED_BLOCKS = 512;
const CACHED_FIRST_LINES = 50_000;
const NEWLINE = 0x0a;

const scratch = Buffer.alloc(BLOCK_BYTES + LONGEST_LINE_BYTES);

/** Text as one character for each UTF-8 byte, which sorts as the file does. */
export function asBytes(text: string): string {
  return Buffer.byteLength(text) === text.length ? text : Buffer.from(text).toString("latin1");
}

export function fromBytes(bytes: string): string {
  return Buffer.from(bytes, "latin1").toString();
}

/** Binary search in a file of sorted lines, reading a few blocks and never the whole. Lines are `asBytes` text. */
export class SortedLines {
  readonly #blockCount: number;
  readonly #blocks = new Map<number, string>();
  readonly #firstLines = new Map<number, string>();
  #file: number | undefined;

  constructor(private readonly path: string) {
    this.#blockCount = this.session(() => Math.ceil(fstatSync(this.#descriptor()).size / BLOCK_BYTES));
  }

  /** Searches share one descriptor and close it after, so that a catalog of many tables holds none open. */
  session<T>(search: () => T): T {
    try {
      return search();
    } finally {
      if (this.#file !== undefined) closeSync(this.#file);
      this.#file = undefined;
    }
  }

  /** Up to `most` lines that start with `prefix`. Call it inside `session`. */
  startingWith(prefix: string, most: number): string[] {
    const found: string[] = [];
    const after = this.#firstBlockNotBelow(prefix);
    const wanted = `\n${prefix}`;
    for (let block = Math.max(0, after - 1); block < this.#blockCount; block++) {
      if (block >= after && !this.#firstLine(block)?.startsWith(prefix)) break;
      const text = this.#text(block);
      for (let at = text.indexOf(wanted); at >= 0 && text.startsWith(wanted, at); ) {
        const end = text.indexOf("\n", at + 1);
        if (end < 0) break;
        if (found.push(text.slice(at + 1, end)) === most) return found;
        at = end;
      }
    }
    return found;
  }

  #firstBlockNotBelow(prefix: string): number {
    let [low, high] = [0, this.#blockCount];
    while (low < high) {
      const middle = (low + high) >>> 1;
      const line = this.#firstLine(middle);
      if (line !== undefined && line < prefix) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  #descriptor(): number {
    this.#file ??= openSync(this.path, "r");
    return this.#file;
  }

  #firstLine(block: number): string | undefined {
    const known = this.#firstLines.get(block);
    if (known !== undefined) return known;
    const bytes = this.#read(block, 2 * LONGEST_LINE_BYTES);
    const end = bytes.indexOf(NEWLINE, 1);
    if (end < 0) return undefined;
    if (this.#firstLines.size >= CACHED_FIRST_LINES) this.#firstLines.clear();
    const line = bytes.toString("latin1", 1, end);
    this.#firstLines.set(block, line);
    return line;
  }

  #text(block: number): string {
    const text = this.#blocks.get(block) ?? this.#read(block, BLOCK_BYTES + LONGEST_LINE_BYTES).toString("latin1");
    if (this.#blocks.size >= CACHED_BLOCKS) this.#blocks.clear();
    this.#blocks.set(block, text);
    return text;
  }

  /** The whole lines that start in a block, with a newline before and after each. The next read overwrites them. */
  #read(block: number, most: number): Buffer {
    // The byte before a block says whether a line starts with it, and the first block has none.
    const skipped = block === 0 ? 1 : 0;
    scratch[0] = NEWLINE;
    const length = readSync(this.#descriptor(), scratch, skipped, most - skipped, block * BLOCK_BYTES - 1 + skipped);
    const bytes = scratch.subarray(0, skipped + length);
    const last = bytes.indexOf(NEWLINE, BLOCK_BYTES);
    return bytes.subarray(bytes.indexOf(NEWLINE), (last < 0 ? bytes.lastIndexOf(NEWLINE) : last) + 1);
  }
}
