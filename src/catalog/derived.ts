import type { Table } from "./table.ts";

/** What was said of these columns that the values made from them depend on. */
export function basisOf({ columns }: Pick<Table, "columns">, inputs: readonly string[]): string {
  const said = inputs.map((name) => columns.find((column) => column.name === name)?.annotation);
  return JSON.stringify(said.map((annotation) => [annotation?.unit, annotation?.missing]));
}

/** Whether a unit or a mark for missing values has been given since a derived column was worked out. */
export function hasStaleColumns(table: Table): boolean {
  return (table.derived ?? []).some(({ inputs, basis }) => basis !== basisOf(table, inputs));
}
