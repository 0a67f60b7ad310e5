import type { JSONValue } from "ai";
import { messageOf } from "../support/errors.ts";
import { type Endpoint, withoutKey } from "./endpoint.ts";
import { type Exchange, send } from "./exchange.ts";
import { failureOf, wasPromptCut } from "./finish.ts";
import { fromSdkContent, type SdkResult, toSdkCall } from "./messages.ts";
import {
  type Completion,
  estimateTokens,
  type ModelOptions,
  type ModelRequest,
  temperatureFor,
  type Usage,
} from "./model.ts";
import { ModelError } from "./model-error.ts";

/** Sends a request once, leaving out or renaming the parameters that the model is known to refuse. */
export type Attempt = (request: ModelRequest, refused: ReadonlySet<string>) => Promise<Completion>;

const NOT_PARAMETERS = new Set([
  "model",
  "messages",
  "contents",
  "system",
  "systemInstruction",
  "tools",
  "input",
  "include",
]);
/** OpenAI's models that reason. Some take tools only through the Responses API. */
const REASONING_MODEL = /^(o\d|gpt-([5-9]|[1-9]\d)\b)/;

/** The SDK's provider is called directly: its `generateText` would add a second retry layer, and much time. */
export async function prepareAttempt(endpoint: Endpoint, options: ModelOptions): Promise<Attempt> {
  // Making the SDK's model is costly, so all attempts share one, and each is known by its signal.
  const exchanges = new WeakMap<AbortSignal, Exchange>();
  const transport: typeof fetch = (url, init) => {
    const signal = init?.signal as AbortSignal;
    return send(endpoint, exchanges.get(signal) as Exchange, String(url), { ...init, signal });
  };
  const connection = { baseURL: endpoint.baseUrl, apiKey: endpoint.key, fetch: transport };
  const usual = await endpoint.provider.load(endpoint.id, connection);
  const responses = await endpoint.provider.loadResponses?.(endpoint.id, connection);
  const { timeoutSeconds = 600 } = options;
  const temperature = temperatureFor(endpoint.id, options);

  return async (request, refused) => {
    const started = performance.now();
    const deadline = new AbortController();
    const abort = (): void => deadline.abort();
    const timer = setTimeout(abort, timeoutSeconds * 1000);
    request.signal?.addEventListener("abort", abort);
    const exchange: Exchange = { refused, sent: "" };
    exchanges.set(deadline.signal, exchange);
    try {
      request.signal?.throwIfAborted();
      const reasonsWithTools = request.tools?.length && REASONING_MODEL.test(endpoint.id);
      const wantsResponses = (reasonsWithTools || refused.has("chat")) && !refused.has("responses");
      const model = (wantsResponses && responses) || usual;
      const call = toSdkCall(request, model === responses);
      const result = await model.doGenerate({
        ...call,
        ...(options.reasoningEffort && { providerOptions: withEffort(call.providerOptions, options.reasoningEffort) }),
        seed: options.seed === undefined ? undefined : options.seed + (request.repeat ?? 0),
        abortSignal: deadline.signal,
        temperature: refused.has("temperature") ? undefined : temperature,
        maxOutputTokens: options.maxOutputTokens ?? request.maxOutputTokens,
      });
      const completion = toCompletion(result, request, exchange.sent, endpoint, performance.now() - started);
      if (temperature !== undefined && !("temperature" in completion.parameters)) {
        completion.notes.push("The model takes no temperature, so it ran at its own default.");
      }
      return checked(completion, request, endpoint);
    } catch (error) {
      request.signal?.throwIfAborted();
      if (deadline.signal.aborted) {
        throw new ModelError("timeout", `${endpoint.baseUrl} gave no reply in ${timeoutSeconds} s. Raise --timeout.`);
      }
      if (error instanceof ModelError || exchange.sent === "") throw error;
      const detail = withoutKey(messageOf(error), endpoint.key, 4).slice(0, 200);
      throw new ModelError("bad_reply", `${endpoint.baseUrl} gave no model's reply (${detail}). Check the base URL.`);
    } finally {
      clearTimeout(timer);
      request.signal?.removeEventListener("abort", abort);
    }
  };
}

type ProviderOptions = ReturnType<typeof toSdkCall>["providerOptions"];

/** Each provider reads only its own entry. */
function withEffort(options: ProviderOptions, effort: string): ProviderOptions {
  return {
    openai: { ...options?.openai, reasoningEffort: effort },
    openaiCompatible: { reasoningEffort: effort },
    anthropic: { effort },
    google: { thinkingConfig: { thinkingLevel: effort } },
  };
}

interface RawBody {
  modelVersion?: string;
  /** The Responses API gives this, and a finish reason only where the reply is incomplete. */
  status?: string;
  promptFeedback?: { blockReason?: string };
  choices?: { message?: { refusal?: unknown; reasoning_details?: JSONValue } }[];
}

function toCompletion(
  result: SdkResult,
  request: ModelRequest,
  sent: string,
  endpoint: Endpoint,
  milliseconds: number,
): Completion {
  const raw = (result.response?.body ?? {}) as RawBody;
  const { providerParts, ...said } = fromSdkContent(result.content, raw.choices?.[0]?.message?.reasoning_details);
  const message = request.tools?.length ? { ...said, providerParts } : said;
  const { generationConfig, ...body } = JSON.parse(sent);
  const fields = Object.entries({ ...body, ...generationConfig });
  const parameters = Object.fromEntries(fields.filter(([name]) => !NOT_PARAMETERS.has(name)));
  const refusal = raw.choices?.[0]?.message?.refusal;
  const isRefusal = (typeof refusal === "string" && refusal !== "") || raw.promptFeedback?.blockReason;
  const ending = raw.status === "completed" ? result.finishReason.unified.replace("-", "_") : "unknown";
  const notes: string[] = [];
  if (endpoint.providerName === "deepseek" && result.content.some(({ type }) => type === "reasoning")) {
    notes.push("DeepSeek ignores the temperature while it reasons.");
  }
  return {
    text: message.content,
    toolCalls: message.toolCalls ?? [],
    message,
    usage: usageOf(result, sent),
    finishReason: isRefusal ? "refusal" : (result.finishReason.raw ?? ending),
    model: result.response?.modelId ?? raw.modelVersion ?? endpoint.id,
    milliseconds: Math.round(milliseconds),
    parameters,
    attempts: 1,
    cached: false,
    notes,
  };
}

function usageOf({ usage, content }: SdkResult, sent: string): Usage {
  const [inputTokens, outputTokens = 0] = [usage.inputTokens.total, usage.outputTokens.total];
  if (inputTokens) return { inputTokens, outputTokens };
  const written = content.map((part) => ("text" in part ? part.text : "input" in part ? part.input : "")).join("");
  return { inputTokens: estimateTokens(sent), outputTokens: estimateTokens(written), estimated: true };
}

function checked(completion: Completion, request: ModelRequest, endpoint: Endpoint): Completion {
  const { inputTokens, estimated } = completion.usage;
  if (endpoint.provider.url === undefined && !estimated) {
    const prompt = [request.system, ...request.messages.map(({ content }) => content)].join("\n");
    if (wasPromptCut(prompt, inputTokens)) {
      const read = `${inputTokens} tokens of a prompt of about ${estimateTokens(prompt)}`;
      const message = `${endpoint.baseUrl} read only ${read}. Raise the server's context size.`;
      throw new ModelError("prompt_cut", message, { completion });
    }
  }
  const failure = failureOf(completion);
  if (failure) throw failure;
  return completion;
}
