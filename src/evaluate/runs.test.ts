import { spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { startModelServer } from "../../test/model-server.ts";
import { askedIn, CASES, modelAt, newRun, questionFile, rightReply, smallCatalog } from "../../test/small-benchmark.ts";
import { COMMAND, folderOf } from "../../test/support.ts";
import { estimateRun } from "./dry-run.ts";
import { evaluate } from "./evaluate.ts";
import { gateFailures } from "./gate.ts";
import { readRun, scoreRun } from "./read-run.ts";

const catalog = await smallCatalog();
const file = questionFile();

const run = (server, out, more = {}, modelOptions = {}) =>
  evaluate(catalog, [file], {
    out,
    solver: "closed-book",
    ...modelAt(server, { concurrency: 1, ...modelOptions }),
    ...more,
  });
const argsFor = (server, out) => [
  ...[COMMAND, "eval", file, "--out", out, "--catalog", catalog.folder, "--solver", "direct", "--concurrency", "1"],
  ...["--model", "openai-compatible/scripted", "--base-url", server.url],
];
const error = (status, message, code = undefined) => ({ status, body: { error: { message, code } } });

test.each(["SIGKILL", "SIGINT"])(
  "%s loses only the request in flight, and a held folder is refused",
  async (signal) => {
    const server = await startModelServer((request) =>
      request.index === 10 ? { fault: "hang" } : rightReply(request),
    );
    const out = newRun();
    const child = spawn(process.execPath, argsFor(server, out), { stdio: "ignore" });
    await vi.waitUntil(() => server.requests.length > 10, { timeout: 100_000 });
    await expect(run(server, out, { solver: "direct" })).rejects.toMatchObject({ code: "locked" });
    child.kill(signal);
    await once(child, "exit");
    expect(await scoreRun(out)).toMatchObject({ scored: 2, complete: false, requests: { answered: 10 } });

    appendFileSync(join(out, "log.jsonl"), '{"entry":"result","index":2,"id');
    const resumed = await run(server, out, { solver: "direct" });
    expect(resumed).toMatchObject({ complete: true, damagedLines: 0, overall: { answer_acc: 1 } });
    expect(server.requests).toHaveLength(8 * 4 + 1);
  },
);

test.skipIf(process.platform === "win32")(
  "a log that can grow no further stops the run, which then resumes",
  async () => {
    const [server, out] = [await startModelServer((request) => rightReply(request)), newRun()];
    const limited = ["-c", 'ulimit -f 16 && exec "$@"', "sh", process.execPath, ...argsFor(server, out)];
    expect(await once(spawn("sh", limited, { stdio: "ignore" }), "exit")).toEqual([1, null]);
    expect(server.requests.length).toBeLessThan(8 * 4);
    expect(await run(server, out, { solver: "direct" })).toMatchObject({ complete: true, overall: { answer_acc: 1 } });
    expect(server.requests.length).toBeLessThanOrEqual(8 * 4 + 1);
  },
);

test("a damaged result is worked out again from its logged reply", async () => {
  const [server, out] = [await startModelServer((request) => rightReply(request)), newRun()];
  await run(server, out);
  const log = join(out, "log.jsonl");
  writeFileSync(log, readFileSync(log, "utf8").replace('{"entry":"result"', "\0\0\0"));
  expect(await run(server, out)).toMatchObject({ complete: true, damagedLines: 1, overall: { answer_acc: 1 } });
  expect(server.requests).toHaveLength(8);
});

test("each outcome is counted apart, and a failed request is never a wrong answer", async () => {
  const outcomes = [
    error(503, "Overloaded"),
    error(400, "Too long", "context_length_exceeded"),
    { text: '{"answer": true}', finish: "length" },
    { text: "", finish: "filtered" },
    { text: "" },
  ];
  let isMended = false;
  const server = await startModelServer(
    (request) => (!isMended && outcomes[askedIn(request).at]) || rightReply(request),
  );
  const out = newRun();
  const first = await run(server, out, {}, { retries: 1 });
  expect(first).toMatchObject({ scored: 7, complete: false, stopped: { code: "model_transient" } });
  expect(first.requests).toEqual({ transient: 1, too_large: 1, cut_off: 1, refused: 1, empty: 1, answered: 3 });
  expect(first.retries.overload).toBe(1);
  expect(first.scores.overall.answer_acc).toMatchObject({ n: 6, value: 0.5, unusable: 3, withoutUnusable: 1 });
  expect(gateFailures(first, { answer_acc: 0 })).toHaveLength(1);

  isMended = true;
  const asked = server.requests.length;
  expect(await run(server, out)).toMatchObject({ scored: 8, complete: true, overall: { answer_acc: 5 / 8 } });
  expect(server.requests.length - asked).toBe(2);
});

test("a bad key stops the run at once, and is never written", async () => {
  const key = "sk-synthetic-0123456789abcdef";
  vi.stubEnv("OPENAI_COMPATIBLE_API_KEY", key);
  const server = await startModelServer((request) =>
    request.index < 2 ? rightReply(request) : error(401, `Bad ${key}`),
  );
  const out = newRun();
  const summary = await run(server, out).finally(vi.unstubAllEnvs);
  expect(summary).toMatchObject({ scored: 2, stopped: { code: "model_fatal" }, overall: { answer_acc: 1 } });
  expect(server.requests.map(({ headers }) => headers.authorization)).toEqual(Array(3).fill(`Bearer ${key}`));
  const written = readdirSync(out).filter((name) => name.includes("."));
  expect(written.map((name) => readFileSync(join(out, name), "utf8")).join()).not.toContain(key);
  expect((await readRun(out)).manifest.sent).toMatchObject([{ endpoint: server.url, temperature: 0 }]);
});

test("a budget holds over all sittings, and a larger one goes on", async () => {
  const server = await startModelServer((request) => ({ text: rightReply(request), usage: { input: 90, output: 10 } }));
  const out = newRun();
  expect(await run(server, out, { tokenBudget: 300 })).toMatchObject({ scored: 3, stopped: { code: "budget" } });
  const price = { input: 1000, output: 11_000 };
  expect(await run(server, out, { costBudget: 0.99, price })).toMatchObject({ scored: 5, stopped: { code: "budget" } });
  expect(await run(server, out)).toMatchObject({ complete: true, usage: { input: 720, output: 80 } });
});

test("another run reuses cached replies", async () => {
  const [server, cacheFolder] = [await startModelServer((request) => rightReply(request)), folderOf()];
  await run(server, newRun(), { sample: 1 }, { cacheFolder });
  expect(await run(server, newRun(), {}, { cacheFolder })).toMatchObject({ scored: 8, overall: { answer_acc: 1 } });
  expect(server.requests).toHaveLength(8);
});

test("a folder with other settings, or from a newer version, is refused and left alone", async () => {
  const [server, out] = [await startModelServer((request) => rightReply(request)), newRun()];
  await run(server, out);
  const prompts = folderOf({ "closed-book.txt": "{{question}}" });
  await expect(run(server, out, { solver: "direct" })).rejects.toThrow(/solver \(it had "closed-book"\)/);
  await expect(run(server, out, {}, { temperature: 1 })).rejects.toThrow(/parameters/);
  await expect(run(server, out, { sample: 1 })).rejects.toThrow(/differs in questions/);
  await expect(run(server, out, { prompts })).rejects.toThrow(/differs in prompts/);
  const other = await smallCatalog({ "metals.csv": "Metal,Density\nPt,1\n" });
  await expect(evaluate(other, [file], { out, solver: "closed-book", ...modelAt(server) })).rejects.toThrow(
    /in tables/,
  );
  expect(await run(server, out)).toMatchObject({ complete: true });
  expect(server.requests).toHaveLength(8);
  writeFileSync(join(out, "manifest.json"), '{"format": 99}');
  await expect(scoreRun(out)).rejects.toThrow(/newer catatqa/);
});

test.each([
  [{ solver: "drect" }, /nearest is "direct"/],
  [{ solver: "direct" }, /needs a model/],
  [{ model: "openai-compatible/x" }, /uses no model/],
  [{ tables: ["run"] }, /nearest is "runs"/],
  [{ levels: ["complex"] }, /Loosen the filters/],
  [{ costBudget: 1 }, /--price/],
])("the wrong call %j writes nothing", async (options, message) => {
  const out = newRun();
  await expect(evaluate(catalog, [file], { out, ...options })).rejects.toThrow(message);
  expect(existsSync(out)).toBe(false);
});

test("a broken last line is named before any work begins", async () => {
  const [broken, out] = [questionFile(), newRun()];
  appendFileSync(broken, "{oops\n");
  await expect(evaluate(catalog, [broken], { out })).rejects.toThrow(/questions\.jsonl line 9/);
  expect(existsSync(out)).toBe(false);
});

test("a sample is seeded, balanced by type, free of the files' order, and within a larger one", async () => {
  const cases = Array.from({ length: 60 }, (_, at) => ({ ...CASES[2 * (at % 2)], question: `Question ${at}` }));
  const drawn = async (from, options) => {
    const out = newRun();
    await evaluate(catalog, [questionFile(from)], { out, solver: { rankTables: () => [] }, ...options });
    return (await readRun(out)).questions.map(({ type, question }) => `${type} ${question}`).sort();
  };
  const five = await drawn(cases, { sample: 5 });
  expect([five.length, five.filter((one) => one.startsWith("cell_query")).length]).toEqual([10, 5]);
  expect(await drawn(cases.toReversed(), { sample: 5 })).toEqual(five);
  expect(await drawn(cases, { sample: 12 })).toEqual(expect.arrayContaining(five));
  expect(await drawn(cases, { sample: 5, seed: 1 })).not.toEqual(five);
  expect(await drawn(cases, { sample: 5, types: ["cell_query"] })).toEqual(five.slice(0, 5));
});

test("a dry run sends nothing, and foretells a faultless run", async () => {
  const server = await startModelServer((request) => rightReply(request));
  const { requests, inputTokens } = await estimateRun(catalog, [file], { solver: "direct", ...modelAt(server) });
  expect(server.requests).toHaveLength(0);
  const { usage } = await run(server, newRun(), { solver: "direct" });
  expect(requests).toEqual({ least: server.requests.length, most: 72 });
  expect(inputTokens.least / usage.input).toBeCloseTo(1, 1);
});

test("a run goes on at another address only with the same model", async () => {
  const out = newRun();
  const first = await startModelServer((request) => (request.index < 2 ? rightReply(request) : error(401, "No key")));
  expect((await run(first, out)).scored).toBe(2);
  const choices = [{ index: 0, message: { role: "assistant", content: "1" }, finish_reason: "stop" }];
  const other = await startModelServer(() => ({
    status: 200,
    body: { id: "1", created: 1, model: "larger", choices },
  }));
  expect(await run(other, out)).toMatchObject({ scored: 2, stopped: { message: expect.stringContaining('"larger"') } });
  expect((await run(await startModelServer((request) => rightReply(request)), out)).complete).toBe(true);
});
