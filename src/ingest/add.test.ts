import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { preview, workbookOf } from "../../test/reading.ts";
import { catalogOf, catatqa, folderOf } from "../../test/support.ts";
import { editAnnotations } from "../annotate/edit.ts";
import { Catalog } from "../catalog/catalog.ts";
import { summarizeTable } from "../catalog/summary.ts";
import { runPlan } from "../engine/run-plan.ts";
import { addPaths } from "./add.ts";
import { exportAnnotations, exportTable } from "./export.ts";

const RUNS = "Metal,gap\nPt,1.5\nPd,2\nPt,\n";
const fileOf = (content, name = "runs.csv") => join(folderOf({ [name]: content }), name);
const manifestOf = (catalog) => readFileSync(join(catalog.folder, "catalog.json"), "utf8");
const parametersOf = (...entries) =>
  JSON.stringify({
    tabular_parameters: entries.map(([name, columns]) => ({
      "tabular name": name,
      "tabular description": `About ${name}`,
      "field description": columns,
    })),
  });

test("the same file changes nothing, and other content or options need replace, which keeps reviews", async () => {
  const catalog = await catalogOf({ "runs.csv": RUNS });
  await editAnnotations(catalog, "runs", { licence: "CC0", columns: { gap: { unit: "eV", missing: ["0"] } } });
  const before = manifestOf(catalog);
  expect((await addPaths(catalog, [fileOf(RUNS)])).tables).toMatchObject([{ status: "unchanged" }]);
  expect((await addPaths(catalog, [fileOf(`${RUNS}Ni,3\n`)])).failures[0].message).toMatch("--replace");
  expect((await addPaths(catalog, [fileOf(RUNS)], { text: ["gap"] })).failures[0].message).toMatch("--replace");
  expect(manifestOf(catalog)).toBe(before);
  const { tables } = await addPaths(catalog, [fileOf(`${RUNS}Ni,3\n`)], { replace: true });
  expect(tables).toMatchObject([
    { status: "replaced", rows: 4, licence: "CC0", columns: [{}, { unit: "eV", origin: "reviewed" }] },
  ]);
  expect(readdirSync(join(catalog.folder, "data"))).toHaveLength(1);
});

test("a profile counts the whole column, and rows keep their place in the file", async () => {
  const catalog = await catalogOf({ "runs.csv": `A title\n\n${RUNS}` });
  expect(catalog.table("runs").columns).toMatchObject([
    {
      annotation: { holds: "element_symbol" },
      profile: { missing: 0, distinct: 2, longest: 2, examples: ["Pt", "Pd"] },
    },
    { profile: { missing: 1, distinct: 2, min: 1.5, max: 2, isInteger: false, examples: [1.5, 2] } },
  ]);
  const conditions = [{ column: "gap", op: "=", value: 2 }];
  const { evidence } = await runPlan(catalog, { table: "runs", tool: "making_judge", conditions });
  expect(JSON.stringify(evidence.rows)).toMatch(/:5\b/);
});

test("a file is stored whole or not at all, and a dry run stores nothing", async () => {
  const catalog = await Catalog.open(join(folderOf(), "catalog"));
  const sheet = [
    ["a", "b"],
    [1, 2],
  ];
  await addPaths(catalog, [fileOf(RUNS, "book_B.csv")], { dryRun: true });
  expect(existsSync(catalog.folder)).toBe(false);
  await addPaths(catalog, [fileOf(RUNS, "book_B.csv")]);
  const { failures } = await addPaths(catalog, [fileOf(workbookOf({ A: sheet, B: sheet }), "book.xlsx")]);
  expect([failures.length, catalog.tables.length, readdirSync(join(catalog.folder, "staging"))]).toEqual([1, 1, []]);
});

test("a folder gives its tables and annotations, and reports the rest", async () => {
  const folder = folderOf({
    "parameters.json": parametersOf(
      ["runs", "1.[Metal] - [The metal]; 2.[gap] - [Band gap (eV)]"],
      ["named", ""],
      ["later", "1. T - Heat (K)\n2. x - Share"],
    ),
    "a/runs.csv": RUNS,
    "b/runs.csv": `${RUNS}Ni,3\n`,
    "bad.csv": 'a,b\n"1,2\n',
    "named.jsonl": '{"a":1}\n',
    "questions.jsonl": '{"question":"?"}\n',
    "~$open.xlsx": "lock",
  });
  const catalog = await Catalog.open(join(folder, "catalog"));
  const { tables, failures, skipped } = await addPaths(catalog, [folder]);
  expect(tables).toMatchObject([
    { name: "runs", rows: 3, origin: "imported", columns: [{ meaning: "The metal" }, { unit: "eV" }] },
    { name: "named", rows: 1 },
    { name: "later", hasData: false, columns: [{ name: "T", unit: "K" }, { name: "x" }] },
  ]);
  expect([...failures, ...skipped].map(({ file }) => file)).toEqual(
    ["b/runs.csv", "bad.csv", "questions.jsonl"].map((name) => join(folder, name)),
  );
  const before = manifestOf(catalog);
  await addPaths(catalog, [folder]);
  expect(manifestOf(catalog)).toBe(before);
  const later = await addPaths(catalog, [fileOf("T,x\n300,1\n", "later.csv")]);
  expect(later.tables).toMatchObject([{ status: "added", description: "About later", columns: [{ unit: "K" }, {}] }]);
});

test("exports read back the same, and hold no formula", async () => {
  const catalog = await catalogOf({ "t.csv": 'Co;CO;note;on\n1,5;<0,1;=1+1;31.01.2024\n−2;7;"a;b";01.02.2024\n' });
  const path = (name) => join(catalog.folder, "..", name);
  await exportTable(catalog, "t", path("typed.csv"), { asTyped: true });
  expect(readFileSync(path("typed.csv"), "utf8")).toContain(`"1,5","<0,1",'=1+1,31.01.2024\n`);
  await exportTable(catalog, "t", path("t.csv"));
  expect(readFileSync(path("t.csv"), "utf8")).toBe(
    `\ufeffCo,CO,note,on\n1.5,<0.1,'=1+1,2024-01-31\n-2,7,"a;b",2024-02-01\n`,
  );
  await exportTable(catalog, "t", path("t.parquet"));
  expect((await preview(readFileSync(path("t.parquet")), {}, "t.parquet")).grid).toEqual([
    ["Co", "CO #2", "CO limit", "note", "on"],
    [1.5, null, "<0.1", "=1+1", "2024-01-31"],
    [-2, 7, null, "a;b", "2024-02-01"],
  ]);
});

test("exported annotations carry over to another catalog", async () => {
  const [first, second] = [await catalogOf({ "runs.csv": RUNS }), await catalogOf({ "runs.csv": RUNS })];
  await editAnnotations(first, "runs", {
    source: "Notebook 3",
    columns: { gap: { meaning: "Gap [1] - [2]", aliases: ["Eg"] } },
  });
  const path = join(folderOf(), "parameters.json");
  await exportAnnotations(first, path);
  await addPaths(second, [path]);
  expect(second.tables.map(summarizeTable)).toEqual(first.tables.map(summarizeTable));
});

test("the commands add, tables, annotate and export", async () => {
  const cwd = folderOf({ "runs.csv": "Title line\nMetal,Yield (%),on\nPt,12,01/02/2024\nPd,n.d.,03/04/2024\n" });
  const run = (...args) => catatqa(args, { cwd, env: { CATATQA_CATALOG: "" } });
  const added = await run("add", "runs.csv", "gone.csv");
  expect(added).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/runs: 2 rows, 3 columns, added.*Set aside above/s),
  });
  expect(added.stderr).toMatch(/settle runs date-order dmy.*gone\.csv: it does not exist/s);
  expect((await run("add", "runs.csv", "--encoding", "nonesuch")).status).toBe(2);
  expect((await run("annotate", "runs", "--column", "Yield (%)", "--alias", "Y")).stdout).toMatch(
    /Yield \(%\) .*reviewed +Y/,
  );
  expect(JSON.parse((await run("tables", "runs", "--json")).stdout).tables).toMatchObject([
    {
      name: "runs",
      rows: 2,
      columns: [{ type: "text", unit: null }, { name: "Yield (%)", type: "number", unit: "%" }, {}],
    },
  ]);
  writeFileSync(join(cwd, "out.csv"), "");
  await run("export", "runs", "--out", "out.csv");
  expect(readFileSync(join(cwd, "out.csv"), "utf8")).toContain("Pd,,03/04/2024");
});
