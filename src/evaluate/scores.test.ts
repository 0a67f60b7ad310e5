import { describe, expect, test } from "vitest";
import { startModelServer } from "../../test/model-server.ts";
import {
  askedIn,
  CASES,
  is,
  modelAt,
  newRun,
  questionFile,
  rightReply,
  smallCatalog,
} from "../../test/small-benchmark.ts";
import { catatqa } from "../../test/support.ts";
import { compareRuns } from "./compare.ts";
import { evaluate } from "./evaluate.ts";
import { readRun, scoreRun } from "./read-run.ts";

const catalog = await smallCatalog();

async function runDirect(script, cases = CASES, more = {}) {
  const [server, out] = [await startModelServer(script), newRun()];
  const summary = await evaluate(catalog, [questionFile(cases)], {
    out,
    solver: "direct",
    ...modelAt(server),
    ...more,
  });
  return { server, out, summary };
}

describe("a model with known faults", async () => {
  const FAULTS = {
    "1 tables": "<think>{'tables': ['gaps']}</think>```json\n{'tables': ['metals', 'RUNS.csv']}\n```",
    "2 columns": '{"columns": ["Metal", "Support", "Yield"]}',
    "3 conditions": JSON.stringify({ conditions: [is("Metal", "Ni", "==")] }),
    "4 conditions": "The temperature should be high.",
    "5 tool": '{"tool": "search_value", "columns": "Metal"}',
    "6 tool": '{"tool": "calculate_data", "columns": ["Yield"], "aggregate": "max"}',
  };
  const faulty = await runDirect((request) => {
    const { stage, at } = askedIn(request);
    return FAULTS[`${at} ${stage}`] ?? rightReply(request);
  });
  const faultless = await runDirect((request) => rightReply(request));

  test("gets the scores worked out beforehand", () => {
    const expected = {
      table_acc: 7 / 8,
      table_acc_at_3: 1,
      column_acc: 7 / 8,
      column_f1: (7 + 4 / 5) / 8,
      condition_acc: 6 / 8,
      condition_f1: (6 + 2 / 3) / 8,
      tool_acc: 7 / 8,
      // Questions 0, 2, 5 and 7 survive their faults, and 1 is right on its second table.
      answer_acc: 4 / 8,
      answer_acc_at_1: 4 / 8,
      answer_acc_at_3: 5 / 8,
    };
    for (const [metric, value] of Object.entries(expected)) expect(faulty.summary.overall[metric]).toBeCloseTo(value);
    expect(faulty.summary).toMatchObject({ questions: 8, complete: true, overall: { code_runs: null } });
    expect(faulty.summary.scores.byType.fact_judgment.condition_acc).toMatchObject({ value: 0.5, n: 2, clusters: 1 });
  });

  test("has a malformed reply counted as wrong, with the paper's convention beside it", () => {
    expect(faulty.summary.scores.overall.condition_acc).toMatchObject({ n: 8, unusable: 1, withoutUnusable: 6 / 7 });
  });

  test("has each wrong answer put down to its first failed stage", async () => {
    const { questions, summary } = await readRun(faulty.out);
    const stages = questions.map(({ failedStage }) => failedStage ?? "");
    expect(stages).toEqual(["", "table", "", "conditions", "conditions", "", "tool", ""]);
    expect(questions[4].calls.map(({ text }) => text)).toContain("The temperature should be high.");
    expect(summary.toolConfusion.data_filtering).toEqual({ data_filtering: 1, search_value: 1 });
    expect(summary.fieldConfusion).toEqual({ catalysis: { catalysis: 7, elements: 1 } });
  });

  test("differs from a faultless one, whose chain needs no request of its own", async () => {
    expect(faultless.server.requests).toHaveLength(8 * 4);
    const { paired, differences, b } = await compareRuns(faulty.out, faultless.out);
    expect(paired).toBe(8);
    expect(b.overall.answer_acc.value).toBe(1);
    // Each template has one wrong answer of two: a steady lead, and only four templates to show it.
    expect(differences.overall.answer_acc).toMatchObject({ value: 0.5, clusters: 4, isClear: false });
    expect((await catatqa(["compare", faulty.out, faultless.out])).stdout).toMatch(/Answer +0\.500 +1\.000 +\+0\.500/);
  });

  test("is scored the same again from its log, and gated", async () => {
    const asked = faulty.server.requests.length;
    const again = await catatqa(["rescore", faulty.out, "--json", "--min-accuracy", "0.5"]);
    expect(again.status).toBe(0);
    expect(JSON.parse(again.stdout)).toEqual(faulty.summary);
    const gated = await catatqa(["rescore", faulty.out, "--min-accuracy", "tool_acc=0.9"]);
    expect(gated).toMatchObject({ status: 1, stderr: expect.stringContaining("tool_acc is 0.875") });
    expect(faulty.server.requests).toHaveLength(asked);
  });
});

test("unsound answers bring a warning, and recomputed gold corrects them", async () => {
  const cases = [CASES[0], { ...CASES[6], answer: 99 }, { ...CASES[7], answer: null }];
  const { summary, out } = await runDirect((request) => rightReply(request), cases);
  expect(summary).toMatchObject({ overall: { answer_acc: 1 / 3 }, failedStages: { gold: 2 } });
  expect(summary.warnings[0]).toMatch(/unsound.*2 of the 3/);
  expect(await scoreRun(out, { gold: "recomputed" })).toMatchObject({ overall: { answer_acc: 1 }, warnings: [] });
});

test("generated answers are spot-checked, unless all are asked to be recomputed", async () => {
  const file = questionFile(Array(210).fill({ ...CASES[6], answer: 99 }));
  const [out, solver] = [newRun(), { solve: () => ({ answer: 30 }) }];
  expect((await evaluate(catalog, [file], { out, solver })).gold).toMatchObject({ differ: 201, trusted: 9 });
  expect((await scoreRun(out, { gold: "recomputed" })).warnings.join()).toContain("9 records were not recomputed");
  expect((await evaluate(catalog, [file], { out: newRun(), solver, gold: "recomputed" })).overall.answer_acc).toBe(1);
});

test("records without data are scored on four abilities, and counted apart", async () => {
  const lacking = (question, table, column) => ({
    ...CASES[0],
    question,
    plan: { table, tool: "search_value", conditions: [is(column, "x")], select: ["Gap"] },
  });
  const cases = [
    CASES[0],
    lacking("Gap?", "gaps", "Oxide"),
    lacking("Lost?", "runs", "Metal"),
    lacking("Far?", "far", "A"),
  ];
  const { summary } = await runDirect((request) => rightReply(request, cases), cases);
  expect(summary).toMatchObject({ complete: true, gaps: { no_data: 1, missing_column: 1, unknown_table: 1 } });
  expect(summary.scores.overall).toMatchObject({ column_acc: { n: 3, value: 1 }, answer_acc: { n: 1, value: 1 } });
});

test("unanswerable, unit-conversion and cross-table records are scored", async () => {
  const hot = (condition) => ({ ...CASES[7].plan, conditions: [condition] });
  const join = { table: "metals", column: "Metal", equals: "Metal" };
  const joined = { ...CASES[0].plan, join, select: ["metals.Density"] };
  const cases = [
    ["Price?", "unanswerable", CASES[0].plan, null, { declined: "No such column." }],
    ["Colour?", "unanswerable", CASES[0].plan, null, { plan: CASES[0].plan }],
    [
      "Hot?",
      "unit_conversion",
      hot({ ...is("T (K)", 400, ">"), unit: "°C" }),
      35,
      { plan: hot(is("T (K)", 673.15, ">")) },
    ],
    ["Dense?", "cross_table", joined, [{ "metals.Density": 21.45 }], { plan: joined }],
  ].map(([question, kind, plan, answer, solution]) => ({
    question,
    plan,
    answer,
    template: question,
    solution,
    more: { kind },
  }));
  const solve = ({ question }) => cases.find((one) => one.question === question).solution;
  const solver = { solve, extractConditions: (given) => solve(given).plan.conditions };
  const { scores } = await evaluate(catalog, [questionFile(cases)], { out: newRun(), solver, gold: "recomputed" });
  expect(scores.byKind).toMatchObject({
    unanswerable: { answer_acc: { value: 0.5, n: 2 } },
    unit_conversion: { answer_acc: { value: 1 }, condition_acc: { value: 1 } },
    cross_table: { answer_acc: { value: 1 } },
  });
});

test("a stage sees only its share of the gold, after every stage that is given less", async () => {
  const seen = [];
  const spy = (stage, result) => (given, context) => {
    seen.push([stage, structuredClone(given), Object.keys(context).sort()]);
    given.conditions?.pop();
    return result;
  };
  const solver = {
    selectTool: spy("tool", "no such tool"),
    extractConditions: spy("conditions", []),
    selectColumns: spy("columns", []),
    solve: spy("solve", { declined: "no" }),
    rankTables: spy("tables", []),
  };
  const out = newRun();
  const { attempts } = await evaluate(catalog, [questionFile([CASES[4]])], { out, solver });
  const { question, plan } = CASES[4];
  const context = ["catalog", "id", "model", "once", "signal"];
  expect(seen).toEqual([
    ["tables", { question }, context],
    ["solve", { question }, context],
    ["columns", { question, table: "runs" }, context],
    ["conditions", { question, table: "runs", columns: ["Metal", "T (K)"] }, context],
    ["tool", { question, table: "runs", columns: ["Metal", "T (K)"], conditions: plan.conditions }, context],
  ]);
  expect(attempts.tool).toEqual({ malformed: 1 });
  expect((await readRun(out)).questions[0].gold.conditions).toEqual(plan.conditions);
});

test("the reader is the default solver, and needs no model", async () => {
  const args = ["eval", questionFile(), "--out", newRun(), "--catalog", catalog.folder, "--json"];
  const { status, stdout } = await catatqa(args);
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({ solver: "reader", questions: 8, complete: true });
  expect(JSON.parse(stdout).overall.answer_acc).toBeGreaterThanOrEqual(0.75);
});
