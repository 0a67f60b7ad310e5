import type { Catalog } from "../catalog/catalog.ts";
import type { Column, Table } from "../catalog/table.ts";
import { type Probe, type ValueHit, WORD_END } from "../catalog/value-index.ts";
import { queryAll } from "../db/database.ts";
import { joinSql, raw, type Sql, sql, wholeNumber } from "../db/sql.ts";
import { equalRange, sameValue } from "../notation/values.ts";
import { significantDigits } from "../support/digits.ts";
import { codeOf } from "../support/errors.ts";
import { backendFor } from "./backend.ts";

const MOST_TABLES = 3;
const MOST_COLUMNS = 16;
const MOST_KEYS = 300;
const MOST_HITS = 1000;
const LONGEST_KEY = 300;
const TIME_LIMIT_MS = 10_000;
const REST_AFTER_FAILURE_MS = 30_000;
/** A shorter number is in most large columns by chance, so finding it would say nothing. */
const LEAST_DIGITS = 5;

/** The values that one column could hold, of those asked for. */
interface Search {
  column: Column;
  keys: Probe[];
}

const failures = new WeakMap<Table, { error: unknown; until: number }>();

/** Looks for probes in the remote columns that no index holds: one bounded query for each of the likeliest tables. */
export function probeRemoteTables(
  catalog: Catalog,
  tables: readonly Table[],
  probes: readonly Probe[],
  indexed: readonly ValueHit[][],
): { table: Table; found: Promise<ValueHit[][] | undefined> }[] {
  const remote = tables.filter(({ data }) => data?.kind === "trino");
  if (remote.length === 0) return [];
  const keys = [
    ...new Set(probes.flatMap((probe): Probe[] => (typeof probe === "number" ? [probe] : startsOf(probe)))),
  ];
  return remote
    .map((table) => {
      const searches = table.columns.flatMap((column) => searchOf(column, keys) ?? []).slice(0, MOST_COLUMNS);
      const known = indexed.filter((hits) => hits.some((hit) => hit.table === table.name)).length;
      return { table, searches, known };
    })
    .filter(({ searches }) => searches.length > 0)
    .sort((a, b) => b.known - a.known)
    .slice(0, MOST_TABLES)
    .map(({ table, searches }) => ({
      table,
      found: searchUnlessFailing(catalog, table, searches).then(
        (hits) => hits && probes.map((probe) => hits.filter(({ value }) => isFoundBy(probe, value))),
      ),
    }));
}

function startsOf(text: string): string[] {
  const start = text.slice(0, LONGEST_KEY);
  return [...start.matchAll(WORD_END)].map((word) => start.slice(0, word.index + word[0].length).toLowerCase());
}

function isFoundBy(probe: Probe, value: Probe): boolean {
  if (typeof probe === "string") return typeof value === "string" && startsOf(probe).includes(value.toLowerCase());
  return typeof value === "number" && sameValue(probe, value);
}

function searchOf(column: Column, all: readonly Probe[]): Search | undefined {
  const { type, remote, profile } = column;
  if (!remote || remote.isIndexed || !profile) return undefined;
  const fits = (key: Probe): boolean => {
    if (typeof key === "number") {
      const isTelling = significantDigits(key) >= LEAST_DIGITS;
      const isInRange = key >= Number(profile.min) && key <= Number(profile.max);
      return type === "number" && isTelling && isInRange && (!profile.isInteger || Number.isInteger(key));
    }
    const hasShape = (remote.hasSpaces || !key.includes(" ")) && (!remote.needsDigit || /\d/.test(key));
    return type === "text" && hasShape && [...key].length <= (profile.longest ?? 0);
  };
  const keys = all.filter(fits).sort((a, b) => String(a).length - String(b).length);
  return keys.length > 0 ? { column, keys: keys.slice(0, MOST_KEYS) } : undefined;
}

/** A table that is too slow to search gives undefined, and one that fails is left alone for a while. */
async function searchUnlessFailing(
  catalog: Catalog,
  table: Table,
  searches: Search[],
): Promise<ValueHit[] | undefined> {
  const timeLimit = AbortSignal.timeout(TIME_LIMIT_MS);
  const failure = failures.get(table);
  if (failure && Date.now() < failure.until) return failure.error ? Promise.reject(failure.error) : undefined;
  try {
    return await search(catalog, table, searches, timeLimit);
  } catch (error) {
    const until = codeOf(error) === "interrupted" ? 0 : Date.now() + REST_AFTER_FAILURE_MS;
    failures.set(table, { error: timeLimit.aborted ? undefined : error, until });
    if (timeLimit.aborted) return undefined;
    throw error;
  }
}

async function search(catalog: Catalog, table: Table, searches: Search[], signal: AbortSignal): Promise<ValueHit[]> {
  const backend = backendFor(catalog, [table]);
  const parts = searches.map(({ column, keys }) => {
    const { value, bare = value } = backend.cells(column, raw("t"));
    const isNear = (key: Probe): Sql => sql`${bare} BETWEEN ${joinSql(equalRange(Number(key)), " AND ")}`;
    const test =
      column.type === "number" ? joinSql(keys.map(isNear), " OR ") : sql`lower(${bare}) IN (${joinSql(keys)})`;
    return { test, found: sql`CASE WHEN ${test} THEN ${bare} END` };
  });
  const query = sql`SELECT ${joinSql(parts.map(({ found }) => found))}, count(*) FROM ${backend.relation(table)} AS t
    WHERE ${joinSql(
      parts.map(({ test }) => test),
      " OR ",
    )}
    GROUP BY ${joinSql(parts.map((_, at) => wholeNumber(at + 1)))} LIMIT ${wholeNumber(MOST_HITS)}`;
  const rows = await queryAll(backend.database, query, signal);
  return searches.flatMap(({ column }, at) => {
    const counts = new Map<Probe, number>();
    for (const { [at]: value, [searches.length]: count } of rows) {
      if (typeof value === "string" || typeof value === "number")
        counts.set(value, (counts.get(value) ?? 0) + Number(count));
    }
    return [...counts].map(([value, count]) => ({ table: table.name, column: column.name, value, rows: count }));
  });
}
