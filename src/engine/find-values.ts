import type { Catalog } from "../catalog/catalog.ts";
import type { Column, Table } from "../catalog/table.ts";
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

const [MOST_LABELS, MOST_SCANNED] = [3000, 20_000];

/** The text values of a table's columns that have few, or just the commonest where its index is long. */
export async function labelsIn(catalog: Catalog, table: Table): Promise<ValueHit[]> {
  const distinctIn = ({ type, profile }: Column): number => (type === "number" ? 0 : (profile?.distinct ?? 0));
  const texts = table.columns.filter(({ type }) => type === "text").sort((a, b) => distinctIn(a) - distinctIn(b));
  const isShort = table.columns.reduce((sum, column) => sum + distinctIn(column), 0) <= MOST_SCANNED;
  let room = isShort ? MOST_LABELS : 0;
  const listed = new Set<string>();
  for (const column of texts) {
    room -= distinctIn(column);
    if (room >= 0) listed.add(column.name);
  }
  const all = listed.size > 0 ? ((await indexOf(catalog, table))?.texts(MOST_SCANNED) ?? []) : [];
  const commonest = texts.flatMap(({ name: column, profile }) =>
    listed.has(column) ? [] : (profile?.examples ?? []).map((value) => ({ table: table.name, column, value, rows: 1 })),
  );
  return [...all.filter(({ column }) => listed.has(column)), ...commonest];
}
