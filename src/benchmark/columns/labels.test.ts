import { expect, test } from "vitest";
import { catalogOf } from "../../../test/support.ts";
import { labelOf } from "./labels.ts";

const NOUNS = {
  "X_{CO2} [%]": "CO2 conversion",
  "S(C3H6) / %": "C3H6 selectivity",
  "T_calc (°C)": "calcination temperature",
  "P (bar)": "pressure",
  "YS (MPa)": "yield strength",
  "Rel. density (%)": "relative density",
  out_yield_pct: "yield",
  "power_factor(W/mK²)": "power factor",
  // Without the right unit or the stop, these are something else.
  "P (ppm)": "P",
  "X (mm)": "X",
  "Load (N)": "load",
};

test("the shorthand of headers is spelt out where the unit bears it out", async () => {
  const headers = Object.keys(NOUNS);
  const rows = [1.5, 2.5, 4.25].map((value) => headers.map(() => value));
  const table = (await catalogOf({ "lab.csv": [headers, ...rows].join("\n") })).table("lab");
  expect(Object.fromEntries(headers.map((name) => [name, labelOf(table, name).noun]))).toEqual(NOUNS);
});
