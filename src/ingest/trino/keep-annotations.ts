import { withInferences } from "../../catalog/annotations.ts";
import type { Column, Table } from "../../catalog/table.ts";

/** Keeps what was said of the table before. Trino folds names to lower case, so a known spelling is kept too. */
export function withAnnotationsOf(stored: Table | undefined, table: Table): Table {
  if (!stored) return table;
  const columns = table.columns.map((column): Column => {
    const known =
      stored.columns.find(({ name }) => name === column.name) ??
      stored.columns.find(({ name }) => name.toLowerCase() === column.name);
    if (!known) return column;
    const said =
      known.annotation.origin === "inferred"
        ? { ...known.annotation, ...defined(column.annotation) }
        : known.annotation;
    const annotation = said.origin === "reviewed" ? said : { ...column.annotation, ...defined(said) };
    return withInferences({ ...column, name: known.name, annotation });
  });
  const isDraft = stored.annotation.origin === "inferred";
  return {
    ...table,
    columns,
    annotation: isDraft ? { ...stored.annotation, ...defined(table.annotation) } : stored.annotation,
  };
}

function defined<T extends object>(fields: T): T {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as T;
}
