import { expect, test } from "vitest";
import { preview } from "../../../test/reading.ts";

async function column(header, cells, options = {}, separator = "\t") {
  const text = [`n${separator}${header}`, ...cells.map((cell, at) => `r${at}${separator}${cell}`)].join("\n");
  const { grid, warnings, table } = await preview(text, options);
  return { values: grid.slice(1).map((row) => row[1]), warnings, column: table.columns[1] };
}

test.each([
  ["x", ["1.5", "n.d.", "#DIV/0!", "NaN", "—", " "], [1.5, null, null, null, null, null]],
  ["x", ["NA", "None", "NO", "-", "#N/A"], ["NA", "None", "NO", "-", null]],
  ["x", ["100", "011", "7"], ["100", "011", "7"]],
  ["x (nm)", ["007.5", "010.0"], [7.5, 10]],
  ["x", ["12345678901234567891", "5"], ["12345678901234567891", "5"]],
  ["x", ["1000000000000000000", "5"], [1e18, 5]],
  ["batch", ["2E3", "104"], ["2E3", "104"]],
  ["TON", ["1e5", "2E3", "850"], [100000, 2000, 850]],
  ["x", ["1.234,5", "12.000", "0,5"], [1234.5, 12000, 0.5]],
  ["x", ["1,234.5", "12,000"], [1234.5, 12000]],
  ["x", ["1,234", "850"], [1234, 850]],
  ["Cell count", ["1,234", "2,500"], [1234, 2500]],
  ["Term", ["1997-2006", "2007-2009"], ["1997-2006", "2007-2009"]],
  ["x (g)", ["12,5", "13.25"], [12.5, 13.25]],
  ["t (h)", ["2", "30 min", "1.5 h"], [2, 0.5, 1.5]],
  ["x", ["4A", "5A", "13X"], ["4A", "5A", "13X"]],
  ["Sample", ["1", "2", "blank"], ["1", "2", "blank"]],
  ["x", ["10/10/10", "12/06/12"], ["10/10/10", "12/06/12"]],
  ["date", ["25/06/12", "n/a"], ["2012-06-25", null]],
  ["x", ["1.5\0", "\x1b[31m2\x1b[0m"], [1.5, 2]],
])("%s with %j", async (header, cells, values) => {
  expect(await column(header, cells)).toMatchObject({ values, warnings: "" });
});

test.each([
  [["1,234", "2,500"], [1234, 2500], /settle t decimal comma/, { decimal: "," }, [1.234, 2.5]],
  [
    ["01/02/2024", "03/04/2024"],
    ["2024-02-01", "2024-04-03"],
    /settle t date-order mdy/,
    { dateOrder: "mdy" },
    ["2024-01-02", "2024-03-04"],
  ],
  [["1.5", "2.5", "broken"], [1.5, 2.5, "broken"], /row 4.*--text/, { text: ["x"] }, ["1.5", "2.5", "broken"]],
  [["1", "2", "lost"], ["1", "2", "lost"], /--number/, { missing: ["lost"] }, [1, 2, null]],
  [["2E3", "4E1"], ["2E3", "4E1"], /--number/, { number: ["x"] }, [2000, 40]],
  [["2 eV", "3 nm"], ["2 eV", "3 nm"], /do not convert/, { text: ["x"] }, ["2 eV", "3 nm"]],
])("%j is in doubt, and an option settles it", async (cells, values, warning, options, settled) => {
  expect(await column("x", cells)).toMatchObject({ values, warnings: expect.stringMatching(warning) });
  expect(await column("x", cells, options)).toMatchObject({ values: settled, warnings: "" });
});

test("day numbers under a date's name are dates", async () => {
  expect(await column("Date", ["45353", "45353.5"])).toMatchObject({ values: ["2024-03-02", "2024-03-02T12:00:00"] });
  expect((await column("GHSV", ["45353"])).values).toEqual([45353]);
});

test("a unit in the cells becomes the column's, and a missing mark matches by value", async () => {
  expect(await column("x", ["12 %", "5%"])).toMatchObject({ values: [12, 5], column: { unit: "%" } });
  expect((await column("x", ["-999.0", "4"], { missing: ["-999"] })).values).toEqual([null, 4]);
});

test("the last row of a long file overturns what the first ones suggested", async () => {
  const lines = Array.from({ length: 120_000 }, (_, at) => `${at};12.000;${at};`);
  const { table, grid } = await preview(`a;b;c;d\n${lines.join("\n")}\n007;0,5;<1;late\n`);
  expect(table.columns.map(({ type }) => type)).toEqual(["text", "number", "number", "text"]);
  expect([table.rows, grid[1], table.columns[2].profile.limits]).toEqual([120_001, ["0", 12000, 0, null], 1]);
});
