import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { RUN_FILES } from "../../src/evaluate/run-format.ts";
import { checkRunFolder } from "../../src/evaluate/summary-file.ts";
import { VERSION } from "../../src/support/version.ts";
import { catatqa, folderOf } from "../support.ts";
import { publicNames } from "./interface.mjs";

const RELEASED = join(import.meta.dirname, "../fixtures/released");

test("the published types leave out what is internal", () => {
  const types = readFileSync(join(import.meta.dirname, "../../dist/catalog/catalog.d.ts"), "utf8");
  expect(types).toContain("refresh()");
  expect(types).not.toMatch(/@internal|DuckDb|change\(/);
});

describe.each(readdirSync(RELEASED))("what %s released", (version) => {
  const folder = folderOf();
  beforeAll(() => cpSync(join(RELEASED, version), folder, { recursive: true }));
  const stored = (name: string) => JSON.parse(readFileSync(join(folder, name), "utf8"));
  const run = async (...args: string[]) => {
    const { status, stdout, stderr } = await catatqa([...args, "--catalog", "catalog", "--json"], { cwd: folder });
    expect(status, stderr).toBe(0);
    return JSON.parse(stdout);
  };

  test("every export, command, flag and route that its docs showed is still there", async () => {
    const names = await publicNames();
    const released = readFileSync(join(folder, "names.txt"), "utf8").trim().split("\n");
    expect(released.filter((name) => !names.includes(name))).toEqual([]);
  });

  test("its catalog opens whole, with its annotations, limits and value index", async () => {
    expect(await run("tables", "runs")).toMatchObject(stored("tables.json"));
    expect((await run("ask", "productivity of ZnO")).answer).toEqual([{ "Yield (%)": 18 }]);
    expect((await run("ask", "What is the leached amount of sample 007?")).answer).toEqual([
      { "Leached (ppm)": "<0.1" },
    ]);
  });

  test("its saved plan gives the same answer", async () => {
    expect(await run("ask", "--plan", "reply.json")).toMatchObject({ answer: 13.5, plan: stored("reply.json").plan });
  });

  test.each([
    ["annotate", "--from", "annotations.yaml"],
    ["add", "parameters.json"],
  ])("its annotations carry over to a new catalog by %s", async (...args) => {
    const place = { cwd: folder, env: { CATATQA_CATALOG: join(folderOf(), "catalog") } };
    await catatqa(["add", "runs.csv"], place);
    expect(await catatqa(args, place)).toMatchObject({ status: 0 });
    const { stdout } = await catatqa(["ask", "productivity of ZnO", "--json"], place);
    expect(JSON.parse(stdout).answer).toEqual([{ "Yield (%)": 18 }]);
  });

  test("its annotation file undoes no later review", async () => {
    const place = { cwd: folder, env: { CATATQA_CATALOG: folderOf() } };
    cpSync(join(folder, "catalog"), place.env.CATATQA_CATALOG, { recursive: true });
    await catatqa(["annotate", "runs", "--column", "Made", "--meaning", "Day of synthesis"], place);
    const { stdout } = await catatqa(["annotate", "--from", "annotations.yaml"], place);
    expect(stdout).toContain("Day of synthesis");
  });

  test("its template file opens whole", async () => {
    expect(await run("templates", "--file", "templates.yaml")).toMatchObject(stored("templates.json"));
  });

  test("its question set still has right answers", async () => {
    expect(await run("audit", "questions.jsonl")).toMatchObject({ records: 8, findings: [] });
  });

  test("its run's summary is not taken for a file of the user's", async () => {
    await expect(checkRunFolder(join(folder, "run"), {})).resolves.toBeUndefined();
  });

  test.skipIf(version === VERSION)("its run is not resumed with another reader, and stays as it was", async () => {
    const contents = () => RUN_FILES.map((name) => readFileSync(join(folder, "run", name), "utf8"));
    const before = contents();
    const line = "eval questions.jsonl --out run --catalog catalog";
    const { status, stderr } = await catatqa(line.split(" "), { cwd: folder });
    expect(status).toBe(1);
    expect(stderr).toContain(`Finish it with ${version}, or give another --out`);
    expect(contents()).toEqual(before);
  });

  test("its run gives a report", async () => {
    await run("report", "run", "--out", "report.html");
    expect(readFileSync(join(folder, "report.html"), "utf8")).toContain(
      stored("scores.json").overall.answer_acc.toFixed(3),
    );
  });

  test("its run scores the same, with its answers' score as the strict one", async () => {
    const { questions, complete, overall } = stored("scores.json");
    const stages = Object.fromEntries(Object.entries(overall).filter(([name]) => !name.startsWith("answer")));
    const rescored = { ...stages, answer_strict: overall.answer_strict ?? overall.answer_acc };
    expect(await run("rescore", "run")).toMatchObject({ questions, complete, overall: rescored });
  });
});
