import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { join } from "node:path";
import type { Output } from "../output/outputs.ts";
import { csvLine } from "../support/table-formats.ts";
import { type ExampleTable, syntheticTables } from "./synthetic-tables.ts";

const ELEMENTS: ExampleTable = {
  name: "elements",
  field: "chemistry",
  description: "Properties of the chemical elements. Real data, from Chris Andrejewski's periodic-table package (ISC).",
  columns: {
    atomicNumber: "atomic number",
    symbol: "element symbol",
    name: "element name",
    atomicMass: "atomic mass",
    cpkHexColor: "CPK colour code",
    electronicConfiguration: "electron configuration",
    electronegativity: "Pauling electronegativity",
    atomicRadius: "atomic radius (pm)",
    ionRadius: "ionic radius and charge",
    vanDelWaalsRadius: "van der Waals radius (pm)",
    ionizationEnergy: "first ionization energy (kJ/mol)",
    electronAffinity: "electron affinity (kJ/mol)",
    oxidationStates: "oxidation states",
    standardState: "standard state",
    bondingType: "bonding type",
    meltingPoint: "melting point (K)",
    boilingPoint: "boiling point (K)",
    density: "density (g/cm3)",
    groupBlock: "element group",
    yearDiscovered: "year of discovery",
  },
};

export const EXAMPLE_SEED = 1;

export function exampleNames(): string[] {
  return [...syntheticTables(EXAMPLE_SEED), ELEMENTS].map(({ name }) => name);
}

/** The example tables as CSV files, with their annotations in a `parameters.json`. */
export async function exampleFiles(folder: string): Promise<Output[]> {
  const synthetic = syntheticTables(EXAMPLE_SEED);
  const elements = await readFile(createRequire(import.meta.url).resolve("periodic-table/data.csv"));
  const entries = [...synthetic, ELEMENTS].map(({ name, field, description, columns }) => ({
    "tabular name": name,
    "tabular description": description,
    "field description": Object.entries(columns)
      .map(([column, meaning], at) => `${at + 1}.[${column}] - [${meaning}]`)
      .join("\n"),
    domain: field,
  }));
  return [
    ...synthetic.map(({ name, columns, rows }) => ({
      path: join(folder, `${name}.csv`),
      content: [Object.keys(columns), ...rows].map(csvLine).join(""),
    })),
    { path: join(folder, `${ELEMENTS.name}.csv`), content: elements },
    { path: join(folder, "parameters.json"), content: `${JSON.stringify({ tabular_parameters: entries }, null, 2)}\n` },
  ];
}
