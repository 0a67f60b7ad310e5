import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { catalogOf, catatqa, folderOf } from "../../test/support.ts";
import { loadTemplates } from "../benchmark/templates/template-file.ts";
import { addPaths, ask, askPlan, editAnnotations, refreshTables, renameTable, settleDoubt } from "../index.ts";
import { readStudy } from "../study/study-file.ts";

const FILES = { "runs.csv": "Metal,Y\nPt,1\nPd,3\n", "metals.csv": "Metal,Density\nPt,21.4\nPd,12\n" };
const TEMPLATES = `format: 1
templates:
  # Kept by hand.
  - { id: own, status: approved, table: runs, tool: search_value, text: "What is Y of {Metal =}?", answer: [Y] }
  - id: joined
    table: metals
    tool: search_value
    text: 'What is Y in the table "runs" where the density is {Density =}?'
    answer: [Y]
    join: { table: runs, column: Metal, equals: Metal }
`;

async function withTemplates(text = TEMPLATES) {
  const catalog = await catalogOf(FILES);
  const path = join(catalog.folder, "templates.yaml");
  writeFileSync(path, text);
  return { catalog, path };
}

test("annotations, verdicts, joins and wording follow a table's new name", async () => {
  const { catalog, path } = await withTemplates();
  await editAnnotations(catalog, "runs", { columns: { Y: { meaning: "methanol yield" } } });
  const { stdout } = await catatqa(["rename", "runs", "screen $& 2", "--json", "--catalog", catalog.folder]);
  expect(JSON.parse(stdout)).toEqual({ from: "runs", to: "screen $& 2", templates: 2 });
  expect(await ask(catalog, "What is the mean methanol yield?")).toMatchObject({
    answer: 2,
    plan: { table: "screen $& 2" },
  });
  expect(await loadTemplates(catalog)).toMatchObject([
    { id: "own", status: "approved", table: "screen $& 2" },
    { table: "metals", join: { table: "screen $& 2" }, text: expect.stringContaining('table "screen $& 2"') },
  ]);
  expect(readFileSync(path, "utf8")).toContain("# Kept by hand.");
});

test("a taken, empty or unknown name, or unreadable templates, change nothing", async () => {
  const { catalog, path } = await withTemplates();
  await expect(renameTable(catalog, "runs", "metals")).rejects.toMatchObject({ code: "exists" });
  await expect(renameTable(catalog, "runs", " ")).rejects.toMatchObject({ code: "usage" });
  await expect(renameTable(catalog, "rusn", "x")).rejects.toThrow('The nearest is "runs"');
  expect(readFileSync(path, "utf8")).toBe(TEMPLATES);
  writeFileSync(path, "templates: [");
  await expect(renameTable(catalog, "runs", "x")).rejects.toThrow("YAML");
  expect(catalog.tables.map(({ name }) => name).sort()).toEqual(["metals", "runs"]);
});

test("a rename that stopped before its templates is finished by the same call", async () => {
  const { catalog, path } = await withTemplates();
  await renameTable(catalog, "runs", "screen");
  writeFileSync(path, TEMPLATES);
  expect(await renameTable(catalog, "runs", "screen")).toMatchObject({ templates: 2 });
  expect((await loadTemplates(catalog))[0].table).toBe("screen");
});

test("a renamed table can be settled, and a new file of its old name leaves it alone", async () => {
  const catalog = await catalogOf({ "counts.csv": 'Vial,Colonies\nV1,"1,200"\nV2,"2,500"\n' });
  await renameTable(catalog, "counts", "counts of May");
  const [doubt] = catalog.table("counts of May").doubts;
  await settleDoubt(catalog, "counts of May", doubt.id, doubt.readings[1].name);
  await addPaths(catalog, [join(folderOf({ "counts.csv": "Vial,Colonies\nV3,7\n" }), "counts.csv")], { replace: true });
  expect(Object.fromEntries(catalog.tables.map(({ name, rows }) => [name, rows]))).toEqual({
    "counts of May": 2,
    counts: 1,
  });
});

const blocks = (rate: number) =>
  `Metal,Rate,Mass\nPt,${rate},1\nPd,2,2\nRh,3,3\n\nOven,Width,Depth\nA,${rate},5\nB,6,7\nC,8,9\n`;
const page = (rate: number) =>
  ["Rate", "Width"].map((name) => `<table><tr><th>Id<th>${name}<tr><td>a<td>${rate}<tr><td>b<td>2</table>`).join("");

test.each([
  ["lab.csv", blocks, 0],
  ["lab.csv", blocks, 1],
  ["lab.html", page, 0],
  ["lab.html", page, 1],
])("one table of %s (%#) keeps its new name through a refresh, and the other its own", async (file, content, at) => {
  const path = join(folderOf({ [file]: content(1) }), file);
  const catalog = await catalogOf({ "metals.csv": FILES["metals.csv"] });
  const names = (await addPaths(catalog, [path])).tables.map(({ name }) => name);
  await renameTable(catalog, names[at], "mine");
  writeFileSync(path, content(99));
  expect((await refreshTables(catalog)).failures).toEqual([]);
  const found = catalog.tables.map(({ name, columns }) => [name, [columns[1].name, columns[1].profile.max]]);
  const [first, second] = names.with(at, "mine");
  expect(Object.fromEntries(found)).toEqual({
    metals: ["Density", 21.4],
    [first]: ["Rate", 99],
    [second]: ["Width", 99],
  });
});

test("the catalog's study follows, with its joins and inner plans", async () => {
  const catalog = await catalogOf(FILES);
  const plans = [
    { table: "runs", tool: "calculate_data", aggregate: "sum", column: "Y" },
    {
      table: "metals",
      tool: "search_value",
      select: ["runs.Y"],
      join: { table: "runs", column: "Metal", equals: "Metal" },
    },
    { table: "metals", let: { top: { table: "runs", value: "max(Y)" } }, value: "count(where Density > $top)" },
  ];
  const questions = plans.map((plan, at) => ({ name: `q${at}`, plan }));
  writeFileSync(join(catalog.folder, "study.yaml"), JSON.stringify({ study: 1, questions }));
  const answers = async () =>
    Promise.all((await readStudy(catalog)).questions.map(async ({ plan }) => (await askPlan(catalog, plan)).answer));
  const before = await answers();
  await renameTable(catalog, "runs", "screen");
  expect([before[0], await answers()]).toEqual([4, before]);
});
