import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { clusterFile, execute } from "../../scripts/trino/load.mjs";
import { Catalog } from "../../src/catalog/catalog.ts";
import { queryAll } from "../../src/db/database.ts";
import { identifier, literal, raw } from "../../src/db/sql.ts";
import { Trino } from "../../src/db/trino.ts";
import { addPaths } from "../../src/ingest/add.ts";
import { folderOf } from "../support.ts";
import { annotated, type TestTables } from "./tables.ts";

if (process.env.CI && !existsSync(clusterFile)) throw new Error("Run scripts/trino/cluster.mjs start first.");

/** The running cluster of scripts/trino/cluster.mjs, if there is one. */
export const cluster = existsSync(clusterFile) ? JSON.parse(readFileSync(clusterFile, "utf8")) : undefined;
export const server = `http://127.0.0.1:${cluster?.port}`;
export const select = (text: string) => queryAll(new Trino(server), raw(text));

/** A new schema with these tables in it, and its address. */
export async function schemaOf(tables: TestTables = {}) {
  const name = `test_${crypto.randomUUID().slice(0, 8)}`;
  await execute(`CREATE SCHEMA hive.${name}`);
  const create = ([table, { columns, rows }]) => {
    const types = Object.values(columns);
    const cell = (value, at) => `CAST(${value === null ? "NULL" : literal(String(value)).text} AS ${types[at]})`;
    const names = Object.keys(columns).map((column) => identifier(column).text);
    // Parquet's own names cannot hold every character, and a view's can.
    const kind = names.every((one) => /^"\w+"$/.test(one)) ? "TABLE" : "VIEW";
    const values = rows.map((row) => `ROW(${row.map(cell)})`);
    return execute(`CREATE ${kind} hive.${name}.${table} AS SELECT * FROM (VALUES ${values}) AS v (${names})`);
  };
  await Promise.all(Object.entries(tables).map(create));
  return { schema: `hive.${name}`, address: `trino://127.0.0.1:${cluster.port}/hive/${name}` };
}

export async function catalogAt(...paths: string[]) {
  const catalog = await Catalog.open(join(folderOf(), "catalog"));
  const { failures } = await addPaths(catalog, paths);
  if (failures.length > 0) throw new Error(JSON.stringify(failures));
  return catalog;
}

export async function remoteCatalog(tables: TestTables) {
  return annotated(await catalogAt((await schemaOf(tables)).address), tables);
}
