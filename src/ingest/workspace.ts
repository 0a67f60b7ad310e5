import { availableParallelism } from "node:os";
import { join, resolve } from "node:path";
import { type Database, queryAll } from "../db/database.ts";
import { DuckDb } from "../db/duckdb.ts";
import { literal, raw, type Sql } from "../db/sql.ts";

/** What the reading of one file has to work with. */
export interface Workspace {
  /** An empty folder, removed afterwards. */
  scratch: string;
  database: Database;
  onStep: (step: string) => void;
}

/** Each thread buffers a block of every column, so wide tables get fewer threads, and the widest more memory. */
const MOST_BUFFERED_COLUMNS = 1000;
const MOST_THREADS = 4;

/** A DuckDB for heavy work, so that the catalog's own keeps its memory for questions. */
export function workingDatabase(folder: string): DuckDb {
  return new DuckDb({ temp_directory: join(folder, "spill") });
}

export async function fitToWidth(database: Database, columns: number): Promise<void> {
  const threads = Math.min(MOST_THREADS, availableParallelism(), Math.ceil(MOST_BUFFERED_COLUMNS / columns));
  await queryAll(database, raw(`SET threads = ${threads}`));
  await queryAll(database, raw(`SET memory_limit = '${Math.max(800, columns * 0.4)}MB'`));
}

/** A path for DuckDB to read, which would otherwise take `*`, `?` and `[` for a pattern. */
export function fileLiteral(path: string): Sql {
  return literal(resolve(path).replace(/[*?[]/g, "[$&]"));
}
