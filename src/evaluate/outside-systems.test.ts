import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { parse } from "csv-parse/sync";
import { expect, onTestFinished, test } from "vitest";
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
import { catatqa, folderOf } from "../../test/support.ts";
import { evaluate } from "./evaluate.ts";
import { rankRuns } from "./leaderboard.ts";

const hottest = {
  question: "What is the highest temperature?",
  plan: { table: "runs", tool: "calculate_data", conditions: [], aggregate: "max", column: "T (K)" },
  answer: 800,
  template: "max",
};
const withIds = (cases) => questionFile(cases.map((one, at) => ({ ...one, more: { id: `q${at}` } })));
const file = withIds([...CASES, hottest]);
const fileOf = (name, content) => join(folderOf({ [name]: content }), name);
const linesOf = (lines) => fileOf("answers.jsonl", lines.map((line) => JSON.stringify(line)).join("\n"));
const predictionsOf = (answers) => linesOf(answers.map((answer, at) => ({ id: `q${at}`, answer })));
const SPELT = [
  10,
  { Metal: "Pd", Yield: 20 },
  "Yes, there is.",
  false,
  "Co and Ni",
  ["Co"],
  "about 30.0",
  "35",
  "527 °C",
];
const catalog = await smallCatalog();

test("predictions are scored fairly, with the strict score and the baselines beside them", async () => {
  const summary = await evaluate(catalog, [file], { out: newRun(), predictions: predictionsOf(SPELT) });
  expect(summary).toMatchObject({ complete: true, warnings: [], overall: { answer_acc: 1, answer_strict: 4 / 9 } });
  expect(summary.baselines).toMatchObject({ chance: { answer_acc: 1 / 9 }, majority: { answer_acc: 4 / 9 } });
});

test("the command needs no catalog, counts a missing answer as wrong, and writes each question's score", async () => {
  const predictions = linesOf([
    { id: "q0", answer: "10" },
    { id: "q1", answer: "=20 or 30" },
    { id: "other", answer: 1 },
  ]);
  const cwd = folderOf();
  const { status, stdout, stderr } = await catatqa(
    ["eval", file, "--predictions", predictions, "--out", "run", "--csv", "scores.csv", "--json"],
    { cwd },
  );
  expect(status, stderr).toBe(0);
  expect(JSON.parse(stdout).overall.answer_acc).toBe(1 / 9);
  expect(stderr).toMatch(/no answer to 7 questions.*1 prediction had an id that no question has/s);
  const rows = parse(readFileSync(join(cwd, "scores.csv")), { columns: true });
  expect(rows.filter((row) => row.answer_acc === "1").map(({ id }) => id)).toEqual(["q0"]);
  expect(rows).toHaveLength(9);
});

test.each([
  [
    [
      { id: "q0", answer: 1 },
      { id: "q0", answer: 2 },
    ],
    'line 2 answers "q0" again',
  ],
  [[{ id: 7, answer: 1 }], 'ids such as "q0"'],
  [[{ id: "q0", prediction: 1 }], "answer"],
])("bad predictions are refused: %j", async (lines, message) => {
  await expect(evaluate(catalog, [file], { out: newRun(), predictions: linesOf(lines) })).rejects.toThrow(message);
});

test("a record with no id is known by its file and line", async () => {
  const predictions = linesOf([{ id: "questions.jsonl:2", answer: 20 }]);
  expect((await evaluate(catalog, [questionFile()], { out: newRun(), predictions })).overall.answer_acc).toBe(1 / 8);
});

test("a command answers in words, and its failure stops the run with its message", async () => {
  const some = withIds(CASES.slice(0, 2));
  const right = await evaluate(catalog, [some], {
    out: newRun(),
    solverCommand: "grep -q Pt && echo It is 10. || echo 21",
  });
  expect(right.overall.answer_acc).toBe(0.5);
  const failed = await evaluate(catalog, [some], { out: newRun(), solverCommand: "echo no licence >&2; exit 3" });
  expect(failed).toMatchObject({
    complete: false,
    stopped: { message: expect.stringContaining("status 3. no licence") },
  });
});

test("an HTTP solver is sent only the id and the question, and may give a plan", async () => {
  const seen = [];
  const server = createServer(async (request, response) => {
    const asked = JSON.parse(await text(request));
    seen.push(asked);
    response.end(JSON.stringify(asked.id === "q8" ? { answer: "800 K" } : { plan: CASES[asked.id.slice(1)].plan }));
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => server.close().closeAllConnections());
  const summary = await evaluate(catalog, [file], {
    out: newRun(),
    solver: `http://127.0.0.1:${server.address().port}/`,
  });
  expect(summary.overall.answer_acc).toBe(1);
  expect(seen).toContainEqual({ id: "q0", question: CASES[0].question });
});

test("each epoch is asked anew with its own seed, and the run gives their spread and its cost", async () => {
  const usage = { input: 1000, output: 100 };
  const server = await startModelServer((request) => ({
    text: request.body.seed === 5 ? rightReply(request) : '{"answer": -1}',
    usage,
  }));
  const model = modelAt(server, { seed: 5, reasoningEffort: "low", cacheFolder: folderOf() });
  const options = { ...model, solver: "closed-book", epochs: 2, price: { input: 2, output: 10 } };
  const summary = await evaluate(catalog, [questionFile()], { ...options, out: newRun() });
  expect(summary.epochs?.answer_acc).toEqual({ scores: [1, 0], deviation: Math.SQRT1_2 });
  expect(summary).toMatchObject({ complete: true, questions: 16, cost: 0.048 });
  expect(server.requests[0].body.reasoning_effort).toBe("low");
  expect((await evaluate(catalog, [questionFile()], { ...options, out: newRun() })).cost).toBe(0);
});

test("replies in the paper's own layouts are read, and word overlap is shown beside them", async () => {
  const cases = [
    ...CASES,
    {
      ...hottest,
      plan: { ...hottest.plan, aggregate: "min", conditions: [is("Yield", 15, ">="), is("Yield", 35, "<")] },
      answer: 600,
    },
  ];
  const server = await startModelServer((request) => {
    const { stage, at } = askedIn(request, cases);
    const { plan } = cases[at];
    const conditions = Object.fromEntries((plan.select ?? []).map((name) => [name, ""]));
    for (const { column, op, value } of plan.conditions)
      conditions[column] = [conditions[column], `${op === "=" ? "" : op}${value}`].filter(Boolean).join(" and ");
    const operation = { avg: "Average", min: "minimum" }[plan.aggregate];
    if (stage === "conditions") return JSON.stringify(conditions).slice(at % 2, at % 2 ? -1 : undefined);
    if (stage === "tool") return JSON.stringify({ tool: plan.tool, "colnum name": plan.column ?? "", operation });
    return JSON.stringify(JSON.parse(rightReply(request, cases))[stage]).replaceAll('"', "'");
  });
  const { overall, baselines } = await evaluate(catalog, [questionFile(cases)], {
    ...modelAt(server),
    solver: "direct",
    out: newRun(),
  });
  expect(overall).toMatchObject({ column_acc: 1, condition_acc: 1, tool_acc: 1, answer_strict: 1 });
  expect(baselines.chance.table_acc).toBeCloseTo(1 / 3);
  expect(baselines.majority).toMatchObject({ table_acc: 1, tool_acc: 3 / 9 });
  // Only the two means name all of their headers.
  expect(baselines.wordOverlap.column_acc).toBe(2 / 9);
});

test("a leaderboard parts only the runs whose difference is real", async () => {
  const cases = Array.from({ length: 40 }, (_, at) => ({
    ...hottest,
    question: `Question ${at}?`,
    template: `T${at}`,
  }));
  const [questions, folders] = [withIds(cases), [newRun(), newRun(), newRun()]];
  for (const [at, right] of [5, 38, 36].entries()) {
    const predictions = predictionsOf(cases.map((_, one) => (one < right ? 800 : 0)));
    await evaluate(catalog, [questions], { out: folders[at], predictions });
  }
  const summed = async (options) =>
    (await rankRuns(folders, options)).standings.map(({ place, rank, beats }) => [place, rank, beats]);
  expect(await summed()).toEqual([
    [1, 1, [folders[0]]],
    [2, 1, [folders[0]]],
    [0, 3, []],
  ]);
  // One table says nothing about others.
  expect((await summed({ cluster: "table" })).map(([, rank]) => rank)).toEqual([1, 1, 1]);
});
