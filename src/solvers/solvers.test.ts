import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { startModelServer } from "../../test/model-server.ts";
import { CASES, is, modelAt, newRun, questionFile, smallCatalog } from "../../test/small-benchmark.ts";
import { folderOf } from "../../test/support.ts";
import { evaluate } from "../evaluate/evaluate.ts";
import { readRun } from "../evaluate/read-run.ts";
import { loadPrompts } from "./prompts.ts";
import { analyseEntities } from "./tools/entities.ts";

const catalog = await smallCatalog();

async function runOn(cases, script, options) {
  const [server, out] = [await startModelServer(script), newRun()];
  const summary = await evaluate(catalog, [questionFile(cases)], { out, ...modelAt(server), ...options });
  return { server, summary, questions: (await readRun(out)).questions };
}

const call = (name, input = {}) => ({ name, input });
const rows = { table: "runs", conditions: [is("T (K)", 550, ">")] };
const agent = { solver: "agent", stages: ["answer"] };

test.each(["openai-compatible", "anthropic", "google"])("an agent on %s works through the tools", async (provider) => {
  vi.stubEnv("SYNTHETIC_KEY", "synthetic");
  const server = await startModelServer([
    { toolCalls: [call("get_table_descriptions"), call("get_column_descriptions", { table: "metals" })] },
    { toolCalls: [call("analyse_entities"), call("read_table_data", { table: "runs" }), call("sql", { text: "x" })] },
    {
      toolCalls: [
        call("filter_data", { ...rows, columns: ["Metal"] }),
        call("calculate", { ...rows, aggregate: "count" }),
      ],
    },
    { toolCalls: [call("retrieve_answer", { ...rows, tool: "calculate_data", columns: ["Yeild"], aggregate: "avg" })] },
    {
      toolCalls: [call("retrieve_answer", { ...rows, tool: "calculate_data", columns: ["Yield"], aggregate: "mean" })],
    },
  ]);
  const out = newRun();
  const model = { ...modelAt(server, { apiKeyEnv: "SYNTHETIC_KEY" }), model: `${provider}/scripted` };
  const summary = await evaluate(catalog, [questionFile([CASES[6]])], { out, ...agent, ...model });
  expect(summary.overall).toMatchObject({ table_acc: 1, answer_acc: 1 });
  const results = server.requests[4].toolResults.map((text) => text.replaceAll("\\", ""));
  const expected = [
    /Band gaps/,
    /"Density"/,
    /"value":550,"unit":"K"/,
    /Silica/,
    /no tool "sql"/,
    /"Pd"/,
    /"answer":3/,
    /nearest is "Yield"/,
  ];
  expect(results).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
  const [{ calls, predicted }] = (await readRun(out)).questions;
  expect(calls.map(({ details }) => details.toolCalls.length)).toEqual([2, 3, 2, 1, 1]);
  expect(predicted.tables.value).toEqual(["runs", "metals"]);
});

test("an agent can end with a plan in steps, and is told where one is wrong", async () => {
  const inSteps = (value) => ({
    toolCalls: [
      call("answer_in_steps", { plan: JSON.stringify({ table: "runs", steps: [{ filter: "`T (K)` > 550" }], value }) }),
    ],
  });
  const server = await startModelServer([inSteps("sum(Yeild) / count(Yield)"), inSteps("sum(Yield) / count(Yield)")]);
  const summary = await evaluate(catalog, [questionFile([CASES[6]])], { out: newRun(), ...agent, ...modelAt(server) });
  expect(summary.overall).toMatchObject({ answer_acc: 1 });
  expect(server.requests[1].toolResults[0]).toContain("In value: There is no column");
});

test("an agent is held to its steps, and its text is no answer", async () => {
  const looping = await runOn([CASES[6]], [{ toolCalls: [call("get_table_descriptions")] }], { ...agent, maxSteps: 3 });
  expect([looping.server.requests.length, looping.summary.attempts.answer]).toEqual([3, { step_limit: 1 }]);
  const talking = await runOn([CASES[6]], ["It is 30."], agent);
  expect(talking.summary).toMatchObject({ overall: { answer_acc: 0 }, attempts: { answer: { malformed: 1 } } });
});

test("the closed-book solver shows nothing of the tables", async () => {
  const replies = ["10.", '{"answer": null}', "Yes", "I doubt it."];
  const script = ({ prompt }) => replies[CASES.findIndex(({ question }) => prompt.includes(question))];
  const { server, questions } = await runOn(CASES.slice(0, 4), script, { solver: "closed-book" });
  expect(questions.map(({ scores, predicted }) => [scores.answer_acc, predicted.answer.status])).toEqual([
    [1, "ok"],
    [0, "declined"],
    [1, "ok"],
    [0, "malformed"],
  ]);
  expect(server.requests.map(({ prompt }) => prompt).join()).not.toMatch(/runs|Support|Yield/);
});

test("a user's prompts replace the built-in ones, and cannot ask for more than their stage is given", async () => {
  const prompts = folderOf({ "table.txt": "Be brief.\r\n---\r\n{{ question }}" });
  const { server } = await runOn([CASES[0]], ["[]"], { solver: "direct", prompts, stages: ["table"] });
  expect(server.requests.map(({ body }) => body.messages.map(({ content }) => content))).toEqual([
    ["Be brief.", CASES[0].question],
  ]);
  await expect(loadPrompts(folderOf({ "table.txt": "{{question}} {{table}}" }))).rejects.toThrow(/unknown slot/);
  await expect(loadPrompts(folderOf({ "tables.txt": "{{question}}" }))).rejects.toThrow(/nearest is "table.txt"/);
});

test("a user's module is a solver, with the run's model", async () => {
  const source = `export default () => ({
    async solve({ question }, { model }) {
      const { text } = await model("guess").complete({ messages: [{ role: "user", content: question }] });
      if (question.includes("Pd")) throw new Error("a bug");
      return { answer: text };
    },
  });`;
  const folder = folderOf({ "mine.mjs": source, "empty.mjs": "export default {};" });
  const { summary, questions } = await runOn(CASES.slice(0, 2), ["10"], { solver: join(folder, "mine.mjs") });
  expect(summary).toMatchObject({ solver: "mine.mjs", scored: 1, overall: { answer_acc: 1 } });
  expect(summary.stopped.message).toMatch(/solve of .*mine.mjs failed: a bug/);
  expect(questions[0].calls[0].purpose).toBe("guess");
  await expect(runOn(CASES, [""], { solver: join(folder, "empty.mjs") })).rejects.toThrow(/is no solver/);
});

test("entities are the numbers, dates and cells that a question names", async () => {
  const question = "Was Co or pt on ceria run at 500 °C on 2024-03-01, as TiO2 was?";
  const { numbers, dates, values } = await analyseEntities(catalog, question, [catalog.table("runs")]);
  expect({ numbers, dates }).toEqual({ numbers: [{ value: 500, unit: "°C" }], dates: ["2024-03-01"] });
  expect(values.map(({ column, value }) => `${column} ${value}`)).toEqual(["T (K) 500", "Metal Co", "Support Ceria"]);
});
