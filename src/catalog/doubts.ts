import { shellWord } from "../support/words.ts";
import type { StoredDoubt, Table } from "./table.ts";

/** The table as a doubt's other reading gives it, with what people have since said of its columns. */
export function otherReading(table: Table, { other }: StoredDoubt): Table | undefined {
  if (!other || !table.data) return undefined;
  const stored = new Map(table.columns.map((column) => [column.name, column]));
  const columns = other.columns.map((column) => {
    const twin = stored.get(column.name);
    return twin && twin.annotation.origin !== "inferred" ? { ...column, annotation: twin.annotation } : column;
  });
  return { ...table, rows: other.rows, columns, doubts: undefined, data: { ...table.data, hash: other.hash } };
}

/** The command that settles a doubt for good. */
export function settleCommand(table: string, doubt: string, reading: string): string {
  return `catatqa settle ${table.startsWith("-") ? "-- " : ""}${[table, doubt, reading].map(shellWord).join(" ")}`;
}
