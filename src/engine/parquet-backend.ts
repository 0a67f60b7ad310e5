import type { Catalog } from "../catalog/catalog.ts";
import type { Cells } from "../catalog/cells.ts";
import { type Column, SOURCE_ROW, type Table } from "../catalog/table.ts";
import { QueryError, queryAll, type SqlRow } from "../db/database.ts";
import { fileLiteral, identifier, raw, type Sql, sql, wholeNumber } from "../db/sql.ts";
import { CatatqaError, messageOf } from "../support/errors.ts";
import type { Backend } from "./backend.ts";

const NOT_DAMAGE = /Out of Memory|Parser Error|Too many open files/;

/** Tables stored in the catalog, queried by DuckDB. */
export function parquetBackend(catalog: Catalog, tables: readonly Table[]): Backend {
  const pathOf = (table: Table): string => catalog.dataPath(table.data?.hash ?? "");
  const relation = (table: Table): Sql => sql`read_parquet(${fileLiteral(pathOf(table))})`;

  // DuckDB's words for a broken file vary and may not name it, so each file is read through to find the cause.
  async function throwIfDamaged(table: Table, signal: AbortSignal | undefined): Promise<void> {
    try {
      await queryAll(catalog.database, sql`SELECT max(COLUMNS(*)) FROM ${relation(table)}`, signal);
    } catch (cause) {
      if (!isSuspect(cause)) throw cause;
      const problem = `The data of table "${table.name}" is damaged or missing (${pathOf(table)}).`;
      throw new CatatqaError("damaged", `${problem} Run "catatqa doctor".`, { cause });
    }
  }

  async function* batches(query: Sql, signal?: AbortSignal): AsyncGenerator<SqlRow[]> {
    try {
      yield* catalog.database.batches(query, signal);
    } catch (error) {
      if (isSuspect(error)) for (const table of tables) await throwIfDamaged(table, signal);
      throw error;
    }
  }

  return {
    database: { batches },
    dialect: "duckdb",
    fewRows: 50,
    relation,
    cells,
    sourceRow: (alias) => sql`${alias}.${identifier(SOURCE_ROW)}`,
    source: ({ data }) => [data?.file, data?.sheet].filter(Boolean).join(", sheet "),
    matches: (text, pattern) => sql`regexp_matches(${text}, ${pattern})`,
    place: (alias) => sql`${alias}.file_row_number`,
    bind: (value, body) => sql`list_transform([${value}], lambda p: ${body})[1]`,
    item: (array, place) => sql`${array}[${wholeNumber(place)}]`,
    extreme: (kind, array) => sql`${raw(`list_${kind}`)}(${array})`,
    gather: (array, key, count) => sql`to_json(min_by(${array}, ${key}, ${count}))`,
  };
}

function cells({ name, stored }: Column, alias: Sql): Cells {
  if (!stored) throw new CatatqaError("no_data", `Column "${name}" has no data. Add its table's file again.`);
  const at = (physical: string): Sql => sql`${alias}.${identifier(physical)}`;
  const { limit } = stored;
  return {
    value: at(stored.value),
    text: stored.text ? at(stored.text) : sql`CAST(${at(stored.value)} AS VARCHAR)`,
    instant: stored.instant ? at(stored.instant) : undefined,
    limit: limit && { sign: at(limit.sign), bound: at(limit.bound), upper: limit.upper ? at(limit.upper) : undefined },
  };
}

function isSuspect(error: unknown): boolean {
  return error instanceof QueryError && !NOT_DAMAGE.test(messageOf(error));
}
