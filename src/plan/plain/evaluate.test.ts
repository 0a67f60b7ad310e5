import { expect, test } from "vitest";
import { ANSWERS, CONDITIONS, REFUSALS } from "../../../test/engine/cases.ts";
import { inMemory } from "../../../test/engine/memory.ts";
import { localCatalog, TABLES } from "../../../test/engine/tables.ts";
import { checkPlan } from "../check/check.ts";
import { parsePlan, planOf, queryOf } from "../plan.ts";
import { stepsPlanOf } from "../written/steps-codec.ts";
import { evaluateQuery } from "./evaluate.ts";

const tables = inMemory(await localCatalog(TABLES), TABLES);
const cache = new Map();
const sorted = (items) => items.map((item) => JSON.stringify(item)).sort();

function cellsOf(plan) {
  const { answer } = evaluateQuery(queryOf(parsePlan(plan)), tables, { cache });
  return Array.isArray(answer) ? answer.map((row) => Object.values(row)) : answer;
}

test.each(CONDITIONS)("condition: %s", (_, condition, wanted) => {
  const plan = { table: "runs", tool: "data_filtering", select: ["id"], conditions: [condition] };
  expect(cellsOf(plan)).toEqual(wanted.map((row) => [TABLES.runs.rows[row - 1][0]]));
});

test.each(ANSWERS.map(([name, plan, wanted, more = {}]) => [name, plan, wanted, more]))(
  "answer, however it is written: %s",
  (_, plan, wanted, { isOrdered }) => {
    const comparable = (cells) => (Array.isArray(cells) && !isOrdered ? sorted(cells) : cells);
    const query = queryOf(parsePlan(plan));
    for (const form of [plan, planOf(query), stepsPlanOf(query)])
      expect(comparable(cellsOf(form))).toEqual(comparable(wanted));
    if (plan.tool) expect(planOf(query)).toEqual(parsePlan(plan));
  },
);

test.each(REFUSALS.map(([plan, message]) => [message, plan]))("refusal: %s", (message, plan) => {
  expect(() => checkPlan(parsePlan(plan), tables)).toThrow(message);
});
