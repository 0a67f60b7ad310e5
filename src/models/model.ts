/** A function that the model may call. */
export interface ToolDefinition {
  name: string;
  description: string;
  /** A JSON Schema of an object, such as `z.toJSONSchema` gives. */
  parameters: Record<string, unknown>;
}

export interface ToolCall {
  id: string;
  name: string;
  /** The parsed arguments, or their text where that is not JSON. Validate them before use. */
  input: unknown;
}

export interface AssistantMessage {
  role: "assistant";
  content: string;
  toolCalls?: ToolCall[];
  /** Reasoning and signatures that some providers want back in a conversation with tools. Pass them on untouched. */
  providerParts?: unknown[];
}

export type Message =
  | { role: "user"; content: string }
  | AssistantMessage
  | { role: "tool"; toolCallId: string; name: string; content: string };

export interface ModelRequest {
  system?: string;
  messages: Message[];
  tools?: ToolDefinition[];
  /** The model's own `maxOutputTokens` setting, where a user gave one, wins over this. */
  maxOutputTokens?: number;
  /** Which repeat of the same request this is, from 0. Each has its own seed and its own place in the cache. */
  repeat?: number;
  signal?: AbortSignal;
}

export interface Usage {
  inputTokens: number;
  /** Reasoning included. */
  outputTokens: number;
  /** Set where the endpoint reported no usage, so that it was estimated from the text. */
  estimated?: boolean;
}

export interface Completion {
  /** The reply as it came, think tags included. `parse-reply.ts` reads it. */
  text: string;
  toolCalls: ToolCall[];
  /** The reply as the next message of the conversation. */
  message: AssistantMessage;
  usage: Usage;
  /** In the provider's own words. */
  finishReason: string;
  /** The model that the endpoint says answered. */
  model: string;
  /** The time of the attempt that succeeded. */
  milliseconds: number;
  /** What was really sent, apart from messages and tools. */
  parameters: Record<string, unknown>;
  attempts: number;
  /** A cached reply keeps its first usage and time, and costs nothing. */
  cached: boolean;
  /** What a reader of the results should know, such as a parameter that the model refused. */
  notes: string[];
}

export interface Model {
  /** `PROVIDER/ID`. */
  readonly name: string;
  /** Waits its turn and retries by itself. Rejects with a `ModelError`, or with the reason of an aborted signal. */
  complete(request: ModelRequest): Promise<Completion>;
}

export interface ModelOptions {
  baseUrl?: string;
  /** The environment variable that holds the key, where it is not the provider's usual one. */
  apiKeyEnv?: string;
  /** The most requests in flight. Default 8. */
  concurrency?: number;
  /** Default 0, except for Gemini 3 and later. */
  temperature?: number;
  maxOutputTokens?: number;
  seed?: number;
  /** In the provider's own words, such as `low` or `high`. */
  reasoningEffort?: string;
  /** The whole time allowed for one attempt. Default 600. */
  timeoutSeconds?: number;
  /** Further attempts after a transient failure. Default 6. */
  retries?: number;
  /** The first wait before a retry, which then doubles. Default 250. */
  backoffMilliseconds?: number;
  /** Where answered requests are kept and reused. Without it, nothing is. */
  cacheFolder?: string;
  /** Called before each wait, to count retries or show them. */
  onRetry?: (retry: { reason: string; message: string; waitMilliseconds: number }) => void;
}

export const DEFAULT_CONCURRENCY = 8;

/** The temperature to send. Google advises leaving that of Gemini 3 and later alone, since a low one makes them loop. */
export function temperatureFor(model: string, { temperature }: ModelOptions): number | undefined {
  return temperature ?? (/\bgemini-([3-9]|[1-9]\d|[a-z-]+-latest)\b/.test(model) ? undefined : 0);
}

/** A rough count, for budgets and dry runs. */
export function estimateTokens(text: string): number {
  return Math.ceil(text.length / 4);
}
