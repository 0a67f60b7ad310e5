// Failures in the shapes that providers document, with the reason that each must be given.
import type { FailureReason } from "../src/models/model-error.ts";
import type { ScriptedReply } from "./model-server.ts";

const openai = (status: number, code: string | null, message = "No.", headers = {}): ScriptedReply => {
  return { status, headers, body: { error: { message, type: "error", param: null, code } } };
};
const anthropic = (status: number, type: string, message = "No.", details = {}): ScriptedReply => {
  return { status, body: { type: "error", error: { type, message, details } } };
};
const google = (code: number, status: string, message = "No.", details: unknown[] = []): ScriptedReply => {
  return { status: code, body: { error: { code, message, status, details } } };
};
const gateway = (status: number, code: number, message = "No."): ScriptedReply => {
  return { status, body: { error: { code, message } } };
};

const BILLING = "You exceeded your current quota, please check your plan and billing details.";
const googleQuota = (quotaId: string): ScriptedReply =>
  google(429, "RESOURCE_EXHAUSTED", BILLING, [
    { "@type": "type.googleapis.com/google.rpc.QuotaFailure", violations: [{ quotaId }] },
    { "@type": "type.googleapis.com/google.rpc.RetryInfo", retryDelay: "0.002s" },
  ]);
const minuteQuota = googleQuota("GenerateRequestsPerMinutePerProjectPerModel");

const relayed = (status: number, cause: object): ScriptedReply => ({
  status,
  body: { error: { code: status, message: "Provider returned error", metadata: { raw: JSON.stringify(cause) } } },
});

export const FAILURES: Record<string, [FailureReason, ScriptedReply][]> = {
  openai: [
    ["rate_limit", openai(429, "rate_limit_exceeded")],
    ["overload", openai(500, null)],
    ["overload", openai(409, null)],
    ["overload", openai(400, null, "No.", { "x-should-retry": "true" })],
    ["quota", openai(429, "insufficient_quota", BILLING)],
    ["quota", openai(429, "credit_balance_exhausted")],
    ["quota", openai(429, "project_spend_limit_exceeded")],
    ["quota", openai(429, "organization_usage_limit_exceeded")],
    ["key", openai(401, "invalid_api_key")],
    ["unknown_model", openai(404, "model_not_found")],
    ["context", openai(400, "context_length_exceeded")],
    ["context", openai(429, "rate_limit_exceeded", "Request too large for m on tokens per min (TPM): Limit 30000")],
    ["refusal", openai(400, "content_filter")],
    [
      "refusal",
      { body: { choices: [{ index: 0, message: { content: null, refusal: "No." }, finish_reason: "stop" }] } },
    ],
    ["rejected", openai(400, "invalid_value")],
  ],
  anthropic: [
    ["rate_limit", anthropic(429, "rate_limit_error")],
    ["overload", anthropic(529, "overloaded_error")],
    ["overload", anthropic(200, "overloaded_error")],
    ["quota", anthropic(402, "billing_error")],
    ["quota", anthropic(400, "invalid_request_error", "Your credit balance is too low to access the API.")],
    ["quota", anthropic(400, "invalid_request_error", "You have reached your specified API usage limits.")],
    ["quota", anthropic(429, "rate_limit_error", "No.", { error_code: "enforced_spend_limit_reached" })],
    ["key", anthropic(401, "authentication_error")],
    ["unknown_model", anthropic(404, "not_found_error", "model: m")],
    ["context", anthropic(400, "invalid_request_error", "prompt is too long: 300000 tokens > 200000 maximum")],
    ["context", anthropic(413, "request_too_large")],
    ["output_limit", { text: "Half", finish: "model_context_window_exceeded" }],
  ],
  google: [
    ["rate_limit", minuteQuota],
    ["rate_limit", { status: 429, body: [minuteQuota.body] }],
    ["rate_limit", google(429, "RESOURCE_EXHAUSTED")],
    ["overload", google(503, "UNAVAILABLE")],
    ["timeout", google(504, "DEADLINE_EXCEEDED")],
    ["quota", googleQuota("GenerateRequestsPerDayPerProjectPerModel-FreeTier")],
    ["quota", google(400, "FAILED_PRECONDITION")],
    ["key", google(400, "INVALID_ARGUMENT", "API key not valid.", [{ reason: "API_KEY_INVALID" }])],
    ["unknown_model", google(404, "NOT_FOUND")],
    ["context", google(400, "INVALID_ARGUMENT", "The input token count (9) exceeds the maximum allowed (8).")],
    ["context", google(500, "INTERNAL", "Your input context is too long.")],
    ["refusal", { body: { promptFeedback: { blockReason: "PROHIBITED_CONTENT" } } }],
    ["refusal", { finish: "RECITATION" }],
    ["no_text", { finish: "MALFORMED_FUNCTION_CALL" }],
    ["bad_reply", { body: { usageMetadata: { promptTokenCount: 3 } } }],
  ],
  deepseek: [
    ["rate_limit", openai(429, null)],
    ["overload", openai(503, null)],
    ["overload", { text: "Half", finish: "insufficient_system_resource" }],
    ["bad_reply", { text: "Half", finish: "aborted" }],
    ["bad_reply", { body: "\n\n\n" }],
    ["quota", openai(402, "invalid_request_error", "Insufficient Balance")],
    ["key", openai(401, null)],
    ["unknown_model", openai(400, "invalid_request_error", "Model Not Exist")],
    ["context", openai(400, "invalid_request_error", "This model's maximum context length is 65536 tokens.")],
    ["rejected", openai(422, null)],
  ],
  "openai-compatible": [
    ["rate_limit", gateway(200, 429)],
    ["rate_limit", { ...gateway(402, 402), headers: { "retry-after": "0" } }],
    ["rate_limit", gateway(400, 400, "Too many tokens, please wait before trying again.")],
    ["overload", { status: 502, body: "<html>Bad Gateway</html>" }],
    ["overload", { body: { choices: [{ error: { code: 502, message: "Down" }, message: { content: "Half" } }] } }],
    ["timeout", gateway(408, 408)],
    ["bad_reply", { body: { choices: null } }],
    ["bad_reply", { body: { error: "The runner stopped" } }],
    ["quota", gateway(402, 402)],
    ["quota", gateway(200, 429, "Rate limit exceeded: free-models-per-day")],
    ["quota", { status: 429, headers: { "retry-after": "3600" } }],
    ["unknown_model", { status: 404, body: "404 page not found" }],
    ["unreachable", { status: 307, headers: { location: "/elsewhere" } }],
    ["context", { status: 400, body: { object: "error", message: "The maximum context length is 2048 tokens." } }],
    ["context", { status: 500, body: { error: { code: 500, type: "exceed_context_size_error", n_ctx: 512 } } }],
    ["context", { body: { error: { code: 400, type: "exceed_context_size_error" } } }],
    ["no_text", { text: "<think>It never ends" }],
    ["overload", gateway(500, 500, "Context size has been exceeded.")],
    [
      "bad_tool_call",
      gateway(500, 500, "error parsing tool call: raw='{rate limit', err=unexpected end of JSON input"),
    ],
    ["context", relayed(400, { error: { message: "prompt is too long: 210000 tokens" } })],
    ["quota", relayed(429, { error: { message: "Check your plan", code: "insufficient_quota" } })],
  ],
};

/** Failures that any provider can have. */
export const COMMON_FAILURES: [FailureReason, ScriptedReply][] = [
  ["network", { fault: "drop" }],
  ["bad_reply", { body: "" }],
  ["bad_reply", { body: "<html>Sign in</html>" }],
  ["output_limit", { text: '{"half": ', finish: "length" }],
  ["output_limit", { reasoning: "The answer is 4", finish: "length" }],
  ["refusal", { finish: "filtered" }],
  ["no_text", { text: "" }],
  ["no_text", { reasoning: "The answer is 4" }],
];
