import type { SqlRow } from "../db/database.ts";
import { joinSql, raw, type Sql, sql, wholeNumber } from "../db/sql.ts";
import type { SourceRow } from "../plan/answer.ts";
import { planColumns } from "../plan/parts.ts";
import type { Plan } from "../plan/plan.ts";
import { shortened } from "../support/words.ts";
import { expectedRows } from "./estimate.ts";
import type { Support } from "./outcome.ts";
import type { Scope } from "./scope.ts";

const LONGEST_CELL = 500;
const MOST_GATHERED_CELLS = 200;
const MOST_GATHERED_ROWS = 1000;
const LONG_TABLE_ROWS = 100_000;
/** The first try reads this many times the rows that would do if matches were spread evenly, and no fewer than these. */
const [SPARE, LEAST_REACH] = [2, 2000];

/** The one row of an aggregate query, and source rows if they were gathered in the same scan. */
export interface Totals {
  query: Sql;
  values: SqlRow;
  rows?: SourceRow[];
}

/** The first rows that an answer rests on, with the cells used and whatever names or cites the row. */
export class Sample {
  /** The row's number, then its cells as typed. */
  readonly cells: Sql[];
  /** Few rows are expected, so a second query would search the whole table again instead of stopping early. */
  readonly isGathered: boolean;
  readonly #names: string[];

  constructor(
    private readonly scope: Scope,
    plan: Plan,
    readonly size: number,
  ) {
    const first = (...kinds: string[]): string[] => {
      const column = scope.table.columns.find(({ annotation }) => kinds.includes(annotation.holds ?? ""));
      return column ? [column.name] : [];
    };
    this.#names = [
      ...new Set([...first("id", "formula"), ...planColumns(plan), ...first("doi"), ...first("reference")]),
    ];
    this.cells = [scope.sourceRow ?? raw("NULL"), ...this.#names.map((name) => scope.field(name).text)];
    const isSmall = size > 0 && size <= MOST_GATHERED_ROWS && this.cells.length <= MOST_GATHERED_CELLS;
    this.isGathered = isSmall && expectedRows(scope, plan) <= scope.backend.fewRows;
  }

  /** Reads rows that end with `cells`. */
  read(rows: readonly SqlRow[]): SourceRow[] {
    return rows.slice(0, this.size).map((values) => {
      const [row = null, ...texts] = values.slice(-this.cells.length);
      const shown = texts.map((text) => (text === null ? null : shortened(String(text), LONGEST_CELL)));
      const cells = Object.fromEntries(this.#names.map((name, at) => [name, shown[at] ?? null]));
      return { row: row === null ? null : Number(row), cells };
    });
  }

  /** A query of its own for the sample. Where many rows support the answer, the start of the table is tried first. */
  async fetch({ where, order, count }: Support): Promise<SourceRow[]> {
    if (this.size === 0) return [];
    const { from, fileOrder, sourceRow, table } = this.scope;
    const first = (test: Sql): Promise<SqlRow[]> =>
      this.scope.query(
        sql`SELECT ${joinSql(this.cells)} FROM ${from} WHERE ${test}${order ?? fileOrder} LIMIT ${wholeNumber(this.size)}`,
      );
    if (sourceRow && count && !order && table.rows > LONG_TABLE_ROWS && count > SPARE * this.size) {
      const reach = Math.max(LEAST_REACH, Math.ceil((table.rows * SPARE * this.size) / count));
      const early = await first(sql`${where} AND ${sourceRow} <= ${wholeNumber(reach)}`);
      if (early.length === this.size) return this.read(early);
    }
    return this.read(await first(where));
  }

  /** Runs aggregates over the rows that meet `where`. The supporting rows are those where `rank` is least. */
  async totals(aggregates: Sql[], where: Sql, rank: Sql | undefined): Promise<Totals> {
    const { from, backend, sourceRow } = this.scope;
    const select = (parts: Sql[]): Sql => sql`SELECT ${joinSql(parts)} FROM ${from} WHERE ${where}`;
    const query = select(aggregates);
    if (!this.isGathered || !rank || !backend.gather) {
      return { query, values: (await this.scope.query(query))[0] ?? [] };
    }
    const texts = joinSql([rank, ...this.cells].map((cell) => sql`CAST(${cell} AS VARCHAR)`));
    const key = sql`CASE WHEN ${rank} IS NOT NULL THEN ROW(${rank}, ${sourceRow ?? raw("0")}) END`;
    const gathered = backend.gather(sql`ARRAY[${texts}]`, key, wholeNumber(this.size));
    const [values = []] = await this.scope.query(select([...aggregates, gathered]));
    const rows: SqlRow[] = JSON.parse(String(values.pop())) ?? [];
    return { query, values, rows: this.read(rows.filter(([ranked]) => Number(ranked) === Number(rows[0]?.[0]))) };
  }
}
