import type { Sql } from "../db/sql.ts";
import type { Result, SourceRow } from "../plan/answer.ts";
import type { Sample } from "./sample.ts";
import type { Scope } from "./scope.ts";

/** What a tool works with. */
export interface Job {
  scope: Scope;
  /** The plan's conditions. */
  where: Sql;
  /** The most rows in the answer. */
  limit: number;
  sample: Sample;
}

/** Selects the rows that an answer rests on, and their order. */
export interface Support {
  where: Sql;
  order?: Sql;
  /** How many rows it selects, where that is known. */
  count?: number;
}

/** What a tool finds. */
export interface Outcome extends Pick<Result, "answer" | "columns" | "unit"> {
  query: Sql;
  matched: number;
  skipped: number;
  support: Support;
  /** The first of the supporting rows, where they came with the answer. */
  rows?: SourceRow[];
  units?: Result["units"];
  truncated?: boolean;
}
