import { join } from "node:path";
import type { Catalog } from "../../catalog/catalog.ts";
import type { Table } from "../../catalog/table.ts";
import { tableAsCsv } from "../../ingest/export.ts";
import { formatParameters, PARAMETERS_FILE } from "../../ingest/parameters.ts";
import type { Output } from "../../output/outputs.ts";
import type { Cell } from "../../plan/answer.ts";

function tableFileName({ name }: Table): string {
  return `${name.replace(/[\\/:*?"<>|]/g, "_")}.csv`;
}

/** A folder that `add` reads back: stored tables as CSV, and their annotations. A cluster's tables stay there. */
export function tableFiles(
  catalog: Catalog,
  tables: readonly Table[],
  folder: string,
  changeOf?: (table: Table) => (row: Cell[]) => Cell[],
): Output[] {
  const stored = tables.filter(({ data }) => data?.kind === "parquet");
  return [
    ...stored.map((table) => ({
      path: join(folder, tableFileName(table)),
      content: tableAsCsv(catalog, table, changeOf?.(table)),
    })),
    { path: join(folder, PARAMETERS_FILE), content: formatParameters(tables) },
  ];
}
