import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderOf } from "../../test/support.ts";
import { Catalog } from "../catalog/catalog.ts";
import { seededRandom } from "../support/random.ts";
import { addPaths } from "./add.ts";
import { exportTable } from "./export.ts";

const USUAL = [
  ["Pt", '"a, b"', "α-Fe 2"],
  ["1.5", "-2e-3", "7", ""],
  ["3", "40"],
  ["2024-01-31", "2023-02-28T01:02:03"],
];
const RARE = [
  ["TiO₂", " x", "a  b", "#N/A", '"a\nb"', '"5"" tube"', "µ", "Mean", ""],
  ["<0.1", "n.d.", "1_0", "10⁵", "1e999", " 2"],
  ["2.5", "trace", ""],
  ["2024-02-29", "2024-03-01 10:00:00", "2024-03-01T00:00:00", "-"],
];

test("a long file reads the same with and without the short cut for regular lines", async () => {
  const { int, pick } = seededRandom("regular lines");
  const lines = Array.from({ length: 70_000 }, (_, row) =>
    USUAL.map((cells, at) => pick(row > 60_000 && int(30) === 0 ? RARE[at] : cells)).join(","),
  );
  const folder = folderOf({ "t.csv": `name,x,n,on\n${lines.join("\n")}\n\nTotal,1,2,2024-01-01\n` });
  const catalog = await Catalog.open(join(folder, "catalog"));
  // Any missing mark turns the short cut off.
  const read = async (name, missing) => {
    const [{ rows, columns, notes }] = (await addPaths(catalog, [join(folder, "t.csv")], { name, missing })).tables;
    await exportTable(catalog, name, join(folder, `${name}.csv`));
    return { rows, columns, notes, lines: readFileSync(join(folder, `${name}.csv`), "utf8").split("\n") };
  };
  const [quick, slow] = [await read("quick"), await read("slow", ["unused"])];
  expect([quick.rows, ...quick.columns.map(({ type }) => type)]).toEqual([70_000, "text", "number", "number", "date"]);
  expect(quick.lines.filter((line, at) => line !== slow.lines[at]).slice(0, 5)).toEqual([]);
  expect({ ...quick, lines: [] }).toEqual({ ...slow, lines: [] });
});
