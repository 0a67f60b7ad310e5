import { CatatqaError } from "../support/errors.ts";

export const MB = 2 ** 20;

export const LIMITS = {
  columns: 5000,
  cellLength: 1_000_000,
  /** One row of a text file, or one JSON record. */
  rowLength: 16_000_000,
  nesting: 100,
  /** Workbooks, Word documents, HTML pages and JSON objects are read whole. */
  wholeFileBytes: 50 * MB,
  unpackedBytes: 300 * MB,
  wholeFileCells: 10_000_000,
  /** How many times its own size a gzip file may unpack to, once past `unpackedBytes`. */
  gzipRatio: 200,
} as const;

/** The error for input past a limit, as in "Row 3 has more than 5,000 columns". */
export function pastLimit(subject: string, limit: number, noun: string, remedy: string): CatatqaError {
  const amount = noun === "bytes" ? `${limit / MB} MB` : `${limit.toLocaleString("en-US")} ${noun}`;
  return new CatatqaError("too_large", `${subject} has more than ${amount}, which is the limit. ${remedy}.`);
}

export function unreadable(message: string, cause?: unknown): CatatqaError {
  return new CatatqaError("invalid_input", message, { cause });
}
