import type { Catalog } from "../catalog/catalog.ts";
import { hint } from "../support/command-hints.ts";
import { CatatqaError } from "../support/errors.ts";

/** The names of the chosen tables, or of all that have rows, in an order that does not depend on how they were added. */
export function tablesWithData(catalog: Catalog, chosen: readonly string[] = []): string[] {
  catalog.refresh();
  const empty = chosen.map((name) => catalog.table(name)).find((table) => !table.data);
  if (empty)
    throw new CatatqaError(
      "no_data",
      `Table "${empty.name}" has annotations but no data. Add its file ${hint("catatqa add FILE")}.`,
    );
  const names =
    chosen.length > 0
      ? [...new Set(chosen)]
      : catalog.tables.filter(({ data, rows }) => data && rows > 0).map(({ name }) => name);
  if (names.length === 0)
    throw new CatatqaError("no_data", `${catalog.folder} has no table with data. Add one ${hint("catatqa add FILE")}.`);
  return names.sort();
}
