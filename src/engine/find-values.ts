import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Catalog } from "../catalog/catalog.ts";
import type { Table } from "../catalog/table.ts";
import { keysOf, type Probe, type ValueHit, ValueIndex } from "../catalog/value-index.ts";
import { writeValueIndex } from "../catalog/value-index-writer.ts";
import { backendFor } from "./backend.ts";

const indexes = new WeakMap<Table, Promise<ValueIndex>>();

/** Finds which columns hold each probe: a number, or a value at the start of some cleaned text. */
export async function findValues(
  catalog: Catalog,
  probes: readonly Probe[],
  tables: readonly Table[] = catalog.tables,
): Promise<ValueHit[][]> {
  const keyed = probes.map((probe) => ({ probe, keys: keysOf(probe) }));
  const hits: ValueHit[][] = probes.map(() => []);
  for (const table of tables) {
    const found = (await indexOf(catalog, table))?.find(keyed) ?? [];
    for (const [at, some] of found.entries()) hits[at]?.push(...some);
  }
  return hits;
}

/** A table's text values that start with `prefix`, whatever their case. */
export async function valuesStartingWith(
  catalog: Catalog,
  table: Table,
  prefix: string,
  most: number,
): Promise<ValueHit[]> {
  return (await indexOf(catalog, table))?.startingWith(prefix, most) ?? [];
}

/** Writes a table's value index again from its data. */
export async function rebuildIndex(catalog: Catalog, table: Table): Promise<void> {
  if (!table.data) return;
  const to = catalog.indexPath(table.data.hash);
  await catalog.withStaging(async (folder) => {
    const from = join(folder, "index.tsv");
    await writeValueIndex(catalog.database, table, backendFor(catalog, [table]).relation(table), from);
    await catalog.change((tables) => tables, [{ from, to }]);
  });
}

function indexOf(catalog: Catalog, table: Table): Promise<ValueIndex> | undefined {
  if (!table.data) return undefined;
  const path = catalog.indexPath(table.data.hash);
  const open = async (): Promise<ValueIndex> => {
    if (!existsSync(path)) await rebuildIndex(catalog, table);
    return new ValueIndex(table, path);
  };
  const index = indexes.get(table) ?? open();
  indexes.set(table, index);
  index.catch(() => indexes.delete(table));
  return index;
}
