import {
  copyFileSync,
  existsSync,
  linkSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { catatqa, folderOf } from "../../test/support.ts";
import { writeOutputs } from "./outputs.ts";

const rows = Array.from({ length: 12 }, (_, at) => `R-${at},${["MgO", "BaO", "CaO"][at % 3]},${3 * at + 1}`);
const RUNS = `Run,Support,Yield (%)\n${rows.join("\n")}\n`;
const cwd = folderOf({ "runs.csv": RUNS });
const run = (line: string, env = {}) => catatqa(line.split(" "), { cwd, env });
const read = (name: string) => readFileSync(join(cwd, name), "utf8");

beforeAll(async () => {
  for (const line of ["add runs.csv", "generate --out q.jsonl --per-type 2", "eval q.jsonl --out run"])
    expect(await run(line)).toMatchObject({ status: 0 });
});

test.each([
  ["export runs --out copy.csv", "copy.csv"],
  ["export runs --out copy.parquet", "copy.parquet"],
  ["annotate runs --out runs.yaml", "runs.yaml"],
  ["generate --out set.jsonl --per-type 2", "set-dataset/README.md"],
  ["audit q.jsonl --fix fixed.jsonl", "fixed.jsonl"],
  ["eval q.jsonl --out again", "again/summary.json"],
  ["report run --out scores.md", "scores.md"],
])("%s runs twice, keeps an edit, and replaces it with --force", async (line, file) => {
  expect([(await run(line)).status, (await run(line)).status]).toEqual([0, 0]);
  writeFileSync(join(cwd, file), "my own words", { flag: "a" });
  expect(await run(line)).toMatchObject({ status: 1, stderr: expect.stringContaining("--force") });
  expect(read(file)).toContain("my own words");
  expect((await run(`${line} --force`)).status).toBe(0);
  expect(read(file)).not.toContain("my own words");
});

describe("even --force spares", () => {
  beforeAll(() => {
    symlinkSync("runs.csv", join(cwd, "link.csv"));
    linkSync(join(cwd, "q.jsonl"), join(cwd, "twin.jsonl"));
  });
  test.each([
    ["export runs --out runs.csv", "runs.csv"],
    ["export runs --out link.csv", "runs.csv"],
    ["report run --out runs.csv", "runs.csv"],
    ["export --out .catatqa/catalog.json", ".catatqa/catalog.json"],
    ["eval q.jsonl --out .catatqa/data", ".catatqa/catalog.json"],
    ["audit q.jsonl --fix twin.jsonl", "q.jsonl"],
  ])("what %s aims at", async (line, file) => {
    const before = read(file);
    expect(await run(`${line} --force`)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("nothing was written"),
    });
    expect(read(file)).toBe(before);
  });
});

test("another machine repeats a command and resumes a run, with no record of them", async () => {
  for (const line of ["generate --out moved.jsonl --per-type 2", "eval moved.jsonl --out moved"]) {
    await run(line);
    expect(await run(line, { XDG_STATE_HOME: folderOf() })).toMatchObject({ status: 0 });
  }
});

test("a dataset drops the splits that it no longer has, and none of the user's files", async () => {
  await run("generate --out split.jsonl --per-type 4 --splits train=50,test=50");
  expect(existsSync(join(cwd, "split-dataset/data/train.jsonl"))).toBe(true);
  writeFileSync(join(cwd, "split-dataset/data/mine.jsonl"), "mine");
  await run("generate --out split.jsonl --per-type 4");
  expect(readdirSync(join(cwd, "split-dataset/data"))).toEqual(["mine.jsonl", "test.jsonl"]);
});

test("a dataset that was moved keeps no split of the old questions beside the new", async () => {
  await run("generate --out old.jsonl --per-type 4 --splits train=50,test=50");
  renameSync(join(cwd, "old-dataset"), join(cwd, "new-dataset"));
  expect((await run("generate --out new.jsonl --per-type 4")).stderr).toContain("--force");
  await run("generate --out new.jsonl --per-type 4 --force");
  for (const part of ["data", "records"]) expect(readdirSync(join(cwd, "new-dataset", part))).toEqual(["test.jsonl"]);
});

test("where one output is refused, no other is written", async () => {
  const folder = folderOf({ empty: "", mine: "mine" });
  const outputs = ["empty", "new", "mine"].map((name) => ({ path: join(folder, name), content: "ours" }));
  await expect(writeOutputs(outputs)).rejects.toMatchObject({ code: "exists" });
  expect(readdirSync(folder).map((name) => readFileSync(join(folder, name), "utf8"))).toEqual(["", "mine"]);
  await writeOutputs(outputs.slice(0, 2));
  expect(readFileSync(join(folder, "empty"), "utf8")).toBe("ours");
});

test("a copy of an output is the user's own, and so is an older version that was put back", async () => {
  const folder = folderOf();
  const [out, copy, link] = ["out", "final", "link"].map((name) => join(folder, name)) as [string, string, string];
  await writeOutputs([{ path: out, content: "first" }]);
  copyFileSync(out, copy);
  await expect(writeOutputs([{ path: copy, content: "second" }])).rejects.toMatchObject({ code: "exists" });
  await expect(writeOutputs([], { outdated: [copy] })).rejects.toMatchObject({ code: "exists" });
  symlinkSync(out, link);
  await writeOutputs([{ path: link, content: "second" }]);
  await writeOutputs([{ path: out, content: "third" }]);
  copyFileSync(copy, out);
  await expect(writeOutputs([{ path: out, content: "fourth" }])).rejects.toMatchObject({ code: "exists" });
});

test.each([0, 1, 2, 3])("where the rename of output %d fails, every old file is as it was", async (failing) => {
  const folder = folderOf();
  const outputsOf = (...names: string[]) => names.map((name) => ({ path: join(folder, name), content: `old ${name}` }));
  await writeOutputs(outputsOf("a", "b", "d", "outdated"));
  const staged: string[] = [];
  const content = async (file: string) => writeFileSync(staged[staged.push(file) - 1] ?? "", "new");
  const outputs = [
    ...outputsOf("a", "b", "c", "d").map(({ path }) => ({ path, content })),
    { path: join(folder, "e"), content: async () => rmSync(staged[failing] ?? "") },
  ];
  const options = { outdated: [join(folder, "outdated")] };
  const contents = () => readdirSync(folder).map((name) => readFileSync(join(folder, name), "utf8"));
  await expect(writeOutputs(outputs, options)).rejects.toMatchObject({ code: "file" });
  expect(contents()).toEqual(["old a", "old b", "old d", "old outdated"]);
  await writeOutputs(outputs.slice(0, 4), options);
  expect(contents()).toEqual(["new", "new", "new", "new"]);
});

test("a new catalog is private to its owner", () => {
  for (const name of [".", "catalog.json", "catalog.copy.json", "data", "index"])
    expect(statSync(join(cwd, ".catatqa", name)).mode & 0o077, name).toBe(0);
});

test.each([
  "ask yield",
  "audit q.jsonl --strict",
  "tables",
  "stats q.jsonl",
  "doctor",
  "templates",
  "mcp",
  "eval q.jsonl --out none",
])("%s fails on a catalog that does not exist", async (line) => {
  const { status, stderr } = await run(`${line} --catalog mistyped`);
  expect([status, existsSync(join(cwd, "mistyped"))]).toEqual([1, false]);
  expect(stderr).toContain("There is no catalog at");
});
