import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { workbookOf } from "../../test/reading.ts";
import { folderOf } from "../../test/support.ts";
import { Catalog } from "../catalog/catalog.ts";
import { runPlan } from "../engine/run-plan.ts";
import { addPaths } from "./add.ts";

async function fileNamed(name: string) {
  const [catalog, path] = [await Catalog.open(join(folderOf(), "catalog")), join(folderOf(), name)];
  const add = async (content, options = {}) => {
    writeFileSync(path, content);
    return (await addPaths(catalog, [path], { name: "k", replace: true, ...options })).failures[0]?.message;
  };
  const sum = async () =>
    (await runPlan(catalog, { table: "k", tool: "calculate_data", conditions: [], aggregate: "sum", column: "Y" }))
      .answer;
  return { add, sum };
}

test.each([
  ["a row is put in above", "Run,Y\nnew,2\na,1\nbad,900\nc,3\n", { skipRows: [4] }, 6],
  ["a row above is taken out", "Run,Y\nbad,900\nc,3\nd,5\n", { skipRows: [2] }, 8],
  ["the row is corrected", "Run,Y\na,1\nbad,9\nc,3\n", { forget: true }, 13],
])("a stored --skip-rows is not applied after %s", async (_, changed, remedy, total) => {
  const { add, sum } = await fileNamed("k.csv");
  await add("Run,Y\na,1\nbad,900\nc,3\n", { skipRows: [3] });
  expect(await add(changed)).toMatch(/rows to skip \(--skip-rows 3\).*Choose the rows to skip again/);
  expect(await sum()).toBe(4);
  expect(await add(changed, remedy)).toBeUndefined();
  expect(await sum()).toBe(total);
});

test("stored row numbers still serve a file that has grown below and beside them", async () => {
  const { add, sum } = await fileNamed("k.csv");
  await add("Rig 1\nRun,Y\na,1\nbad,900\nc,3\n", { skipRows: [4], headerRows: [2] });
  expect(await add("Rig 2\r\nRun,Y,Z\r\na,2,7\r\nbad,900,\r\nc,3,7\r\nd,5,7\r\n")).toBeUndefined();
  expect(await sum()).toBe(10);
});

test("a stored --header-rows makes no header of a row of data", async () => {
  const { add, sum } = await fileNamed("k.csv");
  await add("Rig 1\nRun,Y\na,1\nc,3\n", { headerRows: [2] });
  expect(await add("Run,Y\na,1\nc,3\nd,5\n")).toContain("added with a choice of header rows (--header-rows 2)");
  expect(await sum()).toBe(4);
});

test("a stored sheet number does not pass to another sheet", async () => {
  const { add, sum } = await fileNamed("k.xlsx");
  const sheet = (value: number) => [
    ["Run", "Y"],
    ["a", value],
    ["b", value],
  ];
  await add(workbookOf({ A: sheet(1), B: sheet(2) }), { sheet: "2" });
  expect(await add(workbookOf({ A: sheet(1), B: sheet(3) }))).toBeUndefined();
  expect(await add(workbookOf({ New: sheet(9), A: sheet(1), B: sheet(3) }))).toContain('now "A" in place of "B"');
  expect(await sum()).toBe(6);
});
