import { z } from "zod";
import type { Catalog } from "../catalog/catalog.ts";
import {
  type Annotation,
  COLUMN_ENTRIES,
  type Entries,
  type Entry,
  originOf,
  TABLE_ENTRIES,
  withEntries,
} from "../catalog/origins.ts";
import { summarizeTable, type TableSummary } from "../catalog/summary.ts";
import { type Column, columnOf, holdsSchema, type Table } from "../catalog/table.ts";
import { numberOf } from "../notation/values.ts";
import { hint } from "../support/command-hints.ts";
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

/** Applies a person's changes. Each entry that they give becomes reviewed. */
export async function editAnnotations(catalog: Catalog, name: string, edit: AnnotationEdit): Promise<TableSummary> {
  const valid = validate(annotationEditSchema, edit, "The annotation");
  await updateTables(catalog, [name], (table) => edited(table, valid));
  return summarizeTable(catalog.table(name));
}

/**
 * Marks annotations as reviewed: those of the named columns, or else the table's and all its columns'.
 * With `seen`, an entry that has come to say something else since is refused.
 */
export async function approveAnnotations(
  catalog: Catalog,
  name: string,
  columns?: readonly string[],
  seen?: AnnotationEdit,
): Promise<TableSummary> {
  await updateTables(catalog, [name], (table) => {
    const chosen = columns?.map((column) => columnOf(table, column)) ?? table.columns;
    if (seen && !columns) refuseUnseen(table.name, table.annotation, seen, TABLE_ENTRIES);
    for (const { name, annotation } of seen ? chosen : []) {
      refuseUnseen(name, annotation, seen?.columns?.[name] ?? {}, COLUMN_ENTRIES);
    }
    return {
      ...table,
      annotation: columns ? table.annotation : approved(table.annotation, TABLE_ENTRIES),
      columns: table.columns.map((column) =>
        chosen.includes(column) ? { ...column, annotation: approved(column.annotation, COLUMN_ENTRIES) } : column,
      ),
    };
  });
  return summarizeTable(catalog.table(name));
}

function refuseUnseen(name: string, annotation: Annotation, seen: Entries, entries: readonly Entry[]): void {
  const textOf = (value: Entries[Entry]): string => String(value ?? "").trim();
  const unseen = entries.find(
    (entry) => originOf(annotation, entry) !== "reviewed" && textOf(annotation[entry]) !== textOf(seen[entry]),
  );
  if (!unseen) return;
  const now = `Its ${unseen} is now "${textOf(annotation[unseen])}"`;
  throw new CatatqaError("conflict", `${name} was changed meanwhile. ${now}. Look at it again.`);
}

function edited(table: Table, { columns = {}, ...own }: AnnotationEdit): Table {
  const edits = new Map(Object.entries(columns).map(([name, edit]) => [columnOf(table, name), edit]));
  return {
    ...table,
    annotation: withEntries(table.annotation, own, "reviewed"),
    columns: table.columns.map((column) => editedColumn(column, edits.get(column))),
  };
}

function editedColumn(column: Column, edit: ColumnEdit | undefined): Column {
  if (!edit) return column;
  checkMissingMarks(column, edit);
  return { ...column, annotation: withEntries(column.annotation, edit, "reviewed") };
}

export function checkMissingMarks(column: Column, edit: ColumnEdit): void {
  const unfit = column.type === "number" ? edit.missing?.find((mark) => numberOf(mark) === undefined) : undefined;
  if (unfit !== undefined) {
    const problem = `"${column.name}" holds numbers, and "${unfit}" is not one.`;
    throw new CatatqaError(
      "usage",
      `${problem} Give a number, or add the file again with it among the missing marks ${hint("--missing", unfit)}.`,
    );
  }
}

function approved<T extends Annotation>(annotation: T, entries: readonly Entry[]): T {
  const standing: Entries = Object.fromEntries(entries.map((entry) => [entry, annotation[entry] ?? null]));
  return withEntries(annotation, standing, "reviewed");
}
