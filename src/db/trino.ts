import { CatatqaError } from "../support/errors.ts";
import { shortened } from "../support/words.ts";
import { type Database, QueryError, type SqlRow } from "./database.ts";
import { beforeInterrupt } from "./interrupts.ts";
import { type Sql, withLiterals } from "./sql.ts";
import { type Page, TrinoProtocol } from "./trino-protocol.ts";

const DEFAULT_SECONDS = 300;
const MOST_SECONDS = 7 * 24 * 3600;
const BRIEF_SECONDS = 10;
/** Otherwise each thread of each node opens a file, and holds its rows back until it has a page of them. */
const BRIEF_SESSION = { max_drivers_per_task: "1", filter_and_project_min_output_page_row_count: "1" };
const CHANGED = /^((COLUMN|TABLE|SCHEMA|CATALOG|FUNCTION)_NOT_FOUND|TYPE_MISMATCH)$/;
/** The session properties that a server has refused to set. No answer depends on one. */
const DENIED = new Set<string>();

/** A Trino cluster. Credentials and the time limit come from the environment, and it only ever reads. */
export class Trino implements Database {
  constructor(
    private readonly server: string,
    private readonly environment: NodeJS.ProcessEnv = process.env,
  ) {}

  async *batches(query: Sql, signal?: AbortSignal): AsyncGenerator<SqlRow[]> {
    if (!/^\s*(SELECT|WITH)\b/.test(query.text)) throw new QueryError(query.text, "A Trino table can only be read.");
    const protocol = new TrinoProtocol(this.server, this.environment);
    const seconds = Math.min(this.#seconds(), query.isBrief ? BRIEF_SECONDS : MOST_SECONDS);
    // The cluster keeps the time limit too, in case this process is killed.
    const session = { query_max_run_time: `${Math.ceil(seconds) + 1}s`, ...(query.isBrief && BRIEF_SESSION) };
    const stop = new AbortController();
    const either = signal ? AbortSignal.any([signal, stop.signal]) : stop.signal;
    const timer = setTimeout(() => stop.abort(timeLimit(query, seconds)), seconds * 1000).unref();
    let page: Page | undefined;
    const cancel = async (): Promise<void> => {
      if (page?.nextUri) await protocol.cancel(page.nextUri);
    };
    const forget = beforeInterrupt(async () => {
      stop.abort(new CatatqaError("interrupted", "The query was cancelled in the Trino cluster."));
      await cancel();
    });
    try {
      // Trino's protocol has no way to send values apart from SQL.
      const start = (): Promise<Page> => protocol.start(withLiterals(query), this.#allowed(session), either);
      let sent = this.#allowed(session);
      page = await start();
      for (;;) {
        either.throwIfAborted();
        // A property is checked before the query runs, so no row has come yet.
        const denied = deniedProperty(page, sent);
        if (denied) {
          DENIED.add(`${this.server} ${denied}`);
          sent = this.#allowed(session);
          page = await start();
          continue;
        }
        if (page.error) throw failure(query, page.error, seconds);
        if (page.data?.length) yield page.data;
        if (!page.nextUri) break;
        page = await protocol.next(page.nextUri, either);
      }
      if (page.stats.state !== "FINISHED") {
        throw new QueryError(query.text, "The Trino cluster ended the query before its last row. Try again.");
      }
    } finally {
      clearTimeout(timer);
      await cancel();
      forget();
    }
  }

  #allowed(session: Record<string, string>): Record<string, string> {
    return Object.fromEntries(Object.entries(session).filter(([name]) => !DENIED.has(`${this.server} ${name}`)));
  }

  #seconds(): number {
    const seconds = Number(this.environment.CATATQA_TRINO_TIMEOUT || DEFAULT_SECONDS);
    if (seconds > 0 && seconds <= MOST_SECONDS) return seconds;
    throw new CatatqaError("usage", "CATATQA_TRINO_TIMEOUT must be a number of seconds, above 0 and at most a week.");
  }
}

function deniedProperty({ error }: Page, session: Record<string, string>): string | undefined {
  if (!error || !["PERMISSION_DENIED", "INVALID_SESSION_PROPERTY"].includes(error.errorName)) return undefined;
  return Object.keys(session).find((name) => error.message.includes(name));
}

function timeLimit({ text }: Sql, seconds: number): QueryError {
  const remedy = "Narrow the question, or raise CATATQA_TRINO_TIMEOUT.";
  return new QueryError(text, `The Trino query passed its limit of ${seconds} s and was cancelled. ${remedy}`);
}

function failure(query: Sql, { errorName, message }: NonNullable<Page["error"]>, seconds: number): QueryError {
  if (errorName === "EXCEEDED_TIME_LIMIT" && message.includes("maximum time")) return timeLimit(query, seconds);
  const reason = shortened(message.split("\n")[0]?.replace(/^line \d+:\d+: /, "") ?? "", 300).replace(/\.$/, "");
  const remedy = CHANGED.test(errorName) ? " If the table has changed in the cluster, add it again." : "";
  return new QueryError(query.text, `The query failed in the Trino cluster: ${reason}.${remedy}`);
}
