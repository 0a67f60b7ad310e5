import { fileURLToPath } from "node:url";
import { beforeAll, expect, test } from "vitest";
import { folderOf } from "../../test/support.ts";
import { Catalog } from "../catalog/catalog.ts";
import { runPlan } from "../engine/run-plan.ts";
import { addPaths } from "./add.ts";

let catalog: Catalog;
beforeAll(async () => {
  catalog = await Catalog.open(folderOf());
  const { failures } = await addPaths(catalog, [fileURLToPath(new URL("../../test/fixtures/untidy", import.meta.url))]);
  expect(failures).toEqual([]);
});

const answer = async (plan) => (await runPlan(catalog, { conditions: [], ...plan })).answer;

const CELLS = [
  ["bool_like_a", "adsorbate", ["NO", "NO", "NO", "NO", "NO"]],
  ["case_header_a", "t", [72, 24, 6, 96]],
  ["case_header_a", "T", [150, 170, 190, 160]],
  ["censored_a", "Pd leached (ppm)", [9.6, 12.4, "<0.1", null, 2, "<0.1"]],
  ["day_first_a", "measured_on", ["03-02", "03-09", "04-01", "04-11", "05-06", "05-20"].map((day) => `2024-${day}`)],
  ["decimal_comma_a", "GHSV [1/h]", [12000, 6000, 24000, 900]],
  ["dup_header_a", "Yield MPa SD", [22, 9, 41]],
  ["encoding_a", "Coating", ["Ni–P", "Ni–B", "Co–W", "Zn–Ni"]],
  ["label_as_date_a", "Ni-Co-Mn parts", ["10-10-10", "12-06-12", "16-02-02", "12-04-04"]],
  ["label_as_date_a", "Li:dopant", ["1:10", "1:20", "1:50", "1:30"]],
  ["label_as_date_b", "Pore range (nm)", ["2-5", "5-10", "20-50", "10-20", "50-100"]],
  ["leading_zero_a", "facet", ["001", "010", "100", "011", "110", "111"]],
  ["merged_header_a", "Selectivity (%) Aged", [96, 92, 89, 83]],
  ["na_token_a", "promoter", ["NA", "K", "None", "NA", "CS", "LI", "None"]],
  ["na_token_b", "Formula", ["LiN", "NaN", "KN", "NaN", "ScN", "GaN"]],
  ["sci_id_a", "plate_well", ["1E2", "10E1", "1E5", "2E3", "20E2", "3E10"]],
  ["times_ten_a", "Conductivity (S/cm)", [8.5e-6, 4e-4, 1.2e-3, 9.1e-5, 6.3e-4]],
  ["times_ten_b", "TON", [2500, 850, 1e5, 72000, 120]],
  ["uncertainty_a", "Overpotential (mV) uncertainty", [6, 11, 9, 15, 4]],
  ["unicode_minus_a", "dG_H (eV)", [-0.11, 0.42, -0.29, -0.66, 0.54]],
  ["units_row_a", "Temperature", [50, 150, 400, 750, 1000]],
];

test.each(CELLS)("the cells of %s, %s", async (table, column, cells) => {
  const rows = await answer({ table, tool: "data_filtering", select: [column] });
  expect(rows.map((row) => row[column])).toEqual(cells);
});

test.each([
  ["bool_like_a", "count", undefined, ["adsorbate", "=", "NO"], 5],
  ["censored_a", "avg", "Pd leached (ppm)", undefined, 8],
  ["censored_a", "count", undefined, ["Pd leached (ppm)", "<", 1], 2],
  ["censored_a", "count", undefined, ["Pd leached (ppm)", "<", 0.05], 0],
  ["day_first_a", "count", undefined, ["measured_on", "=", "2024-03"], 2],
  ["decimal_comma_a", "avg", "Umsatz [%]", undefined, 51],
  ["encoding_a", "avg", "Anneal (°C)", ["Coating", "=", "Ni-P"], 400],
  ["late_type_a", "max", "CO_ppm", undefined, 7.45],
  ["late_type_a", "count", undefined, ["CO_ppm", ">", 2], 3],
  ["merged_header_a", "avg", "Conversion (%) Fresh", undefined, 43],
  ["na_token_a", "avg", "olefin_selectivity_pct", ["promoter", "=", "NA"], 54.8],
  ["na_token_b", "count_distinct", "Formula", undefined, 5],
  ["sci_id_a", "sum", "yield_pct", ["plate_well", "=", "1E2"], 41],
  ["times_ten_a", "count", undefined, ["Conductivity (S/cm)", ">", 1e-4], 3],
  ["uncertainty_a", "avg", "Tafel slope (mV/dec)", undefined, 74],
  ["units_row_a", "count", undefined, ["Temperature", ">", 1000, "K"], 2],
])("a plan on %s: %s of %s where %j", async (table, aggregate, column, where, wanted) => {
  const conditions = where ? [{ column: where[0], op: where[1], value: where[2], unit: where[3] }] : [];
  expect(await answer({ table, tool: "calculate_data", aggregate, column, conditions })).toBeCloseTo(wanted, 9);
});
