import type { Catalog } from "../catalog/catalog.ts";
import type { Cells } from "../catalog/cells.ts";
import type { Column, Table } from "../catalog/table.ts";
import type { Database } from "../db/database.ts";
import type { Sql } from "../db/sql.ts";
import { hint } from "../support/command-hints.ts";
import { CatatqaError } from "../support/errors.ts";
import { parquetBackend } from "./parquet-backend.ts";
import { trinoBackend } from "./trino-backend.ts";

export type { Cells };

/** All that differs between the engines that hold tables. */
export interface Backend {
  database: Database;
  dialect: "duckdb" | "trino";
  /** Up to this many matching rows, gathering evidence in the answer's scan is cheaper than a second query. */
  fewRows: number;
  relation(table: Table): Sql;
  cells(column: Column, alias: Sql): Cells;
  /** Each row's number in its source file, where there is one. */
  sourceRow(alias: Sql): Sql | undefined;
  /** Each row's place in its table, counted from 0, where rows have an order. */
  place(alias: Sql): Sql | undefined;
  /** Where a table's rows come from, in words. */
  source(table: Table): string;
  matches(text: Sql, pattern: string): Sql;
  /** `body`, in which `p` stands for `value`. */
  bind(value: Sql, body: Sql): Sql;
  /** For an engine whose percentile gathers all the values in one place: an aggregate that holds only a few of these. */
  largePercentile?(
    value: Sql,
    rows: Sql,
    percent: number,
    signal?: AbortSignal,
  ): Promise<((value: Sql) => Sql) | undefined>;
  /** An array's item, counted from 1, or null past its end. */
  item(array: Sql, place: number): Sql;
  /** The least or greatest item of an array. */
  extreme(kind: "min" | "max", array: Sql): Sql;
  /** An aggregate: the arrays of the `count` rows with the least keys, as one JSON text. */
  gather?(array: Sql, key: Sql, count: Sql): Sql;
}

function serverOf({ data }: Table): string | undefined {
  return data?.kind === "trino" ? data.server : undefined;
}

/** Whether two tables have their data in one place, as a join needs. */
export function canJoin(one: Table, other: Table): boolean {
  return one.data !== undefined && other.data !== undefined && serverOf(one) === serverOf(other);
}

/** The one engine that holds all these tables. */
export function backendFor(catalog: Catalog, tables: readonly Table[]): Backend {
  const empty = tables.find(({ data }) => !data);
  if (empty) {
    throw new CatatqaError(
      "no_data",
      `Table "${empty.name}" has annotations but no data. Add its file ${hint("catatqa add FILE")}.`,
    );
  }
  const servers = tables.map(serverOf);
  if (new Set(servers).size > 1) {
    const places = tables.map(({ name }, at) => `"${name}" is in ${servers[at] ?? "the local catalog"}`);
    throw new CatatqaError(
      "invalid_plan",
      `A join runs where its tables are, but ${places.join(" and ")}. Put both tables in one place.`,
    );
  }
  return servers[0] === undefined ? parquetBackend(catalog, tables) : trinoBackend(servers[0]);
}
