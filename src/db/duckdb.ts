import type { DuckDBConnection, DuckDBInstance, DuckDBValue } from "@duckdb/node-api";
import { messageOf } from "../support/errors.ts";
import { type Database, QueryError, type SqlRow, type SqlValue } from "./database.ts";
import type { Sql } from "./sql.ts";

type Api = typeof import("@duckdb/node-api");

const SETTINGS = {
  autoinstall_known_extensions: "false",
  autoload_known_extensions: "false",
  memory_limit: "1GB",
};

/** An in-memory DuckDB, started at its first query. Each query has its own connection, so none blocks another. */
export class DuckDb implements Database {
  #started: Promise<{ api: Api; instance: DuckDBInstance }> | undefined;
  #idle: DuckDBConnection[] = [];

  constructor(private readonly settings: Record<string, string> = {}) {}

  async *batches(query: Sql, signal?: AbortSignal): AsyncGenerator<SqlRow[]> {
    this.#started ??= this.#start();
    const { api, instance } = await this.#started;
    signal?.throwIfAborted();
    const connection = this.#idle.pop() ?? (await instance.connect());
    const interrupt = (): void => connection.interrupt();
    signal?.addEventListener("abort", interrupt);
    let isFinished = false;
    try {
      const types = query.parameters.map((value) => (typeof value === "number" ? api.DOUBLE : api.VARCHAR));
      const result = await connection.run(query.text, types.length > 0 ? [...query.parameters] : undefined, types);
      for (let index = 0; index < result.chunkCount; index++) {
        signal?.throwIfAborted();
        const rows = result.getChunk(index).getRows();
        yield rows.map((row) => row.map(plainValue));
      }
      isFinished = true;
    } catch (error) {
      signal?.throwIfAborted();
      throw new QueryError(query.text, `The query failed: ${messageOf(error).split("\n")[0]}`, error);
    } finally {
      signal?.removeEventListener("abort", interrupt);
      if (isFinished && !signal?.aborted) this.#idle.push(connection);
      else connection.closeSync();
    }
  }

  async close(): Promise<void> {
    const started = await this.#started;
    this.#started = undefined;
    for (const connection of this.#idle.splice(0)) connection.closeSync();
    started?.instance.closeSync();
  }

  async #start(): Promise<{ api: Api; instance: DuckDBInstance }> {
    const api = await import("@duckdb/node-api");
    const instance = await api.DuckDBInstance.create(":memory:", { ...SETTINGS, ...this.settings });
    const connection = await instance.connect();
    await connection.run("SET GLOBAL parquet_metadata_cache = true");
    this.#idle.push(connection);
    return { api, instance };
  }
}

function plainValue(value: DuckDBValue): SqlValue {
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  return typeof value === "object" && value !== null ? String(value) : value;
}
