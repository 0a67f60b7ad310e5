import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { pdfOf, SCAN, table, text } from "../../test/pdf-writer.mjs";
import { preview } from "../../test/reading.ts";
import { COMMAND, catalogOf, catatqa, folderOf } from "../../test/support.ts";
import { ask } from "../ask/ask.ts";
import { Catalog } from "../catalog/catalog.ts";
import { readPaper } from "../papers/read-paper.ts";
import { addPaths } from "./add.ts";

const HEADER = ["Catalyst", "Yield (%)", "TOF^{b}"];
const FIRST = [HEADER, ["TiO_{2}", "81^{a}", "1.2 × 10^{5}"], ["ZnO", "93", "10^{3}"]];
const PAPER = pdfOf([
  [
    text(40, 60, "Yields over four oxides in air", { size: 18 }),
    text(40, 90, "doi:10.1234/abc"),
    table(40, 740, FIRST, { caption: "Table 2. Yields" }),
  ],
  [
    table(40, 60, [HEADER, ["CeO_{2}", "45", "−60"], ["MgO", "12", "8"]], { caption: "Table 2 (continued)" }),
    text(40, 113, "^{a} In argon. ^{b} Per hour.", { size: 7 }),
    table(
      40,
      300,
      [
        ["Support", "Area"],
        ["Silica", "200"],
        ["Alumina", "1!{♣}0"],
        ["Carbon", "900"],
      ],
      { caption: "Table 3. Areas" },
    ),
  ],
  [SCAN],
]);

test("a PDF's tables are typed, named by their numbers, and described by their paper", async () => {
  const { tables, grid, skipped } = await preview(PAPER, {}, "paper.pdf");
  expect(tables.map(({ name }) => name)).toEqual(["paper_2", "paper_3"]);
  expect(grid.slice(1)).toEqual([
    ["TiO2", 81, 120_000],
    ["ZnO", 93, 1000],
    ["CeO2", 45, -60],
    ["MgO", 12, 8],
  ]);
  expect(skipped).toMatchObject([{ reason: expect.stringMatching(/^Page 3 is a scan/) }]);
  const catalog = await catalogOf({ "paper.pdf": PAPER });
  expect(catalog.table("paper_2").annotation).toMatchObject({
    description: "Table 2. Yields",
    source: "Yields over four oxides in air, https://doi.org/10.1234/abc",
  });
  expect((await ask(catalog, "What is the mean Area?")).status).not.toBe("answered");
});

test("an answer cites the table, the page and the footnotes of its own rows and columns", async () => {
  const catalog = await catalogOf({ "paper.pdf": PAPER });
  const first = await ask(catalog, "What is the yield of TiO2?");
  expect(first.evidence).toMatchObject({
    source: "paper.pdf, table 2, page 1",
    footnotes: [{ mark: "a", text: "In argon." }],
  });
  const later = await ask(catalog, "What is the TOF of MgO?");
  expect(later.evidence).toMatchObject({
    source: "paper.pdf, table 2, page 2",
    rows: [{ page: 2 }],
    footnotes: [{ mark: "b", text: "Per hour." }],
  });
  const mean = await ask(catalog, "What is the mean yield?");
  expect([mean.answer, mean.evidence.source]).toEqual([57.75, "paper.pdf, table 2, pages 1 and 2"]);
});

test.each([
  [[["", "", "Terpenoids", "65"]]],
  [
    [
      ["Total", "", "", "95"],
      ["Terpenoids", "", "", "65"],
    ],
  ],
])("sums by class that close a list do not win a ranking: %j", async (sums) => {
  const body = [["1", "8.9", "Pinene", "30"], ["2", "9.1", "Thymol", "45"], ["3", "9.8", "Camphor", "20"], ...sums];
  const catalog = await catalogOf({
    "oil.pdf": pdfOf([[table(40, 100, [["No.", "Time", "Compound", "Area"], ...body])]]),
  });
  const { status, answer } = await ask(catalog, "Which compound has the highest area?");
  expect(status === "answered" ? answer[0].Compound : status).toMatch(/^(Thymol|ambiguous)$/);
});

test("options choose among a paper's tables", async () => {
  const names = async (options) =>
    (await preview(PAPER, options, "paper.pdf")).tables.map(({ name, rows }) => `${name} ${rows}`);
  expect(await names({ sheet: "3" })).toEqual(["paper_3 3"]);
  expect(await names({ leaveOut: ["3"] })).toEqual(["paper_2 4"]);
  expect(await names({ pages: [1] })).toEqual(["paper_2 2"]);
  expect((await preview(PAPER, { sheet: "1" }, "paper.pdf")).failure).toMatch(/no sheet "1"/);
});

test("a paper is read the same after another, after one that failed, and beside another", async () => {
  const folder = folderOf({
    "a.pdf": PAPER,
    "b.pdf": pdfOf([[table(40, 100, FIRST)]]),
    "cut.pdf": PAPER.subarray(0, 99),
  });
  const read = (name, watch?) => readPaper({ task: "PDF", path: join(folder, name), options: {} }, watch);
  const [a, b] = [await read("a.pdf"), await read("b.pdf")];
  expect([a.tables.length, b.tables.length]).toEqual([2, 1]);
  await expect(read("cut.pdf")).rejects.toThrow("damaged");
  const stop = new AbortController();
  const onPage = () => stop.abort(new Error("enough"));
  await expect(read("a.pdf", { signal: stop.signal, onPage })).rejects.toThrow("enough");
  expect(await Promise.all([read("b.pdf"), read("a.pdf")])).toEqual([b, a]);
});

test("stored pages are not trusted in a changed paper", async () => {
  const path = join(folderOf({ "paper.pdf": pdfOf([[table(40, 100, FIRST)]]) }), "paper.pdf");
  const catalog = await Catalog.open(join(folderOf(), "catalog"));
  await addPaths(catalog, [path], { pages: [1], name: "yields" });
  writeFileSync(path, PAPER);
  const { failures } = await addPaths(catalog, [path], { replace: true, name: "yields" });
  expect(failures).toMatchObject([{ message: expect.stringContaining("Choose the pages again") }]);
  await addPaths(catalog, [path], { replace: true, name: "yields", pages: [1, 2], sheet: "2" });
  expect(catalog.table("yields").rows).toBe(4);
});

test("in a folder, a file with no table is skipped, and a damaged one fails", async () => {
  const folder = folderOf({
    "paper.pdf": PAPER,
    "scan.pdf": pdfOf([[SCAN]]),
    "settings.xml": "<?xml version='1.0'?><a/>",
    "cut.pdf": PAPER.subarray(0, 99),
    "login.pdf": "<html>",
  });
  const { tables, skipped, failures } = await addPaths(await Catalog.open(join(folderOf(), "catalog")), [folder], {
    dryRun: true,
  });
  expect(tables).toHaveLength(2);
  expect(skipped.map(({ reason }) => reason)).toEqual(
    [/Page 3/, /Page 1 is a scan/, /not an article/].map((one) => expect.stringMatching(one)),
  );
  expect(failures.map(({ message }) => message)).toEqual(
    [/damaged/, /not a PDF/].map((one) => expect.stringMatching(one)),
  );
});

test("a change in a file that LaTeX takes in is a change in its table", async () => {
  const tabular = (value) => String.raw`\begin{tabular}{ll} Metal & Size \\ Pt & ${value} \\ Pd & 2 \end{tabular}`;
  const folder = folderOf({ "main.tex": String.raw`\input{part}`, "part.tex": tabular(1) });
  const catalog = await Catalog.open(join(folder, "catalog"));
  const add = async () => (await addPaths(catalog, [join(folder, "main.tex")], { replace: true })).tables[0].status;
  expect([await add(), await add()]).toEqual(["added", "unchanged"]);
  writeFileSync(join(folder, "part.tex"), tabular(5));
  expect(await add()).toBe("replaced");
});

test("reading is ended at its time limit", async () => {
  const path = join(folderOf({ "paper.pdf": PAPER }), "paper.pdf");
  await expect(readPaper({ task: "PDF", path, options: {} }, { seconds: 0.001 })).rejects.toThrow(
    /took more than .* seconds/,
  );
});

test("the commands extract and add -", async () => {
  const cwd = folderOf({ "paper.pdf": PAPER });
  const { tables } = JSON.parse((await catatqa(["extract", "paper.pdf", "--json"], { cwd })).stdout);
  expect(tables[0]).toMatchObject({ page: 1, caption: "Table 2. Yields" });
  expect(tables[0].cells[4]).toMatchObject({ row: 1, column: 1, rows: 1, columns: 1, text: "81ᵃ", marks: ["a"] });
  const csv = await catatqa(["extract", "paper.pdf", "--csv", "--sheet", "2"], { cwd });
  expect(csv.stdout).toContain("ZnO,93,10³\nCeO₂,45,-60\n");
  expect((await catatqa(["extract", "paper.pdf", "--pages", "0"], { cwd })).status).toBe(2);

  expect((await catatqa(["add", "-"], { cwd })).status).toBe(2);
  const input = "Catalyst\tYield (%)\r\nPd/C\t81\r\nPt/C\t93\r\n";
  const added = execFileSync(process.execPath, [COMMAND, "add", "-", "--name", "pasted", "--json"], { cwd, input });
  expect(JSON.parse(String(added)).tables).toMatchObject([{ name: "pasted", rows: 2 }]);
});
