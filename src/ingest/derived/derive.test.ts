import { writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { catalogOf } from "../../../test/support.ts";
import { editAnnotations } from "../../annotate/edit.ts";
import { ask, askPlan } from "../../ask/ask.ts";
import { refreshTables } from "../refresh.ts";
import { settleDoubt } from "../settle.ts";
import { deriveColumn, removeDerivedColumn } from "./derive.ts";

const HEADER = "Sample,T (°C),Conversion (%),CO selectivity (%),Mass (g),Dry mass (g)\n";
const RUNS = `${HEADER}A,226.85,50,80,2,1\nB,126.85,<1,50,4,1\nC,726.85,,10,0,1\n`;

async function derived(definition, options, text = RUNS) {
  const catalog = await catalogOf({ "runs.csv": text });
  const { columns } = await deriveColumn(catalog, "runs", definition, options);
  const cells = async (name = columns.at(-1).name) =>
    (await askPlan(catalog, { table: "runs", steps: [{ select: ["Sample", name] }] })).answer.map((row) => row[name]);
  return { catalog, column: columns.at(-1), cells };
}

test.each([
  ["Yield = conversion × CO selectivity / 100", {}, "Yield", "%", [40, "<0.5", null]],
  ["1000 / T", {}, "1000 / T", "1/K", [2, 2.5, 1]],
  ["Water = Mass - Dry mass", { unit: "mg" }, "Water", "mg", [1000, 3000, -1000]],
  ["Solids (%) = Dry mass / Mass", {}, "Solids (%)", "%", [50, 25, null]],
  ["Solids (%) = 100 * `Dry mass` / Mass", {}, "Solids (%)", "%", [50, 25, null]],
  ["Hot = T > 450 K", {}, "Hot", null, ["yes", "no", "yes"]],
])("%s", async (definition, options, name, unit, values) => {
  const { column, cells } = await derived(definition, options);
  expect(column).toMatchObject({ name, unit });
  expect(await cells()).toEqual(values);
});

test("a definition that cannot be worked out changes nothing", async () => {
  const { catalog } = await derived("Twice = 2 * Mass");
  const before = catalog.table("runs");
  await expect(deriveColumn(catalog, "runs", "x = Mass + T")).rejects.toThrow(/°C/);
  await expect(deriveColumn(catalog, "runs", "x = Masss")).rejects.toThrow(/Mass \(g\)/);
  await expect(deriveColumn(catalog, "runs", "Sample = Mass")).rejects.toThrow(/of its own/);
  await expect(deriveColumn(catalog, "runs", "Twice = Mass")).rejects.toThrow(/--replace/);
  expect(catalog.table("runs")).toEqual(before);
});

test("a factor that the unit would apply again is refused", async () => {
  const text = "Sample,Mass (mg),Time (min)\nA,50,30\nB,100,60\n";
  const { catalog, cells } = await derived("Twice = 2 * Mass", { unit: "g" }, text);
  expect(await cells()).toEqual([0.1, 0.2]);
  for (const [definition, unit, written] of [
    ["x = Mass / 1000", "g", "/ 1000"],
    ["x (g) = 0.001 * Mass + Mass / 1000", undefined, "/ 1000"],
    ["x = 2 * Mass / Time * 60", "mg/h", "* 60"],
  ])
    await expect(deriveColumn(catalog, "runs", definition, { unit })).rejects.toThrow(`Drop the "${written}"`);
});

test("it is asked about like any column, and follows its file, even past a version that lacks an input", async () => {
  const { catalog, cells } = await derived("Yield = Conversion * CO selectivity / 100");
  await deriveColumn(catalog, "runs", "Loss = 100 - Yield");
  expect((await ask(catalog, "What is the highest yield?")).answer).toBe(40);
  const { path } = catalog.table("runs").data;
  writeFileSync(path, "Sample,T (°C)\nA,1\nB,2\n");
  expect((await refreshTables(catalog)).tables[0].warnings[0]).toContain('"Yield" is left out');
  writeFileSync(path, `${HEADER}A,200,60,50,1,1\nD,200,90,90,1,1\n`);
  await refreshTables(catalog);
  expect([await cells(), await cells("Loss")]).toEqual([
    [30, 81],
    [70, 19],
  ]);
  await expect(removeDerivedColumn(catalog, "runs", "Yield")).rejects.toThrow(/"Loss" is made from/);
  expect((await removeDerivedColumn(catalog, "runs", "Loss")).columns.at(-1).name).toBe("Yield");
});

test("it follows what is later said of its inputs", async () => {
  const { catalog, cells } = await derived("inverse = 1000 / T", {}, "Sample,T\nA,226.85\nB,-1\nC,726.85\n");
  await editAnnotations(catalog, "runs", { columns: { T: { unit: "°C", missing: ["-1"] } } });
  expect(await cells()).toEqual([2, null, 1]);
});

test("it shares the doubts of its inputs", async () => {
  const { catalog, cells } = await derived("twice = 2 * x", {}, "Sample;x\nA;1,234\nB;2,500\n");
  expect((await askPlan(catalog, { table: "runs", value: "max(twice)" })).status).toBe("ambiguous");
  await settleDoubt(catalog, "runs", "decimal", "point");
  expect(await cells()).toEqual([2468, 5000]);
});
