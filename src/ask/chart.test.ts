import { expect, test } from "vitest";
import { catalogOf } from "../../test/support.ts";
import { parsePlan } from "../plan/plan.ts";
import { chartFor } from "./chart.ts";

const many = Array.from({ length: 5000 }, (_, at) => `${at + 0.5},${(at * 7) % 1000}.25`).join("\n");
const catalog = await catalogOf({
  "t.csv": "Name,Metal,Yield,Heat\nash,Pt,0.1,5.5\nbirch,Pt,0.3,6.5\ncedar,Pd,2.9,7.5\nelm,Pd,,8.5\nfir,Ni,1.5,9.5\n",
  "many.csv": `Depth,Flow\n${many}`,
});
const chart = (plan: object) => chartFor(catalog, parsePlan({ table: "t", ...plan }));
const platinum = [{ column: "Metal", op: "=", value: "Pt" }];

test("a calculation gets the spread of its column, with the matching rows counted apart", async () => {
  expect(await chart({ tool: "calculate_data", aggregate: "avg", column: "Yield", conditions: platinum })).toEqual({
    kind: "distribution",
    x: "Yield",
    bins: [
      { from: 0.1, to: 0.2, rows: 1, matched: 1 },
      { from: 0.3, to: 0.4, rows: 1, matched: 1 },
      { from: 1.5, to: 1.6, rows: 1, matched: 0 },
      { from: 2.9, to: 3, rows: 1, matched: 0 },
    ],
  });
});

test("groups get bars, highest first", async () => {
  expect(await chart({ tool: "calculate_data", aggregate: "max", column: "Yield", groupBy: ["Metal"] })).toMatchObject({
    kind: "bars",
    isPartial: false,
    bars: [
      { label: "Pd", value: 2.9 },
      { label: "Ni", value: 1.5 },
      { label: "Pt", value: 0.3 },
    ],
  });
});

test("a scatter of many rows is thinned, and keeps its one match", async () => {
  const conditions = [{ column: "Depth", op: "=", value: 4001.5 }];
  const found = await chart({ table: "many", tool: "search_value", select: ["Flow"], conditions });
  if (found?.kind !== "scatter") throw new Error("Not a scatter");
  expect(found.rows).toBe(5000);
  expect(found.points.length).toBeLessThan(1300);
  expect(found.points.filter(({ isMatched }) => isMatched)).toEqual([{ x: 4001.5, y: 7.25, isMatched: true }]);
});

test("labels are counted when they repeat, and otherwise get no plot", async () => {
  expect(await chart({ tool: "making_judge", conditions: platinum })).toMatchObject({
    kind: "counts",
    counts: [
      { label: "Pt", rows: 2, matched: 2 },
      { label: "Pd", rows: 2, matched: 0 },
      { label: "Ni", rows: 1, matched: 0 },
    ],
  });
  expect(await chart({ tool: "data_filtering", select: ["Name"], conditions: platinum })).toBeNull();
});
