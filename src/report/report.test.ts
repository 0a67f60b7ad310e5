import { appendFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { describe, expect, test } from "vitest";
import { catatqa, folderOf } from "../../test/support.ts";
import { writeSyntheticRun } from "../../test/synthetic-run.mjs";
import { renderReport, writeReport } from "./report.ts";

const folder = folderOf();
const runOf = (name, options = {}) => writeSyntheticRun(join(folder, name), { questions: 96, ...options });
// 32 of the first run's 96 answers are wrong, 8 at each stage. Of those, the second has every other one right.
const runs = [
  runOf("weak"),
  runOf("strong", { wrongEvery: 6 }),
  runOf("python", { solver: "code", wrongEvery: 4 }),
  runOf("memory", { solver: "closed-book", wrongEvery: 2 }),
];

async function exported(folders, options = {}) {
  const exportFolder = folderOf();
  await writeReport(folders, { exportFolder, ...options });
  const read = (name) => readFileSync(join(exportFolder, name), "utf8");
  return { names: readdirSync(exportFolder), read, rows: (name) => parse(read(name), { columns: true, cast: true }) };
}

describe("exports", async () => {
  const { names, read, rows } = await exported(runs, { paper: true });
  const score = (file, group, Run, metric) =>
    rows(file).find((row) => row["Question type"] === group && row.Run === Run && row.metric === metric);

  test("hold the scores that were worked out beforehand", () => {
    expect(score("stages.csv", "All types", "weak", "Table ACC")).toMatchObject({ value: 88 / 96, questions: 96 });
    expect(score("stages.csv", "Cell Query", "weak", "Tool ACC")).toMatchObject({
      value: 22 / 24,
      unusable: 2,
      without_unusable: 1,
    });
    expect(score("code.csv", "Cell Query", "python", "Answer final").value).toBe(0);
    expect(score("closed-book.csv", "Fact Judgment", "memory", "Complex").value).toBe(1);
    expect(rows("losses.csv")[0]).toMatchObject({ Right: 64, Table: 8, Columns: 8, Conditions: 8, Tool: 8 });
  });

  test("mark a clear paired difference, the paper's convention and the paper's own rows", () => {
    expect(score("differences.csv", "All types", "strong", "Answer final").value).toBeCloseTo(1 / 6);
    expect(read("differences.md")).toContain("**+0.167** [+0.09, +0.24]");
    expect(read("differences.tex")).toContain("\\textbf{+0.167}");
    expect(read("overview.md")).toMatch(/0\.667 \[0\.57, 0\.75\] 0\.727†/);
    expect(score("code.csv", "Fact Judgment", "deepseek-v3 (paper)", "Answer final").value).toBe(0.52);
    expect(read("stages.tex")).toContain("measured by its authors on other data");
  });

  test("draw each figure for the runs that have its data", () => {
    expect(names.filter((name) => name.endsWith(".svg"))).toEqual([
      ...["accuracy-by-tokens.svg", "answers-lost.svg"],
      ...["condition-accuracy-by-level.svg", "condition-accuracy-by-type.svg"],
      ...["fields-alluvial-1.svg", "fields-alluvial-2.svg", "table-accuracy-by-field.svg"],
      ...["tool-confusion-1.svg", "tool-confusion-2.svg"],
    ]);
    expect(read("answers-lost.svg")).toContain(">67%<");
    expect(read("tool-confusion-1.svg").match(/>22</g)).toHaveLength(4);
    expect(read("fields-alluvial-1.svg")).toContain("Electrocatalysis (27)");
  });
});

test("a run's name stays text in every export", async () => {
  const { read } = await exported([runs[0]], { names: ["=1+1 | <b> \\input{x} 5% _&"] });
  expect(read("overview.csv")).toContain("\n'=1+1");
  expect(read("overview.md")).toContain("=1+1 \\| \\<b\\> \\\\input{x} 5% \\_\\&");
  expect(read("overview.tex")).toContain("\\textbackslash{}input\\{x\\} 5\\% \\_\\&");
  expect(read("answers-lost.svg")).not.toContain("<b>");
});

test("shows a run that has just begun, and one that is being written", async () => {
  expect(await renderReport([runOf("new", { written: 0 })])).toContain("No question has been scored yet");
  const going = runOf("going", { written: 1 });
  appendFileSync(join(going, "log.jsonl"), '{"entry": "resu');
  const page = await renderReport([runs[0], going], { questions: false });
  expect(page).toContain("<b>Incomplete</b> 1 of 96 questions");
  expect(page).toContain("Incomplete: going.");
  expect(page).not.toMatch(/NaN|undefined|<script/);
});

test("tells runs of one name apart, and warns where their questions differ", async () => {
  const page = await renderReport([runOf("a/run"), runOf("b/run", { questions: 12 })]);
  expect(page).toContain("Paired differences from a/run");
  expect(page).toContain("asked different questions");
});

describe("the command", () => {
  test("writes the page, or its tables by the extension", async () => {
    const [page, table] = [join(folder, "new folder", "report.html"), join(folder, "scores.csv")];
    const { stdout } = await catatqa(["report", ...runs, "--out", page, "--json"]);
    expect(JSON.parse(stdout)).toEqual({ files: [page], warnings: [] });
    expect(readFileSync(page, "utf8")).not.toContain("(paper)");
    await writeReport(runs, { out: table });
    expect(readFileSync(table, "utf8")).toContain("\noverview,All types,python,Answer final,0.75,");
  });

  test("refuses a wrong call, a folder that is no run and a newer run", async () => {
    const out = join(folder, "refused.html");
    expect(await catatqa(["report", runs[0]])).toMatchObject({ status: 2, stderr: expect.stringContaining("--out") });
    await expect(writeReport(runs, { out: join(runs[0], "log.jsonl") })).rejects.toThrow("not .jsonl");
    await expect(writeReport(runs, { out, names: ["one"] })).rejects.toThrow("1 name for 4 runs");
    await expect(writeReport([folder], { out })).rejects.toThrow("has no manifest.json");
    const newer = runOf("newer");
    writeFileSync(join(newer, "manifest.json"), '{"format": 99}');
    await expect(writeReport([newer], { out })).rejects.toThrow("newer");
  });
});
