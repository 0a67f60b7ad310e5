import { beforeAll, expect, test } from "vitest";
import { catalogOf } from "../../test/support.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { runPlan } from "./run-plan.ts";

const CELLS = ["a,1.5", "a,2.5", "a,trace", "b,4.5", "b,5.5", "b,failed", "b,6.5", "c,<8", "c,9.5"];
const MASS = "Mass (g)";
const inGroup = (value) => [{ column: "Group", op: "=", value }];
const LEFT_OUT = `1 word among the numbers of ${MASS} stayed out of the result.`;

let catalog: Catalog;
beforeAll(async () => {
  catalog = await catalogOf({ "runs.csv": `Group,${MASS}\n${CELLS.join("\n")}\n` });
});
const run = (plan) => runPlan(catalog, { table: "runs", conditions: [], ...plan });
const masses = ({ answer }) => answer.map((row) => row[MASS]);

test("a word stays as typed in another unit", async () => {
  const plan = { tool: "data_filtering", select: [MASS], units: { [MASS]: "mg" }, conditions: inGroup("a") };
  expect(masses(await run(plan))).toEqual([1500, 2500, "trace"]);
});

test("two words are two values and two groups", async () => {
  const words = expect.arrayContaining(["trace", "failed"]);
  expect(masses(await run({ tool: "data_filtering", select: [MASS], distinct: true }))).toEqual(words);
  expect(masses(await run({ tool: "calculate_data", aggregate: "count", groupBy: [MASS] }))).toEqual(words);
});

test.each([
  ["a mean", { tool: "calculate_data", aggregate: "avg", column: MASS }, 2],
  ["a maximum", { tool: "calculate_data", aggregate: "max", column: MASS }, 2.5],
  [
    "a group's sum",
    { tool: "calculate_data", aggregate: "sum", column: MASS, groupBy: ["Group"] },
    [expect.objectContaining({ Group: "a" })],
  ],
  [
    "a ranking",
    { tool: "search_value", select: [MASS], rank: { column: MASS, order: "lowest", top: 1 } },
    [{ [MASS]: 1.5 }],
  ],
  [
    "a comparison",
    {
      tool: "making_judge",
      claim: { kind: "compare", column: MASS, op: "<", against: [{ column: MASS, op: "=", value: 9.5 }] },
    },
    true,
  ],
])("%s skips a word, and does not call it a limit", async (_, plan, answer) => {
  const result = await run({ ...plan, conditions: inGroup("a") });
  expect(result).toMatchObject({ answer, evidence: { skipped: 1 } });
  expect(result.warnings).toContain(LEFT_OUT);
  expect(result.warnings.filter((warning) => warning.startsWith("1 limit"))).toEqual([]);
});

test("a condition counts the words and the limits that leave it open apart", async () => {
  const conditions = [{ column: MASS, op: ">", value: 5 }];
  const { answer, warnings } = await run({ tool: "calculate_data", aggregate: "count", conditions });
  expect(answer).toBe(3);
  expect(warnings).toEqual([expect.stringMatching(/^In 1 row, a limit/), expect.stringMatching(/^In 2 rows, a word/)]);
});

test("a claim on every row warns of a limit that could refute it", async () => {
  const claim = { kind: "every", conditions: [{ column: MASS, op: ">", value: 5 }] };
  const { warnings } = await run({ tool: "making_judge", conditions: inGroup("c"), claim });
  expect(warnings.at(-1)).toMatch(/^In 1 row, a limit/);
});

test.each([
  ["c", "<", 10, true],
  ["c", ">", 5, null],
  ["c", ">", 9, false],
  ["a", ">", 1, null],
])("that every mass in group %s is %s %d is %s", async (group, op, value, answer) => {
  const claim = { kind: "every", conditions: [{ column: MASS, op, value }] };
  const result = await run({ tool: "making_judge", conditions: inGroup(group), claim });
  expect([result.answer, result.warnings.some((text) => text.includes("left open"))]).toEqual([
    answer,
    answer === null,
  ]);
});

test("a comparison of two columns takes the limits that settle it, and warns of the others", async () => {
  const pairs = await catalogOf({
    "pairs.csv": "x (g),y (g)\n1.5,2.5\n<0.1,3.5\n4.5,>9\n<5,1\n2.5,1.5\n3.5,0.5\n5.5,0.5\n",
  });
  const conditions = [{ column: "x (g)", op: "<", other: "y (g)" }];
  const { answer, warnings } = await runPlan(pairs, {
    table: "pairs",
    tool: "calculate_data",
    aggregate: "count",
    conditions,
  });
  expect([answer, warnings]).toEqual([3, [expect.stringContaining("In 1 row, a limit")]]);
});
