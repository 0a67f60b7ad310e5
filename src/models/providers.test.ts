import { afterAll, describe, expect, test, vi } from "vitest";
import { COMMON_FAILURES, FAILURES } from "../../test/model-failures.ts";
import { startModelServer } from "../../test/model-server.ts";
import { ModelError } from "./model-error.ts";
import { openModel } from "./open-model.ts";
import { PROVIDERS } from "./providers.ts";

const keyOf = (provider) => `made-up-key-for-${provider}`;
for (const [name, { keyVariables }] of Object.entries(PROVIDERS)) vi.stubEnv(keyVariables[0], keyOf(name));
afterAll(() => vi.unstubAllEnvs());

const question = { system: "Be brief.", messages: [{ role: "user", content: "Which métal?" }], maxOutputTokens: 50 };

describe.each(Object.keys(PROVIDERS))("%s", (provider) => {
  async function open(script, options = {}) {
    const server = await startModelServer(script);
    const settings = { baseUrl: server.url, backoffMilliseconds: 1, retries: 3, ...options };
    return { requests: server.requests, model: await openModel(`${provider}/m`, settings) };
  }

  test("answers, with its own key, the usage and the parameters sent", async () => {
    const { model, requests } = await open([{ text: "Pt", reasoning: "Pd?", usage: { input: 7, output: 2 } }]);
    const completion = await model.complete(question);
    expect(completion).toMatchObject({ text: "Pt", model: "stand-in", attempts: 1, cached: false });
    expect(completion.usage).toEqual({ inputTokens: 7, outputTokens: 2 });
    const limit = provider === "google" ? "maxOutputTokens" : "max_tokens";
    expect(completion.parameters).toEqual({ temperature: 0, [limit]: 50 });
    expect(completion.notes).toHaveLength(provider === "deepseek" ? 1 : 0);
    expect(requests[0].prompt).toMatch(/Be brief.\nWhich métal\?/);
    expect(JSON.stringify(requests[0].headers).match(/made-up-key[\w-]+/g)).toEqual([keyOf(provider)]);
  });

  test("calls tools, and sends reasoning and results back", async () => {
    const toolCalls = ["Pt", "Pd"].map((metal) => ({ name: "density", input: { metal } }));
    const { model, requests } = await open([{ reasoning: "Look them up", toolCalls }, "Pt"]);
    const parameters = { type: "object", properties: { metal: { type: "string" } } };
    const tools = [{ name: "density", description: "A metal's density", parameters }];
    const first = await model.complete({ ...question, tools });
    expect(first.toolCalls).toMatchObject(toolCalls);
    const results = first.toolCalls.map(({ id, name }, at) => ({
      role: "tool",
      toolCallId: id,
      name,
      content: `r${at}`,
    }));
    const said = JSON.parse(JSON.stringify(first.message));
    const last = await model.complete({ messages: [...question.messages, said, ...results], tools });
    expect(last.text).toBe("Pt");
    expect(requests[1]).toMatchObject({ tools: ["density"], toolResults: ["r0", "r1"] });
    const wantedBack = { deepseek: '"reasoning_content":"Look them up"', anthropic: '"signed"', google: '"signed"' };
    expect(JSON.stringify(requests[1].body)).toContain(wantedBack[provider] ?? "call_0_1");
  });

  test.each([...FAILURES[provider], ...COMMON_FAILURES])("%s: %j", async (reason, reply) => {
    const { model, requests } = await open([reply]);
    const error = await model.complete(question).catch((failure) => failure);
    expect(error).toBeInstanceOf(ModelError);
    expect(error.reason).toBe(reason);
    const attempts = { rate_limit: 4, overload: 4, network: 4, bad_reply: 4, timeout: 3, no_text: 3 }[reason] ?? 1;
    expect(requests).toHaveLength(attempts);

    const recovering = await open([reply, "Pt"]);
    const outcomes = [];
    for (const _ of [1, 2]) {
      outcomes.push(
        await recovering.model.complete(question).then(
          ({ text }) => text,
          ({ kind }) => kind,
        ),
      );
    }
    const first = attempts > 1 ? "Pt" : error.kind;
    expect(outcomes).toEqual([first, error.kind === "fatal" ? "fatal" : "Pt"]);
  });

  test("ends a request that is kept alive for ever", async () => {
    const { model } = await open([{ fault: "hang" }], { timeoutSeconds: 0.05, retries: 0 });
    await expect(model.complete(question)).rejects.toMatchObject({ kind: "transient", reason: "timeout" });
  });

  test("drops a refused temperature once, and says so", async () => {
    const refusal = { status: 400, body: { error: { message: "`temperature` is not supported by this model." } } };
    const { model, requests } = await open(({ body }) =>
      JSON.stringify(body).includes("temperature") ? refusal : "Pt",
    );
    await model.complete(question);
    const second = await model.complete(question);
    expect(second.parameters).not.toHaveProperty("temperature");
    expect(second.notes).toEqual([expect.stringContaining("takes no temperature")]);
    expect(requests).toHaveLength(3);
  });

  test("never repeats a key that the endpoint echoes", async () => {
    const echo = `You sent ${keyOf(provider)}`;
    const { model } = await open([echo, { status: 401, body: { error: { message: echo } } }]);
    const completion = await model.complete(question);
    const error = await model.complete(question).catch((failure) => failure);
    expect([completion.text, error.message]).toEqual(["You sent [key]", expect.stringContaining("You sent [key]")]);
    expect(JSON.stringify([completion, error, error.stack, error.cause, model])).not.toContain("made-up-key");
  });
});
