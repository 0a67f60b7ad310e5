// The providers' wire formats, as the stand-in reads and writes them. DeepSeek's is OpenAI's with `reasoning_content`.
import type { ScriptedReply, SeenRequest } from "./model-server.ts";

export type Wire = "openai" | "responses" | "anthropic" | "google";
type Json = ReturnType<typeof JSON.parse>;

const FINISH: Record<Wire, Record<string, string>> = {
  openai: { stop: "stop", tools: "tool_calls", length: "length", filtered: "content_filter" },
  responses: { length: "max_output_tokens", filtered: "content_filter" },
  anthropic: { stop: "end_turn", tools: "tool_use", length: "max_tokens", filtered: "refusal" },
  google: { stop: "STOP", tools: "STOP", length: "MAX_TOKENS", filtered: "SAFETY" },
};

const textOf = (content: Json): string =>
  Array.isArray(content) ? content.map((part) => part.text ?? "").join("") : (content ?? "");

export function readRequest(path: string, body: Json): Pick<SeenRequest, "wire" | "prompt" | "tools" | "toolResults"> {
  const tools: Json[] = body.tools ?? [];
  if (path.includes(":generateContent")) {
    const turns: Json[] = [body.systemInstruction ?? { parts: [] }, ...body.contents];
    const results = turns.flatMap((turn) => turn.parts).filter((part) => part.functionResponse);
    return {
      wire: "google",
      prompt: turns.map((turn) => textOf(turn.parts)).join("\n"),
      tools: tools.flatMap((tool) => tool.functionDeclarations).map((tool) => tool.name),
      toolResults: results.map((part) => part.functionResponse.response.content),
    };
  }
  if (path.endsWith("/responses")) {
    const items: Json[] = body.input;
    return {
      wire: "responses",
      prompt: items.map((item) => textOf(item.content)).join("\n"),
      tools: tools.map((tool) => tool.name),
      toolResults: items.filter((item) => item.type === "function_call_output").map((item) => item.output),
    };
  }
  const messages: Json[] = body.messages;
  const prompt = [textOf(body.system), ...messages.map((message) => textOf(message.content))].join("\n");
  if (path.endsWith("/messages")) {
    const results = messages.flatMap((message) => message.content).filter((part) => part.type === "tool_result");
    const toolResults = results.map((part) => textOf(part.content));
    return { wire: "anthropic", prompt, tools: tools.map((tool) => tool.name), toolResults };
  }
  const toolResults = messages.filter((message) => message.role === "tool").map((message) => message.content);
  return { wire: "openai", prompt, tools: tools.map((tool) => tool.function.name), toolResults };
}

export function encodeReply({ wire, index, prompt }: SeenRequest, reply: ScriptedReply): unknown {
  const { text = "", reasoning } = reply;
  const calls = (reply.toolCalls ?? []).map((call, place) => ({ ...call, id: `call_${index}_${place}` }));
  const ending = reply.finish ?? (calls.length > 0 ? "tools" : "stop");
  const finish = FINISH[wire][ending] ?? ending;
  const { input, output } = reply.usage ?? { input: Math.ceil(prompt.length / 4), output: Math.ceil(text.length / 4) };
  if (wire === "responses") {
    const content = [{ type: "output_text", text, annotations: [] }];
    return {
      id: `resp_${index}`,
      created_at: 1,
      model: "stand-in",
      error: null,
      status: reply.finish ? "incomplete" : "completed",
      incomplete_details: reply.finish ? { reason: finish } : null,
      output: [
        ...(reasoning ? [{ type: "reasoning", id: `rs_${index}`, encrypted_content: "signed", summary: [] }] : []),
        ...(text ? [{ type: "message", role: "assistant", id: `msg_${index}`, content }] : []),
        ...calls.map(({ id, name, input }) => ({
          type: "function_call",
          id: `fc_${id}`,
          call_id: id,
          name,
          arguments: JSON.stringify(input),
        })),
      ],
      usage: { input_tokens: input, output_tokens: output },
    };
  }
  if (wire === "anthropic") {
    const content = [
      ...(reasoning ? [{ type: "thinking", thinking: reasoning, signature: "signed" }] : []),
      ...(text ? [{ type: "text", text }] : []),
      ...calls.map((call) => ({ type: "tool_use", ...call })),
    ];
    const usage =
      reply.usage === null ? { input_tokens: 0, output_tokens: 0 } : { input_tokens: input, output_tokens: output };
    return {
      type: "message",
      id: `msg_${index}`,
      role: "assistant",
      model: "stand-in",
      content,
      stop_reason: finish,
      usage,
    };
  }
  if (wire === "google") {
    const parts = [
      ...(reasoning ? [{ text: reasoning, thought: true }] : []),
      ...(text ? [{ text }] : []),
      ...calls.map(({ name, input }) => ({ functionCall: { name, args: input }, thoughtSignature: "signed" })),
    ];
    return {
      candidates: [{ content: { role: "model", ...(parts.length > 0 && { parts }) }, finishReason: finish }],
      modelVersion: "stand-in",
      usageMetadata: reply.usage === null ? undefined : { promptTokenCount: input, candidatesTokenCount: output },
    };
  }
  const toolCalls = calls.map(({ id, name, input }) => {
    return {
      id,
      type: "function",
      function: { name, arguments: typeof input === "string" ? input : JSON.stringify(input) },
    };
  });
  const message = { role: "assistant", content: text || null, reasoning_content: reasoning };
  return {
    id: `chatcmpl-${index}`,
    object: "chat.completion",
    model: "stand-in",
    choices: [
      { index: 0, message: { ...message, ...(calls.length > 0 && { tool_calls: toolCalls }) }, finish_reason: finish },
    ],
    usage:
      reply.usage === null
        ? undefined
        : { prompt_tokens: input, completion_tokens: output, total_tokens: input + output },
  };
}
