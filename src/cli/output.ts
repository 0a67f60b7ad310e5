import { once } from "node:events";
import { fstatSync } from "node:fs";

const CONTROL = /(?![\n\t]|\r\n)[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

/** Text with no control character that a terminal would obey. */
export function printable(text: string): string {
  return text.replace(CONTROL, "\ufffd");
}

/** Prints a result. */
export function print(text = ""): void {
  process.stdout.write(`${printable(text)}\n`);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${printableJson(JSON.stringify(value, null, 2))}\n`);
}

/** The same JSON, with escapes for the control characters that `JSON.stringify` leaves as they are. */
export function printableJson(json: string): string {
  return json.replace(CONTROL, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** Prints a piece of a long result. A file gets every character, but a pipe may well end at a terminal. */
export async function printPart(text: string, format: "json" | "text"): Promise<void> {
  const safe = format === "json" ? printableJson(text) : fstatSync(process.stdout.fd).isFile() ? text : printable(text);
  if (!process.stdout.write(safe)) await once(process.stdout, "drain");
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
