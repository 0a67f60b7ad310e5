import { expect, test } from "vitest";
import { catalogOf } from "../../test/support.ts";
import { runPlan } from "./run-plan.ts";

const rows = Array.from({ length: 10_000 }, (_, at) => `${at},${at % 2},${10_000 - at},${(at * 7919) % 10_000}`);
const catalog = await catalogOf({ "a.csv": `n,parity,down,mixed\n${rows.join("\n")}` });
const join = { join: "a", as: "b", on: [{ column: "parity", equals: "parity" }] };
const highest = (...columns) => columns.map((column) => ({ column, order: "highest" }));

test("a join that would explode is refused, unless its filter tames it", async () => {
  await expect(runPlan(catalog, { table: "a", steps: [join] })).rejects.toThrow("would make 50,000,000 rows");
  expect((await runPlan(catalog, { table: "a", steps: [join, { filter: "n < 3" }], value: "count()" })).answer).toBe(
    15_000,
  );
});

test("a Pareto front is whole beyond its first round, and one that is too long is refused", async () => {
  const wanted = rows
    .map((row) => row.split(",").map(Number))
    .filter(([n, , , mixed], _, all) => !all.slice(n + 1).some((other) => other[3] >= mixed));
  const found = await runPlan(catalog, { table: "a", steps: [{ pareto: highest("n", "mixed") }, { select: ["n"] }] });
  expect(found.answer.map(({ n }) => n)).toEqual(wanted.map(([n]) => n).reverse());
  expect(wanted[0][0]).toBeLessThan(9000);
  await expect(runPlan(catalog, { table: "a", steps: [{ pareto: highest("n", "down") }] })).rejects.toThrow(
    "more than 1,000 points",
  );
});

test("groups go past 10,000 where the caller allows it", async () => {
  const steps = [join, { filter: "n < 3" }, { summarize: { rows: "count()" }, by: ["n", "b.n"] }];
  expect(await runPlan(catalog, { table: "a", steps }, { limit: 20_000 })).toMatchObject({
    answer: { length: 15_000 },
    truncated: false,
  });
});
