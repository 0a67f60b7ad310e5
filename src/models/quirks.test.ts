import { afterAll, expect, test, vi } from "vitest";
import { startModelServer } from "../../test/model-server.ts";
import { openModel } from "./open-model.ts";
import { PROVIDERS } from "./providers.ts";

for (const { keyVariables } of Object.values(PROVIDERS)) vi.stubEnv(keyVariables[0], "made-up-key-for-tests");
afterAll(() => vi.unstubAllEnvs());

const messages = [{ role: "user", content: "Which metal?" }];
const tools = [{ name: "density", description: "A density", parameters: { type: "object", properties: {} } }];
const call = { name: "density", input: { metal: "Pt" } };

async function open(name, script, options = {}) {
  const { url, requests } = await startModelServer(script);
  return { requests, model: await openModel(name, { baseUrl: url, ...options }) };
}

/** Two turns with tools, the first reply stored as JSON in between. */
async function converse(name, script) {
  const { model, requests } = await open(name, script);
  const first = await model.complete({ messages, tools });
  const results = first.toolCalls.map(({ id, name }) => ({ role: "tool", toolCallId: id, name, content: "21.45" }));
  const next = results.length > 0 ? results : [{ role: "user", content: "Call a tool." }];
  const last = await model.complete({
    messages: [...messages, JSON.parse(JSON.stringify(first.message)), ...next],
    tools,
  });
  return { first, last, requests };
}

test("an OpenAI model that reasons takes tools through Responses, which is told to store nothing", async () => {
  const { first, last, requests } = await converse("openai/gpt-5.4", [{ reasoning: "Hm", toolCalls: [call] }, "Pt"]);
  expect(first).toMatchObject({ toolCalls: [call], finishReason: "tool_calls" });
  expect(last).toMatchObject({ text: "Pt", finishReason: "stop" });
  expect(requests[1]).toMatchObject({
    wire: "responses",
    toolResults: ["21.45"],
    body: { store: false, tools: [{ strict: false }] },
  });
  expect(requests[1].body.input).toContainEqual(expect.objectContaining({ encrypted_content: "signed" }));
});

test.each([
  ["length", "cut_off"],
  ["filtered", "refused"],
])("a Responses reply that ends by %s is not scored", async (finish, kind) => {
  const { model } = await open("openai/o3", [{ text: "Half", finish }]);
  await expect(model.complete({ messages, tools })).rejects.toMatchObject({ kind });
});

test.each([
  ["openai/new-model", "This model is only supported in v1/responses", ["openai", "responses", "responses"]],
  ["openai/gpt-5", "No such route", ["responses", "openai", "openai"]],
])("%s moves to the other API for good after: %s", async (name, message, wires) => {
  const { last, requests } = await converse(name, [{ status: 404, body: { error: { message } } }, "Pt"]);
  expect([last.text, requests.map(({ wire }) => wire)]).toEqual(["Pt", wires]);
});

test("DeepSeek gets back the reasoning of a turn that held only text", async () => {
  const { requests } = await converse("deepseek/m", [{ reasoning: "Perhaps Pt", text: "Let me see" }, "Pt"]);
  expect(requests[1].body.messages[1]).toMatchObject({ content: "Let me see", reasoning_content: "Perhaps Pt" });
});

test("OpenRouter gets back its reasoning details, and Gemini its signature", async () => {
  const extra_content = { google: { thought_signature: "signed" } };
  const message = {
    role: "assistant",
    reasoning_details: [{ type: "reasoning.encrypted", data: "signed", id: "a" }],
    tool_calls: [{ id: "a", type: "function", function: { name: "density", arguments: "{}" }, extra_content }],
  };
  const { requests } = await converse("openai-compatible/m", [
    { body: { choices: [{ message, finish_reason: "tool_calls" }] } },
    "Pt",
  ]);
  expect(requests[1].body.messages[1]).toMatchObject(message);
});

test.each([
  ["google/gemini-3-pro-preview", {}, undefined],
  ["openai-compatible/google/gemini-3.1-flash", {}, undefined],
  ["google/gemini-3-pro-preview", { temperature: 0 }, 0],
  ["google/gemini-2.5-pro", {}, 0],
])("%s with %j is sent the temperature %s", async (name, options, temperature) => {
  const { parameters, notes } = await (await open(name, ["Pt"], options)).model.complete({ messages });
  expect([parameters.temperature, notes]).toEqual([temperature, []]);
});
