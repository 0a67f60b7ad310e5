import { codeOf, messageOf } from "../support/errors.ts";
import { failureIn } from "./classify.ts";
import { type Endpoint, withoutKey } from "./endpoint.ts";
import { post } from "./http.ts";
import { ModelError } from "./model-error.ts";

export interface Exchange {
  /** Parameters that the model is known to refuse, and the APIs: `chat` or `responses`. */
  refused: ReadonlySet<string>;
  /** The body as it was really sent. */
  sent: string;
}

/** Sends what the SDK built. Failures are read here, from the raw reply, and only a success goes back to the SDK. */
export async function send(
  endpoint: Endpoint,
  exchange: Exchange,
  url: string,
  init: RequestInit & { signal: AbortSignal },
): Promise<Response> {
  const isResponses = url.endsWith("/responses");
  exchange.sent =
    exchange.refused.has("max_tokens") && !isResponses ? withCompletionTokens(String(init.body)) : String(init.body);
  const reply = await post(url, init.headers as Record<string, string>, exchange.sent, init.signal).catch((error) => {
    throw networkFailure(error, endpoint);
  });
  const failure = failureIn(reply, endpoint);
  // Some models have only one of OpenAI's two APIs, and many a relay lacks the newer.
  if (failure && isResponses && [404, 405, 501].includes(reply.status)) failure.details.parameter = "responses";
  if (
    failure &&
    !isResponses &&
    endpoint.provider.loadResponses &&
    reply.status < 500 &&
    /v1\\?\/responses|responses api/i.test(reply.body)
  ) {
    failure.details.parameter = "chat";
  }
  if (failure) throw failure;
  return responseOf(withoutKey(reply.body, endpoint.key, 12));
}

/** The parts of a Response that the SDK reads. The web stream of a real one costs as much as the request. */
function responseOf(text: string): Response {
  const chunks = [Buffer.from(text)];
  const reader = { read: () => ({ done: chunks.length === 0, value: chunks.pop() }), cancel() {}, releaseLock() {} };
  return { ok: true, status: 200, headers: new Headers(), body: { getReader: () => reader } } as unknown as Response;
}

function withCompletionTokens(body: string): string {
  const { max_tokens: limit, ...rest } = JSON.parse(body);
  return JSON.stringify({ max_completion_tokens: limit, ...rest });
}

function networkFailure(error: unknown, { baseUrl }: Endpoint): ModelError {
  const code = codeOf(error) ?? messageOf(error);
  const isAbsent = /ECONNREFUSED|ENOTFOUND|EPROTO|CERT|SELF_SIGNED|UNABLE_TO_VERIFY/.test(code);
  const message = `Cannot reach ${baseUrl} (${code}). Check the address, and that the server is running.`;
  return new ModelError(isAbsent ? "unreachable" : "network", message);
}
