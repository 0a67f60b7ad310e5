import { expect, test } from "vitest";
import { withAnnotationsOf } from "./keep-annotations.ts";

const tableOf = (hash, annotations) => ({
  name: "runs",
  rows: 1,
  notes: [],
  annotation: { origin: "inferred" },
  data: { kind: "trino", hash },
  columns: Object.entries(annotations).map(([name, annotation]) => ({ name, type: "number", annotation })),
});
const BARE = { origin: "inferred" };

test("a known spelling and its meaning are kept, and the loss of a reviewed column is noted", () => {
  const stored = tableOf("a", {
    "T (K)": { origin: "imported", meaning: "Temperature" },
    gone: { origin: "reviewed", meaning: "Pressure" },
  });
  const { columns, notes } = withAnnotationsOf(stored, tableOf("b", { "t (k)": BARE }));
  expect(columns).toMatchObject([{ name: "T (K)", annotation: { meaning: "Temperature", unit: "K" } }]);
  expect(notes).toEqual([expect.stringContaining('"gone" (Pressure)')]);
});

test.each([
  ["a", "A draft"],
  ["b", undefined],
])("a draft lasts while the cells do (hash %s)", (hash, meaning) => {
  const stored = tableOf("a", { x: { ...BARE, meaning: "A draft" } });
  expect(withAnnotationsOf(stored, tableOf(hash, { x: BARE })).columns[0].annotation.meaning).toBe(meaning);
});
