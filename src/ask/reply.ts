import type { FigureSpec } from "../figure/spec.ts";
import type { Answer, Evidence, Row } from "../plan/answer.ts";
import type { Plan } from "../plan/plan.ts";

export type Status = "answered" | "no_match" | "ambiguous" | "unanswerable";

/** The rows of an alternative's answer that a reply holds. */
export const SHOWN_ROWS = 5;

/** Another way to read the question, or a near value in place of one that is absent. */
export interface Alternative {
  plan: Plan;
  /** The plan in plain words. */
  reading: string;
  /** What it gives, where that was worked out. */
  answer?: Answer | null;
  figure?: FigureSpec;
  /** Words of the question that it has no place for. */
  leavesOut?: string[];
  /** The command line option that picks it, such as `--table alloys`. */
  option?: string;
  /** For another reading of a table's file: what `settleDoubt` takes to choose it. `option` is then a whole command. */
  settles?: { table: string; doubt: string; reading: string };
}

/** What belongs beside an answer when it is quoted. */
export interface Details {
  /** The rows that have a highest or lowest value; the SD and n of a mean; or more columns for each row of the answer. */
  about: "holders" | "spread" | "rows";
  columns: string[];
  units: Record<string, string>;
  rows: Row[];
  /** For each column of the answer that has one, the column of its SD or its ±. */
  spreads?: Record<string, string>;
  /** More rows tie. */
  truncated?: boolean;
}

export interface Reply {
  status: Status;
  /** Null unless the status is `answered`. */
  answer: Answer | null;
  /** The columns of a row answer, in the plan's order. */
  columns?: string[];
  /** Why there is no answer. */
  reason?: string;
  truncated?: boolean;
  /** The unit of a numeric answer. */
  unit?: string;
  /** The units of the columns of a row answer. */
  units?: Record<string, string>;
  details?: Details;
  /** How to draw the answer, where the question asked for a figure. */
  figure?: FigureSpec;
  /** The ranking of tables, best first, whatever the status. */
  tables: string[];
  plan: Plan | null;
  /** The plan in plain words. */
  reading: string | null;
  /** How likely the reader's best reading is to give the right answer, from 0 to 1. A plan that was given has none. */
  confidence?: number;
  /** What a picked reading shows some words to mean, which `editAnnotations` can keep. */
  aliases?: { table: string; column: string; alias: string }[];
  evidence: Evidence | null;
  warnings: string[];
  alternatives: Alternative[];
}

/** A reply with no answer. */
export function declined(status: Exclude<Status, "answered">, reason: string, rest: Partial<Reply> = {}): Reply {
  const nothing = { tables: [], plan: null, reading: null, evidence: null, warnings: [], alternatives: [] };
  return { status, answer: null, reason, ...nothing, ...rest };
}
