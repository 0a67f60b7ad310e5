import type { Run } from "./sources/grid.ts";

const [LINE_END, ZERO] = [10, 48];

/** The lines of a staged file, gathered as UTF-8. */
export class StagedLines {
  /** The length of the longest line, in characters or in bytes. */
  longest = 0;
  #buffer = Buffer.allocUnsafeSlow(0);
  #used = 0;
  #text = "";

  add(line: string): void {
    this.longest = Math.max(this.longest, line.length);
    this.#text += line;
  }

  /** Puts its row number before each line, and empty fields after it. Most bytes of a long file pass through here. */
  addRun(first: number, { bytes, lines }: Run, separator: string, emptyFields: number): void {
    const added = String(first + lines).length + 1 + emptyFields;
    const buffer = this.#withRoom(bytes.length + lines * added);
    // The lines are put at the end of their room, and moved down one by one without overtaking the next.
    const source = this.#used + lines * added;
    buffer.write(bytes, source, "latin1");
    const mark = separator.charCodeAt(0);
    let at = this.#used;
    for (let start = 0, number = first; start < bytes.length; number++) {
      const end = bytes.indexOf("\n", start);
      at = writeDigits(buffer, at, number);
      buffer[at++] = mark;
      buffer.copyWithin(at, source + start, source + end);
      at += end - start;
      for (let field = 0; field < emptyFields; field++) buffer[at++] = mark;
      buffer[at++] = LINE_END;
      this.longest = Math.max(this.longest, end - start + added);
      start = end + 1;
    }
    this.#used = at;
  }

  /** Gives the bytes so far, and starts again. */
  take(): Buffer {
    const taken = Buffer.from(this.#withRoom(0).subarray(0, this.#used));
    this.#used = 0;
    return taken;
  }

  #withRoom(bytes: number): Buffer {
    const needed = this.#used + 3 * this.#text.length + bytes;
    if (needed > this.#buffer.length) this.#buffer = Buffer.concat([this.#buffer], 2 * needed);
    this.#used += this.#buffer.write(this.#text, this.#used);
    this.#text = "";
    return this.#buffer;
  }
}

/** Gives the place after the digits. */
function writeDigits(buffer: Buffer, start: number, number: number): number {
  let end = start + 1;
  for (let power = 10; power <= number; power *= 10) end++;
  for (let at = end - 1, rest = number; at >= start; at--) {
    const tens = Math.floor(rest / 10);
    buffer[at] = ZERO + rest - 10 * tens;
    rest = tens;
  }
  return end;
}
