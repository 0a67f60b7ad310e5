import { readFileSync } from "node:fs";
import { strToU8, unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { preview, workbookOf } from "../../../test/reading.ts";
import { numberText } from "./number-formats.ts";

// The fixtures are synthetic. openpyxl, xlwt, odfpy and XlsxWriter wrote them, since SheetJS writes no styles.
const fixture = (name) =>
  preview(readFileSync(new URL(`../../../test/fixtures/workbooks/${name}`, import.meta.url)), {}, name);

test.each(["marks.xlsx", "marks.xls", "marks.ods"])("%s keeps its struck, raised and hidden parts", async (name) => {
  const { grid, table } = await fixture(name);
  expect(grid.slice(1)).toEqual([
    ["R1", 40, 1000, "fresh"],
    ["R3", 55, 100_000, "P < 5 & 2 m²"],
    ["R4", null, 3000, "spent"],
    ["R5", 20, 4000, "old"],
  ]);
  expect(table.doubts.map(({ id }) => id)).toEqual(["hidden-rows"]);
});

test("formulas with a stand-in result are worked out, or else put their column in doubt", async () => {
  const { grid, table } = await fixture("scripted.xlsx");
  expect(grid.slice(1)).toEqual([
    ["R1", 10, 2, 40, 6.3, 10, 0, null, "2023-03-17"],
    ["R2", 30, 0, 0, 0, null, 0, null, "2023-03-18"],
    ["R3", 60, 5, 600, 93.8, 12, 0, null, "2023-03-19"],
  ]);
  expect(table.doubts).toMatchObject([{ columns: ["Looked up"], why: expect.stringMatching("no saved result") }]);
});

test.each([
  [1.5, '0.0" g"', "1.5 g"],
  [250, "0\\ \\m\\g", "250 mg"],
  [-5, '0 "°C";[Red]-0 "°C"', "-5 °C"],
  [3, 'General" mL/min"', "3 mL/min"],
  [2500, '#,##0.0," kg"', "2.5 kg"],
  [2500, '0.0,"K"', "2500"],
  [12.5, '0.0"%"', "12.5%"],
  [0.125, "0.0%", "12.5%"],
  [1.5, "0.0_%", "1.5"],
  [1.5, '_-* #,##0.00\\ "€"_-', "1.5"],
  [0.1, '"<"0.0', "<0.1"],
  [7, '"S-"000', "S-007"],
  [1500, '[>999]0.0," kg";0" g"', "1500"],
  [1.5e-7, "0.00E+00", "1.5e-7"],
  [1.25, "[h]:mm:ss", "30 h"],
  [150 / 86_400, "mm:ss.0", "2.5 min"],
  [0.5, "h:mm", "12:00"],
  [45_002, 'yyyy"年"m"月"d"日"', "2023-03-17"],
])("%s shown as %s is %s", (value, format, text) => {
  expect(numberText(value, format, false)).toBe(text);
});

const rows = Array.from({ length: 50 }, (_, at) => [`r${at}`, at]);
const withSheet = (xml) => zipSync({ ...unzipSync(workbookOf({ S: rows })), "xl/worksheets/sheet1.xml": strToU8(xml) });

test("a workbook with a changed byte is refused", async () => {
  const book = Buffer.from(zipSync(unzipSync(workbookOf({ S: rows })), { level: 0 }));
  book.write("9", book.indexOf("<v>25</v>") + 3);
  expect((await preview(book, {}, "t.xlsx")).failure).toMatch(/damaged.*sheet1.xml does not match its checksum/);
});

test("a workbook past a limit is refused before it is parsed", async () => {
  const wide = withSheet('<worksheet><sheetData><row><c r="GJI1"><v>1</v></c> and no end');
  expect((await preview(wide, {}, "t.xlsx")).failure).toMatch("5,000 columns");
  const cell = '<table:table-cell table:number-columns-repeated="1000" office:value-type="float" office:value="1"/>';
  const sheet = `<table:table><table:table-row table:number-rows-repeated="20000">${cell}</table:table-row></table:table>`;
  expect((await preview(zipSync({ "content.xml": strToU8(sheet) }), {}, "t.ods")).failure).toMatch("10,000,000 cells");
});
