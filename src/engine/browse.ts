import type { Catalog } from "../catalog/catalog.ts";
import { joinSql, raw, type Sql, sql, wholeNumber } from "../db/sql.ts";
import type { SourceRow } from "../plan/answer.ts";
import type { Condition } from "../plan/plan.ts";
import { shortened } from "../support/words.ts";
import { compileConditions } from "./conditions.ts";
import { Scope } from "./scope.ts";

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
    const scope = new Scope(catalog, { table: request.table }, signal);
    const { from, sourceRow } = scope;
    const isAmong = (rows: number[]): Sql =>
      sourceRow && rows.length > 0 ? sql`${sourceRow} IN (${joinSql(rows.map(wholeNumber))})` : raw("false");
    let where = await compileConditions(scope, conditions);
    if (sourceRows) where = sql`${where} AND ${isAmong(sourceRows)}`;
    const [total] = await scope.numbers(sql`SELECT count(*) FROM ${from} WHERE ${where}`);

    const order = orderOf(scope, request);
    let chosen = sql`${where} ${order} OFFSET ${wholeNumber(request.offset)} LIMIT ${wholeNumber(request.limit)}`;
    if (sourceRow && !sourceRows) {
      // Sorting row numbers alone keeps a deep page of a wide table cheap.
      const numbers = await scope.query(sql`SELECT ${sourceRow} FROM ${from} WHERE ${chosen}`);
      chosen = sql`${isAmong(numbers.map(([row]) => Number(row)))} ${order}`;
    }
    const cells = [sourceRow ?? raw("NULL"), ...columns.map((name) => scope.field(name).text)];
    const found = await scope.query(sql`SELECT ${joinSql(cells)} FROM ${from} WHERE ${chosen}`);
    const rows = found.map(([row = null, ...texts]) => ({
      row: row === null ? null : Number(row),
      cells: Object.fromEntries(
        columns.map((name, at) => [name, texts[at] === null ? null : shortened(String(texts[at]), LONGEST_CELL)]),
      ),
    }));
    return { total: total ?? 0, rows };
  });
}

function orderOf(scope: Scope, { sort, columns }: PageRequest): Sql {
  // Without row numbers, only an order on all the shown cells keeps pages from overlapping.
  const keys = scope.sourceRow ? [scope.sourceRow] : columns.map((name) => scope.field(name).value);
  if (sort) {
    const { value, limit } = scope.field(sort.column);
    const key = limit ? sql`coalesce(${value}, ${limit.bound})` : value;
    keys.unshift(sql`${key} ${raw(sort.descending ? "DESC" : "ASC")} NULLS LAST`);
  }
  return sql`ORDER BY ${joinSql(keys)}`;
}
