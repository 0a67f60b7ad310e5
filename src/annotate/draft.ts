import { withInferences } from "../catalog/annotations.ts";
import type { Catalog } from "../catalog/catalog.ts";
import type { TableSummary } from "../catalog/summary.ts";
import type { Column, Table } from "../catalog/table.ts";
import { descriptionFromColumns, fieldFromColumns, meaningFromName } from "./describe.ts";
import { updateTables } from "./edit.ts";

/** Drafts what is not yet said of the named tables, from their headers and profiles. */
export function draftAnnotations(catalog: Catalog, names: readonly string[]): Promise<TableSummary[]> {
  return updateTables(catalog, names, drafted);
}

function drafted(stored: Table): Table {
  const table = { ...stored, columns: stored.columns.map(draftedColumn) };
  const { annotation } = table;
  if (annotation.origin !== "inferred") return table;
  const description = annotation.description ?? descriptionFromColumns(table);
  return { ...table, annotation: { ...annotation, description, field: annotation.field ?? fieldFromColumns(table) } };
}

function draftedColumn(stored: Column): Column {
  const column = withInferences(stored);
  const { annotation } = column;
  if (annotation.origin !== "inferred" || annotation.meaning) return column;
  return { ...column, annotation: { ...annotation, meaning: meaningFromName(column) } };
}
