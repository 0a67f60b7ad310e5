import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { catalogOf, folderOf } from "../../test/support.ts";
import { runPlan } from "../engine/run-plan.ts";
import { addPaths } from "./add.ts";
import { exportAnnotations, exportTable } from "./export.ts";

const notes = ["=1+1", "+5 V bias", "-OH", "@home", "'tis", "'=typed", "=A,B"];
const rows = notes.map((note, at) => ({ Id: `00${at}`, "=Note": note, Time: at - 2 }));
const typed = rows.map((row) => ({ ...row, Time: `${row.Time} min` }));

test("an export that is added again gives the same table", async () => {
  const [catalog, folder] = [await catalogOf({ "runs.json": JSON.stringify(typed) }), folderOf()];
  await exportTable(catalog, "runs", join(folder, "runs.csv"));
  await exportAnnotations(catalog, join(folder, "parameters.json"));
  const [text, parameters] = ["runs.csv", "parameters.json"].map((name) => readFileSync(join(folder, name), "utf8"));
  expect(text).toContain("000,'=1+1,-2");
  const again = await catalogOf({ "runs.csv": text, "parameters.json": parameters });
  const plan = { table: "runs", tool: "data_filtering", select: ["Id", "=Note", "Time"], conditions: [] };
  const { answer, units } = await runPlan(again, plan);
  expect({ answer, units }).toEqual({ answer: rows, units: { Time: "min" } });
});

test("an export that has become a table's source is never replaced", async () => {
  const [catalog, path] = [await catalogOf({ "runs.csv": "a,b\n1,2\n" }), join(folderOf(), "copy.csv")];
  await exportTable(catalog, "runs", path);
  await addPaths(catalog, [path]);
  await expect(exportTable(catalog, "runs", path, { force: true })).rejects.toThrow('source of table "copy"');
});
