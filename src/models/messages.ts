import type { JSONValue } from "ai";
import { jsonrepair } from "jsonrepair";
import type { AssistantMessage, Message, ModelRequest, ToolCall } from "./model.ts";
import type { SdkModel } from "./providers.ts";

type CallOptions = Parameters<SdkModel["doGenerate"]>[0];
type SdkMessage = CallOptions["prompt"][number];
type AssistantParts = Extract<SdkMessage, { role: "assistant" }>["content"];
export type SdkResult = Awaited<ReturnType<SdkModel["doGenerate"]>>;

/** A request's messages and tools in the AI SDK's form. */
export function toSdkCall(
  { system, messages, tools }: ModelRequest,
  isResponses: boolean,
): Pick<CallOptions, "prompt" | "tools" | "providerOptions"> {
  const prompt: SdkMessage[] = system ? [{ role: "system", content: system }] : [];
  for (const message of messages.map(toSdkMessage)) {
    const last = prompt.at(-1);
    // Gemini wants all the results of one turn in one message.
    if (message.role === "tool" && last?.role === "tool") last.content.push(...message.content);
    else prompt.push(message);
  }
  const functions = tools?.map(({ name, description, parameters: inputSchema }) => {
    return { type: "function" as const, name, description, inputSchema, ...(isResponses && { strict: false }) };
  });
  // Unless told not to, the Responses API keeps each conversation, and makes every argument of a tool a required one.
  const providerOptions = isResponses ? { openai: { store: false } } : undefined;
  return { prompt, tools: functions?.length ? functions : undefined, providerOptions };
}

function toSdkMessage(message: Message): SdkMessage {
  if (message.role === "user") return { role: "user", content: [{ type: "text", text: message.content }] };
  if (message.role === "tool") {
    const { toolCallId, name: toolName, content: value } = message;
    return { role: "tool", content: [{ type: "tool-result", toolCallId, toolName, output: { type: "text", value } }] };
  }
  if (message.providerParts) {
    const content = message.providerParts as AssistantParts;
    const providerOptions = content.find((part) => part.providerOptions?.openaiCompatible)?.providerOptions;
    return { role: "assistant", content, providerOptions };
  }
  const text: AssistantParts = message.content ? [{ type: "text", text: message.content }] : [];
  return { role: "assistant", content: [...text, ...(message.toolCalls ?? []).map(toSdkToolCall)] };
}

function toSdkToolCall({ id, name, input }: ToolCall): AssistantParts[number] {
  // Providers take back only an object, whatever the model wrote.
  return { type: "tool-call", toolCallId: id, toolName: name, input: typeof input === "object" && input ? input : {} };
}

/** The SDK's reply as one message: every text block, and never the reasoning. */
export function fromSdkContent(content: SdkResult["content"], reasoningDetails?: JSONValue): AssistantMessage {
  const toolCalls: ToolCall[] = [];
  const providerParts: AssistantParts = [];
  let text = "";
  for (const part of content) {
    // The SDK files Gemini's signature under the provider's name, and looks for it under Google's.
    const { compatible: google, ...others } = part.providerMetadata ?? {};
    const providerOptions = google ? { ...others, google } : part.providerMetadata;
    if (part.type === "text") text += part.text;
    if (part.type === "text" || part.type === "reasoning") {
      providerParts.push({ type: part.type, text: part.text, providerOptions });
    } else if (part.type === "tool-call") {
      const call = { id: part.toolCallId, name: part.toolName, input: parseArguments(part.input) };
      toolCalls.push(call);
      providerParts.push({ ...toSdkToolCall(call), providerOptions });
    }
  }
  // OpenRouter's own form of reasoning, which the SDK drops, goes back as a field of the message.
  if (reasoningDetails) {
    providerParts.push({
      type: "reasoning",
      text: "",
      providerOptions: { openaiCompatible: { reasoning_details: reasoningDetails } },
    });
  }
  return { role: "assistant", content: text, ...(toolCalls.length > 0 && { toolCalls }), providerParts };
}

function parseArguments(text: string): unknown {
  try {
    return JSON.parse(text.trim().endsWith("}") ? jsonrepair(text) : text.trim() || "{}");
  } catch {
    return text;
  }
}
