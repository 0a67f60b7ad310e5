import fc from "fast-check";
import { expect, test } from "vitest";
import { catalogOf } from "../../test/support.ts";
import { describePlan } from "../plan/describe.ts";
import { holds } from "../reader/ranker/confidence.ts";
import { ask, askPlan } from "./ask.ts";

// Synthetic, and no part of what the reader is fitted on.
const HEADER = ["Batch", "Binder", "Atmosphere", "Porosity (%)", "Shrinkage (%)", "Dwell time (h)"];
const ROWS = Array.from({ length: 24 }, (_, at) => [
  `PX-${101 + at}`,
  ["starch", "latex", "gelatin"][at % 3],
  ["argon", "vacuum"][(at >> 1) % 2],
  ((at * 37) % 41) + 0.5,
  ((at * 11) % 29) + 2.25,
  (at % 4) + 1,
]);
const csv = (order: number[]) => [HEADER, ...ROWS].map((row) => order.map((at) => row[at]).join()).join("\n");
const catalog = await catalogOf({ "pellets.csv": csv([0, 1, 2, 3, 4, 5]) });
const shuffled = await catalogOf({ "pellets.csv": csv([4, 2, 5, 0, 3, 1]) });

const request = fc.constantFrom(
  "What is the mean porosity of the batches",
  "What is the median shrinkage of the batches",
  "How many batches are there",
  "List the batches",
  "Which batch has the highest porosity",
);
const CLAUSES = ["with latex binder", "in argon", "with shrinkage below 20%", "with a dwell time of at least 2 h"];
const clauses = (minLength: number) => fc.shuffledSubarray(CLAUSES, { minLength, maxLength: 2 });
const worded = (start: string, some: string[]) => `${start} ${some.join(" and ")}?`;
const agree = (a, b) => holds(a.answer, b.answer) && holds(b.answer, a.answer);

/** A law that holds by declining everything is worth nothing, so most of its cases must be answered. */
async function law<T>(cases: fc.Arbitrary<T>, check: (one: T) => Promise<boolean>) {
  const answered: boolean[] = [];
  await fc.assert(
    fc.asyncProperty(cases, async (one) => void answered.push(await check(one))),
    { numRuns: 40 },
  );
  expect(answered.filter(Boolean).length).toBeGreaterThan(answered.length / 2);
}

test("a meaningful clause changes the plan, or the question is declined", () => {
  const more = [
    "with porosity above 12%",
    "except PX-105",
    "for each atmosphere",
    "not in vacuum",
    "above 300 bar",
    "with a zirconia coating",
  ];
  return law(fc.tuple(request, clauses(0), fc.constantFrom(...more)), async ([start, some, clause]) => {
    const [before, after] = [
      await ask(catalog, worded(start, some)),
      await ask(catalog, worded(start, [...some, clause])),
    ];
    if (before.status === "answered" && after.status === "answered") expect(after.plan).not.toEqual(before.plan);
    return before.status === "answered";
  });
});

test("polite filler changes nothing", () => {
  const filler = fc.constantFrom("Please, _", "_ Thanks!", "Could you tell me: _", "Quick question: _");
  return law(fc.tuple(request, clauses(1), filler), async ([start, some, around]) => {
    const [plain, polite] = [
      await ask(catalog, worded(start, some)),
      await ask(catalog, around.replace("_", worded(start, some))),
    ];
    expect(polite.plan).toEqual(plain.plan);
    return polite.status === "answered";
  });
});

test("the order of conditions changes nothing", () =>
  law(fc.tuple(request, clauses(2)), async ([start, some]) => {
    const [one, other] = [
      await ask(catalog, worded(start, some)),
      await ask(catalog, worded(start, some.toReversed())),
    ];
    const areAnswered = one.status === "answered" && other.status === "answered";
    expect(!areAnswered || agree(one, other), `${one.reading}\n${other.reading}`).toBe(true);
    return areAnswered;
  }));

test("the order of a table's columns changes nothing", () =>
  law(fc.tuple(request, clauses(1)), async ([start, some]) => {
    const [one, other] = [await ask(catalog, worded(start, some)), await ask(shuffled, worded(start, some))];
    expect(other.plan).toEqual(one.plan);
    return one.status === "answered";
  }));

test("a plan, worded and read again, gives the same answer", () => {
  const conditions = fc.subarray(
    [
      { column: "Binder", op: "=", value: "latex" },
      { column: "Atmosphere", op: "!=", value: "argon" },
      { column: "Shrinkage (%)", op: "<", value: 20 },
      { column: "Dwell time (h)", op: ">=", value: 2 },
    ],
    { minLength: 1, maxLength: 2 },
  );
  const column = "Porosity (%)";
  const task = fc.constantFrom(
    ...["avg", "median", "sum", "max", "stddev"].map((aggregate) => ({ tool: "calculate_data", aggregate, column })),
    { tool: "calculate_data", aggregate: "count" },
    { tool: "calculate_data", aggregate: "min", column, groupBy: ["Atmosphere"] },
    { tool: "data_filtering", select: ["Batch", column] },
    { tool: "data_filtering", select: ["Batch", column], rank: { column, order: "highest", top: 2 } },
    { tool: "making_judge" },
  );
  return law(fc.tuple(conditions, task), async ([some, what]) => {
    const plan = { table: "pellets", conditions: some, ...what };
    const [run, read] = [await askPlan(catalog, plan), await ask(catalog, describePlan(plan))];
    expect(read.status !== "answered" || agree(run, read), `${run.reading}\n${read.reading}`).toBe(true);
    return read.status === "answered";
  });
});
