import { type Database, queryAll } from "../db/database.ts";
import { joinSql, raw, sql, wholeNumber } from "../db/sql.ts";
import { CatatqaError } from "../support/errors.ts";
import { remoteCells, remoteRelation } from "./remote-cells.ts";
import { asBytes } from "./sorted-lines.ts";
import type { Column, RemoteData } from "./table.ts";
import { KEY_LENGTH, numberKey } from "./value-index-writer.ts";

/** The most values of one remote table that are chosen for its index. */
export const MOST_REMOTE_VALUES = 200_000;
const COLUMNS_A_QUERY = 50;

/** A distinct value of a column. Long text is cut to the length of a key. */
export interface CountedValue {
  position: number;
  value: string | number;
  length: number;
  rows: number;
}

/** The values of a remote table's indexed columns, counted in the cluster. */
export async function countRemoteValues(
  database: Database,
  data: Pick<RemoteData, "path">,
  columns: readonly Column[],
): Promise<CountedValue[]> {
  const found: CountedValue[] = [];
  for (const isNumber of [false, true]) {
    const chosen = columns.flatMap((column, position) =>
      column.remote?.isIndexed && (column.type === "number") === isNumber
        ? [{ position, value: remoteCells(column, column.remote, raw("t")).value }]
        : [],
    );
    while (chosen.length > 0) {
      const some = chosen.splice(0, COLUMNS_A_QUERY);
      // The columns were chosen by estimates, which are a few percent off at most.
      const room = 1.2 * MOST_REMOTE_VALUES - found.length;
      const cell = raw(isNumber ? "cell, 0" : `substr(cell, 1, ${KEY_LENGTH}), length(cell)`);
      const query = sql`SELECT u.place, ${cell}, count(*) FROM (SELECT ARRAY[${joinSql(some.map(({ value }) => value))}] AS cells
        FROM ${remoteRelation(data)} AS t) CROSS JOIN UNNEST(cells) WITH ORDINALITY AS u (cell, place)
        WHERE cell IS NOT NULL GROUP BY 1, 2, 3 LIMIT ${wholeNumber(room + 1)}`;
      const rows = await queryAll(database, query);
      if (rows.length > room) {
        throw new CatatqaError("remote", `${data.path.join(".")} has grown since it was profiled. Add it again.`);
      }
      for (const [place, value, length, count] of rows) {
        const position = some[Number(place) - 1]?.position ?? 0;
        found.push({
          position,
          value: isNumber ? Number(value) : String(value),
          length: Number(length),
          rows: Number(count),
        });
      }
    }
  }
  return found;
}

/** The content of a value index, as `writeValueIndex` would write it. */
export function formatValueIndex(values: readonly CountedValue[]): Buffer {
  const lines = values.flatMap(({ position, value, length, rows }) => {
    const key = typeof value === "number" ? numberKey(value) : value.toLowerCase();
    const spelling = typeof value === "number" || value === key ? "" : value;
    return /\p{Cc}/u.test(key) ? [] : [asBytes(`${[key, position, rows, length, spelling].join("\t")}\n`)];
  });
  return Buffer.from(lines.sort().join(""), "latin1");
}
