import type { Catalog } from "../catalog/catalog.ts";
import { columnOf } from "../catalog/table.ts";
import type { ValueHit } from "../catalog/value-index.ts";
import { findValues, valuesStartingWith } from "../engine/find-values.ts";
import { cleanText } from "../notation/text.ts";
import { numberOf } from "../notation/values.ts";

const SCANNED = 500;

export interface ValueSearch {
  /** A number, or the start of a text value in any case. */
  text: string;
  table?: string;
  column?: string;
  limit: number;
}

/** The stored values that equal or start with some text: equal ones first, then the commonest. */
export function searchValues(catalog: Catalog, { text, table, column, limit }: ValueSearch): Promise<ValueHit[]> {
  return catalog.read(async () => {
    const tables = table === undefined ? catalog.tables : [catalog.table(table)];
    if (table !== undefined && column !== undefined) columnOf(catalog.table(table), column);
    const prefix = cleanText(text);
    const number = numberOf(prefix);
    const hits = number === undefined ? [] : (await findValues(catalog, [number], tables)).flat();
    for (const one of tables) hits.push(...(await valuesStartingWith(catalog, one, prefix, SCANNED)));
    const isEqual = ({ value }: ValueHit): number => Number(value === prefix || value === number);
    return hits
      .filter((hit) => column === undefined || hit.column === column)
      .sort((a, b) => isEqual(b) - isEqual(a) || b.rows - a.rows)
      .slice(0, limit);
  });
}
