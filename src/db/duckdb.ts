import { lstatSync, mkdirSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { DuckDBConnection, DuckDBDataChunk, DuckDBInstance, DuckDBResult, DuckDBValue } from "@duckdb/node-api";
import { requirePackage } from "../support/common-js.ts";
import { messageOf } from "../support/errors.ts";
import { ownedName } from "../support/lock.ts";
import { type Database, QueryError, type SqlRow, type SqlValue } from "./database.ts";
import { type Parameter, type Sql, sql, withLiterals } from "./sql.ts";
import { onThread } from "./threads.ts";

type Api = typeof import("@duckdb/node-api");

const SETTINGS = {
  autoinstall_known_extensions: "false",
  autoload_known_extensions: "false",
  memory_limit: "1GB",
  // For a small LIMIT it would scan the file twice, which costs more than it saves on a few columns.
  late_materialization_max_rows: "0",
};
const INTERRUPT_EVERY_MS = 20;

/** An in-memory DuckDB, started at its first query. Each query has its own connection, so none blocks another. */
export class DuckDb implements Database {
  #started: Promise<{ api: Api; instance: DuckDBInstance }> | undefined;
  #idle: DuckDBConnection[] = [];

  constructor(private readonly settings: Record<string, string> = {}) {}

  async *batches(query: Sql, signal?: AbortSignal): AsyncGenerator<SqlRow[]> {
    this.#started ??= this.#start();
    const started = this.#started;
    const { api, instance } = await started;
    signal?.throwIfAborted();
    const connection = this.#idle.pop() ?? (await instance.connect());
    const run = <T>(call: (stop: AbortSignal) => Promise<T>, mayRepeat: boolean): Promise<T> =>
      onThread((stop) => call(stop).finally(interruptOnAbort(connection, stop)), { signal, mayRepeat });
    let isFinished = false;
    try {
      const result = await run(async (stop) => {
        const found = await execute(api, connection, query);
        // A stream that was interrupted just as it began would end short.
        if (found.isStreaming) stop.throwIfAborted();
        return found;
      }, true);
      // A stream does the rest of its work as it is read.
      const next = (): Promise<DuckDBDataChunk | null> =>
        result.isStreaming ? run(() => result.fetchChunk(), false) : result.fetchChunk();
      for (let chunk = await next(); chunk?.rowCount; chunk = await next()) {
        signal?.throwIfAborted();
        yield chunk.getRows().map((row) => row.map(plainValue));
      }
      signal?.throwIfAborted();
      if (result.returnType === api.ResultReturnType.INVALID) {
        // A stream that fails just ends, and keeps its error to itself. Running it without its rows brings that out.
        await run(() => execute(api, connection, sql`EXPLAIN ANALYZE ${query}`), true);
        throw new Error("it stopped before its last row");
      }
      isFinished = true;
    } catch (error) {
      signal?.throwIfAborted();
      throw new QueryError(query.text, `The query failed: ${messageOf(error).split("\n")[0]}`, error);
    } finally {
      if (isFinished && started === this.#started) this.#idle.push(connection);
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
    const api: Api = requirePackage("@duckdb/node-api");
    const temp_directory = this.settings.temp_directory ?? spillFolder();
    const instance = await api.DuckDBInstance.create(":memory:", { ...SETTINGS, ...this.settings, temp_directory });
    const connection = await instance.connect();
    await connection.run("SET GLOBAL parquet_metadata_cache = true");
    this.#idle.push(connection);
    return { api, instance };
  }
}

/** A place for what does not fit in memory. DuckDB makes it readable to all, so it goes inside a private folder. */
function spillFolder(): string {
  const user = process.getuid?.();
  const parent = join(tmpdir(), `catatqa-of-${user ?? "user"}`);
  try {
    mkdirSync(parent, { recursive: true, mode: 0o700 });
    const { uid, mode } = lstatSync(parent);
    if (user === undefined || (uid === user && (mode & 0o077) === 0)) return join(parent, ownedName());
  } catch {}
  // With no place to spill, most queries still fit.
  return "";
}

/** Runs a query: whole if it is read whole, and otherwise up to its first rows. */
async function execute(api: Api, connection: DuckDBConnection, query: Sql): Promise<DuckDBResult> {
  const { text, parameters, isReadWhole } = query;
  // A prepared query is planned twice, which is a tenth of the time of a question.
  if (isReadWhole && parameters.every(isPlain)) return connection.run(withLiterals(query));
  const types = parameters.map((value) => (typeof value === "number" ? api.DOUBLE : api.VARCHAR));
  const prepared = await connection.prepare(text);
  try {
    prepared.bind([...parameters], types);
    return await (isReadWhole ? prepared.run() : prepared.stream());
  } finally {
    prepared.destroySync();
  }
}

/** Whether a value has no character that could mean anything inside quotes. Any other is bound. */
function isPlain(value: Parameter): boolean {
  return typeof value === "number" ? Number.isFinite(value) : /^[\w .,:()+/<>=-]{0,200}$/.test(value);
}

/** DuckDB forgets an interrupt that comes between preparing and running, so it is repeated until the query ends. */
function interruptOnAbort(connection: DuckDBConnection, signal: AbortSignal): () => void {
  let timer: NodeJS.Timeout | undefined;
  const interrupt = (): void => {
    connection.interrupt();
    timer = setInterval(() => connection.interrupt(), INTERRUPT_EVERY_MS).unref();
  };
  if (signal.aborted) interrupt();
  else signal.addEventListener("abort", interrupt);
  return () => {
    signal.removeEventListener("abort", interrupt);
    clearInterval(timer);
  };
}

function plainValue(value: DuckDBValue): SqlValue {
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  return typeof value === "object" && value !== null ? String(value) : value;
}
