import { expect, test } from "vitest";
import { catalogOf } from "../../test/support.ts";
import { runPlan } from "../engine/run-plan.ts";

/** Gives a function that lists the first column of the rows that a plan keeps. */
async function tableOf(text) {
  const catalog = await catalogOf({ "t.csv": text });
  const run = async (plan) => (await runPlan(catalog, { table: "t", conditions: [], ...plan })).answer;
  const ids = async (plan) =>
    (await run({ tool: "data_filtering", select: ["id"], ...plan })).map(({ id }) => id).join("");
  const where = (column, op, value, unit) => ids({ conditions: [{ column, op, value, unit }] });
  return { run, where, best: (column, order) => ids({ rank: { column, order, top: 1 } }) };
}

test("a converted number finds the cells that were typed with fewer digits", async () => {
  const { where } = await tableOf(
    "id,T (K),p (bar),m (g)\na,1023,1.013,1.23\nb,1023.15,1.01325,1.234\nc,1024,1,2\nd,1022,1.012,3\n",
  );
  const inCelsius = await Promise.all(["=", ">", ">=", "<", "!="].map((op) => where("T (K)", op, 750, "°C")));
  expect(inCelsius).toEqual(["ab", "c", "abc", "d", "cd"]);
  expect([await where("T (K)", "=", 1023), await where("T (K)", "=", 750.4, "°C")]).toEqual(["a", ""]);
  expect([await where("p (bar)", "=", 1, "atm"), await where("m (g)", "=", 1234, "mg")]).toEqual(["ab", "b"]);
});

test("a number finds its single-precision twin, however either is written", async () => {
  const { where } = await tableOf("id,p\na,0.4000000059604645\nb,0.699999988079071\nc,0.4\n");
  expect([await where("p", "<=", 0.4), await where("p", "=", 0.4000000059604645)]).toEqual(["ac", "ac"]);
});

test("a range meets a comparison and wins a ranking where its ends settle it", async () => {
  const { where, best } = await tableOf("id,mp (°C)\na,120-122\nb,97–99\nc,201-203\nd,145\n");
  expect([await where("mp (°C)", ">", 100), await best("mp (°C)", "highest"), await best("mp (°C)", "lowest")]).toEqual(
    ["acd", "c", "b"],
  );
});

test("times are found as they are written, and ordered by their instant", async () => {
  const { where, best } = await tableOf(
    "id,at\na,2024-05-15T07:00:00+09:00\nb,2024-05-14T20:00:00-05:00\nc,2024-05-14T23:00:00Z\n",
  );
  expect([await where("at", "=", "2024-05-15"), await best("at", "highest"), await best("at", "lowest")]).toEqual([
    "a",
    "b",
    "a",
  ]);
});

test("labels that differ in spaces, case or a full stop are one group, and symbols are not", async () => {
  const { run } = await tableOf("id,g,x\na,Control,1\nb,control ,2\nc,CONTROL,2\nf,Control.,1\nd,Co,4\ne,CO,5\n");
  const groups = await run({ tool: "calculate_data", aggregate: "sum", column: "x", groupBy: ["g"] });
  expect(groups.map(Object.values).sort()).toEqual([
    ["CO", 5],
    ["Co", 4],
    ["Control", 6],
  ]);
});
