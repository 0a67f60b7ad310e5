import fc from "fast-check";
import { expect, test } from "vitest";
import { plainKind } from "../ingest/columns/cells.ts";
import { readDate } from "./cell-date.ts";
import { readNumber } from "./cell-number.ts";

test.each([
  ["1,234.5", { value: 1234.5 }],
  ["1 234 567", { value: 1234567 }],
  ["−0.11", { value: -0.11 }],
  ["１２．５", { value: 12.5 }],
  ["3.25-", { value: -3.25 }],
  ["1.2×10^-3", { value: 0.0012 }],
  ["4.0 x 10-4", { value: 0.0004 }],
  ["9.1 × 10⁻⁵", { value: 9.1e-5 }],
  ["2.5·10^(3)", { value: 2500 }],
  ["2.5×103", { value: 2500 }],
  ["10⁵", { value: 100000 }],
  ["-10^-2", { value: -0.01 }],
  ["1.0D-03", { value: 0.001 }],
  ["38 ± 2", { value: 38, uncertainty: 2 }],
  ["55 +/- 3", { value: 55, uncertainty: 3 }],
  ["55 (±3)", { value: 55, uncertainty: 3 }],
  ["(1.2 ± 0.1)×10^-3", { value: 0.0012, uncertainty: 0.0001 }],
  ["1.2 ± 0.1 × 10^-3", { value: 0.0012, uncertainty: 0.0001 }],
  ["1.2e-3 ± 2e-5", { value: 0.0012, uncertainty: 0.00002 }],
  ["1.2×10^-3 ± 2×10^-5", { value: 0.0012, uncertainty: 0.00002 }],
  ["1.2 ± 3e-2", { value: 1.2, uncertainty: 0.03 }],
  ["200 ± 5%", { value: 200, uncertainty: 5, unit: "%" }],
  ["3.2(4)", { value: 3.2, uncertainty: 0.4 }],
  ["5.4307(12)e-3", { value: 0.0054307, uncertainty: 0.0000012 }],
  ["<0.1", { value: 0.1, sign: "<" }],
  ["≥ 99", { value: 99, sign: ">=" }],
  ["<1E-10", { value: 1e-10, sign: "<" }],
  [">10⁵", { value: 1e5, sign: ">" }],
  [">99%", { value: 99, sign: ">", unit: "%" }],
  ["300 K", { value: 300, unit: "K" }],
  ["25℃", { value: 25, unit: "°C" }],
  ["~12", { value: 12, isMarked: true }],
  ["85ᵃ", { value: 85, isMarked: true }],
  ["85[b]", { value: 85, isMarked: true }],
  ["0.03**", { value: 0.03, isMarked: true }],
])("reads %s", (cell, number) => {
  expect(readNumber(cell, ".")).toEqual(number);
});

test.each([
  "5-10",
  "10-4",
  "10-10-10",
  "1:20",
  "1/2",
  "(111)",
  "85(92)",
  "85 (9)",
  "85¹",
  "2x100",
  "4A",
  "2H",
  "1s",
  "3D",
])("%s is no number", (cell) => {
  expect([readNumber(cell, "."), readNumber(cell, ",")]).toEqual([undefined, undefined]);
});

test.each(["1_000", "0x10", "1e999", "1.2.3", "2-", "12 34", "", "1,2,3"])("nor is %j", (cell) => {
  expect([readNumber(cell, "."), readNumber(cell, ",")]).toEqual([undefined, undefined]);
});

const amounts = fc.integer({ min: -(10 ** 11), max: 10 ** 11 }).map((hundredths) => hundredths / 100);

test("a number written for any locale reads back", () => {
  const locales = fc.constantFrom(["en-US", "."], ["de-DE", ","], ["fr-FR", ","], ["de-CH", "."], ["sv-SE", ","]);
  fc.assert(
    fc.property(amounts, locales, (value, [locale, mark]) => {
      expect(readNumber(value.toLocaleString(locale), mark)?.value).toBe(value);
    }),
  );
});

test("every way of writing a power of ten gives the same number", () => {
  const raised = (power) => [...String(power)].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[digit] ?? "⁻").join("");
  fc.assert(
    fc.property(amounts, fc.integer({ min: -99, max: 99 }), (digits, power) => {
      for (const cell of [`${digits}E${power}`, `${digits}×10^${power}`, `${digits} x 10${raised(power)}`]) {
        expect(readNumber(cell, ".")?.value).toBe(Number(`${digits}e${power}`));
      }
    }),
  );
});

test("the fast path takes only what the grammar reads the same way", () => {
  const cells = fc.string({ unit: fc.constantFrom(..."00112345..--+eE ,_"), maxLength: 7 });
  let taken = 0;
  fc.assert(
    fc.property(cells, (cell) => {
      const kind = plainKind(cell);
      if (!kind) return;
      taken++;
      expect(readNumber(cell, ".")).toEqual({ value: Number(cell) });
      expect(readNumber(cell, ",") !== undefined).toBe(kind === "grouped" || !cell.includes("."));
    }),
    { numRuns: 5000 },
  );
  expect(taken).toBeGreaterThan(300);
});

test.each([
  ["02/03/2024", "dmy", "2024-03-02"],
  ["02/03/2024", "mdy", "2024-02-03"],
  ["02.03.2024", "mdy", "2024-03-02"],
  ["31 Jan 2024", "mdy", "2024-01-31"],
  ["March 3rd, 2024", "dmy", "2024-03-03"],
  ["2024年1月5日", "dmy", "2024-01-05"],
  ["01-07-2020 20:11:45,85", "dmy", "2020-07-01T20:11:45.85"],
  ["1/31/24 12:05 AM", "mdy", "2024-01-31T00:05:00"],
  ["2024-03-01T00:30:00+01:00", "dmy", "2024-03-01T00:30:00"],
  ["2024-03-01 00:00:00", "dmy", "2024-03-01"],
  ["2023-02-29", "dmy", undefined],
  ["10-10-10", "dmy", undefined],
  ["MAR-2", "dmy", undefined],
])("the date %s, read as %s, is %s", (text, order, date) => {
  expect(readDate(text, order)).toBe(date);
});
