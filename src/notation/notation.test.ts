import fc from "fast-check";
import { expect, test } from "vitest";
import { compositionKey, elementPattern, parseFormula } from "./formula.ts";
import { conversion, convert, isUnit } from "./units.ts";
import { sameValue } from "./values.ts";

test.each([
  [25, "°C", "K", 298.15],
  [1073.15, "K", "℃", 800],
  [212, "°F", "°C", 100],
  [1.5, "eV", "meV", 1500],
  [90, "minutes", "h", 1.5],
  [2, "nm", "Å", 20],
  [5, "mmol/g/h", "µmol h⁻¹ g⁻¹", 5000],
  [1, "m²/g", "cm2 g-1", 10_000],
  [30, "meV/atom", "eV per atom", 0.03],
  [2, "wt%", "%", 2],
  [1, "eV", "kJ/mol", 96.48533212331],
])("%d %s in %s is %d", (value, from, to, expected) => {
  const change = conversion(from, to);
  expect(change && convert(value, change)).toBe(expected);
});

test.each([
  ["min", "h", 60],
  ["s", "h", 3600],
  ["h", "day", 24],
  ["mL/h", "mL/min", 60],
  ["mmol/g/h", "mmol/g/s", 3600],
])("%s to %s leaves no noise, though the factor is no short decimal", (from, to, ratio) => {
  const quarters = Array.from({ length: 4000 }, (_, at) => (at + 1) / 4);
  const change = conversion(from, to);
  expect(quarters.filter((value) => convert(value * ratio, change) !== value)).toEqual([]);
});

test.each([
  ["eV", "K"],
  ["wt%", "mol%"],
  ["nm", "h"],
  ["J", "kJ/mol"],
  ["eV/atom", "kJ/mol"],
])("%s does not convert to %s", (from, to) => {
  expect(conversion(from, to)).toBeUndefined();
});

test("ordinary words are no units", () => {
  expect(["exist", "that", "yield", "plate", "5 g"].filter(isUnit)).toEqual([]);
});

test("a conversion and its reverse give the value back", () => {
  const pairs = fc.constantFrom(["K", "°C"], ["eV", "meV"], ["h", "s"], ["bar", "kPa"]);
  fc.assert(
    fc.property(pairs, fc.integer({ min: -1e6, max: 1e6 }), ([from, to], hundredths) => {
      const [there, back] = [conversion(from, to), conversion(to, from)];
      expect(there && back && convert(convert(hundredths / 100, there), back)).toBeCloseTo(hundredths / 100, 8);
    }),
  );
});

test("formulas are equal by composition, and case matters", () => {
  expect(new Set(["TiO₂", "O2Ti", "Ti1O2"].map(compositionKey)).size).toBe(1);
  expect(parseFormula("Ca(OH)2")).toEqual(
    new Map([
      ["Ca", 1],
      ["O", 2],
      ["H", 2],
    ]),
  );
  expect(compositionKey("CO")).not.toBe(compositionKey("Co"));
  expect(["Xx2", "Ca(OH", "sol"].map(parseFormula)).toEqual([undefined, undefined, undefined]);
});

test.each([
  ["C", ["CO", "CaCO3", "SiC"]],
  ["Co", ["Co3O4"]],
  ["F", ["FAl"]],
])("%s is found only where it is the element", (symbol, expected) => {
  const formulas = ["CO", "Co3O4", "CaO", "CaCO3", "SiC", "FAPbI3", "FAl", "Fe"];
  expect(formulas.filter((formula) => new RegExp(elementPattern(symbol)).test(formula))).toEqual(expected);
});

test.each([
  [50, "50.0", true],
  [0.1 + 0.2, 0.3, true],
  [1_000_000_000_001, 1_000_000_000_002, false],
  [" TiO₂ ", "TiO2", true],
  ["Sol-Gel", "sol-gel", true],
  ["Co", "CO", false],
  ["CoSi", "COSi", false],
  [null, "", false],
])("sameValue(%j, %j) is %j", (a, b, expected) => {
  expect([sameValue(a, b), sameValue(b, a)]).toEqual([expected, expected]);
});
