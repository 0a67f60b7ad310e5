import type { Catalog } from "../../src/catalog/catalog.ts";
import type { MemoryTables } from "../../src/plan/plain/evaluate.ts";
import type { TestTables } from "./tables.ts";

/** Test tables for the plain evaluator: the catalog's types and annotations, and the cells as they were invented. */
export function inMemory(catalog: Catalog, tables: TestTables): MemoryTables {
  const known = new Map(
    Object.entries(tables).map(([name, { rows }]) => {
      const { columns } = catalog.table(name);
      const cellOf = (cell, at) => {
        if (cell === null || columns[at].type === "number") return cell;
        return columns[at].type === "date" ? cell.replace(" 00:00:00", "").replace(" ", "T") : String(cell);
      };
      return [name, { name, columns, rows: rows.map((row) => row.map(cellOf)) }];
    }),
  );
  return { table: (name) => known.get(catalog.table(name).name) };
}
