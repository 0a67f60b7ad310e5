import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { screenCsv } from "../../../test/benchmark-tables.ts";
import { COMMAND, catalogOf, catatqa, folderOf } from "../../../test/support.ts";

const catalog = await catalogOf({ "screen.csv": screenCsv(1) });
const cwd = folderOf({ "mine/README.md": "Mine" });
const run = (line: string) => catatqa([...line.split(" "), "--catalog", catalog.folder], { cwd });
const read = (path: string) => readFileSync(join(cwd, path), "utf8");
const lines = (path: string) =>
  read(path)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

test("generate writes questions and a dataset folder, which stats and audit read", async () => {
  expect(await run("generate --out q.jsonl --per-type 10 --seed 7 --splits train=3,dev=1")).toMatchObject({
    status: 0,
  });
  const card = read("q-dataset/README.md");
  expect(card).toContain("seed 7");
  expect(card).toContain(catalog.table("screen").data?.hash);
  const paths = parse(card.split("---\n")[1] ?? "").configs[0].data_files.map(({ path }) => join("q-dataset", path));
  expect(
    paths
      .flatMap(lines)
      .flatMap(Object.values)
      .map((value) => typeof value),
  ).toEqual(Array(40 * 15).fill("string"));
  expect(JSON.parse((await run("stats q.jsonl --json")).stdout)).toMatchObject({
    questions: 40,
    dimensions: { tables: 1, rows: 150, columns: 7 },
    judgments: { true: 5, false: 5 },
  });
  expect(JSON.parse((await run("audit q.jsonl --json")).stdout)).toMatchObject({ records: 40, findings: [] });
  await run("generate --out q.jsonl --per-type 2");
  expect(readdirSync(join(cwd, "q-dataset", "data"))).toEqual(["test.jsonl"]);
});

test("a folder with someone's own README is left alone", async () => {
  expect(await run("generate --out new.jsonl --dataset mine")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("mine/README.md"),
  });
  expect([read("mine/README.md"), existsSync(join(cwd, "new.jsonl"))]).toEqual(["Mine", false]);
});

test("--approved-only uses what the terminal review approved", async () => {
  const { templates } = JSON.parse(
    await run("templates draft --count 1").then(async () => (await run("templates --json")).stdout),
  );
  expect(await run("generate --out a.jsonl --approved-only")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("templates review"),
  });
  const input = "a\nr\ne\n{Nope =}\ns\n";
  const review = spawnSync(process.execPath, [COMMAND, "templates", "review", "--catalog", catalog.folder], {
    input,
    encoding: "utf8",
  });
  expect(review.stderr).toMatch(/Example .*Query .*Answer .*fails its check/s);
  expect(review.stdout).toContain("1 approved, 0 edited, 1 rejected, 6 left.");
  expect((await run("generate --out a.jsonl --approved-only --per-type 6")).stderr).toContain("Shortfall");
  expect(lines("a.jsonl")).toMatchObject(Array(3).fill({ template_id: templates[0].id, approved_by: "person" }));
});
