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

test("beside a performance a loading was set, and a number for each row is no name", async () => {
  const cells = rows.map(([at]) => [at + 1, at + 0.5, 20 + 3 * at, at + 0.25]);
  const both = await catalogOf({
    "runs.csv": ["Reaction_No,Ni (wt%),Promoter (Z),Yield (%)", ...cells].join("\n"),
    "rocks.csv": ["Reaction_No,Ni (wt%),Depth (m),Grain size (mm)", ...cells].join("\n"),
  });
  const runs = both.table("runs");
  expect(runs.columns.map(({ name }) => purposeOf(runs, name))).toEqual(["none", "set", "set", "measured"]);
  expect(purposeOf(both.table("rocks"), "Ni (wt%)")).toBe("measured");
});

test("a table of nothing but temperatures has measured them", () => {
  expect(purposeOf(catalog.table("log"), "Temperature (K)")).toBe("measured");
});
