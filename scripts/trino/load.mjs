// Puts tables in the cluster of cluster.mjs, for tests and benchmarks. The product itself never writes to Trino.
import { mkdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

export const clusterFile = resolve(import.meta.dirname, "../../.cache/trino/cluster/cluster.json");

export const clusterPort = () => JSON.parse(readFileSync(clusterFile, "utf8")).port;

/** Runs any statement, and gives its rows. */
export async function execute(statement) {
  const headers = { "X-Trino-User": "catatqa" };
  const start = `http://127.0.0.1:${clusterPort()}/v1/statement`;
  const pages = [await (await fetch(start, { method: "POST", headers, body: statement })).json()];
  while (pages.at(-1).nextUri) pages.push(await (await fetch(pages.at(-1).nextUri, { headers })).json());
  const { error } = pages.at(-1);
  if (error) throw new Error(`${error.message} in ${statement.slice(0, 200)}`);
  return pages.flatMap((page) => page.data ?? []);
}

/** Makes an ordinary Hive table, on Parquet files in the cluster's folder, from a DuckDB query. */
export async function loadTable(schema, name, query) {
  const { DuckDBInstance } = await import("@duckdb/node-api");
  const folder = join(clusterFile, "../files", schema, name);
  mkdirSync(folder, { recursive: true });
  const instance = await DuckDBInstance.create();
  const duckdb = await instance.connect();
  await duckdb.run(`COPY (${query}) TO '${folder.replaceAll("'", "''")}' (FORMAT parquet, FILE_SIZE_BYTES '32MB')`);
  const columns = (await duckdb.runAndReadAll(`DESCRIBE ${query}`)).getRows();
  duckdb.closeSync();
  instance.closeSync();
  await execute(`CREATE SCHEMA IF NOT EXISTS hive.${schema}`);
  await execute(`CREATE TABLE hive.${schema}.${name} (${columns.map(([column, type]) => `"${column}" ${type}`)})
    WITH (format = 'PARQUET', external_location = '${pathToFileURL(folder).href.replaceAll("'", "''")}')`);
  return `trino://127.0.0.1:${clusterPort()}/hive/${schema}/${name}`;
}
