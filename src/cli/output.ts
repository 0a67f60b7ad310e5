/** Text with no control character that a terminal would obey. */
export function printable(text: string): string {
  return text.replace(/(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, "\ufffd");
}

/** Prints a result. */
export function print(text = ""): void {
  process.stdout.write(`${printable(text)}\n`);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, null, 2)}\n`);
}

/** Prints a warning or a remark, which is no part of the result. */
export function notify(text: string): void {
  process.stderr.write(`${process.stderr.isTTY ? "\r\x1b[K" : ""}${printable(text)}\n`);
}

export interface Progress {
  update(text: string): void;
  done(): void;
}

/** Shows long work: one line rewritten on a terminal, and a line every few seconds in a log. */
export function startProgress(): Progress {
  const { isTTY } = process.stderr;
  let shownAt = Date.now();
  return {
    update(text) {
      if (Date.now() - shownAt < (isTTY ? 100 : 3000)) return;
      shownAt = Date.now();
      if (isTTY) process.stderr.write(`\r\x1b[K${printable(text).slice(0, (process.stderr.columns || 80) - 1)}`);
      else notify(text);
    },
    done() {
      if (isTTY) process.stderr.write("\r\x1b[K");
    },
  };
}
