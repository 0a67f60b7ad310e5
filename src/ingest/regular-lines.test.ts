import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { folderOf } from "../../test/support.ts";
import { Catalog } from "../catalog/catalog.ts";
import { asBytes, fromBytes } from "../catalog/sorted-lines.ts";
import { seededRandom } from "../support/random.ts";
import { addPaths } from "./add.ts";
import { exportTable } from "./export.ts";
import { readRecords, readRuns } from "./sources/delimited.ts";

const USUAL = [
  ["Pt", '"a, b"', "α-Fe 2", "80 °C 催化剂"],
  ["1.5", "-2e-3", "7", ""],
  ["3", "40"],
  ["2024-01-31", "2023-02-28T01:02:03"],
];
const RARE = [
  [
    "TiO₂",
    " x",
    "a  b",
    "#N/A",
    '"a\nb"',
    '"5"" tube"',
    "µ",
    "a\u00a0b",
    "ﬁ",
    '"a\nPt,1.5,3,2024-01-31\nb"',
    "Mean",
    "",
  ],
  ["<0.1", "n.d.", "1_0", "10⁵", "1e999", " 2"],
  ["2.5", "trace", ""],
  ["2024-02-29", "2024-03-01 10:00:00", "2024-03-01T00:00:00", "-"],
];

test.for([
  ["UTF-8", (text) => text],
  ["UTF-16 with CRLF", (text) => Buffer.from(text.replaceAll("\n", "\r\n"), "utf16le")],
])("a long file in %s reads the same with and without the short cut for regular lines", async ([, encode]) => {
  const { int, pick } = seededRandom("regular lines");
  const lines = Array.from({ length: 70_000 }, (_, row) =>
    USUAL.map((cells, at) => pick(row > 60_000 && int(30) === 0 ? RARE[at] : cells)).join(","),
  );
  const folder = folderOf({ "t.csv": encode(`\ufeffname,x,n,on\n${lines.join("\n")}\n\nTotal,1,2,2024-01-01\n`) });
  const catalog = await Catalog.open(join(folder, "catalog"));
  // Any missing mark turns the short cut off.
  const read = async (name, missing) => {
    const { tables, failures } = await addPaths(catalog, [join(folder, "t.csv")], { name, missing });
    expect(failures).toEqual([]);
    const [{ rows, columns, notes }] = tables;
    await exportTable(catalog, name, join(folder, `${name}.csv`));
    return { rows, columns, notes, lines: readFileSync(join(folder, `${name}.csv`), "utf8").split("\n") };
  };
  const [quick, slow] = [await read("quick"), await read("slow", ["unused"])];
  expect([quick.rows, ...quick.columns.map(({ type }) => type)]).toEqual([70_000, "text", "number", "number", "date"]);
  expect(quick.lines.filter((line, at) => line !== slow.lines[at]).slice(0, 5)).toEqual([]);
  expect({ ...quick, lines: [] }).toEqual({ ...slow, lines: [] });
});

test("uncertainties, decimal commas, times and a declared code read the same on the short cut", async () => {
  const { pick } = seededRandom("regular untidy lines");
  const cells = [
    ["Pt", "Pd"],
    ["12,3 ± 0,1", "-4±2", "7,5"],
    ["0,25", "3", "-999", "-999,0", "-9991"],
    ["2024-01-31 10:00:05"],
  ];
  const lines = Array.from({ length: 62_000 }, () => cells.map((some) => pick(some)).join(";"));
  const folder = folderOf({ "t.csv": `# missing value: -999\nname;x;y;at\n${lines.join("\n")}\n` });
  const catalog = await Catalog.open(join(folder, "catalog"));
  const read = async (name, missing) => {
    await addPaths(catalog, [join(folder, "t.csv")], { name, missing });
    await exportTable(catalog, name, join(folder, `${name}.csv`));
    return readFileSync(join(folder, `${name}.csv`), "utf8")
      .split("\n")
      .slice(1, -1);
  };
  const [quick, slow] = [await read("quick"), await read("slow", ["unused"])];
  expect(quick.filter((line, at) => line !== slow[at]).slice(0, 5)).toEqual([]);
  expect(new Set(quick.slice(-1000).map((line) => line.split(",").slice(1, 3).join()))).toEqual(
    new Set(["12.3,0.1", "-4,2", "7.5,"]),
  );
});

test("a sparse column takes its type from its own cells, and not from the pace of its first rows", async () => {
  const late = (row) => (row < 200 ? "pending" : row > 60_000 && row % 300 === 0 ? "1.5" : "");
  const lines = Array.from({ length: 160_000 }, (_, row) => `Pt,${row},2.5,${late(row)}`);
  const folder = folderOf({ "t.csv": `name,n,x,late\n${lines.join("\n")}\n` });
  const { tables } = await addPaths(await Catalog.open(join(folder, "catalog")), [join(folder, "t.csv")]);
  expect(tables[0].columns.map(({ type }) => type)).toEqual(["text", "number", "number", "number"]);
});

test("runs hold whole rows under their own numbers, wherever the chunks end", async () => {
  const regular = {
    after: 1,
    runAt(bytes, start) {
      const [run] = /^([a-z]+,\d+\n)*/.exec(bytes.slice(start));
      return { bytes: run, lines: run.split("\n").length - 1 };
    },
  };
  const rowsOf = async (batches) => {
    const rows = [];
    for await (const batch of batches) rows.push(...batch);
    return rows.flatMap(({ number, cells, run }) => {
      const lines = run && fromBytes(run.bytes).trimEnd().split("\n");
      return lines?.map((line, at) => [number + at, line.split(",")]) ?? [[number, cells]];
    });
  };
  const line = fc.constantFrom("ab,1", "c,22", "", "剂a,3", '"x\nab,1\ny",4');
  await fc.assert(
    fc.asyncProperty(fc.array(line, { maxLength: 30 }), fc.integer({ min: 1, max: 40 }), async (lines, size) => {
      const text = lines.join("\n");
      const chunks = asBytes(text).match(new RegExp(`.{1,${size}}`, "gs")) ?? [];
      expect(await rowsOf(readRuns(chunks, ",", regular))).toEqual(await rowsOf(readRecords([text], ",")));
    }),
    { seed: 1, numRuns: 300 },
  );
});
