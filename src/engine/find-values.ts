import type { Catalog } from "../catalog/catalog.ts";
import type { Table } from "../catalog/table.ts";
import { type Probe, ProbeKeys, type ValueHit } from "../catalog/value-index.ts";
import { indexOf } from "./indexes.ts";
import { probeRemoteTables } from "./remote-probes.ts";

export { rebuildIndex } from "./indexes.ts";

/** Finds which columns hold each probe: a number, or a value at the start of some cleaned text. */
export async function findValues(
  catalog: Catalog,
  probes: readonly Probe[],
  tables: readonly Table[] = catalog.tables,
): Promise<ValueHit[][]> {
  const keyed = probes.map((probe) => new ProbeKeys(probe));
  const hits: ValueHit[][] = probes.map(() => []);
  // A cluster that is down must not stop questions about local tables.
  const hasLocalTables = tables.some(({ data }) => data?.kind === "parquet");
  const tolerate = (error: unknown): undefined => {
    if (!hasLocalTables) throw error;
  };
  for (const table of tables) {
    const index = indexOf(catalog, table);
    if (index) (await (table.data?.kind === "trino" ? index.catch(tolerate) : index))?.collect(keyed, hits);
  }
  for (const found of await Promise.all(
    probeRemoteTables(catalog, tables, probes, hits).map((one) => one.catch(tolerate)),
  )) {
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
