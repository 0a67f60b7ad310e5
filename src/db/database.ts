import { CatatqaError } from "../support/errors.ts";
import type { Sql } from "./sql.ts";

export type SqlValue = string | number | boolean | null;
export type SqlRow = SqlValue[];

export interface Database {
  /** Runs one statement and streams its rows. The signal cancels it. */
  batches(query: Sql, signal?: AbortSignal): AsyncIterable<SqlRow[]>;
}

export class QueryError extends CatatqaError {
  constructor(
    readonly sql: string,
    message: string,
    cause?: unknown,
  ) {
    super("query", message, { cause });
  }
}

export async function queryAll(database: Database, query: Sql, signal?: AbortSignal): Promise<SqlRow[]> {
  const rows: SqlRow[] = [];
  const batches = database.batches({ ...query, isReadWhole: true }, signal);
  for await (const batch of batches) for (const row of batch) rows.push(row);
  return rows;
}
