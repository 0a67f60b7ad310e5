import { readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { workbookOf } from "../../test/reading.ts";
import { catalogOf, catatqa, folderOf } from "../../test/support.ts";
import { editAnnotations } from "../annotate/edit.ts";
import { askPlan } from "../ask/ask.ts";
import { generateFiles } from "../benchmark/generate/generate-files.ts";
import { Catalog } from "../catalog/catalog.ts";
import { doctor } from "../doctor/doctor.ts";
import { addPaths } from "./add.ts";
import { settleDoubt } from "./settle.ts";

const RUNS = 'Run,On,Load,x\na,01/02/2024,"1,200",1\nb,03/04/2024,"2,500",2\n';
const plan = (aggregate, column, ...conditions) => ({
  table: "t",
  tool: "calculate_data",
  aggregate,
  column,
  conditions: conditions.map(([column, op, value, unit]) => ({ column, op, value, unit })),
});
const answerTo = async (catalog, ...parts) => {
  const { status, answer } = await askPlan(catalog, plan(...parts));
  return status === "answered" ? answer : status;
};

async function addedFile(content, name = "t.csv", options = {}) {
  const path = join(folderOf({ [name]: content }), name);
  const catalog = await Catalog.open(join(folderOf(), "catalog"));
  await addPaths(catalog, [path], options);
  const replace = (next, given = {}) => {
    writeFileSync(path, next);
    return addPaths(catalog, [path], { replace: true, ...given });
  };
  return { catalog, path, replace };
}

test("a doubt stops only the answers that its readings disagree on", async () => {
  const catalog = await catalogOf({ "t.csv": RUNS });
  expect(await answerTo(catalog, "sum", "x")).toBe(3);
  expect(await answerTo(catalog, "count", undefined, ["On", "=", "2024"])).toBe(2);
  expect(await answerTo(catalog, "sum", "x", ["On", "=", "2024-01"])).toBe("ambiguous");
  expect(await askPlan(catalog, plan("max", "Load"))).toMatchObject({
    status: "ambiguous",
    answer: null,
    alternatives: [
      { answer: 2500, option: "catatqa settle t decimal point" },
      { answer: 2.5, settles: { table: "t", doubt: "decimal", reading: "comma" } },
    ],
  });
});

test("doubts are settled one by one without their file, and stay so through replace", async () => {
  const { catalog, path, replace } = await addedFile(RUNS);
  rmSync(path);
  await settleDoubt(catalog, "t", "decimal", "comma");
  expect(await answerTo(catalog, "max", "Load")).toBe(2.5);
  const { alternatives } = await askPlan(catalog, plan("max", "Load", ["On", "<", "2024-04"]));
  expect(alternatives.map(({ answer }) => answer)).toEqual([1.2, 2.5]);
  await expect(settleDoubt(catalog, "t", "date-order", "ymd")).rejects.toThrow("dmy or mdy");
  await settleDoubt(catalog, "t", "date-order", "mdy");
  expect([readdirSync(join(catalog.folder, "data")).length, (await doctor(catalog.folder)).healthy]).toEqual([1, true]);

  expect((await replace(RUNS)).tables).toMatchObject([{ status: "unchanged" }]);
  await replace(`${RUNS}c,05/06/2024,"3,500",3\n`);
  expect(await answerTo(catalog, "max", "Load", ["On", "=", "2024-05"])).toBe(3.5);
  await replace(RUNS, { forget: true });
  expect(catalog.table("t").doubts).toHaveLength(2);
});

test("where the truth is unknown, its column gives no answer", async () => {
  const catalog = await catalogOf({ "t.txt": "Run a b\nx 1 2\ny 3\nz 5 6\nw 7 8\n" });
  expect(await answerTo(catalog, "count_distinct", "Run")).toBe(4);
  expect((await askPlan(catalog, plan("sum", "a"))).reason).toMatch("fewer cells than there are columns");
});

test("no benchmark question rests on a guess, and doctor misses no file of a doubt", async () => {
  const rows = Array.from({ length: 30 }, (_, at) => `r${at},"${1 + (at % 9)},${100 + at}",${at * 3}`);
  const catalog = await catalogOf({ "t.csv": `Run,Load,Yield\n${rows.join("\n")}\n` });
  const { records } = await generateFiles(catalog, join(folderOf(), "set.jsonl"), { perType: 4 });
  expect([records.length > 0, JSON.stringify(records).includes('"Load"')]).toEqual([true, false]);
  rmSync(catalog.placeOf("source", catalog.table("t").data.source));
  expect((await doctor(catalog.folder)).problems).toMatchObject([{ table: "t", problem: "missing" }]);
});

test("the command lists doubts and settles one", async () => {
  const { folder } = await catalogOf({ "t.csv": RUNS });
  const run = (...args) => catatqa(["settle", ...args, "--catalog", folder]);
  expect((await run()).stdout).toMatch(/day or the month first.*catatqa settle t date-order mdy/s);
  expect(JSON.parse((await run("t", "decimal", "point", "--json")).stdout).doubts).toMatchObject([
    { id: "date-order" },
  ]);
  expect(await run("t", "dates", "dmy")).toMatchObject({ status: 1, stderr: expect.stringMatching('"date-order"') });
});

test("read options stay until others are given", async () => {
  const { catalog, replace } = await addedFile("id,x\n1,0\n2,4\n", "t.csv", { missing: ["0"], text: ["id"] });
  await replace("id,x\n1,0\n2,4\n3,8\n");
  expect([await answerTo(catalog, "avg", "x"), catalog.table("t").columns[0].type]).toEqual([6, "text"]);
  await replace("id,x\n1,0\n2,4\n3,8\n", { missing: ["8"] });
  expect([await answerTo(catalog, "avg", "x"), catalog.table("t").columns[0].type]).toEqual([2, "text"]);
});

test("a sheet keeps its table as other sheets come and go, and a stale table answers no more", async () => {
  const sheet = (x) => [
    ["a", "x"],
    ["p", x],
  ];
  const { catalog, replace } = await addedFile(workbookOf({ A: sheet(1) }), "t.xlsx");
  const names = () => catalog.tables.map(({ name, rows }) => `${name} ${rows}`);
  await replace(workbookOf({ B: sheet(5), A: sheet(2), C: sheet(6) }));
  expect([await answerTo(catalog, "max", "x"), ...names()]).toEqual([2, "t 1", "t_B 1", "t_C 1"]);
  await editAnnotations(catalog, "t", { licence: "CC0" });
  const { skipped } = await replace(workbookOf({ B: sheet(5), D: sheet(7) }));
  expect([skipped.length, catalog.table("t").annotation.licence, ...names()]).toEqual([
    2,
    "CC0",
    "t 0",
    "t_B 1",
    "t_D 1",
  ]);
});

test("a table of release 0.1.0 that was named by hand is no part of its file's later tables", async () => {
  const { catalog, path, replace } = await addedFile("a,x\np,1\n", "t.csv", { name: "t_v1" });
  await addPaths(catalog, [path]);
  // That release stored no more of the source than this.
  await catalog.change((tables) =>
    tables.map(({ data: { kind, hash, file }, ...rest }) => ({ ...rest, data: { kind, hash, file } })),
  );
  await replace("a,x\np,1\nq,2\n");
  expect(catalog.tables.map(({ name, rows }) => `${name} ${rows}`)).toEqual(["t_v1 1", "t 2"]);
});

test("sheets that were added one by one are replaced each with its own options", async () => {
  const sheet = (x) => [
    ["a", "x"],
    ["p", 0],
    ["q", x],
  ];
  const book = (x) => workbookOf({ A: sheet(x), B: sheet(x), C: sheet(x) });
  const { catalog, path, replace } = await addedFile(book(1), "t.xlsx", { sheet: "A", missing: ["0"] });
  await addPaths(catalog, [path], { sheet: "B" });
  await replace(book(2));
  const ranges = catalog.tables.map(({ name, columns }) => `${name} ${columns[1].profile.min}`);
  expect(ranges).toEqual(["t_A 2", "t_B 0"]);
});

test("conditions on two columns in doubt are not answered, though neither doubt alone changes the answer", async () => {
  const catalog = await catalogOf({ "t.csv": 'Run,Day,Load\na,01/02/2024,"1,200"\nb,03/04/2024,"2,500"\n' });
  const plan = { table: "t", steps: [{ filter: "Day = '2024-01-02' and Load < 2" }], value: "count()" };
  expect((await askPlan(catalog, plan)).status).toBe("ambiguous");
  await settleDoubt(catalog, "t", "decimal", "comma");
  await settleDoubt(catalog, "t", "date-order", "mdy");
  expect((await askPlan(catalog, plan)).answer).toBe(1);
});
