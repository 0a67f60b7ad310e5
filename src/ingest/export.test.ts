import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { catalogOf, folderOf } from "../../test/support.ts";
import { editAnnotations } from "../annotate/edit.ts";
import { runPlan } from "../engine/run-plan.ts";
import { addPaths } from "./add.ts";
import { exportAnnotations, exportTable } from "./export.ts";
import { settleDoubt } from "./settle.ts";

const notes = ["=1+1", "+5 V bias", "-OH", "@home", "'tis", "'=typed", "=A,B"];
const rows = notes.map((note, at) => ({ Id: `00${at}`, "=Note": note, Time: at - 2 }));
const typed = rows.map((row) => ({ ...row, Time: `${row.Time} min` }));

test("an export that is added again gives the same table", async () => {
  const [catalog, folder] = [await catalogOf({ "runs.json": JSON.stringify(typed) }), folderOf()];
  await editAnnotations(catalog, "runs", { columns: { Time: { aliases: ["duration"] } } });
  await exportTable(catalog, "runs", join(folder, "runs.csv"));
  await exportAnnotations(catalog, join(folder, "parameters.json"));
  const [text, parameters] = ["runs.csv", "parameters.json"].map((name) => readFileSync(join(folder, name), "utf8"));
  expect(text).toContain("000,'=1+1,-2");
  const { answer, units } = await runPlan(await catalogOf({ "runs.csv": text }), { table: "runs", steps: [] });
  expect(answer.map(Object.values)).toEqual(rows.map(Object.values));
  expect(units).toEqual({ "Time (min)": "min" });
  const again = await catalogOf({ "runs.csv": text, "parameters.json": parameters });
  expect(again.table("runs").columns[2].annotation).toMatchObject({ unit: "min", aliases: ["duration"] });
});

test("an export that has become a table's source is never replaced", async () => {
  const [catalog, path] = [await catalogOf({ "runs.csv": "a,b\n1,2\n" }), join(folderOf(), "copy.csv")];
  await exportTable(catalog, "runs", path);
  await addPaths(catalog, [path]);
  await expect(exportTable(catalog, "runs", path, { force: true })).rejects.toThrow('source of table "copy"');
});

test.each([
  ["a row that may be a summary", "Name,a\nx,10\ny,20\nz,30\nTotal,64\n"],
  ["a first row that may be data", "2019,2020,2021\n2011,2500,1800\n1950,2100,1700\n"],
])("a table with %s is exported only once that is settled", async (_, text) => {
  const [catalog, folder] = [await catalogOf({ "t.csv": text }), folderOf()];
  const [{ id, readings }] = catalog.table("t").doubts;
  for (const [name, asTyped] of [["t.csv"], ["t.parquet"], ["typed.csv", true]]) {
    await expect(exportTable(catalog, "t", join(folder, name), { asTyped })).rejects.toThrow("catatqa settle t ");
    expect(existsSync(join(folder, name))).toBe(false);
  }
  const { rows } = await settleDoubt(catalog, "t", id, readings[1].name);
  await exportTable(catalog, "t", join(folder, "t.csv"));
  expect(readFileSync(join(folder, "t.csv"), "utf8").trim().split("\n")).toHaveLength(rows + 1);
});

test("a doubt that lies in the typed cells goes out with them", async () => {
  const [catalog, path] = [
    await catalogOf({ "t.csv": "Run,Day\na,01/02/2024\nb,03/04/2024\n" }),
    join(folderOf(), "t.csv"),
  ];
  await exportTable(catalog, "t", path);
  expect((await catalogOf({ "t.csv": readFileSync(path) })).table("t").doubts).toMatchObject([{ id: "date-order" }]);
});
