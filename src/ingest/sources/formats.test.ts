import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { strToU8, zipSync } from "fflate";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { preview, workbookOf } from "../../../test/reading.ts";
import { folderOf } from "../../../test/support.ts";
import { queryAll } from "../../db/database.ts";
import { DuckDb } from "../../db/duckdb.ts";
import { literal, sql } from "../../db/sql.ts";
import { RecordSplitter } from "./records.ts";

const GRID = [
  ["Metal", "Heat, kJ", "Cost"],
  ["Pt é", 1.5, 30],
  ["Pd", -2, 4],
];
const joined = (separator) => `${GRID.map((row) => row.join(separator)).join("\n")}\n`;
const RECORDS = GRID.slice(1).map((row) => Object.fromEntries(row.map((cell, at) => [GRID[0][at], cell])));
const tag = (name, parts) => parts.map((part) => `<${name}>${part}</${name}>`).join("");
const docx = (table) =>
  zipSync({ "word/document.xml": strToU8(`<w:document><w:body><w:tbl>${table}</w:tbl></w:body></w:document>`) });
const run = (text, style = "") => `<w:r>${style}<w:t>${text}</w:t></w:r>`;

test.each(
  Object.entries({
    "tabs.txt": joined("\t"),
    "semicolons.csv": joined(";").replace("1.5", "1,5"),
    "markdown.txt": joined(" | ").replace(/^.+$/gm, "| $& |").replace("\n", "\n|---|---|---|\n"),
    "aligned.dat": joined("    "),
    "spaced.csv": 'Metal, "Heat, kJ", Cost\r"Pt é", 1.5, 30\r\nPd, -2, 4',
    "packed.tsv.gz": gzipSync(joined("\t")),
    "marked.csv": `\ufeff${joined(";")}`,
    "wide.txt": iconv.encode(joined("\t"), "utf-16le", { addBOM: true }),
    "unmarked.txt": iconv.encode(joined("\t"), "utf-16be"),
    "text.xls": joined("\t"),
    "book.xlsx": workbookOf({ S: GRID }),
    "book.xls": workbookOf({ S: GRID }, [], "biff8"),
    "book.ods": workbookOf({ S: GRID }, [], "ods"),
    "lines.jsonl": `// two metals\n${RECORDS.map((record) => JSON.stringify(record)).join(",\n\n")}`,
    "array.json": JSON.stringify(RECORDS, null, 2),
    "rows.json": JSON.stringify(GRID),
    "wrapped.json": JSON.stringify({ version: 1, data: RECORDS }),
    "columns.json": JSON.stringify(
      Object.fromEntries(GRID[0].map((name, at) => [name, { 0: GRID[1][at], 1: GRID[2][at] }])),
    ),
    "page.html": `<!doctype html><html><body><table>${tag(
      "tr",
      GRID.map((row) => tag("td", row)),
    )}</table></body></html>`,
    "paper.docx": docx(
      tag(
        "w:tr",
        GRID.map((row) =>
          tag(
            "w:tc",
            row.map((cell) => `<w:p>${run(cell)}</w:p>`),
          ),
        ),
      ),
    ),
  }),
)("%s", async (name, content) => {
  expect((await preview(content, {}, name)).grid).toEqual(GRID);
});

test.each([
  ["windows-1252", "Größe (µm)", "Ni–P"],
  ["gb18030", "温度 (℃)", "催化剂"],
  ["shift_jis", "温度 (℃)", "ゼオライト"],
])("%s is recognised, and reported", async (encoding, name, label) => {
  const { grid, warnings } = await preview(iconv.encode(`a,${name}\n${label},1\n`, encoding));
  expect([grid, warnings]).toEqual([
    [
      ["a", name],
      [label, 1],
    ],
    expect.stringMatching(`as ${encoding}.*--encoding`),
  ]);
});

test("one column stays one, whatever its cells hold", async () => {
  expect((await preview("Yield\n12,5\n13\n7,25\n")).grid).toEqual([["Yield"], [12.5], [13], [7.25]]);
  const solvents = ["Solvent name", "water", "1,4-dioxane", "acetic acid", "ethanol"];
  expect((await preview(solvents.join("\n"))).grid.flat()).toEqual(solvents);
});

test("any cells survive quoting, wherever the text is cut", () => {
  const cell = fc.string({ unit: fc.constantFrom(...'a ,"\n\\é'), maxLength: 5 });
  fc.assert(
    fc.property(fc.array(fc.array(cell, { minLength: 1 }), { minLength: 1 }), fc.nat(), (rows, cut) => {
      const field = (text) => (/[",\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
      const text = rows.map((row) => `${row.map(field).join(",")}\n`).join("");
      const [splitter, at] = [new RecordSplitter(","), cut % text.length];
      expect([...splitter.push(text.slice(0, at)), ...splitter.push(text.slice(at))].map(({ cells }) => cells)).toEqual(
        rows,
      );
    }),
    { numRuns: 500 },
  );
});

test("JSON keeps nested values, long ids and late keys", async () => {
  const { grid } = await preview(
    '{"id":12345678901234567891,"x":NaN,"at":{"a":[1]}}\n{"id":7,"x":1.234,"y":"1,5 g"}\n',
    {},
    "t.jsonl",
  );
  expect(grid).toEqual([
    ["id", "x", "at", "y"],
    ["12345678901234567891", null, '{"a":[1]}', null],
    ["7", 1.234, null, 1.5],
  ]);
});

test("Parquet keeps its numbers, dates, lists and names", async () => {
  const [path, database] = [join(folderOf(), "t.parquet"), new DuckDb()];
  const row = sql`SELECT 0.1::FLOAT AS x, DATE '2024-03-01' AS "on", [1, 2] AS list, 'a,"b' AS "it's", '007' AS id`;
  await queryAll(database, sql`COPY (${row}) TO ${literal(path)}`).finally(() => database.close());
  const { grid } = await preview(readFileSync(path), {}, "t[1].parquet");
  expect(grid).toEqual([
    ["x", "on", "list", "it's", "id"],
    [0.1, "2024-03-01", "[1,2]", 'a,"b', "007"],
  ]);
});

test("a cell's format gives its sense, and each sheet with rows is a table", async () => {
  const shown = (v, z) => ({ t: "n", v, z });
  const rows = [
    ["facet", "yield", "on", "x", "y (g)"],
    [shown(11, "000"), shown(0.125, "0%"), shown(45352.5, "dd/mm/yyyy hh:mm"), shown(1.23456, "0.0"), 1.234],
    [shown(100, "000"), shown(0.07, "0%"), shown(45353, "dd/mm/yyyy"), { t: "e", v: 7 }, "2,5"],
  ];
  const book = workbookOf({ Notes: [["Read me"], ["Made on a Monday"]], Runs: rows, Empty: [], Costs: GRID });
  const { tables, grid, skipped } = await preview(book, {}, "t.xlsx");
  expect(grid.slice(1)).toEqual([
    ["011", 12.5, "2024-03-01T12:00:00", 1.23456, 1.234],
    ["100", 7, "2024-03-02", null, 2.5],
  ]);
  expect([tables.map(({ name }) => name), skipped.length]).toEqual([["t_Runs", "t_Costs"], 2]);
  expect((await preview(book, { sheet: "4" }, "t.xlsx")).table.name).toBe("t_Costs");
  expect((await preview(book, { sheet: "Cost" }, "t.xlsx")).failure).toMatch('nearest is "Costs"');
});

test("documents keep merges and superscripts", async () => {
  const wanted = [
    ["Metal", "TON"],
    ["Ir", 100000],
    ["Ir", 85],
  ];
  const html =
    "<table><caption>Table S1. Runs</caption><tr><th>Metal<th>TON<tr><td rowspan=2>Ir<td>10<sup>5</sup><tr><td>85<sup>a</sup></table>";
  expect(await preview(html, {}, "t.html")).toMatchObject({ grid: wanted, table: { description: "Table S1. Runs" } });
  const raised = (text) => run(text, '<w:rPr><w:vertAlign w:val="superscript"/></w:rPr>');
  const rows = [
    [run("Metal"), run("TON")],
    [`<w:tcPr><w:vMerge w:val="restart"/></w:tcPr>${run("Ir")}`, run("10") + raised("5")],
    ["<w:tcPr><w:vMerge/></w:tcPr>", run("85") + raised("a")],
  ];
  expect(
    (
      await preview(
        docx(
          tag(
            "w:tr",
            rows.map((row) => tag("w:tc", row)),
          ),
        ),
        {},
        "t.docx",
      )
    ).grid,
  ).toEqual(wanted);
});

function claimingToBeHuge() {
  const zip = Buffer.from(zipSync({ "xl/workbook.xml": strToU8("<a/>") }, { level: 0 }));
  zip.writeUInt32LE(2 ** 31, zip.indexOf("PK\x01\x02") + 24);
  return zip;
}

test.each([
  ["t.pdf", /PDF is damaged/, "%PDF-1.7"],
  ["empty.csv", /is empty/, ""],
  ["header.csv", /no table with rows/, "a,b\n"],
  ["quote.csv", /Row 3 opens a quote/, 'a,b\n1,2\n"3,4\n5,6\n'],
  ["binary.csv", /not text/, Buffer.from(Array.from({ length: 600 }, (_, at) => (at * 7) % 31))],
  ["cut.csv.gz", /gzip file is damaged/, gzipSync(joined(";")).subarray(0, 30)],
  ["cut.xlsx", /damaged/, workbookOf({ S: GRID }).subarray(0, 900)],
  ["cut.parquet", /damaged/, "PAR1\x15\x04 and no more"],
  ["broken.jsonl", /Line 2 is not valid JSON/, '{"a":1}\n{"a":}\n'],
  ["cut.json", /never ends/, '[{"a":1},'],
  ["deep.json", /100 levels of nesting/, `{"a":${"[".repeat(200)}`],
  ["wide.csv", /5,000 columns/, `${"a,".repeat(5000)}a\n${"1,".repeat(5000)}1\n`],
  ["long.csv", /row 2 has more than 1,000,000 characters/, `a,b\n1,${"x".repeat(1_000_001)}\n`],
  ["huge.xlsx", /more than 300 MB/, claimingToBeHuge()],
])("%s is refused with its cause", async (name, message, content) => {
  expect((await preview(content, {}, name)).failure).toMatch(message);
});
