import type { Catalog } from "../catalog/catalog.ts";
import { type Column, columnOf, type Table } from "../catalog/table.ts";
import { queryAll, type SqlRow } from "../db/database.ts";
import { joinSql, raw, type Sql, sql, wholeNumber } from "../db/sql.ts";
import { cleanText } from "../notation/text.ts";
import { type Conversion, conversion } from "../notation/units.ts";
import { numberOf } from "../notation/values.ts";
import type { FlatPlan } from "../plan/plan.ts";
import { CatatqaError } from "../support/errors.ts";
import { type Backend, backendFor, type Cells } from "./backend.ts";

/** A column as a plan names it, with the SQL for its cells. */
export interface Field extends Cells {
  name: string;
  column: Column;
  table: Table;
  /** The column's own table in SQL, without any join. */
  from: Sql;
  /** The value even where a person has said that it means "missing". */
  storedValue: Sql;
}

const [BASE, JOINED] = [raw("t"), raw("j")];

/** The tables of one plan: it turns column names into SQL, runs queries and gathers warnings. */
export class Scope {
  readonly table: Table;
  readonly joined: Table | undefined;
  readonly backend: Backend;
  readonly from: Sql;
  readonly sourceRow: Sql | undefined;
  /** The row numbers in the table and in any joined one, which together order the rows. */
  readonly sourceRows: Sql[];
  readonly warnings = new Set<string>();
  readonly #base: Sql;
  readonly #joined: Sql | undefined;

  constructor(
    readonly catalog: Catalog,
    { table, join }: Pick<FlatPlan, "table" | "join">,
    readonly signal?: AbortSignal,
  ) {
    this.table = catalog.table(table);
    this.joined = join && catalog.table(join.table);
    this.backend = backendFor(catalog, this.joined ? [this.table, this.joined] : [this.table]);
    this.sourceRow = this.backend.sourceRow(BASE);
    this.sourceRows = (join ? [BASE, JOINED] : [BASE]).flatMap((alias) => this.backend.sourceRow(alias) ?? []);
    this.#base = sql`${this.backend.relation(this.table)} AS ${BASE}`;
    this.#joined = this.joined && sql`${this.backend.relation(this.joined)} AS ${JOINED}`;
    this.from = this.#base;
    if (join) {
      const [left, right] = [this.field(join.column), this.field(`${join.table}.${join.equals}`)];
      if (left.column.type !== right.column.type) {
        throw invalidPlan(`"${left.name}" and "${right.name}" hold different types. Join on columns of one type.`);
      }
      this.from = sql`${left.from} JOIN ${right.from} ON ${left.value} = ${right.value}`;
    }
  }

  field(name: string): Field {
    const prefix = `${this.joined?.name}.`;
    const isJoined = name.startsWith(prefix) && !this.table.columns.some((column) => column.name === name);
    const [table, column, alias, from] =
      this.joined && this.#joined && isJoined
        ? [this.joined, columnOf(this.joined, name.slice(prefix.length)), JOINED, this.#joined]
        : [this.table, columnOf(this.table, name), BASE, this.#base];
    const cells = this.backend.cells(column, alias);
    const marks = missingMarks(column);
    const value =
      marks.length > 0 ? sql`CASE WHEN ${cells.value} NOT IN (${joinSql(marks)}) THEN ${cells.value} END` : cells.value;
    const isKnown = marks.length > 0 ? sql`${value} IS NOT NULL` : cells.isKnown;
    return { ...cells, name, column, table, from, value, isKnown, storedValue: cells.bare ?? cells.value };
  }

  /** An ORDER BY clause for the order of the source files, or nothing where rows have none. */
  get fileOrder(): Sql {
    return this.sourceRows.length > 0 ? sql` ORDER BY ${joinSql(this.sourceRows)}` : raw("");
  }

  /** In place of `from`, in a plan without a join: at most `count` of the rows that meet `where`. */
  firstRows(where: Sql, count: number): Sql {
    return sql`(SELECT * FROM ${this.#base} WHERE ${where} LIMIT ${wholeNumber(count)}) AS ${BASE}`;
  }

  query(query: Sql): Promise<SqlRow[]> {
    return queryAll(this.backend.database, query, this.signal);
  }

  /** The one row of an aggregate query, as numbers. */
  async numbers(query: Sql): Promise<(number | null)[]> {
    const [row = []] = await this.query(query);
    return row.map((value) => (value === null ? null : Number(value)));
  }
}

function missingMarks({ type, annotation }: Column): (string | number)[] {
  return (annotation.missing ?? []).flatMap((mark) => (type === "number" ? (numberOf(mark) ?? []) : cleanText(mark)));
}

/** A test that no missing cell meets. It is put to the stored value, where an engine can use its statistics. */
export function whereKnown({ storedValue, isKnown }: Field, test: (value: Sql) => Sql): Sql {
  return isKnown ? sql`(${test(storedValue)} AND ${isKnown})` : test(storedValue);
}

export function invalidPlan(message: string): CatatqaError {
  return new CatatqaError("invalid_plan", message);
}

/** The conversion between a column's unit and another, in either direction. */
export function unitConversion({ name, column }: Field, unit: string, direction: "into" | "out of"): Conversion {
  const own = column.annotation.unit;
  if (!own) throw invalidPlan(`"${name}" has no known unit, so ${unit} cannot be converted. Set one with "annotate".`);
  const found = direction === "into" ? conversion(unit, own) : conversion(own, unit);
  if (found) return found;
  throw invalidPlan(`"${name}" is in ${own}, which does not measure the same thing as ${unit}. Use a matching unit.`);
}
