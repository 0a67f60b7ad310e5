import { expect, test } from "vitest";
import { toAnswer } from "../solvers/to-answer.ts";
import { matchColumns, matchConditions, matchesAnswer } from "./match.ts";

const is = (column, value, more = {}) => ({ column, op: "=", value, ...more });

test("columns are sets whose case matters", () => {
  expect(matchColumns(["b", "a", "a"], ["a", "b"])).toEqual({ isSame: true, f1: 1 });
  expect(matchColumns(["CO", "T"], ["Co", "T"])).toEqual({ isSame: false, f1: 0.5 });
  expect(matchColumns([], ["a"])).toEqual({ isSame: false, f1: 0 });
});

test.each([
  [[is("T", "50.0")], [is("T", 50)], true],
  [[is("T", 50.001)], [is("T", 50)], false],
  [[is("T", 50, { op: ">=" })], [is("T", 50, { op: ">" })], false],
  [[is("T", 773.15)], [is("T", 500, { unit: "°C" })], true],
  [[is("T", 500)], [is("T", 500, { unit: "°C" })], false],
  [[is("T", 500, { unit: "eV" })], [is("T", 500)], false],
  [[is("M", "CO")], [is("M", "Co")], false],
  [[{ all: [is("M", "Pt"), is("T", 1)] }], [is("T", 1), is("M", "Pt")], true],
  [[{ any: [is("M", "Pt"), is("T", 1)] }], [is("T", 1), is("M", "Pt")], false],
  [[{ not: is("M", "Pt") }], [is("M", "Pt")], false],
])("conditions %j against %j", (predicted, gold, isSame) => {
  expect(matchConditions(predicted, gold, { T: "K" }).isSame).toBe(isSame);
});

test.each([
  ["Yes", true, true],
  ["no", true, false],
  [1, true, false],
  [["yes", "no"], true, false],
  ["3.0000001", 3, true],
  [[3, 4], 3, false],
  [{ b: 2, a: "x" }, [{ a: "x", b: "2.0" }], true],
  [{ a: "x", b: 2, c: 3 }, [{ a: "x", b: 2 }], false],
  [{ Metal: ["Ni", "Co", null] }, [{ M: "Co" }, { M: "Ni" }], true],
  [true, [{ metallic: "True" }], true],
  [0, null, false],
  [[], 0, false],
])("the free answer %j against the gold %j", (given, gold, isRight) => {
  expect(matchesAnswer(toAnswer(given), gold)).toBe(isRight);
});

const named = (names: string) => [...names].map((name) => ({ name }));

test.each([
  ["abc", "abc", { top: 3 }, true],
  ["cba", "abc", { top: 3 }, false],
  ["aabc", "abc", { top: 3 }, false],
  ["cba", "abc", {}, true],
  ["abca", "abc", {}, false],
  ["ab", "aab", {}, true],
  ["aa", "a", { recomputed: named("aa") }, true],
  ["acb", "abc", { top: 2 }, true],
  ["bac", "abc", { top: 3, recomputed: named("abc"), places: [0, 0, 2] }, true],
  ["acb", "abc", { top: 3, recomputed: named("abc"), places: [0, 0, 2] }, false],
])("the rows %s against the gold %s with %j", (given, gold, known, isRight) => {
  expect(matchesAnswer(named(given), named(gold), known)).toBe(isRight);
});
