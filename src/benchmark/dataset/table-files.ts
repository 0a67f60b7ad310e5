import { join } from "node:path";
import type { Catalog } from "../../catalog/catalog.ts";
import type { Table } from "../../catalog/table.ts";
import { tableAsCsv } from "../../ingest/export.ts";
import { formatParameters, PARAMETERS_FILE } from "../../ingest/parameters.ts";
import type { Output } from "../../output/outputs.ts";
import type { Cell } from "../../plan/answer.ts";

/** The files of the tables whose names cannot be those of files, or would be one file where case is not told apart. */
function otherFileNames(tables: readonly Table[]): Map<string, string> {
  const safe = (name: string): string => name.replace(/[\\/:*?"<>|\p{Cc}]|^[.~]/gu, "_");
  const [files, taken] = [new Map<string, string>(), new Set<string>()];
  const names = tables.map(({ name }) => name).sort((a, b) => Number(safe(a) !== a) - Number(safe(b) !== b));
  for (const name of names) {
    let stem = safe(name);
    for (let count = 2; taken.has(stem.toLowerCase()); count++) stem = `${safe(name)}_${count}`;
    taken.add(stem.toLowerCase());
    if (stem !== name) files.set(name, `${stem}.csv`);
  }
  return files;
}

/** A folder that `add` reads back: stored tables as CSV, and their annotations. A cluster's tables stay there. */
export function tableFiles(
  catalog: Catalog,
  tables: readonly Table[],
  folder: string,
  changeOf?: (table: Table) => (row: Cell[]) => Cell[],
): Output[] {
  const stored = tables.filter(({ data }) => data?.kind === "parquet");
  const files = otherFileNames(stored);
  return [
    ...stored.map((table) => ({
      path: join(folder, files.get(table.name) ?? `${table.name}.csv`),
      content: tableAsCsv(catalog, table, changeOf?.(table)),
    })),
    { path: join(folder, PARAMETERS_FILE), content: formatParameters(tables, files) },
  ];
}
