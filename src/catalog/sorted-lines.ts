import { closeSync, fstatSync, openSync, readSync } from "node:fs";

const BLOCK_BYTES = 4096;
const LONGEST_LINE_BYTES = 1024;
const CACHED_BLOCKS = 512;
const CACHED_FIRST_LINES = 50_000;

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
  readonly #blocks = new Map<number, string[]>();
  readonly #firstLines = new Map<number, string | undefined>();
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
    const after = firstNotBelow(this.#blockCount, prefix, (block) => this.#firstLine(block));
    for (let block = Math.max(0, after - 1); block < this.#blockCount; block++) {
      const lines = this.#lines(block);
      for (let at = firstNotBelow(lines.length, prefix, (line) => lines[line]); at < lines.length; at++) {
        const line = lines[at] ?? "";
        if (!line.startsWith(prefix) || found.push(line) === most) return found;
      }
    }
    return found;
  }

  #descriptor(): number {
    this.#file ??= openSync(this.path, "r");
    return this.#file;
  }

  #firstLine(block: number): string | undefined {
    if (!this.#firstLines.has(block)) {
      if (this.#firstLines.size >= CACHED_FIRST_LINES) this.#firstLines.clear();
      // The copy frees the block that a slice of it would keep alive.
      const line = this.#read(block, 2 * LONGEST_LINE_BYTES)[0];
      this.#firstLines.set(block, line && Buffer.from(line, "latin1").toString("latin1"));
    }
    return this.#firstLines.get(block);
  }

  #lines(block: number): string[] {
    const lines = this.#blocks.get(block) ?? this.#read(block, BLOCK_BYTES + LONGEST_LINE_BYTES);
    if (this.#blocks.size >= CACHED_BLOCKS) this.#blocks.clear();
    this.#blocks.set(block, lines);
    return lines;
  }

  /** The whole lines that start in a block. */
  #read(block: number, bytes: number): string[] {
    const buffer = Buffer.allocUnsafe(bytes);
    const start = Math.max(0, block * BLOCK_BYTES - 1);
    const read = buffer.toString("latin1", 0, readSync(this.#descriptor(), buffer, 0, bytes, start));
    const text = block === 0 ? `\n${read}` : read;
    const last = text.indexOf("\n", BLOCK_BYTES);
    const [from, to] = [text.indexOf("\n"), last < 0 ? text.lastIndexOf("\n") : last];
    return to > from ? text.slice(from + 1, to).split("\n") : [];
  }
}

function firstNotBelow(count: number, wanted: string, item: (index: number) => string | undefined): number {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = (low + high) >>> 1;
    const text = item(middle);
    if (text !== undefined && text < wanted) low = middle + 1;
    else high = middle;
  }
  return low;
}
