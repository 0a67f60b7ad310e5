import { randomUUID } from "node:crypto";
import { mkdtemp, rm } from "node:fs/promises";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import type { Table } from "../catalog/table.ts";
import { type Database, queryAll } from "../db/database.ts";
import { DuckDb } from "../db/duckdb.ts";
import { raw } from "../db/sql.ts";
import { messageOf } from "../support/errors.ts";

/** What the reading of one file has to work with. */
export interface Workspace {
  /** A folder of its own, removed afterwards. */
  scratch: string;
  database: Database;
  onStep: (step: string) => void;
}

/** A path in the scratch folder that nothing else has. */
export function scratchFile({ scratch }: Pick<Workspace, "scratch">, extension: string): string {
  return join(scratch, `${randomUUID()}.${extension}`);
}

/** Lends a folder for work that stores nothing. */
export async function withTemporaryFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), "catatqa-preview-"));
  return work(folder).finally(() => rm(folder, { recursive: true, force: true }));
}

/** Each thread buffers a block of every column, so wide tables get fewer threads, and the widest more memory. */
const MOST_BUFFERED_COLUMNS = 1000;
const MOST_THREADS = 4;
/** DuckDB copies on one thread unless it is allowed many times the memory that it then uses. */
const MOST_MEGABYTES = 3000;
/** What a thread needs for sorting. It holds a few copies of 2,048 rows, which counts where text is long. */
const SORT_MEGABYTES = { least: 100, perColumn: 0.5, perCharacter: 0.03 };

/** A DuckDB for heavy work, so that the catalog's own keeps its memory for questions. */
export function workingDatabase(folder: string): DuckDb {
  return new DuckDb({ temp_directory: join(folder, "spill"), enable_external_file_cache: "false" });
}

/** Readies the database to copy a table, which it does a few row groups at a time. */
export function fitToCopy(database: Database, columns: number): Promise<void> {
  return setLimits(database, columns, MOST_MEGABYTES);
}

/**
 * Runs work that counts and sorts a table's values, which takes all the memory it is given and then goes on in files.
 * The least that will do depends on the data and on timing, so work that runs out is done again with more.
 */
export async function withSortMemory<T>(
  database: Database,
  { columns }: Pick<Table, "columns">,
  work: () => Promise<T>,
): Promise<T> {
  const { least, perColumn, perCharacter } = SORT_MEGABYTES;
  const characters = columns.reduce((sum, { profile }) => sum + (profile?.longest ?? 0), 0);
  for (let megabytes = least + perColumn * columns.length + perCharacter * characters; ; megabytes *= 2) {
    await setLimits(database, columns.length, megabytes);
    try {
      return await work();
    } catch (error) {
      if (2 * megabytes >= MOST_MEGABYTES || !messageOf(error).includes("Out of Memory")) throw error;
    }
  }
}

async function setLimits(database: Database, columns: number, megabytesEach: number): Promise<void> {
  const threads = Math.min(MOST_THREADS, availableParallelism(), Math.ceil(MOST_BUFFERED_COLUMNS / columns));
  const megabytes = Math.min(MOST_MEGABYTES, Math.ceil(Math.max(2, threads) * megabytesEach));
  await queryAll(database, raw(`SET threads = ${threads}`));
  await queryAll(database, raw(`SET memory_limit = '${megabytes}MB'`));
}
