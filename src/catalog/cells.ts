import type { Sql } from "../db/sql.ts";

/** The SQL for one column's cells. */
export interface Cells {
  /** A double, cleaned text or an ISO date; null where missing. */
  value: Sql;
  /** The same wherever `value` is not null, in a form that lets an engine skip files and row groups. */
  bare?: Sql;
  /** Where `bare` can hold a missing cell, such as NaN: the test that it does not. */
  isKnown?: Sql;
  /** The cell as typed. */
  text: Sql;
  /** What a date is ordered by, if that is not its value. */
  instant?: Sql;
  limit?: { sign: Sql; bound: Sql; upper?: Sql };
}
