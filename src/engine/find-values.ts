import type { Catalog } from "../catalog/catalog.ts";
import type { Table } from "../catalog/table.ts";
import { type Probe, ProbeKeys, type ValueHit } from "../catalog/value-index.ts";
import { indexOf } from "./indexes.ts";
import { probeRemoteTables } from "./remote-probes.ts";

export { rebuildIndex } from "./indexes.ts";

/**
 * Finds which columns hold each probe: a number, or a value at the start of some cleaned text.
 * `onUnsearched` hears of each table whose cluster failed or was too slow.
 */
export async function findValues(
  catalog: Catalog,
  probes: readonly Probe[],
  tables: readonly Table[] = catalog.tables,
  onUnsearched?: (table: Table) => void,
): Promise<ValueHit[][]> {
  const keyed = probes.map((probe) => new ProbeKeys(probe));
  const hits: ValueHit[][] = probes.map(() => []);
  // A cluster that is down must not stop questions about local tables.
  const hasLocalTables = tables.some(({ data }) => data?.kind === "parquet");
  const tolerating = async <T>(table: Table, search: Promise<T | undefined>): Promise<T | undefined> => {
    const found = await search.catch((error) => (hasLocalTables ? undefined : Promise.reject(error)));
    if (found === undefined) onUnsearched?.(table);
    return found;
  };
  for (const table of tables) {
    const index = indexOf(catalog, table);
    if (index) (await (table.data?.kind === "trino" ? tolerating(table, index) : index))?.collect(keyed, hits);
  }
  const searches = probeRemoteTables(catalog, tables, probes, hits);
  for (const found of await Promise.all(searches.map(({ table, found }) => tolerating(table, found)))) {
    for (const [at, some] of found?.entries() ?? []) hits[at]?.push(...some);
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
