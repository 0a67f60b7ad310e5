import { withInferences } from "../catalog/annotations.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { withEntries } from "../catalog/origins.ts";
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
  const { description = descriptionFromColumns(table), field = fieldFromColumns(table) } = table.annotation;
  return { ...table, annotation: withEntries(table.annotation, { description, field }, "inferred") };
}

function draftedColumn(stored: Column): Column {
  const column = withInferences(stored);
  const { meaning = meaningFromName(column) } = column.annotation;
  return { ...column, annotation: withEntries(column.annotation, { meaning }, "inferred") };
}
