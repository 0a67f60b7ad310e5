import type { Catalog } from "../../src/catalog/catalog.ts";
import type { ColumnAnnotation } from "../../src/catalog/table.ts";
import { catalogOf } from "../support.ts";

export type Typed = string | number | null;

/** An invented table that can be stored locally or in Trino. Each column has its Trino type. */
export interface TestTable {
  columns: Record<string, string>;
  rows: Typed[][];
  annotations?: Record<string, Partial<ColumnAnnotation>>;
}

export type TestTables = Record<string, TestTable>;

export async function localCatalog(tables: TestTables) {
  const line = (cells: Typed[]) => cells.map((cell) => `"${String(cell ?? "").replaceAll('"', '""')}"`).join(",");
  const files = Object.entries(tables).map(([name, { columns, rows }]) => [
    `${name}.csv`,
    [Object.keys(columns), ...rows].map(line).join("\n"),
  ]);
  return annotated(await catalogOf(Object.fromEntries(files)), tables);
}

export async function annotated(catalog: Catalog, tables: TestTables) {
  await catalog.change((stored) =>
    stored.map((table) => ({
      ...table,
      columns: table.columns.map((column) => ({
        ...column,
        annotation: { ...column.annotation, ...tables[table.name]?.annotations?.[column.name] },
      })),
    })),
  );
  return catalog;
}

const text = "varchar";

export const TABLES: TestTables = {
  runs: {
    columns: {
      id: text,
      formula: text,
      metal: text,
      method: text,
      temp: "integer",
      yield: "double",
      co: text,
      gap: "real",
      made: "date",
    },
    rows: [
      ["000001", "TiO₂", "Co", "Sol-gel Method", 300, 10, "<0.1", 3.2, "2024-01-15"],
      ["000002", "O2Ti", "CO", "impregnation", 300, 20.5, "0.5", 0, "2024-03-31"],
      ["000007", "CoO", "Co", "Impregnation", 400, 20.5, ">99", 0.1, "2024-04-01"],
      ["000010", "CaCO3", "None", " spray  drying ", 500, null, "98", 5.5, "2023-12-31"],
      ["10", "Ca(OH)2", "Pt", "it's 100% \\ ?", 500, 0.1, "n.d.", null, null],
      ["000011", "TiO2", null, null, null, 0.2, "2", 0, "2025-02-01"],
    ],
    annotations: { id: { holds: "id" }, temp: { unit: "K" }, gap: { unit: "eV", missing: ["0"] } },
  },
  metals: {
    columns: { symbol: text, density: "decimal(6,2)", melts: "double", boils: "bigint" },
    rows: [
      ["Co", 8.9, 1495, 3200],
      ["Pt", 21.45, 1768.3, 4098],
      ["Au", 19.3, 1064.2, 3243],
      ["Hg", 13.53, -38.8, 630],
    ],
    annotations: { melts: { unit: "°C" }, boils: { unit: "K" } },
  },
  lab: {
    columns: {
      run: text,
      metal: text,
      support: text,
      t: "double",
      conv: "integer",
      sel: "integer",
      mass: "integer",
      additive: "integer",
      pb: text,
      cd: text,
    },
    rows: [
      ["r1", "Pt", "Ce", 226.85, 20, 90, 1, 100, "<1", "6"],
      ["r2", "Pt", "Ce", 326.85, 50, 80, 2, 250, "<1", "n.d."],
      ["r3", "Pt", "La", 426.85, 80, 60, 4, 500, "2", "7"],
      ["r4", "Co", "Ce", 250, 20, 70, 1, 120, "3", "8"],
      ["r5", "Co", "Ce", 300, 60, 55, 4, 130, "4", "9"],
    ],
    annotations: {
      t: { unit: "°C" },
      conv: { unit: "%" },
      sel: { unit: "%" },
      mass: { unit: "g" },
      additive: { unit: "mg" },
      pb: { unit: "ppm" },
    },
  },
  plates: { columns: { id: text }, rows: [["1"], ["2"], ["3"], ["3b"], ["spare"]] },
  events: {
    columns: { serial: "bigint", 'a "b"; --': text, seen: "timestamp(3)", count: "bigint" },
    rows: [
      ["9007199254740992", "first", "2024-03-31 00:00:00", 4000000000000],
      ["9007199254740993", "second", "2024-03-31 12:30:00", 4000000000001],
      ["9007199254740995", "third", "2024-04-01 08:00:05", 7],
    ],
  },
};
