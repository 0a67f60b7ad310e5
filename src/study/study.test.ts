import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { catalogOf, folderOf } from "../../test/support.ts";
import { askPlan } from "../ask/ask.ts";
import { refreshTables } from "../ingest/refresh.ts";
import { runStudy } from "./run.ts";
import { removeFromStudy, saveToStudy } from "./save.ts";

async function saved() {
  const catalog = await catalogOf({ "runs.csv": "Metal,x,y\nPt,1,5\n<img src=a>,3,6\n" });
  const file = join(folderOf(), "mine.yaml");
  const save = async (name, plan, options) =>
    saveToStudy(catalog, name, await askPlan(catalog, { table: "runs", ...plan }), { file, ...options });
  await save("<b>sum</b>", { value: "sum(x)" }, { question: "<script>" });
  await save("rows", { steps: [{ select: ["Metal", "y"] }] });
  const statuses = async (options) =>
    (await runStudy(catalog, { file, ...options })).answers.map(({ status }) => status);
  return { catalog, file, save, statuses };
}

test("a run tells what changed, keeps the file's comments, and outlives a plan that no longer fits", async () => {
  const { catalog, file, statuses } = await saved();
  writeFileSync(file, `${readFileSync(file, "utf8")}# For the paper\n`);
  expect(await statuses()).toEqual(["same", "same"]);
  writeFileSync(catalog.table("runs").data.path, "Metal,z,y\nPt,1,5\n<img src=a>,3,7\n");
  await refreshTables(catalog);
  const { answers, html } = await runStudy(catalog, { file });
  expect(answers).toMatchObject([{ status: "failed", before: { answer: "4" } }, { status: "changed" }]);
  expect(html.match(/<tr class="changed">/g)).toHaveLength(1);
  expect(html).not.toMatch(/<(script|img|b)\b/);
  expect(await statuses()).toEqual(["failed", "same"]);
  expect(readFileSync(file, "utf8")).toContain("# For the paper");
});

test("nothing is lost to a taken name, a report that cannot be written, or a damaged file", async () => {
  const { catalog, file, save, statuses } = await saved();
  await expect(save("rows", { value: "sum(y)" })).rejects.toThrow(/another question named/);
  writeFileSync(catalog.table("runs").data.path, "Metal,x,y\nPt,2,5\n<img src=a>,3,6\n");
  await refreshTables(catalog);
  await expect(statuses({ out: file })).rejects.toThrow(/input/);
  expect(await statuses()).toEqual(["changed", "same"]);
  await removeFromStudy(catalog, "rows", file);
  expect(await statuses()).toEqual(["same"]);
  writeFileSync(file, "questions: [");
  await expect(save("more", { value: "sum(y)" })).rejects.toThrow(/not valid YAML/);
  expect(readFileSync(file, "utf8")).toBe("questions: [");
});
