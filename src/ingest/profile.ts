import { withInferences } from "../catalog/annotations.ts";
import type { Column, Profile } from "../catalog/table.ts";
import { type Database, queryAll } from "../db/database.ts";
import { joinSql, raw, type Sql, sql } from "../db/sql.ts";

export const EXAMPLES = 8;
export const LONGEST_EXAMPLE = 80;
/** What a column holds is judged by this many of its commonest values. */
export const CLUES = 200;
/** Larger tables have their examples from a sample, and estimates of their distinct values. */
const MOST_COUNTED_CELLS = 2_000_000;
const STRETCHES = 5;
const COLUMNS_AT_ONCE = 200;
/** DuckDB's estimate of distinct values is seldom below this share of the truth. */
const LEAST_ESTIMATED_SHARE = 0.6;

type Value = string | number;

/** What counting a column, or a sample of it, has shown. */
interface Seen {
  cells: number;
  distinct: number;
  values: Value[];
}

/** Gives each column its profile, and what can be inferred from that. */
export async function profiled(
  database: Database,
  relation: Sql,
  columns: readonly Column[],
  rows: number,
): Promise<Column[]> {
  const isExact = rows * columns.length <= MOST_COUNTED_CELLS;
  const source = isExact ? relation : sampleOf(relation, rows, MOST_COUNTED_CELLS / 4 / columns.length);
  const done: Column[] = [];
  for (let start = 0; start < columns.length; start += COLUMNS_AT_ONCE) {
    const batch = columns.slice(start, start + COLUMNS_AT_ONCE);
    const [statistics = []] = await queryAll(
      database,
      sql`SELECT ${raw(batch.map((column) => statisticsOf(column, isExact)).join(", "))} FROM ${relation}`,
    );
    const commonest = await commonestValues(database, source, batch);
    batch.forEach((column, at) => {
      const [present, limits, estimate, min, max, last] = statistics.slice(6 * at, 6 * at + 6);
      const seen = commonest.get(physical(column)) ?? { distinct: 0, cells: 0, values: [] };
      const { values } = seen;
      const profile: Profile = {
        missing: rows - Number(present) - Number(limits),
        distinct: distinctOf(Number(present), Number(estimate), seen),
        limits: Number(limits) || undefined,
        min: (min ?? undefined) as Value | undefined,
        max: (max ?? undefined) as Value | undefined,
        ...(column.type === "number" ? { isInteger: last === true } : { longest: Number(last) }),
        examples: values.slice(0, EXAMPLES),
      };
      done.push(withInferences({ ...column, profile }, values));
    });
  }
  return done;
}

/** A column of ids must not seem to repeat, or it would not be taken for a key. */
function distinctOf(present: number, estimate: number, { cells, distinct }: Seen): number {
  const seemsUnique = distinct === cells && estimate >= LEAST_ESTIMATED_SHARE * present;
  return seemsUnique ? present : Math.min(present, Math.max(distinct, estimate));
}

/** About `size` rows, in a few evenly spaced stretches, so that most of the file is not read. */
function sampleOf(relation: Sql, rows: number, size: number): Sql {
  const stretches = Array.from({ length: STRETCHES }, (_, at) => {
    const start = raw(String(Math.floor((at * rows) / STRETCHES)));
    return sql`(FROM ${relation} WHERE source_row >= ${start} LIMIT ${raw(String(Math.ceil(size / STRETCHES)))})`;
  });
  return sql`(${joinSql(stretches, " UNION ALL ")})`;
}

function physical(column: Column): string {
  return column.stored?.value ?? "";
}

/** Six aggregates for each column. */
function statisticsOf(column: Column, isExact: boolean): string {
  const [value, sign] = [physical(column), column.stored?.limit?.sign];
  return [
    `count(${value})`,
    sign ? `count(${sign})` : "0",
    isExact ? "0" : `approx_count_distinct(${value})`,
    column.type === "text" ? "NULL, NULL" : `min(${value}), max(${value})`,
    column.type === "number" ? `bool_and(${value} = floor(${value}))` : `max(length(${value}))`,
  ].join(", ");
}

async function commonestValues(
  database: Database,
  source: Sql,
  columns: readonly Column[],
): Promise<Map<string, Seen>> {
  const found = new Map<string, Seen>();
  for (const isNumber of [true, false]) {
    const names = columns.filter(({ type }) => (type === "number") === isNumber).map(physical);
    if (names.length === 0) continue;
    const [shown, key] = isNumber ? ["cell", "cell"] : [`left(cell, ${LONGEST_EXAMPLE})`, "hash(cell)"];
    // Ties go to the value that comes first in the file, so that the same file always gives the same examples.
    const rows = await queryAll(
      database,
      sql`SELECT name, cells, kinds, unnest(best) FROM (
        SELECT name, sum(n) AS cells, count(*) AS kinds,
          min_by(shown, first - n * 1e10, ${raw(String(isNumber ? EXAMPLES : CLUES))}) AS best
        FROM (SELECT name, any_value(${raw(shown)}) AS shown, count(*) AS n, min(source_row) AS first
          FROM (UNPIVOT (SELECT source_row, ${raw(names.join(", "))} FROM ${source})
            ON COLUMNS(* EXCLUDE source_row) INTO NAME name VALUE cell)
          GROUP BY name, ${raw(key)})
        GROUP BY name)`,
    );
    for (const [name, cells, distinct, value] of rows) {
      const entry = found.get(String(name)) ?? { cells: Number(cells), distinct: Number(distinct), values: [] };
      found.set(String(name), entry);
      if (!entry.values.includes(value as Value)) entry.values.push(value as Value);
    }
  }
  return found;
}
