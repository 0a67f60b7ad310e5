import { remoteCells, remoteRelation } from "../catalog/remote-cells.ts";
import { type Database, queryAll } from "../db/database.ts";
import { raw, type Sql, sql } from "../db/sql.ts";
import { Trino } from "../db/trino.ts";
import { CatatqaError } from "../support/errors.ts";
import type { Backend } from "./backend.ts";

/** Ordinary typed tables in a Trino cluster. */
export function trinoBackend(server: string): Backend {
  const database = new Trino(server);
  return {
    database,
    fewRows: 20_000,
    relation({ name, data }) {
      if (data?.kind === "trino") return remoteRelation(data);
      throw new CatatqaError("no_data", `Table "${name}" is not in a Trino cluster.`);
    },
    cells(column, alias) {
      if (column.remote) return remoteCells(column, column.remote, alias);
      throw new CatatqaError("no_data", `Column "${column.name}" has no data. Add its table again.`);
    },
    sourceRow: () => undefined,
    source: ({ data }) => data?.file ?? server,
    matches: (text, pattern) => sql`regexp_like(${text}, ${pattern})`,
    // Trino has only an approximate percentile of its own.
    median: (value) =>
      meanOfMiddle(value, (place) => sql`element_at(${sorted(value, sql`${value} IS NOT NULL`)}, ${place})`),
    largeMedian: (value, source, signal) => largeMedian(database, value, source, signal),
    extreme: (kind, array) => sql`${raw(`array_${kind}`)}(${array})`,
    // In Trino 434, min_by with a count can garble text.
    gather: (array, key, count) =>
      sql`json_format(CAST(slice(array_agg(${array} ORDER BY ${key}) FILTER (WHERE ${key} IS NOT NULL), 1, ${count}) AS JSON))`,
    mostGathered: 1000,
  };
}

function sorted(value: Sql, filter: Sql): Sql {
  return sql`array_sort(array_agg(${value}) FILTER (WHERE ${filter}))`;
}

function meanOfMiddle(value: Sql, valueAt: (place: Sql) => Sql): Sql {
  return sql`(${valueAt(sql`((count(${value}) + 1) / 2)`)} / 2 + ${valueAt(sql`(count(${value}) / 2 + 1)`)} / 2)`;
}

/** Estimates a narrow band around the median, then sorts only that band. Undefined if the band misses it. */
async function largeMedian(
  database: Database,
  value: Sql,
  source: Sql,
  signal?: AbortSignal,
): Promise<number | undefined> {
  const values = sql`(SELECT ${value} AS x FROM ${source}) AS found`;
  const estimate = sql`SELECT approx_percentile(x, 0.49), approx_percentile(x, 0.51) FROM ${values}`;
  const [[low, high] = []] = await queryAll(database, estimate, signal);
  if (typeof low !== "number" || typeof high !== "number") return undefined;
  const x = raw("x");
  const valueAt = (place: Sql): Sql => sql`CASE WHEN ${place} <= count_if(x < ${low}) THEN NULL
    WHEN ${place} <= count_if(x <= ${low}) THEN ${low}
    WHEN ${place} <= count_if(x < ${high})
      THEN element_at(${sorted(x, sql`x > ${low} AND x < ${high}`)}, ${place} - count_if(x <= ${low}))
    WHEN ${place} <= count_if(x <= ${high}) THEN ${high} END`;
  const [[median] = []] = await queryAll(database, sql`SELECT ${meanOfMiddle(x, valueAt)} FROM ${values}`, signal);
  return typeof median === "number" ? median : undefined;
}
