import type { Catalog } from "../catalog/catalog.ts";
import { inOwnFiles } from "../catalog/stacked-rows.ts";
import { joinSql, raw, type Sql, sql, wholeNumber } from "../db/sql.ts";
import type { SourceRow } from "../plan/answer.ts";
import type { Condition } from "../plan/plan.ts";
import { rowsOf } from "../plan/written/flat-codec.ts";
import { shortened } from "../support/words.ts";
import { all, sortKey } from "./compile/fields.ts";
import type { Frame } from "./compile/frame.ts";
import { tableRowsOf } from "./evidence.ts";
import { openRows } from "./open-rows.ts";

const LONGEST_CELL = 500;

export interface PageRequest {
  table: string;
  columns: string[];
  offset: number;
  limit: number;
  /** Missing cells come last in either direction. */
  sort?: { column: string; descending: boolean };
  conditions?: Condition[];
  /** Keeps only the rows with these numbers in the source file. */
  sourceRows?: number[];
}

export interface Page {
  /** The rows on all pages together. */
  total: number;
  rows: SourceRow[];
}

/** One page of a table, with its cells as typed. */
export function browseRows(catalog: Catalog, request: PageRequest, signal?: AbortSignal): Promise<Page> {
  const { columns, conditions = [], sourceRows } = request;
  return catalog.read(async () => {
    const { scope, frame } = await openRows(catalog, rowsOf({ table: request.table }, conditions), signal);
    const { from } = frame;
    const sourceRow = tableRowsOf(frame).rowNumber;
    const isAmong = (rows: number[]): Sql =>
      sourceRow && rows.length > 0 ? sql`${sourceRow} IN (${joinSql(rows.map(wholeNumber))})` : raw("false");
    let where = all(frame.where);
    if (sourceRows) where = sql`${where} AND ${isAmong(sourceRows)}`;
    const [total] = await scope.numbers(sql`SELECT count(*) FROM ${from} WHERE ${where}`);

    const order = orderOf(frame, sourceRow, request);
    let chosen = sql`${where} ${order} OFFSET ${wholeNumber(request.offset)} LIMIT ${wholeNumber(request.limit)}`;
    if (sourceRow && !sourceRows) {
      // Sorting row numbers alone keeps a deep page of a wide table cheap.
      const numbers = await scope.query(sql`SELECT ${sourceRow} FROM ${from} WHERE ${chosen}`);
      chosen = sql`${isAmong(numbers.map(([row]) => Number(row)))} ${order}`;
    }
    const cells = [sourceRow ?? raw("NULL"), ...columns.map((name) => frame.field(name).text ?? raw("NULL"))];
    const found = await scope.query(sql`SELECT ${joinSql(cells)} FROM ${from} WHERE ${chosen}`);
    const rows = found.map(([row = null, ...texts]) => ({
      row: row === null ? null : Number(row),
      cells: Object.fromEntries(
        columns.map((name, at) => [name, texts[at] === null ? null : shortened(String(texts[at]), LONGEST_CELL)]),
      ),
    }));
    return { total: total ?? 0, rows: inOwnFiles(rows, catalog.table(request.table).data) };
  });
}

function orderOf(frame: Frame, sourceRow: Sql | undefined, { sort, columns }: PageRequest): Sql {
  // Without row numbers, only an order on all the shown cells keeps pages from overlapping.
  const keys = sourceRow ? [sourceRow] : columns.map((name) => frame.field(name).value);
  if (sort) {
    const key = sortKey(frame.field(sort.column));
    keys.unshift(sql`${key} ${raw(sort.descending ? "DESC" : "ASC")} NULLS LAST`);
  }
  return sql`ORDER BY ${joinSql(keys)}`;
}
