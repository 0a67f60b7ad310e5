import type { Completion } from "./model.ts";
import { type FailureReason, ModelError } from "./model-error.ts";
import { withoutThinking } from "./parse-reply.ts";

const NORMAL = /^(stop|end_turn|stop_sequence|eos|eos_token|tool_calls|tool_use|function_call|pause_turn)$/i;

const UNUSABLE: [finish: RegExp, reason: FailureReason, message: string][] = [
  [
    /^(length|max_tokens|max_output_tokens|model_length|model_context_window_exceeded)$/i,
    "output_limit",
    "The reply was cut off by the output limit. Raise --max-output-tokens.",
  ],
  [
    /^(content_filter|refusal|(image_)?safety|recitation|prohibited_content|blocklist|spii|language|blocked)$/i,
    "refusal",
    "The model refused the request, or its provider filtered it.",
  ],
  [/^insufficient_system_resource$/i, "overload", "The provider ran out of resources mid-reply. Try again later."],
  [/^(aborted|abort|error)$/i, "bad_reply", "The provider broke off the reply. Try again later."],
  [/^malformed_function_call$/i, "no_text", "The model wrote a tool call that its provider could not read."],
];

/** Why a reply that arrived cannot be used, if it cannot. An unknown finish reason is accepted with a note. */
export function failureOf(completion: Completion): ModelError | undefined {
  const { finishReason, text, toolCalls } = completion;
  const [, reason, message = ""] = UNUSABLE.find(([finish]) => finish.test(finishReason)) ?? [];
  if (reason) return new ModelError(reason, message, { completion });
  if (toolCalls.length === 0 && finishReason !== "pause_turn" && withoutThinking(text) === "") {
    return finishReason === "unknown"
      ? new ModelError("bad_reply", "The reply has neither text nor a finish reason. Try again later.", { completion })
      : new ModelError("no_text", "The model ended its turn without an answer.", { completion });
  }
  if (!NORMAL.test(finishReason)) completion.notes.push(`A reply had the unknown finish reason "${finishReason}".`);
  return undefined;
}

/**
 * Whether a server read only a part of the prompt, as Ollama does without saying so.
 * Text has 2 to 5 characters a token. Far more than that, or more at exactly a usual window size, shows a cut.
 */
export function wasPromptCut(prompt: string, reportedTokens: number): boolean {
  if (reportedTokens < 1016 || prompt.length < 5 * reportedTokens) return false;
  const charactersPerToken = prompt.replace(/(\W)\1+/g, "$1").length / reportedTokens;
  const fillsWindow = Math.abs(reportedTokens - 2 ** Math.round(Math.log2(reportedTokens))) <= 8;
  return fillsWindow ? charactersPerToken > 5 : reportedTokens > 2000 && charactersPerToken > 8;
}
