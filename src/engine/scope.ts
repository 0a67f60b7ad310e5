import type { Catalog } from "../catalog/catalog.ts";
import { queryAll, type SqlRow } from "../db/database.ts";
import { raw, type Sql } from "../db/sql.ts";
import type { Result } from "../plan/answer.ts";
import { type Backend, backendFor } from "./backend.ts";

/** The run of one plan: it names subqueries, runs queries on the engine that holds its tables, and gathers warnings. */
export class Scope {
  readonly backend: Backend;
  readonly warnings = new Set<string>();
  /** Why a result may be missing although its cells are not. */
  readonly gaps: Pick<Result, "unsettled" | "lacking"> = {};
  /** The first warning of limits that a statistic or a ranking could not use, and of those that kept rows out of a filter. */
  readonly passedOver: { inResult?: string; inFilter?: string } = {};
  #names = 0;

  constructor(
    readonly catalog: Catalog,
    tables: readonly string[],
    readonly signal?: AbortSignal,
  ) {
    this.backend = backendFor(
      catalog,
      tables.map((name) => catalog.table(name)),
    );
  }

  passOver(place: keyof Scope["passedOver"], warning: string): void {
    this.warnings.add(warning);
    this.passedOver[place] ??= warning;
  }

  /** A name in SQL that nothing else in the plan has. */
  name(prefix: string): Sql {
    return raw(`${prefix}_${++this.#names}`);
  }

  query(query: Sql): Promise<SqlRow[]> {
    return queryAll(this.backend.database, query, this.signal);
  }

  /** The one row of an aggregate query, as numbers. */
  async numbers(query: Sql): Promise<(number | null)[]> {
    const [row = []] = await this.query(query);
    return row.map((value) => (value === null ? null : Number(value)));
  }
}

/** As `Promise.all`, but no query is left running when one fails. */
export async function allDone<T extends readonly unknown[] | []>(
  work: T,
): Promise<{ -readonly [K in keyof T]: Awaited<T[K]> }> {
  await Promise.allSettled(work);
  return Promise.all(work);
}
