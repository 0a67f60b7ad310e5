import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import type {
  DuckDBConnection,
  DuckDBInstance,
  DuckDBPendingResult,
  DuckDBResult,
  DuckDBValue,
} from "@duckdb/node-api";
import { requirePackage } from "../support/common-js.ts";
import { messageOf } from "../support/errors.ts";
import { type Database, QueryError, type SqlRow, type SqlValue } from "./database.ts";
import { type Parameter, type Sql, sql, withLiterals } from "./sql.ts";

type Api = typeof import("@duckdb/node-api");

const SETTINGS = {
  autoinstall_known_extensions: "false",
  autoload_known_extensions: "false",
  memory_limit: "1GB",
  // For a small LIMIT it would scan the file twice, which costs more than it saves on a few columns.
  late_materialization_max_rows: "0",
};
const INTERRUPT_EVERY_MS = 20;
/** Node has four threads for all slow calls, files included, so one is always left free. */
const MOST_POOL_THREADS = 3;
let busyPoolThreads = 0;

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
    const stopWatching = interruptOnAbort(connection, signal);
    let isFinished = false;
    try {
      const result = await execute(api, connection, query);
      for (let chunk = await result.fetchChunk(); chunk?.rowCount; chunk = await result.fetchChunk()) {
        signal?.throwIfAborted();
        yield chunk.getRows().map((row) => row.map(plainValue));
      }
      signal?.throwIfAborted();
      if (result.returnType === api.ResultReturnType.INVALID) {
        // A stream that fails just ends, and keeps its error to itself. Running it without its rows brings that out.
        await execute(api, connection, sql`EXPLAIN ANALYZE ${query}`);
        throw new Error("it stopped before its last row");
      }
      isFinished = true;
    } catch (error) {
      signal?.throwIfAborted();
      throw new QueryError(query.text, `The query failed: ${messageOf(error).split("\n")[0]}`, error);
    } finally {
      stopWatching();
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
    const instance = await api.DuckDBInstance.create(":memory:", { ...SETTINGS, ...this.settings });
    const connection = await instance.connect();
    await connection.run("SET GLOBAL parquet_metadata_cache = true");
    this.#idle.push(connection);
    return { api, instance };
  }
}

/** Runs a query up to its first rows: on a thread of Node's pool, or else in short turns on this one. */
async function execute(api: Api, connection: DuckDBConnection, query: Sql): Promise<DuckDBResult> {
  const { text, parameters, isReadWhole } = query;
  // A prepared query is planned twice, which is a tenth of the time of a question.
  if (isReadWhole && busyPoolThreads < MOST_POOL_THREADS && parameters.every(isPlain)) {
    return onPoolThread(connection.run(withLiterals(query)));
  }
  const types = parameters.map((value) => (typeof value === "number" ? api.DOUBLE : api.VARCHAR));
  const prepared = await connection.prepare(text);
  try {
    prepared.bind([...parameters], types);
    if (busyPoolThreads >= MOST_POOL_THREADS) return await inTurns(api, prepared.startStream());
    return await onPoolThread(prepared.stream());
  } finally {
    prepared.destroySync();
  }
}

/** Whether a value has no character that could mean anything inside quotes. Any other is bound. */
function isPlain(value: Parameter): boolean {
  return typeof value === "number" ? Number.isFinite(value) : /^[\w .,:()+/<>=-]{0,200}$/.test(value);
}

function onPoolThread(running: Promise<DuckDBResult>): Promise<DuckDBResult> {
  busyPoolThreads++;
  return running.finally(() => busyPoolThreads--);
}

async function inTurns(api: Api, pending: DuckDBPendingResult): Promise<DuckDBResult> {
  const { RESULT_READY, NO_TASKS_AVAILABLE } = api.DuckDBPendingResultState;
  for (let state = pending.runTask(); state !== RESULT_READY; state = pending.runTask()) {
    await (state === NO_TASKS_AVAILABLE ? sleep(1) : nextTurn());
  }
  return pending.getResult();
}

/** DuckDB forgets an interrupt that comes between preparing and running, so it is repeated until the query ends. */
function interruptOnAbort(connection: DuckDBConnection, signal: AbortSignal | undefined): () => void {
  let timer: NodeJS.Timeout | undefined;
  const interrupt = (): void => {
    connection.interrupt();
    timer = setInterval(() => connection.interrupt(), INTERRUPT_EVERY_MS).unref();
  };
  if (signal?.aborted) interrupt();
  else signal?.addEventListener("abort", interrupt);
  return () => {
    signal?.removeEventListener("abort", interrupt);
    clearInterval(timer);
  };
}

function plainValue(value: DuckDBValue): SqlValue {
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  return typeof value === "object" && value !== null ? String(value) : value;
}
