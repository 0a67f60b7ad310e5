import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterEach, describe, expect, test, vi } from "vitest";
import { startModelServer } from "../../test/model-server.ts";
import { folderOf } from "../../test/support.ts";
import { openModel } from "./open-model.ts";

const asking = (content = "Which metal?", more = {}) => ({ messages: [{ role: "user", content }], ...more });
const many = (model, count, more = {}) =>
  Promise.allSettled(Array.from({ length: count }, (_, at) => model.complete(asking(`Question ${at}`, more))));

async function open(script, options = {}, name = "openai-compatible/m") {
  const server = await startModelServer(script);
  return { server, model: await openModel(name, { baseUrl: server.url, backoffMilliseconds: 1, ...options }) };
}

afterEach(() => vi.unstubAllEnvs());

describe("opening", () => {
  test.each([
    ["gpt-4o", {}, "Write PROVIDER/ID"],
    ["constructor/m", {}, "Write PROVIDER/ID"],
    ["openai-compatible/m", {}, "Give --base-url"],
    ["openai-compatible/m", { baseUrl: "localhost:1" }, "not an HTTP address"],
    ["openai-compatible/m", { baseUrl: "http://me:secret@127.0.0.1/v1" }, "may not hold a password"],
    ["openai-compatible/m", { baseUrl: "http://127.0.0.1/v1", apiKeyEnv: "sk-secret" }, "not the key itself"],
    ["deepseek/m", {}, "Set DEEPSEEK_API_KEY"],
  ])("refuses %s %j", async (name, options, message) => {
    for (const variable of ["DEEPSEEK_API_KEY", "OPENAI_COMPATIBLE_BASE_URL"]) vi.stubEnv(variable, "");
    const error = await openModel(name, options).catch((failure) => failure);
    expect(error.message).toContain(message);
    expect(error.message).not.toContain("secret");
  });

  test("a server of one's own needs no key, and never gets OpenAI's", async () => {
    vi.stubEnv("OPENAI_API_KEY", "made-up-key-for-openai");
    const { model, server } = await open(["Pt"], {}, "openai-compatible/team/m:7b");
    await model.complete(asking());
    expect(server.requests[0].body.model).toBe("team/m:7b");
    expect(server.requests[0].headers.authorization).toBeUndefined();
  });
});

describe("concurrency", () => {
  test("stays within its bound, on kept connections", async () => {
    const { model, server } = await open(() => sleep(5, "Pt"), { concurrency: 3 });
    expect((await many(model, 30)).filter(({ status }) => status === "fulfilled")).toHaveLength(30);
    expect(server.load.peak).toBeLessThanOrEqual(3);
    expect(server.load.connections).toBe(3);
  });

  test("adapts to a server that takes two at a time", async () => {
    let busy = 0;
    const script = async () => {
      if (busy >= 2) return { status: 429, headers: { "retry-after-ms": "1" } };
      busy++;
      await sleep(5);
      busy--;
      return "Pt";
    };
    const { model, server } = await open(script, { concurrency: 32 });
    expect((await many(model, 100)).filter(({ status }) => status === "rejected")).toEqual([]);
    expect(server.requests.length).toBeLessThan(200);
  });

  test("a spent quota stops the requests that wait", async () => {
    const { model, server } = await open([{ status: 402 }], { concurrency: 2 });
    expect((await many(model, 50)).map(({ reason }) => reason.kind)).toEqual(Array(50).fill("fatal"));
    expect(server.requests).toHaveLength(2);
  });

  test("an endpoint that always fails stops the run", async () => {
    const { model, server } = await open([{ status: 400 }], { concurrency: 1 });
    expect((await many(model, 100)).at(-1).reason.message).toContain("25 requests in a row failed");
    expect(server.requests).toHaveLength(25);
  });

  test("a server that has gone stops the run", async () => {
    const { model, server } = await open(["Pt"]);
    await server.close();
    await expect(model.complete(asking())).rejects.toMatchObject({ kind: "fatal", reason: "unreachable" });
  });

  test("an abort ends requests in flight, in the queue and asleep", async () => {
    const stop = new AbortController();
    const onRetry = () => setTimeout(() => stop.abort(new Error("Stopped")), 10);
    const script = [{ fault: "hang" }, { status: 429, headers: { "retry-after": "100" } }];
    const { model } = await open(script, { concurrency: 2, onRetry });
    const outcomes = await many(model, 20, { signal: stop.signal });
    expect(outcomes.map(({ reason }) => reason.message)).toEqual(Array(20).fill("Stopped"));
  });
});

describe("waiting", () => {
  test.each([
    [{ headers: { "retry-after-ms": "1500", "retry-after": "9" } }, 1500],
    [{ headers: { "retry-after": "2.5" } }, 2500],
    [{ headers: { "retry-after": "Thu, 01 Jan 1970 00:00:00 GMT" } }, 0],
    [{ body: { error: { details: [{ retryDelay: "38s" }] } } }, 38_000],
  ])("reads the wait in %j", async (reply, waitMilliseconds) => {
    const { model } = await open([{ status: 429, ...reply }], { retries: 0 });
    await expect(model.complete(asking())).rejects.toMatchObject({ details: { waitMilliseconds } });
  });

  test.each([
    ["waits once for a quota that offers a wait", "insufficient_quota", { "retry-after": "0" }, 2],
    ["obeys x-should-retry", "rate_limit_exceeded", { "x-should-retry": "false" }, 1],
  ])("%s", async (_, code, headers, attempts) => {
    const { model, server } = await open([{ status: 429, headers, body: { error: { code } } }]);
    await expect(model.complete(asking())).rejects.toThrow(code);
    expect(server.requests).toHaveLength(attempts);
  });
});

describe("replies", () => {
  test("renames max_tokens for a model that asks, in all requests in flight", async () => {
    const error = { param: "max_tokens", message: "Unsupported parameter. Use 'max_completion_tokens' instead." };
    const { model } = await open(({ body }) => ("max_tokens" in body ? { status: 400, body: { error } } : "Pt"));
    const outcomes = await many(model, 4, { maxOutputTokens: 9 });
    const sent = { temperature: 0, max_completion_tokens: 9 };
    expect(outcomes.map(({ value }) => value.parameters)).toEqual(Array(4).fill(sent));
  });

  test("counts the tokens of empty attempts, and keeps a cut-off reply for the log", async () => {
    const usage = { input: 10, output: 5 };
    const { model } = await open([{ usage }, { text: "Half", finish: "length", usage }]);
    const completion = { text: "Half", attempts: 2, usage: { inputTokens: 20, outputTokens: 10 } };
    await expect(model.complete(asking())).rejects.toMatchObject({ kind: "cut_off", details: { completion } });
  });

  test("flags an unknown finish reason and missing usage", async () => {
    const { model } = await open([{ text: "Platinum", finish: "novel", usage: null }]);
    const notes = [expect.stringContaining('"novel"')];
    expect(await model.complete(asking())).toMatchObject({ notes, usage: { outputTokens: 2, estimated: true } });
  });

  test("continues a paused turn", async () => {
    vi.stubEnv("ANTHROPIC_API_KEY", "made-up");
    const { model } = await open([{ text: "Plat", finish: "pause_turn" }, "inum"], {}, "anthropic/m");
    expect(await model.complete(asking())).toMatchObject({ text: "Platinum", finishReason: "end_turn" });
  });

  test("notices a prompt that the server cut without saying so", async () => {
    const { model } = await open([4096, 9000].map((input) => ({ text: "Pt", usage: { input, output: 1 } })));
    const long = asking("Pt,TiO2,1.5\n".repeat(3000));
    await expect(model.complete(long)).rejects.toMatchObject({ kind: "too_large", reason: "prompt_cut" });
    expect((await model.complete(long)).text).toBe("Pt");
  });
});

describe("the cache", () => {
  test("keeps answers by request and settings, never failures, and survives damage", async () => {
    const cacheFolder = folderOf();
    const { model, server } = await open([{ text: "Half", finish: "length" }, "A", "B", "C", "D"], { cacheFolder });
    await expect(model.complete(asking())).rejects.toThrow("cut off");
    const first = await model.complete(asking());
    const again = (options) => openModel(model.name, { baseUrl: server.url, cacheFolder, ...options });
    expect(await (await again()).complete(asking())).toEqual({ ...first, cached: true, attempts: 0 });
    expect((await (await again({ temperature: 1 })).complete(asking())).text).toBe("B");
    expect((await model.complete(asking("Another"))).text).toBe("C");
    const entries = readdirSync(cacheFolder, { recursive: true }).filter((name) => name.endsWith(".json"));
    for (const name of entries) writeFileSync(join(cacheFolder, name), '{"version": 1, "te');
    expect((await model.complete(asking())).text).toBe("D");
  });

  test("does not lose a reply that it cannot keep", async () => {
    const { model } = await open(["Pt"], { cacheFolder: join(folderOf({ file: "" }), "file") });
    expect(await model.complete(asking())).toMatchObject({ text: "Pt", notes: [expect.stringContaining("cache")] });
  });
});
