import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Catalog } from "../catalog/catalog.ts";
import { countRemoteValues, formatValueIndex } from "../catalog/remote-index.ts";
import type { Table } from "../catalog/table.ts";
import { ValueIndex } from "../catalog/value-index.ts";
import { writeValueIndex } from "../catalog/value-index-writer.ts";
import { backendFor } from "./backend.ts";

const indexes = new WeakMap<Table, Promise<ValueIndex>>();

/** A table's value index, which is rebuilt if it has gone. A table without data has none. */
export function indexOf(catalog: Catalog, table: Table): Promise<ValueIndex> | undefined {
  const { data } = table;
  if (!data) return undefined;
  const open = async (): Promise<ValueIndex> => {
    const path = catalog.indexPath(data.hash);
    if (!existsSync(path)) await rebuildIndex(catalog, table);
    return new ValueIndex(table, path);
  };
  if (!indexes.has(table)) {
    const index = open();
    indexes.set(table, index);
    index.catch(() => indexes.delete(table));
  }
  return indexes.get(table);
}

/** Writes a table's value index again from its data. */
export async function rebuildIndex(catalog: Catalog, table: Table): Promise<void> {
  const { data } = table;
  if (!data) return;
  const backend = backendFor(catalog, [table]);
  await catalog.withStaging(async (folder) => {
    const from = join(folder, "index.tsv");
    if (data.kind === "parquet") await writeValueIndex(backend.database, table, backend.relation(table), from);
    else await writeFile(from, formatValueIndex(await countRemoteValues(backend.database, data, table.columns)));
    await catalog.change((tables) => tables, [{ from, to: catalog.placeOf("index", data.hash) }]);
  });
}

/** A column's indexed labels that could be this text, whatever their case. */
export async function indexedLabels(catalog: Catalog, table: Table, column: string, text: string): Promise<string[]> {
  const hits = (await indexOf(catalog, table))?.matching(text) ?? [];
  return hits.flatMap((hit) => (hit.column === column ? [String(hit.value)] : []));
}
