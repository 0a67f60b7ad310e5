import { createHash } from "node:crypto";
import { isSameUnit } from "../catalog/annotations.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { otherReading, settleCommand } from "../catalog/doubts.ts";
import { originOf } from "../catalog/origins.ts";
import type { Column, Table } from "../catalog/table.ts";
import { queryAll } from "../db/database.ts";
import { fileLiteral, identifier, joinSql, literal, type Sql, sql } from "../db/sql.ts";
import { unitInHeader } from "../notation/stated-unit.ts";
import { type ForceOption, writeOutputs } from "../output/outputs.ts";
import type { Cell } from "../plan/answer.ts";
import { CatatqaError } from "../support/errors.ts";
import { csvLine } from "../support/table-formats.ts";
import { formatParameters, withUnit } from "./parameters.ts";
import { shownCell, streamValues } from "./stored-rows.ts";

export interface ExportOptions extends ForceOption {
  /** Writes each cell as it was typed, in place of its value. */
  asTyped?: boolean;
}

/** Writes a table as CSV or Parquet, by the file's extension. */
export async function exportTable(
  catalog: Catalog,
  name: string,
  path: string,
  { asTyped, force }: ExportOptions = {},
): Promise<void> {
  const format = /\.(csv|parquet)$/i.exec(path)?.[1]?.toLowerCase();
  if (!format)
    throw new CatatqaError("usage", `A table is written as CSV or Parquet. End ${path} in .csv or .parquet.`);
  await catalog.read(async () => {
    const stored = catalog.table(name);
    if (stored.data?.kind !== "parquet") {
      const reason = stored.data ? "lives in Trino. Export it from there" : 'has no data. Add its file with "add"';
      throw new CatatqaError("no_data", `Table "${name}" ${reason}.`);
    }
    const doubted = new Set(stored.doubts?.flatMap(({ columns = [] }) => columns));
    const exported = (reading: Table): Table =>
      asTyped ? typedOnly(reading) : withUnitsNamed(withoutGuesses(reading, doubted));
    await refuseGuesses(catalog, stored, exported);
    const table = exported(stored);
    const content = format === "csv" ? csvText(catalog, table) : (file: string) => writeParquet(catalog, table, file);
    await writeOutputs([{ path, content }], { catalog, force });
  });
}

/** Writes annotations as `parameters.json`: those of the named tables, or else of all. */
export async function exportAnnotations(
  catalog: Catalog,
  path: string,
  names?: readonly string[],
  { force }: ForceOption = {},
): Promise<void> {
  catalog.refresh();
  const content = formatParameters(names?.map((name) => catalog.table(name)) ?? catalog.tables);
  await writeOutputs([{ path, content }], { catalog, force });
}

/** A stored table as CSV under its own column names, to go beside a `parameters.json`. `change` may alter each row. */
export function tableAsCsv(catalog: Catalog, table: Table, change?: (row: Cell[]) => Cell[]): AsyncGenerator<string> {
  return csvText(catalog, withoutGuesses(table, new Set(table.doubts?.flatMap(({ columns = [] }) => columns))), change);
}

/** The table as if each typed cell were its own value. Derived columns were never typed. */
function typedOnly(table: Table): Table {
  const columns = table.columns.flatMap((column) =>
    column.stored?.text ? [{ ...column, type: "unknown" as const, stored: { value: column.stored.text } }] : [],
  );
  return { ...table, columns };
}

/** A unit from a row of units, from the cells or from a person joins its column's name. An imported one has its own file. */
function withUnitsNamed(table: Table): Table {
  const taken = new Set(table.columns.map(({ name }) => name));
  const columns = table.columns.map((column) => {
    const { name, annotation } = column;
    const isKept = !annotation.unit || originOf(annotation, "unit") === "imported";
    const named = withUnit(name, annotation.unit);
    return isKept || isSameUnit(unitInHeader(name), annotation.unit) || taken.has(named)
      ? column
      : { ...column, name: named };
  });
  return { ...table, columns };
}

/** A column that is in doubt goes out as it was typed, so that no guess passes for a value. */
function withoutGuesses(table: Table, doubted: ReadonlySet<string>): Table {
  const typed = (column: Column): Column => typedOnly({ ...table, columns: [column] }).columns[0] ?? column;
  return { ...table, columns: table.columns.map((column) => (doubted.has(column.name) ? typed(column) : column)) };
}

/** A file cannot carry a doubt, so it is written only where every reading gives the same one. */
async function refuseGuesses(catalog: Catalog, table: Table, exported: (reading: Table) => Table): Promise<void> {
  const digestOf = async (reading: Table): Promise<string> => {
    const hash = createHash("sha256");
    for await (const text of csvText(catalog, exported(reading))) hash.update(text);
    return hash.digest("hex");
  };
  let own: string | undefined;
  for (const doubt of table.doubts ?? []) {
    const other = otherReading(table, doubt);
    if (other?.rows === table.rows) {
      own ??= await digestOf(table);
      if (own === (await digestOf(other))) continue;
    }
    const choices = doubt.readings.map(({ name, text }) => `${text}: ${settleCommand(table.name, doubt.id, name)}`);
    const problem = `${doubt.why} The export depends on it, so nothing was written`;
    throw new CatatqaError("conflict", `${problem}. Settle it first. ${choices.join(" | ")}`);
  }
}

function relationOf(catalog: Catalog, { data }: Table): Sql {
  return sql`read_parquet(${fileLiteral(catalog.dataPath(data?.hash ?? ""))})`;
}

async function* csvText(catalog: Catalog, table: Table, change = (row: Cell[]): Cell[] => row): AsyncGenerator<string> {
  // Without the byte-order mark, Excel reads UTF-8 as the local code page.
  yield `\ufeff${csvLine(table.columns.map(({ name }) => name))}`;
  for await (const rows of streamValues(catalog.database, table, relationOf(catalog, table)))
    yield rows.map((row) => csvLine(change(row))).join("");
}

async function writeParquet(catalog: Catalog, table: Table, path: string): Promise<void> {
  const taken = new Set<string>();
  // DuckDB cannot write two names that differ only by case, so the later one gets a number.
  const alias = (wanted: string): Sql => {
    let name = wanted;
    for (let count = 2; taken.has(name.toLowerCase()); count++) name = `${wanted} #${count}`;
    taken.add(name.toLowerCase());
    return identifier(name);
  };
  const selected = table.columns.flatMap((column) => {
    const { name, type, stored, profile } = column;
    const value = identifier(stored?.value ?? "");
    if (stored?.limit) return [sql`${value} AS ${alias(name)}`, sql`${shownCell(column)} AS ${alias(`${name} limit`)}`];
    const date = profile?.longest === 10 ? sql`CAST(${value} AS DATE)` : sql`CAST(${value} AS TIMESTAMP)`;
    return [sql`${type === "date" ? date : shownCell(column)} AS ${alias(name)}`];
  });
  const query = sql`SELECT ${joinSql(selected)} FROM ${relationOf(catalog, table)}`;
  await queryAll(catalog.database, sql`COPY (${query}) TO ${literal(path)} (FORMAT parquet, USE_TMP_FILE false)`);
}
