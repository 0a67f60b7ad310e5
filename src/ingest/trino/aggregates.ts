import { type Database, queryAll, type SqlValue } from "../../db/database.ts";
import { joinSql, type Sql, sql } from "../../db/sql.ts";

/** Trino compiles a query to Java, which caps its size. */
const AGGREGATES_A_QUERY = 240;

/** Runs each column's named aggregates over `from`, in as few scans as fit, and gives the results by name. */
export async function runAggregates<Name extends string>(
  database: Database,
  from: Sql,
  wanted: readonly Partial<Record<Name, Sql>>[],
): Promise<Partial<Record<Name, SqlValue>>[]> {
  const results = wanted.map((): Partial<Record<Name, SqlValue>> => ({}));
  const pending = results.flatMap((result, at) =>
    Object.entries<Sql | undefined>(wanted[at] ?? {}).flatMap(([name, query]) =>
      query ? [{ result, name, query }] : [],
    ),
  );
  while (pending.length > 0) {
    const some = pending.splice(0, AGGREGATES_A_QUERY);
    const [row = []] = await queryAll(database, sql`SELECT ${joinSql(some.map(({ query }) => query))} FROM ${from}`);
    for (const [at, { result, name }] of some.entries()) result[name as Name] = row[at];
  }
  return results;
}
