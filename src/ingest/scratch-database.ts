import { availableParallelism } from "node:os";
import { join, resolve } from "node:path";
import type { Database } from "../db/database.ts";
import { DuckDb } from "../db/duckdb.ts";
import { literal, type Sql } from "../db/sql.ts";

/** Each thread buffers a block of every column, so wide tables get fewer threads. */
const MOST_BUFFERED_COLUMNS = 2000;
const MOST_THREADS = 4;

/** Lends a DuckDB for heavy work, so that the catalog's own keeps its memory for questions. It spills to `scratch`. */
export async function withDatabase<T>(
  scratch: string,
  columns: number,
  work: (database: Database) => Promise<T>,
): Promise<T> {
  const threads = Math.min(MOST_THREADS, availableParallelism(), Math.ceil(MOST_BUFFERED_COLUMNS / columns));
  const memory_limit = columns > MOST_BUFFERED_COLUMNS ? "4GB" : "800MB";
  const database = new DuckDb({ temp_directory: join(scratch, "spill"), threads: String(threads), memory_limit });
  return work(database).finally(() => database.close());
}

/** A path for DuckDB to read, which would otherwise take `*`, `?` and `[` for a pattern. */
export function fileLiteral(path: string): Sql {
  return literal(resolve(path).replace(/[*?[]/g, "[$&]"));
}
