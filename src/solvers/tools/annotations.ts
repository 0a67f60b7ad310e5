import type { Catalog } from "../../catalog/catalog.ts";
import type { Column, Table } from "../../catalog/table.ts";
import { runPlan } from "../../engine/run-plan.ts";
import type { Row } from "../../plan/answer.ts";
import { shortened } from "../../support/words.ts";

export interface TableDescription {
  name: string;
  field?: string;
  description: string;
}

export interface ColumnDescription extends Pick<Column["annotation"], "unit" | "meaning" | "holds"> {
  name: string;
  type?: Exclude<Column["type"], "unknown">;
}

/** Tool: the first rows of a table. */
export async function readTableData(
  catalog: Catalog,
  request: { table: string; columns?: readonly string[]; rows?: number },
  signal?: AbortSignal,
): Promise<Row[]> {
  const { table, rows = 5, columns = catalog.table(table).columns.map(({ name }) => name) } = request;
  const plan = { table, tool: "data_filtering" as const, conditions: [], select: [...columns] };
  return (await runPlan(catalog, plan, { limit: rows, evidenceRows: 0, signal })).answer as Row[];
}

/** Tool: what each table is about. One that has no description is known by its first columns. */
export function getTableDescriptions(tables: readonly Table[]): TableDescription[] {
  return tables.map(({ name, annotation: { field, description }, columns }) => ({
    name,
    field,
    description: description || shortened(`Columns: ${columns.map((column) => column.name).join(", ")}`, 300),
  }));
}

/** Tool: what a table's columns mean. A name that the table lacks is given bare. */
export function getColumnDescriptions(table: Table, names?: readonly string[]): ColumnDescription[] {
  const describe = ({ name, type, annotation: { unit, meaning, holds } }: Column): ColumnDescription => {
    return { name, type: type === "unknown" ? undefined : type, unit, meaning: meaning || undefined, holds };
  };
  if (!names) return table.columns.map(describe);
  return names.map((name) => table.columns.filter((column) => column.name === name).map(describe)[0] ?? { name });
}

export function tableLines(tables: readonly TableDescription[]): string {
  const line = ({ name, field, description }: TableDescription): string =>
    `- ${JSON.stringify(name)}${field ? ` (${field})` : ""}: ${description}`;
  return tables.map(line).join("\n");
}

export function columnLines(columns: readonly ColumnDescription[]): string {
  const line = ({ name, type, unit, meaning }: ColumnDescription): string => {
    const facts = [type, unit].filter(Boolean).join(", ");
    return `- ${JSON.stringify(name)}${facts ? ` (${facts})` : ""}${meaning ? `: ${meaning}` : ""}`;
  };
  return columns.map(line).join("\n");
}
