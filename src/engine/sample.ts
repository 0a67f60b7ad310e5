import type { SqlRow } from "../db/database.ts";
import { joinSql, raw, type Sql, sql, wholeNumber } from "../db/sql.ts";
import type { SourceRow } from "../plan/answer.ts";
import { planColumns } from "../plan/parts.ts";
import type { FlatPlan } from "../plan/plan.ts";
import { shortened } from "../support/words.ts";
import { expectedRows } from "./estimate.ts";
import type { Support } from "./outcome.ts";
import type { Scope } from "./scope.ts";

const LONGEST_CELL = 500;
const MOST_GATHERED_CELLS = 200;
const MOST_GATHERED_ROWS = 1000;
const LONG_TABLE_ROWS = 100_000;
/** The first try reads this many times the rows that would do if matches were spread evenly, and no fewer than these. */
const [SPARE, LEAST_REACH] = [1.5, 2000];

/** The one row of an aggregate query, and source rows if they were gathered in the same scan. */
export interface Totals {
  query: Sql;
  values: SqlRow;
  rows?: SourceRow[];
}

/** The rows that an aggregate rests on, told before its result is known: by a test, or as those of the least rank. */
export type Supporting = { where: Sql } | { rank: Sql };

/** The first rows that an answer rests on, with the cells used and whatever names or cites the row. */
export class Sample {
  /** The row's number, then its cells as typed. */
  readonly cells: Sql[];
  /** Few rows are expected, so a second query would search the whole table again instead of stopping early. */
  readonly isGathered: boolean;
  readonly names: string[];
  readonly #expected: number;

  constructor(
    private readonly scope: Scope,
    plan: FlatPlan,
    readonly size: number,
  ) {
    const first = (...kinds: string[]): string[] => {
      const column = scope.table.columns.find(({ annotation }) => kinds.includes(annotation.holds ?? ""));
      return column ? [column.name] : [];
    };
    this.names = [
      ...new Set([...first("id", "formula"), ...planColumns(plan), ...first("doi"), ...first("reference")]),
    ];
    this.cells = [scope.sourceRow ?? raw("NULL"), ...this.names.map((name) => scope.field(name).text)];
    const isSmall = size > 0 && size <= MOST_GATHERED_ROWS && this.cells.length <= MOST_GATHERED_CELLS;
    this.#expected = expectedRows(scope, plan);
    this.isGathered = isSmall && this.#expected <= scope.backend.fewRows;
  }

  /** Reads rows that end with `cells`. */
  read(rows: readonly SqlRow[]): SourceRow[] {
    return rows.slice(0, this.size).map((values) => {
      const [row = null, ...texts] = values.slice(-this.cells.length);
      const shown = texts.map((text) => (text === null ? null : shortened(String(text), LONGEST_CELL)));
      const cells = Object.fromEntries(this.names.map((name, at) => [name, shown[at] ?? null]));
      return { row: row === null ? null : Number(row), cells };
    });
  }

  /** A query of its own for the sample. Where many rows support the answer, the start of the table is tried first. */
  async fetch({ where, order, count }: Support): Promise<SourceRow[]> {
    if (this.size === 0) return [];
    const early = count && !order ? await this.#fromStart(where, count) : undefined;
    return early ?? this.read(await this.scope.query(this.#first(where, order)));
  }

  /** Runs aggregates over the rows that meet `where`, and finds the supporting rows at the same time where it can. */
  async totals(aggregates: Sql[], where: Sql, supporting: Supporting | undefined): Promise<Totals> {
    const query = this.#select(aggregates, where);
    const gathered = this.isGathered && supporting && (await this.#gather(aggregates, where, supporting));
    if (gathered) return { query, ...gathered };
    const isEarly = this.size > 0 && supporting && "where" in supporting;
    // A failure here comes up again in `fetch`, unless the answer's own query has failed first.
    const early = isEarly ? this.#alongside(supporting.where).catch(() => undefined) : undefined;
    const [values = []] = await this.scope.query(query).finally(() => early);
    return { query, values, rows: await early };
  }

  /** The totals and the sample in one scan, unless more rows may match than the engine can hold for that. */
  async #gather(aggregates: Sql[], where: Sql, supporting: Supporting): Promise<Omit<Totals, "query"> | undefined> {
    const { backend, sourceRow, joined } = this.scope;
    const most = backend.mostGathered;
    if (most !== undefined && (joined || 4 * this.#expected > most)) return undefined;
    const rank = "rank" in supporting ? supporting.rank : sql`CASE WHEN ${supporting.where} THEN 0 END`;
    const texts = joinSql([rank, ...this.cells].map((cell) => sql`CAST(${cell} AS VARCHAR)`));
    const key = sql`CASE WHEN ${rank} IS NOT NULL THEN ROW(${rank}, ${sourceRow ?? raw("0")}) END`;
    const parts = [raw("count(*)"), backend.gather(sql`ARRAY[${texts}]`, key, wholeNumber(this.size)), ...aggregates];
    const [[matched, gathered, ...values] = []] = await this.scope.query(
      most === undefined
        ? this.#select(parts, where)
        : sql`SELECT ${joinSql(parts)} FROM ${this.scope.firstRows(where, most + 1)}`,
    );
    if (most !== undefined && Number(matched) > most) return undefined;
    const rows: SqlRow[] = JSON.parse(String(gathered)) ?? [];
    return { values, rows: this.read(rows.filter(([ranked]) => Number(ranked) === Number(rows[0]?.[0]))) };
  }

  async #alongside(where: Sql): Promise<SourceRow[] | undefined> {
    if (this.scope.table.rows > LONG_TABLE_ROWS) return this.#fromStart(where, this.#expected);
    return this.read(await this.scope.query(this.#first(where)));
  }

  /** A whole sample from the start of a long table in which `count` rows meet `where`, if it is there. */
  async #fromStart(where: Sql, count: number): Promise<SourceRow[] | undefined> {
    const { sourceRow, table } = this.scope;
    if (table.rows <= LONG_TABLE_ROWS || count <= SPARE * this.size) return undefined;
    const reach = Math.max(LEAST_REACH, Math.ceil((table.rows * SPARE * this.size) / count));
    const query = this.#first(sourceRow ? sql`${where} AND ${sourceRow} <= ${wholeNumber(reach)}` : where);
    // Any failure but that of a brief query's limits comes up again in the full one.
    const rows = await this.scope.query({ ...query, isBrief: true }).catch(() => []);
    return rows.length === this.size ? this.read(rows) : undefined;
  }

  #first(where: Sql, order = this.scope.fileOrder): Sql {
    return sql`${this.#select(this.cells, where)}${order} LIMIT ${wholeNumber(this.size)}`;
  }

  #select(parts: Sql[], where: Sql): Sql {
    return sql`SELECT ${joinSql(parts)} FROM ${this.scope.from} WHERE ${where}`;
  }
}
