import type { Sql } from "../db/sql.ts";
import type { Result } from "../plan/answer.ts";

/** What a tool finds, before the source rows are sampled. */
export interface Outcome extends Pick<Result, "answer" | "unit"> {
  query: Sql;
  matched: number;
  skipped: number;
  /** Selects the rows that the answer rests on, and their order. */
  support: { where: Sql; order?: Sql };
  units?: Result["units"];
  truncated?: boolean;
}
