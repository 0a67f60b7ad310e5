import type { Catalog } from "../catalog/catalog.ts";
import { type Column, SOURCE_ROW, type Table } from "../catalog/table.ts";
import type { Database } from "../db/database.ts";
import { identifier, literal, type Sql, sql } from "../db/sql.ts";
import { CatatqaError } from "../support/errors.ts";

/** The SQL for one column's cells. */
export interface Cells {
  /** A double, cleaned text or an ISO date; null where missing. */
  value: Sql;
  /** The cell as typed. */
  text: Sql;
  limit?: { sign: Sql; bound: Sql };
}

/** All that differs between the engines that hold tables. */
export interface Backend {
  database: Database;
  relation(table: Table): Sql;
  cells(column: Column, alias: Sql): Cells;
  /** Each row's number in its source file, where there is one. */
  sourceRow(alias: Sql): Sql | undefined;
  /** Where a table's rows come from, in words. */
  source(table: Table): string;
  matches(text: Sql, pattern: string): Sql;
  median(value: Sql): Sql;
}

export function backendFor(catalog: Catalog, tables: readonly Table[]): Backend {
  for (const table of tables) dataOf(table);
  return {
    database: catalog.database,
    relation: (table) => sql`read_parquet(${literal(withoutGlobs(catalog.dataPath(dataOf(table).hash)))})`,
    cells({ name, stored }, alias) {
      if (!stored) throw new CatatqaError("no_data", `Column "${name}" has no data. Add its table's file again.`);
      const at = (physical: string): Sql => sql`${alias}.${identifier(physical)}`;
      return {
        value: at(stored.value),
        text: stored.text ? at(stored.text) : sql`CAST(${at(stored.value)} AS VARCHAR)`,
        limit: stored.limit && { sign: at(stored.limit.sign), bound: at(stored.limit.bound) },
      };
    },
    sourceRow: (alias) => sql`${alias}.${identifier(SOURCE_ROW)}`,
    source: (table) => [dataOf(table).file, dataOf(table).sheet].filter(Boolean).join(", sheet "),
    matches: (text, pattern) => sql`regexp_matches(${text}, ${pattern})`,
    median: (value) => sql`median(${value})`,
  };
}

function dataOf(table: Table): NonNullable<Table["data"]> {
  if (table.data) return table.data;
  throw new CatatqaError("no_data", `Table "${table.name}" has annotations but no data. Add its file with "add".`);
}

function withoutGlobs(path: string): string {
  return path.replace(/[*?[]/g, "[$&]");
}
