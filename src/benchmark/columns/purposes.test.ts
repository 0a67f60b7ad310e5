import { expect, test } from "vitest";
import { catalogOf } from "../../../test/support.ts";
import { isAdditive, purposeOf } from "./purposes.ts";

const COLUMNS = {
  Index: "none",
  Sample: "identifies",
  Solvent: "set",
  "Drying temperature (K)": "set",
  "Melting temperature (K)": "measured",
  "Mass produced (g)": "measured",
  "Molar mass (g/mol)": "measured",
  "Embedding 3": "none",
};
const rows = Array.from({ length: 12 }, (_, at) => [
  at,
  `S-${at}`,
  ["water", "ethanol"][at % 2],
  ...Array(5).fill(at + 0.5),
]);
const catalog = await catalogOf({
  "lab.csv": [Object.keys(COLUMNS), ...rows].join("\n"),
  "log.csv": ["Site,Temperature (K)", ...rows.map((row) => row.slice(2, 4))].join("\n"),
});
const table = catalog.table("lab");

test("columns identify, were set or were measured, and only amounts add up", () => {
  expect(Object.fromEntries(table.columns.map(({ name }) => [name, purposeOf(table, name)]))).toEqual(COLUMNS);
  expect(table.columns.filter((column) => isAdditive(table, column)).map(({ name }) => name)).toEqual([
    "Mass produced (g)",
  ]);
});

test("a table of nothing but temperatures has measured them", () => {
  expect(purposeOf(catalog.table("log"), "Temperature (K)")).toBe("measured");
});
