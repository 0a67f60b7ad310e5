import fc from "fast-check";
import { expect, test } from "vitest";
import { screenCsv } from "../../test/benchmark-tables.ts";
import { catalogOf } from "../../test/support.ts";
import { sameAnswer } from "../plan/answer.ts";
import type { Plan } from "../plan/plan.ts";
import { seededRandom } from "../support/random.ts";
import { runMany } from "./run-many.ts";
import { runPlan } from "./run-plan.ts";
import { sampleTable } from "./sample-table.ts";

const catalog = await catalogOf({ "screen.csv": screenCsv(1) });

const order = fc.constantFrom("=", "!=", ">", ">=", "<", "<=");
const condition = fc.oneof(
  fc.record({ column: fc.constant("Metal"), op: fc.constantFrom("=", "!="), value: fc.constantFrom("Pt", "Co", "CO") }),
  fc.record({ column: fc.constant("Temperature (K)"), op: order, value: fc.constantFrom(500, 600, 775) }),
  fc.record({ column: fc.constant("Coke (%)"), op: order, value: fc.constantFrom(0.1, 2) }),
);
const task = fc.oneof(
  fc.constant({ tool: "making_judge" }),
  fc.constant({ tool: "data_filtering", select: ["Support", "Coke (%)", "Yield (%)"] }),
  fc.constant({ tool: "data_filtering", select: ["Support"], distinct: true }),
  fc.constant({ tool: "search_value", select: ["Temperature (K)"], units: { "Temperature (K)": "°C" } }),
  fc.record({
    tool: fc.constant("calculate_data"),
    aggregate: fc.constantFrom("avg", "sum", "median", "min", "max", "count", "stddev"),
    column: fc.constantFrom("Yield (%)", "Yield (%)", "Coke (%)"),
  }),
);

test.each([4, 1000])("many plans at once give the answers of each alone, with at most %i rows", async (mostRows) => {
  const plans = fc
    .sample(fc.tuple(task, fc.array(condition, { maxLength: 3 })), 100)
    .map(([rest, conditions]) => ({ table: "screen", conditions, ...rest }) as Plan);
  const tallies = await runMany(catalog, plans, { mostRows });
  for (const [at, plan] of plans.entries()) {
    const { answer, truncated } = await runPlan(catalog, plan, { limit: mostRows, evidenceRows: 0 });
    const found = tallies[at]?.answer ?? null;
    if (typeof answer === "number") expect(sameAnswer(found, answer), JSON.stringify(plan)).toBe(true);
    else expect(found, JSON.stringify(plan)).toEqual(truncated ? null : answer);
  }
});

test("a sum is the same to the last bit whatever the order of the rows", async () => {
  const random = seededRandom(2);
  const values = Array.from({ length: 2000 }, () => (random.fraction() - 0.5) * 10 ** random.int(9));
  const shuffled = random.shuffle(values);
  const plainSum = (numbers: number[]) => numbers.reduce((sum, value) => sum + value);
  expect(plainSum(shuffled)).not.toBe(plainSum(values));
  const csv = (numbers: number[]) => `x,y\n${numbers.map((value) => `${value},1`).join("\n")}`;
  const both = await catalogOf({ "a.csv": csv(values), "b.csv": csv(shuffled) });
  const plans = ["a", "b"].map(
    (table): Plan => ({ table, tool: "calculate_data", aggregate: "sum", column: "x", conditions: [] }),
  );
  const [first, second] = await runMany(both, plans, { mostRows: 1 });
  expect(first?.answer).toBe(second?.answer);
  expect(first?.answer).toBeCloseTo(plainSum(values), 3);
});

test("a sample is bounded, repeatable, spread over the table, and has its extremes", async () => {
  const long = await catalogOf({ "long.csv": screenCsv(3, 3000) });
  const request = { table: "long", columns: ["Run"], size: 100, salt: 5, extremesOf: ["Run"] };
  const { even, extreme } = await sampleTable(long, request);
  expect(even.length).toBeGreaterThan(85);
  expect(even.length).toBeLessThan(110);
  expect(new Set(even.map(([run]) => Math.floor(Number(run) / 300))).size).toBe(10);
  expect(extreme).toEqual(expect.arrayContaining([[1], [3000]]));
  expect((await sampleTable(long, request)).even).toEqual(even);
  expect((await sampleTable(long, { ...request, salt: 2 ** 29 })).even).not.toEqual(even);
});
