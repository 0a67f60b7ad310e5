import { expect, test } from "vitest";
import type { Catalog } from "../../src/catalog/catalog.ts";
import { findValues } from "../../src/engine/find-values.ts";
import { runPlan, streamRows } from "../../src/engine/run-plan.ts";
import { evaluateQuery } from "../../src/plan/plain/evaluate.ts";
import { queryOf } from "../../src/plan/plan.ts";
import { stepsPlanOf } from "../../src/plan/written/steps-codec.ts";
import { ANSWERS, CONDITIONS, is, REFUSALS } from "./cases.ts";
import { inMemory } from "./memory.ts";
import { randomQueries } from "./random-queries.ts";
import { TABLES } from "./tables.ts";

const sorted = (items) => items.map((item) => JSON.stringify(item)).sort();
const cellsOf = (answer) => (Array.isArray(answer) ? answer.map((row) => Object.values(row)) : answer);
const ids = (numbers) => numbers.map((number) => TABLES.runs.rows[number - 1][0]);

/** Defines the tests that every engine must pass, on a catalog that holds TABLES. */
export function testConformance(catalog: () => Catalog) {
  const listing = (...conditions) => ({ table: "runs", tool: "data_filtering", select: ["id"], conditions });

  test.concurrent.each(CONDITIONS)("condition: %s", async (_, condition, wanted) => {
    const { answer, evidence } = await runPlan(catalog(), listing(condition));
    expect(sorted(answer.map(({ id }) => id))).toEqual(sorted(ids(wanted)));
    expect(sorted(evidence.rows.map(({ cells }) => cells.id))).toEqual(sorted(ids(wanted)));
  });

  test.concurrent.each(ANSWERS.map(([name, plan, wanted, more = {}]) => [name, plan, wanted, more]))(
    "answer: %s",
    async (_, plan, wanted, { warning = [], isOrdered, ...more }) => {
      const { answer, evidence, warnings, unit, units } = await runPlan(catalog(), plan);
      const comparable = (cells) => (Array.isArray(cells) && !isOrdered ? sorted(cells) : cells);
      expect(comparable(cellsOf(answer))).toEqual(comparable(wanted));
      expect({ ...evidence, unit, units }).toMatchObject(more);
      expect(warnings).toEqual([warning].flat().map((words) => expect.stringContaining(words)));
    },
  );

  test.each(REFUSALS.map(([plan, message]) => [message, plan]))("refusal: %s", async (message, plan) => {
    await expect(runPlan(catalog(), plan)).rejects.toMatchObject({ message: expect.stringContaining(message) });
  });

  // More than 1,000 rows of evidence come from a query of their own, and fewer from the answer's.
  test.concurrent.each([20, 2000])(
    "the evidence, of up to %i rows, is what the answer rests on",
    async (evidenceRows) => {
      const shown = async (plan) => {
        const { evidence } = await runPlan(catalog(), { table: "runs", ...plan }, { evidenceRows });
        return sorted(evidence.rows.map(({ cells }) => cells));
      };
      expect(await shown({ tool: "calculate_data", aggregate: "max", column: "yield" })).toEqual(
        sorted(ids([2, 3]).map((id) => ({ id, yield: "20.5" }))),
      );
      expect(await shown({ tool: "calculate_data", aggregate: "avg", column: "co" })).toEqual(
        sorted(ids([2, 4, 6]).map((id, at) => ({ id, co: ["0.5", "98", "2"][at] }))),
      );
      const claim = { kind: "every", conditions: [is("formula", "contains_element", "Ti")] };
      expect(await shown({ tool: "making_judge", claim, conditions: [is("metal", "=", "Co")] })).toEqual(
        sorted([{ id: "000007", metal: "Co", formula: "CoO" }]),
      );
    },
  );

  test.concurrent.each([
    [
      "a ranked group",
      [
        { summarize: { m: "mean(conv)" }, by: ["metal"] },
        { top: 1, by: [{ column: "m", order: "lowest" }] },
      ],
      [20, 60],
    ],
    ["each group's maximum", [{ summarize: { m: "max(conv)" }, by: ["metal"] }], [60, 80]],
    [
      "groups of groups",
      [
        { summarize: { m: "sum(conv)" }, by: ["metal", "support"] },
        { filter: "m < 75" },
        { summarize: { n: "count()" } },
      ],
      [20, 50],
    ],
    [
      "the best rows",
      [{ top: 2, by: [{ column: "conv", order: "highest" }] }, { summarize: { m: "mean(conv)" } }],
      [60, 80],
    ],
    ["a share", [{ summarize: { s: "share(conv > 55)" } }], [60, 80]],
  ])("the evidence of %s is its own rows", async (_, steps, wanted) => {
    const { evidence } = await runPlan(catalog(), { table: "lab", steps });
    expect(evidence.rows.map(({ cells }) => Number(cells.conv)).sort()).toEqual(wanted);
  });

  test("each side of a difference has its share of the evidence", async () => {
    const value = "mean(conv where metal = 'Pt') - mean(conv where run = 'r5')";
    const { evidence } = await runPlan(catalog(), { table: "lab", value }, { evidenceRows: 2 });
    expect([evidence.matched, evidence.rows.map(({ cells }) => cells.metal).sort()]).toEqual([4, ["Co", "Pt"]]);
  });

  test("groups obey the caller's limit, and a stream has them all", async () => {
    const plan = { table: "lab", tool: "calculate_data", aggregate: "count", groupBy: ["run"] };
    expect(await runPlan(catalog(), plan, { limit: 2 })).toMatchObject({
      answer: { length: 2 },
      truncated: true,
      evidence: { matched: 5 },
    });
    const streamed = [];
    for await (const batch of streamRows(catalog(), plan)) streamed.push(...batch);
    expect(streamed).toHaveLength(5);
  });

  test("a limit cuts the answer and not the count, and a stream has every row", async () => {
    const result = await runPlan(catalog(), listing(), { limit: 2, evidenceRows: 3 });
    expect(result).toMatchObject({
      answer: ids([1, 2]).map((id) => ({ id })),
      truncated: true,
      evidence: { matched: 6 },
    });
    expect(result.evidence.rows).toHaveLength(3);
    expect((await runPlan(catalog(), listing(), { limit: Number.POSITIVE_INFINITY })).answer).toHaveLength(6);
    const streamed = [];
    for await (const batch of streamRows(catalog(), listing())) streamed.push(...batch);
    expect(streamed).toHaveLength(6);
  });

  test("a cancelled plan gives no answer", async () => {
    const signal = AbortSignal.abort(new Error("enough"));
    await expect(runPlan(catalog(), listing(), { signal })).rejects.toThrow("enough");
  });

  test("values are found by their words and numbers", async () => {
    expect(await findValues(catalog(), ["sol-gel method at 300 K", 21.45, "nothing"])).toEqual([
      [{ table: "runs", column: "method", value: "Sol-gel Method", rows: 1 }],
      [{ table: "metals", column: "density", value: 21.45, rows: 1 }],
      [],
    ]);
  });
}

/** Holds a plan's answer against the plain evaluator's for its query. Gives whether there was an answer to compare. */
export async function expectAsEvaluated(
  catalog: Catalog,
  tables,
  plan,
  { isOrdered = true, query = queryOf(plan), evidenceRows = 20 } = {},
) {
  const near = (number) => Number(Number(number.toFixed(9)).toPrecision(8)) + 0;
  const round = (cell) => {
    const isInterval = typeof cell === "string" && /^[<>]| to /.test(cell);
    return isInterval
      ? cell.replace(/-?[\d.]+(e[+-]\d+)?/g, (end) => near(Number(end)))
      : typeof cell === "number"
        ? near(cell)
        : cell;
  };
  const comparable = ({ answer, unit }) => {
    const rows = Array.isArray(answer) ? cellsOf(answer).map((row) => row.map(round)) : undefined;
    return { answer: rows ? (isOrdered ? rows : sorted(rows)) : round(answer), unit };
  };
  const found = await runPlan(catalog, plan, { limit: 100_000, evidenceRows }).catch((error) => {
    throw new Error(`${error.message}\n${JSON.stringify(plan)}`);
  });
  const wanted = evaluateQuery(query, inMemory(catalog, tables));
  expect(comparable(found), JSON.stringify(plan)).toEqual(comparable(wanted));
  return wanted.answer !== null && wanted.answer.length !== 0;
}

/** Random nested plans, each written in steps and read back. Many must have an answer, or they would prove little. */
export async function expectRandomPlansToAgree(catalog: Catalog, tables, count: number) {
  // Rows in Trino have no order, and planning a query there takes a hundred times as long.
  const isRemote = catalog.tables[0].data.kind === "trino";
  const next = randomQueries(Object.keys(tables), Number(process.env.CATATQA_TEST_SEED ?? 1), {
    hasPositions: !isRemote,
    formulaDepth: isRemote ? 1 : 2,
  });
  const queries = Array.from({ length: count }, next).entries();
  let answered = 0;
  const work = async () => {
    for (const [at, query] of queries) {
      const options = { query, isOrdered: !isRemote, evidenceRows: isRemote && at % 5 > 0 ? 0 : 20 };
      if (await expectAsEvaluated(catalog, tables, stepsPlanOf(query), options)) answered++;
    }
  };
  await Promise.all([work(), work(), work()]);
  expect(answered).toBeGreaterThan(count / 3);
}
