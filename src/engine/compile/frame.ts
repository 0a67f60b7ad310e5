import type { Table } from "../../catalog/table.ts";
import { joinSql, raw, type Sql, sql } from "../../db/sql.ts";
import type { Checked } from "../../plan/checked.ts";
import type { Scope } from "../scope.ts";
import type { Field } from "./fields.ts";

/** Some rows in SQL. */
export interface Source {
  from: Sql;
  where: readonly Sql[];
}

export type SortKey = [key: Sql, order: "highest" | "lowest"];

/** A relation in SQL. Most steps only add to `where` or rename fields, so that a simple plan is one plain SELECT. */
export interface Frame extends Source {
  field(name: string): Field;
  /** Parts of the next step's expressions that `from` has already worked out. */
  computed?: ReadonlyMap<Checked, Field>;
  /** Its `from` needs brackets to be one side of another join. */
  isJoined?: boolean;
  order: SortKey[];
  /** For each of the joined tables, what tells its rows apart. */
  ids: Sql[][];
  /** A bit for each of those tables whose rows a join may have repeated. */
  repeated?: number;
  position?: Sql;
  /** A guess at the number of rows. It steers the work, and never the answer. */
  expected: number;
  origin: TableRows | Groups;
  tallies: Tally[];
  /** Filled in as the last step that took a table's own rows is run. */
  counts?: { matched: number; skipped: number };
}

/** The rows are those of a table. */
export interface TableRows {
  table: Table;
  /** Each row's number in its file. */
  rowNumber?: Sql;
  /** The cells that evidence may show, as typed. */
  cells: Map<string, Sql>;
  /** The best come first, and not the first in the file. */
  isRanked?: boolean;
}

/** The rows are groups. Each rests on the rows of `input` whose `inner` cells are its `outer` ones. */
export interface Groups {
  input: Frame;
  links: Link[];
  /** The groups, while no step has dropped any. Absent where the links matter even then. */
  whole?: Source;
  /** Where the results are taken from different rows, a test for each. */
  sides?: Sql[];
  /** The evidence as JSON, where it was found in the same scan. */
  gathered?: Sql;
}

export interface Link {
  outer: Sql;
  inner: Sql;
  /** Trino gives an infinite number as text. */
  isNumber?: boolean;
}

/** Counts for the evidence and the warnings. They come with the answer's own query wherever they can. */
export interface Tally extends Source {
  /** Each is counted where it is not null. */
  cells: Sql[];
  /** The counts, where each of the frame's rows has them all. */
  carried?: Sql[];
  report(counts: number[]): void;
}

/** What the compiler needs beyond the step in hand, and what it finds on the way. */
export interface Compiling {
  scope: Scope;
  /** Whether any later step or the answer may use a column of this name. */
  isUsed(name: string): boolean;
  /** The columns that evidence shows, and its most rows. */
  shown: readonly string[];
  evidenceRows: number;
  needsIds: boolean;
  isUndetectedZero: boolean;
  /** Rows that a limit or a word kept out of a filter. */
  open: number;
  /** Why the cells do not settle which rows it has. */
  unsettled?: string;
}

export function rowsOf({ from, where }: Source): Sql {
  return where.length > 0 ? sql`${from} WHERE ${joinSql(where, " AND ")}` : from;
}

export function isSameSource(a: Source, b: Source): boolean {
  return a.from === b.from && a.where === b.where;
}

export function narrowed<T extends Source>(source: T, ...tests: Sql[]): T {
  return { ...source, where: [...source.where, ...tests] };
}

export function tallyOf({ from, where }: Source, cells: Sql[], report: Tally["report"]): Tally {
  return { from, where, cells, report };
}

/** A query's last columns. They are named apart, since Trino cannot order by a name that is selected twice. */
export function selectList(cells: readonly Sql[]): Sql {
  return joinSql(cells.map((cell, at) => sql`${cell} AS ${raw(`o${at + 1}`)}`));
}

export function orderBy(keys: readonly SortKey[]): Sql {
  if (keys.length === 0) return raw("");
  return sql` ORDER BY ${joinSql(keys.map(([key, order]) => sql`${key} ${raw(order === "highest" ? "DESC" : "ASC")}`))}`;
}

/** A subquery's columns. Each expression is named once, since no engine can tell that two with parameters are one. */
export class Selection {
  readonly #parts = new Map<string, { name: Sql; part: Sql }>();

  constructor(
    private readonly scope: Scope,
    private readonly prefix = "c",
  ) {}

  readonly add = (part: Sql): Sql => {
    const key = part.text + JSON.stringify(part.parameters);
    const known = this.#parts.get(key) ?? { name: this.scope.name(this.prefix), part };
    this.#parts.set(key, known);
    return known.name;
  };

  /** A subquery of these columns, after all those of `rows` if it `keepsOthers`. */
  from(rows: Sql, keepsOthers = false, alias = this.scope.name("s")): Sql {
    const columns = [...this.#parts.values()].map(({ name, part }) => sql`${part} AS ${name}`);
    if (keepsOthers && columns.length === 0) return rows;
    const list = keepsOthers ? [raw("*"), ...columns] : columns.length > 0 ? columns : [raw("1 AS one")];
    return sql`(SELECT ${joinSql(list)} FROM ${rows}) AS ${alias}`;
  }
}
