import { retryAfterMs } from "../support/retry-after.ts";
import { jsonOrNothing } from "../support/validate.ts";
import { shortened } from "../support/words.ts";
import { type Endpoint, withoutKey } from "./endpoint.ts";
import type { HttpReply } from "./http.ts";
import { type FailureReason, ModelError } from "./model-error.ts";

/** What an error reply says, whichever provider's shape it has. */
interface Complaint {
  /** The status, or the one given inside a 200. */
  status: number;
  message: string;
  /** The whole error as JSON, for codes wherever they are nested. */
  fields: string;
  wait: number | undefined;
}

const SPENT =
  /"(insufficient_quota|credit_balance_exhausted|\w+_(spend|usage)_limit_(exceeded|reached)|billing_error|billing_hard_limit_reached|FAILED_PRECONDITION)"/;
const DAILY = /"quota(Id|Metric)":"[^"]*Per_?Day/i;
const SPENT_IN_WORDS = /credit balance is too low|(api )?usage limits|spend(ing)? limit|insufficient balance/i;
const BAD_KEY = /"(invalid_api_key|authentication_error|permission_error|API_KEY_INVALID|UNAUTHENTICATED)"/;
const THROTTLED = /rate.?limit|throttl|too many requests|RESOURCE_EXHAUSTED|please wait|(tokens|requests) per min/i;
const OVERFLOW =
  /context.length|context.(size|window)|prompt is too long|input token count|(input|prompt|context)\b[^."]{0,40}too (long|large)|request_too_large|too many (input )?tokens/i;
const NO_MODEL =
  /"model_not_found"|\bmodel\b[^"]{0,80}(not found|not exist)|not a valid model|(invalid|unknown) model/i;
const FILTERED = /"(content_filter|content_policy_violation|invalid_prompt)"|content exists risk|flagged/i;

/** The first rule that holds decides: a status alone can mean several things. */
const RULES: [FailureReason, (complaint: Complaint) => boolean][] = [
  // Ollama quotes the model's own text here, which could match any other rule.
  ["bad_tool_call", ({ message }) => /^(error parsing|failed to parse) tool call/i.test(message)],
  // llama.cpp's slots share one context, which other requests may have filled. A prompt too long for it has a code.
  [
    "overload",
    ({ status, fields }) =>
      status === 500 && /context size has been exceeded/i.test(fields) && !/exceed_context_size/.test(fields),
  ],
  ["quota", ({ fields }) => SPENT.test(fields) || DAILY.test(fields)],
  ["quota", ({ status, message }) => status === 429 && /free-models-per-day/.test(message)],
  ["quota", ({ status, message }) => status === 400 && SPENT_IN_WORDS.test(message)],
  ["quota", ({ status, wait }) => status === 402 && wait === undefined],
  ["refusal", ({ status, fields }) => (status === 400 || status === 403) && FILTERED.test(fields)],
  ["key", ({ status, fields }) => status === 401 || status === 403 || BAD_KEY.test(fields)],
  ["context", ({ status, message }) => status === 413 || (status === 429 && /request too large/i.test(message))],
  ["rate_limit", ({ status, fields }) => status === 429 || status === 402 || THROTTLED.test(fields)],
  ["context", ({ fields }) => OVERFLOW.test(fields)],
  [
    "unknown_model",
    ({ status, fields }) => status === 404 || status === 405 || (status < 500 && NO_MODEL.test(fields)),
  ],
  ["unreachable", ({ status }) => status >= 300 && status < 400],
  ["timeout", ({ status }) => status === 408 || status === 504],
  ["overload", ({ status, fields }) => status >= 500 || status === 409 || /overloaded/i.test(fields)],
  ["rejected", ({ status }) => status >= 400],
];

const EXPLANATIONS: Partial<Record<FailureReason, (endpoint: Endpoint) => [cause: string, remedy: string]>> = {
  quota: () => ["has no credit or quota left", "Add credit or wait for the quota, then run the command again."],
  key: ({ key, keyVariable }) => [key ? "refused the key" : "wants a key", `Set ${keyVariable} to a valid key.`],
  unknown_model: ({ id }) => [`does not know "${id}"`, "Check the model's id, and the base URL (most end in /v1)."],
  unreachable: () => ["redirects elsewhere", "Give its final address as --base-url."],
  context: () => ["cannot fit this request", "Use a model or server with a larger context."],
  bad_tool_call: () => ["could not read the model's tool call", ""],
  refusal: () => ["filtered this request", ""],
  rate_limit: () => ["is limiting the rate", "Try again later, or lower --concurrency."],
  rejected: () => ["rejected the request", "Check that the model supports what was asked of it."],
};

/** The failure in an endpoint's reply, if it has one. An error can also stand inside a 200. */
export function failureIn(reply: HttpReply, endpoint: Endpoint): ModelError | undefined {
  if (reply.status === 200 && !reply.body.includes('"error"')) return undefined;
  const body = jsonIn(withoutKey(reply.body, endpoint.key, 4));
  const error = body?.error || body?.choices?.[0]?.error || (body?.object === "error" ? body : undefined);
  if (reply.status === 200 && !error) return undefined;

  // OpenRouter says only "Provider returned error", and passes on the cause as text.
  const raw = error?.metadata?.raw;
  const upstream = typeof raw === "string" ? (jsonIn(raw) ?? raw) : raw;
  const fields = JSON.stringify([upstream, error ?? body ?? withoutKey(reply.body, endpoint.key, 4)]).slice(0, 20_000);
  const words = [error ?? body ?? withoutKey(reply.body, endpoint.key, 4), upstream].filter(Boolean).map(wordsOf);
  const message = words.join(": ").slice(0, 2000);
  const inner = Number(error?.code ?? error?.status);
  const status = reply.status === 200 && inner >= 400 && inner < 600 ? inner : reply.status;
  const complaint: Complaint = { status, message, fields, wait: waitIn(reply, fields) };
  const advice = reply.headers["x-should-retry"];
  const ruled = RULES.find(([, holds]) => holds(complaint))?.[0] ?? "bad_reply";
  const reason = ruled === "rejected" && advice === "true" ? "overload" : ruled;
  const [cause, remedy] = EXPLANATIONS[reason]?.(endpoint) ?? ["failed", "Try again later."];
  const said = shortened(message.replace(/\b(sk-|AIza)[\w*.-]{6,}/g, "[key]").replace(/\s+/g, " "), 300);
  return new ModelError(reason, `${endpoint.baseUrl} ${cause} (HTTP ${status}: ${said}). ${remedy}`.trim(), {
    status,
    // A daily quota offers a delay too, but waiting for it is useless.
    waitMilliseconds: DAILY.test(fields) ? undefined : complaint.wait,
    final: advice === "false",
    parameter: reason === "rejected" ? refusedParameter(error?.param, message) : undefined,
  });
}

interface ErrorFields {
  message?: unknown;
  code?: unknown;
  status?: unknown;
  param?: unknown;
  metadata?: { raw?: unknown };
}

interface ErrorBody extends ErrorFields {
  object?: unknown;
  error?: ErrorFields;
  choices?: { error?: ErrorFields }[] | null;
}

function wordsOf(error: unknown): string {
  if (typeof error === "string") return error;
  const { message, error: inner } = error as ErrorBody;
  return String(inner?.message ?? message ?? JSON.stringify(error));
}

function jsonIn(text: string): ErrorBody | undefined {
  const value = jsonOrNothing(text);
  return (Array.isArray(value) ? value[0] : value) ?? undefined;
}

function waitIn({ headers }: HttpReply, fields: string): number | undefined {
  const waits = [
    Number(headers["retry-after-ms"] || undefined),
    retryAfterMs(headers["retry-after"]),
    Number(/"retryDelay":"([\d.]+)s"/.exec(fields)?.[1]) * 1000,
  ];
  const wait = waits.find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, wait);
}

function refusedParameter(named: unknown, message: string): string | undefined {
  if (named === "temperature" || /\btemperature\b/i.test(message)) return "temperature";
  const isUnsupported = named === "max_tokens" && /unsupported|not supported/i.test(message);
  return isUnsupported || /max_completion_tokens/.test(message) ? "max_tokens" : undefined;
}
