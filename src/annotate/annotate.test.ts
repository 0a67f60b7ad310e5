import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startModelServer } from "../../test/model-server.ts";
import { catalogOf, catatqa, folderOf } from "../../test/support.ts";
import { runPlan } from "../engine/run-plan.ts";
import { openModel } from "../models/open-model.ts";
import { draftAnnotations } from "./draft.ts";
import { approveAnnotations, editAnnotations } from "./edit.ts";
import { applyAnnotationFile, writeAnnotationFile } from "./file.ts";
import { draftWithModel } from "./model-draft.ts";

const RUNS = "Support,Temp. (℃),CH4_conv,GHSV\nMgO,700,0,100\nCaO,800,20,200\n";

test("a draft needs no model, and a redraft leaves reviewed entries alone", async () => {
  const catalog = await catalogOf({ "runs.csv": RUNS });
  await editAnnotations(catalog, "runs", { columns: { Support: { holds: null } } });
  const [table] = await draftAnnotations(catalog, ["runs"]);
  expect(table).toMatchObject({
    field: "thermal catalysis",
    origin: "inferred",
    description: expect.stringMatching(/^2 rows with Support, temperature/),
  });
  expect(table.columns.map(({ meaning }) => meaning)).toEqual([
    "Support",
    "temperature (°C)",
    "CH4 conversion",
    "gas hourly space velocity",
  ]);
  expect(table.columns[0].holds).toBeUndefined();
  const approved = await approveAnnotations(catalog, "runs");
  expect(new Set([approved, ...approved.columns].map(({ origin }) => origin))).toEqual(new Set(["reviewed"]));
});

test("zero is missing only once a person says so, and a wrong edit changes nothing", async () => {
  const catalog = await catalogOf({ "runs.csv": RUNS });
  const mean = async () =>
    (
      await runPlan(catalog, {
        table: "runs",
        tool: "calculate_data",
        aggregate: "avg",
        column: "CH4_conv",
        conditions: [],
      })
    ).answer;
  await expect(
    editAnnotations(catalog, "runs", { columns: { CH4_conv: { missing: ["0"] }, GHS: {} } }),
  ).rejects.toThrow('nearest is "GHSV"');
  await expect(editAnnotations(catalog, "runs", { columns: { CH4_conv: { missing: ["none"] } } })).rejects.toThrow(
    "holds numbers",
  );
  expect(await mean()).toBe(10);
  await editAnnotations(catalog, "runs", { columns: { CH4_conv: { missing: ["0"] } } });
  expect(await mean()).toBe(20);
});

test("only what a person changes in the file becomes reviewed", async () => {
  const [catalog, path] = [await catalogOf({ "runs.csv": RUNS }), join(folderOf(), "notes.yaml")];
  await writeAnnotationFile(catalog, ["runs"], path);
  const written = readFileSync(path, "utf8");
  writeFileSync(path, written.replace("aliases: []", "aliases: [NO, 1.0]"));
  const [table] = (await applyAnnotationFile(catalog, path)).tables;
  expect([table, ...table.columns].map(({ origin }) => origin)).toEqual([
    "inferred",
    "reviewed",
    "inferred",
    "inferred",
    "inferred",
  ]);
  expect(table.columns[0]).toMatchObject({ aliases: ["NO", "1.0"], holds: "formula" });
  writeFileSync(path, written.replace("version: 1", "version: 2"));
  await expect(applyAnnotationFile(catalog, path)).rejects.toThrow("Upgrade");
  writeFileSync(path, written.replace("℃", "°C"), "latin1");
  await expect(applyAnnotationFile(catalog, path)).rejects.toThrow("Save it as UTF-8");
  writeFileSync(path, written.replace("meaning:", "meening:"));
  await expect(applyAnnotationFile(catalog, path)).rejects.toThrow("meening");
});

test("a model drafts what is open, and cannot change a file's unit or say what is missing", async () => {
  const columns = [
    { name: "Support", meaning: "overwritten" },
    { name: "Temp. (℃)", meaning: "Furnace temperature", unit: "K" },
    { name: "CH4_conv", meaning: "Methane conversion", unit: "%", missing: ["0"], holds: "doi" },
    { name: "Invented", meaning: "nothing" },
  ];
  const reply = `\`\`\`json\n${JSON.stringify({ field: "catalysis", description: "Methane runs.", columns })}\n\`\`\``;
  const server = await startModelServer(({ prompt }) => (prompt.includes('"table":"runs"') ? reply : "I cannot say."));
  const catalog = await catalogOf({ "runs.csv": RUNS, "other.csv": "a,b\n1,2\n" });
  await editAnnotations(catalog, "runs", { columns: { Support: { meaning: "The oxide" } } });
  const model = await openModel("openai-compatible/test", { baseUrl: server.url });
  const { tables, failures } = await draftWithModel(catalog, ["runs", "other"], model);
  expect(failures).toEqual([{ table: "other", message: expect.stringMatching("did not reply in the JSON") }]);
  expect(tables).toMatchObject([{ description: "Methane runs.", origin: "model" }]);
  expect(catalog.table("runs").columns.map(({ annotation }) => annotation)).toEqual([
    { meaning: "The oxide", holds: "formula", origin: "reviewed", origins: { meaning: "reviewed" } },
    { meaning: "Furnace temperature", unit: "°C", origin: "model", origins: { meaning: "model" } },
    { meaning: "Methane conversion", unit: "%", origin: "model", origins: { meaning: "model", unit: "model" } },
    { origin: "inferred" },
  ]);
});

test.each([["annotate"], ["templates", "draft"]])(
  "%s sends only chosen tables to a model, and says where",
  async (...command) => {
    const [server, catalog] = [await startModelServer(["{}"]), await catalogOf({ "runs.csv": RUNS })];
    const call = [...command, "--model", "openai-compatible/m", "--base-url", server.url, "--catalog", catalog.folder];
    expect(await catatqa(call)).toMatchObject({ status: 2, stderr: expect.stringContaining("--all") });
    expect(server.requests).toEqual([]);
    expect((await catatqa([...call, "--all"])).stderr).toMatch(
      new RegExp(`^Sending to .* at ${server.url}: .* of runs`),
    );
    expect(server.requests).not.toEqual([]);
  },
);
