import type { Catalog } from "../catalog/catalog.ts";
import { columnOf } from "../catalog/table.ts";
import { joinSql, raw, type Sql, sql } from "../db/sql.ts";
import type { Cell } from "../plan/answer.ts";
import { scan } from "../plan/tree.ts";
import { cellOf } from "../plan/values.ts";
import { outputOf, readValues } from "./compile/fields.ts";
import { tableRowsOf } from "./evidence.ts";
import { openRows } from "./open-rows.ts";

export interface SampleRequest {
  table: string;
  columns: readonly string[];
  /** About how many rows to take. A shorter table is taken whole. */
  size: number;
  /** A whole number below 2^31 that chooses the rows. */
  salt: number;
  /** Columns whose highest and lowest rows are wanted too, which an even sample of a long table would miss. */
  extremesOf: readonly string[];
  signal?: AbortSignal;
}

export interface Sample {
  /** Cells in the order of the requested columns. */
  even: Cell[][];
  extreme: Cell[][];
}

// Steps of the golden ratio around a prime spread evenly, and fall in with no period that the table may have.
const [PRIME, STEP] = [2_147_483_647, 1_327_217_885];
const EXTREME_ROWS = 60;

/** A bounded sample of a table's rows, the same on every run. */
export function sampleTable(catalog: Catalog, request: SampleRequest): Promise<Sample> {
  return catalog.read(async () => {
    const { scope, frame } = await openRows(catalog, scan(request.table), request.signal);
    const { table, rowNumber } = tableRowsOf(frame);
    const outputs = request.columns.map((name) => outputOf(frame.field(name), columnOf(table, name)));
    const shown = outputs.flatMap((output) => output.expressions);
    if (shown.length === 0) return { even: [], extreme: [] };
    const read = async (query: Sql): Promise<Cell[][]> =>
      (await scope.query(query)).map((row) =>
        readValues(outputs, row).map((value) => cellOf(value, { type: "number" })),
      );
    // A table in another engine has no row numbers, so its cells give the order.
    const order = rowNumber ?? joinSql(shown);
    const position = rowNumber ?? sql`row_number() OVER (ORDER BY ${order})`;
    const names = shown.map((_, at) => raw(`s${at}`));
    const share = Math.min(1, request.size / Math.max(1, table.rows));
    const isChosen = raw(
      `(CAST(n AS BIGINT) % ${PRIME} * ${STEP} + ${Math.floor(request.salt)}) % ${PRIME} < ${Math.ceil(share * PRIME)}`,
    );
    const numbered = joinSql([...shown.map((part, at) => sql`${part} AS ${raw(`s${at}`)}`), sql`${position} AS n`]);
    const even = await read(sql`SELECT ${joinSql(names)} FROM (SELECT ${numbered} FROM ${frame.from}) AS numbered
      WHERE ${isChosen} ORDER BY n LIMIT ${raw(String(2 * request.size))}`);

    const extreme = new Map<string, Cell[]>();
    for (const { value } of share < 1 ? request.extremesOf.map((name) => frame.field(name)) : []) {
      for (const direction of [raw("DESC"), raw("ASC")]) {
        const rows = await read(sql`SELECT ${joinSql(shown)} FROM ${frame.from} WHERE ${value} IS NOT NULL
          ORDER BY ${value} ${direction}, ${order} LIMIT ${raw(String(EXTREME_ROWS))}`);
        for (const row of rows) extreme.set(JSON.stringify(row), row);
      }
    }
    return {
      even: even.filter((row) => extreme.size === 0 || !extreme.has(JSON.stringify(row))),
      extreme: [...extreme.values()],
    };
  });
}
