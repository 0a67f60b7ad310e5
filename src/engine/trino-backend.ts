import { remoteCells, remoteRelation } from "../catalog/remote-cells.ts";
import { type Database, queryAll } from "../db/database.ts";
import { raw, type Sql, sql, wholeNumber } from "../db/sql.ts";
import { Trino } from "../db/trino.ts";
import { CatatqaError } from "../support/errors.ts";
import type { Backend } from "./backend.ts";

/** Ordinary typed tables in a Trino cluster. */
export function trinoBackend(server: string): Backend {
  const database = new Trino(server);
  return {
    database,
    dialect: "trino",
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
    place: () => undefined,
    bind: (value, body) => sql`transform(ARRAY[${value}], p -> ${body})[1]`,
    item: (array, place) => sql`element_at(${array}, ${wholeNumber(place)})`,
    largePercentile: (...request) => largePercentile(database, ...request),
    extreme: (kind, array) => sql`${raw(`array_${kind}`)}(${array})`,
    // It has no `gather`: in Trino 434, min_by with a count can garble text.
  };
}

/** Estimates a narrow band around a percentile, for an aggregate that sorts only that band. Undefined if it misses. */
async function largePercentile(
  database: Database,
  value: Sql,
  rows: Sql,
  percent: number,
  signal?: AbortSignal,
): Promise<((value: Sql) => Sql) | undefined> {
  const values = sql`(SELECT ${value} AS x FROM ${rows}) AS found`;
  const near = (step: number): Sql => sql`approx_percentile(x, ${Math.min(1, Math.max(0, (percent + step) / 100))})`;
  const [[low, high] = []] = await queryAll(database, sql`SELECT ${near(-1)}, ${near(1)} FROM ${values}`, signal);
  if (typeof low !== "number" || typeof high !== "number") return undefined;
  const placeAmong = (x: Sql): Sql => sql`((count(${x}) - 1) * ${percent} / 100)`;
  const fits = sql`SELECT floor(${placeAmong(raw("x"))}) >= count_if(x < ${low}) AND ceil(${placeAmong(raw("x"))}) < count_if(x <= ${high}) FROM ${values}`;
  const [[isInBand] = []] = await queryAll(database, fits, signal);
  if (!isInBand) return undefined;
  return (x) => {
    const band = sql`array_sort(array_agg(${x}) FILTER (WHERE ${x} > ${low} AND ${x} < ${high}))`;
    const valueAt = (place: Sql): Sql => sql`CASE WHEN ${place} < count_if(${x} <= ${low}) THEN ${low}
      WHEN ${place} < count_if(${x} < ${high}) THEN element_at(${band}, CAST(${place} AS BIGINT) + 1 - count_if(${x} <= ${low}))
      ELSE ${high} END`;
    const place = placeAmong(x);
    const [below, above] = [valueAt(sql`floor(${place})`), valueAt(sql`ceil(${place})`)];
    return sql`${below} + (${above} - ${below}) * (${place} - floor(${place}))`;
  };
}
