import { withInferences } from "../../catalog/annotations.ts";
import type { Column, Table } from "../../catalog/table.ts";
import { keepingAnnotations } from "../keep-annotations.ts";

/** Keeps what was said of the table before. Trino folds names to lower case, so a known spelling is kept too. */
export function withAnnotationsOf(stored: Table | undefined, table: Table): Table {
  const names = stored?.columns.map(({ name }) => name) ?? [];
  const columns = table.columns.map((column): Column => {
    const name = names.includes(column.name) ? undefined : names.find((known) => known.toLowerCase() === column.name);
    return name === undefined ? column : withInferences({ ...column, name });
  });
  return keepingAnnotations({ ...table, columns }, stored);
}
