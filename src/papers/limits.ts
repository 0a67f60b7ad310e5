import { CatatqaError } from "../support/errors.ts";
import { grouped } from "../support/words.ts";

export const PAPER_LIMITS = {
  megabytes: 200,
  pages: 2000,
  /** For one page of a PDF, or for the whole of another document. */
  seconds: 60,
  columns: 5000,
  /** Of a document that is not a PDF. */
  cells: 2_000_000,
  /** Tokens that a LaTeX document's own macros may give. */
  expansions: 2_000_000,
  latexCharacters: 20_000_000,
} as const;

export function pastPaperLimit(subject: string, limit: number, noun: string, remedy: string): CatatqaError {
  return new CatatqaError(
    "too_large",
    `${subject} more than ${grouped(limit)} ${noun}, which is the limit. ${remedy}.`,
  );
}

/** A document that gives no table. Among several files it is skipped, and is no failure. */
export function noTables(message: string): CatatqaError {
  return new CatatqaError("no_tables", message);
}

export function unreadablePaper(message: string): CatatqaError {
  return new CatatqaError("invalid_input", message);
}
