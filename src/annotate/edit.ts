import { z } from "zod";
import type { Catalog } from "../catalog/catalog.ts";
import { summarizeTable, type TableSummary } from "../catalog/summary.ts";
import { type Column, columnOf, holdsSchema, type Table } from "../catalog/table.ts";
import { numberOf } from "../notation/values.ts";
import { CatatqaError } from "../support/errors.ts";
import { validate } from "../support/validate.ts";

const text = z.string().trim().max(5000).nullish();
const texts = z.array(z.string().trim().min(1).max(200)).max(100).nullish();

export const columnEditSchema = z.strictObject({
  meaning: text,
  unit: text,
  aliases: texts,
  holds: holdsSchema.nullish(),
  missing: texts,
});

/** A person's changes to one table. A key that is left out stays, and null or empty text clears it. */
export const annotationEditSchema = z.strictObject({
  description: text,
  field: text,
  source: text,
  licence: text,
  columns: z.record(z.string(), columnEditSchema).optional(),
});

export type ColumnEdit = z.infer<typeof columnEditSchema>;
export type AnnotationEdit = z.infer<typeof annotationEditSchema>;

/** Changes several tables in one commit, each as it stands under the writer's lock. */
export async function updateTables(
  catalog: Catalog,
  names: readonly string[],
  update: (table: Table) => Table,
): Promise<TableSummary[]> {
  catalog.refresh();
  for (const name of names) catalog.table(name);
  await catalog.change((tables) => tables.map((table) => (names.includes(table.name) ? update(table) : table)));
  return names.map((name) => summarizeTable(catalog.table(name)));
}

/** Applies a person's changes. Whatever they touch becomes reviewed. */
export async function editAnnotations(catalog: Catalog, name: string, edit: AnnotationEdit): Promise<TableSummary> {
  const valid = validate(annotationEditSchema, edit, "The annotation");
  await updateTables(catalog, [name], (table) => edited(table, valid));
  return summarizeTable(catalog.table(name));
}

/** Marks annotations as reviewed: those of the named columns, or else the table's and all its columns'. */
export async function approveAnnotations(
  catalog: Catalog,
  name: string,
  columns?: readonly string[],
): Promise<TableSummary> {
  await updateTables(catalog, [name], (table) => {
    const chosen = columns ?? table.columns.map((column) => column.name);
    const approved = edited(table, { columns: Object.fromEntries(chosen.map((column) => [column, {}])) });
    return columns ? approved : { ...approved, annotation: reviewed(table.annotation, {}) };
  });
  return summarizeTable(catalog.table(name));
}

export function edited(table: Table, { columns = {}, ...own }: AnnotationEdit): Table {
  const edits = new Map(Object.entries(columns).map(([name, edit]) => [columnOf(table, name), edit]));
  const isTouched = Object.values(own).some((value) => value !== undefined);
  return {
    ...table,
    annotation: isTouched ? reviewed(table.annotation, own) : table.annotation,
    columns: table.columns.map((column) => editedColumn(column, edits.get(column))),
  };
}

function editedColumn(column: Column, edit: ColumnEdit | undefined): Column {
  if (!edit) return column;
  const unfit = column.type === "number" ? edit.missing?.find((mark) => numberOf(mark) === undefined) : undefined;
  if (unfit !== undefined) {
    const problem = `"${column.name}" holds numbers, and "${unfit}" is not one.`;
    throw new CatatqaError("usage", `${problem} Give a number, or add the file again with --missing.`);
  }
  return { ...column, annotation: reviewed(column.annotation, edit) };
}

function reviewed<T extends object>(annotation: T, changes: Record<string, string | string[] | null | undefined>): T {
  const given = Object.entries(changes).filter(([, value]) => value !== undefined);
  const values = given.map(([key, value]) => [key, value?.length ? value : undefined]);
  return { ...annotation, ...Object.fromEntries(values), origin: "reviewed" };
}
