import { jsonrepair } from "jsonrepair";
import type { ZodType } from "zod";

const THINK_END = /<\/(?:think|thinking|reasoning)>/gi;
const THINK_START = /<(?:think|thinking|reasoning)>/i;
const FENCE = /^[ \t]*(?:```|~~~)[ \t]*([\w+-]*)[^\n]*\n([\s\S]*?)(?:^[ \t]*(?:```|~~~)|(?![\s\S]))/gm;
const INTERVAL = /^\[[^[\](){}"']*\)/;
const MOST_CANDIDATES = 50;

/** What follows a model's reasoning. Reasoning that never ends leaves nothing. */
export function withoutThinking(reply: string): string {
  const end = [...reply.matchAll(THINK_END)].at(-1);
  const rest = end ? reply.slice(end.index + end[0].length) : reply;
  return THINK_START.test(rest) ? "" : rest.trim();
}

/**
 * The JSON value in a reply that fits the schema, or undefined where the reply is malformed.
 * Fences, prose around it and Python's quotes and constants are accepted. Nothing is evaluated.
 * Fenced values go before bare ones, and later before earlier, since a model's last word is its answer.
 */
export function parseJsonReply<T>(reply: string, schema: ZodType<T>): T | undefined {
  for (const value of jsonValues(withoutThinking(reply))) {
    const result = schema.safeParse(value);
    if (result.success) return result.data;
  }
  return undefined;
}

/** The Python in a reply that defines `get_answer`, or undefined where there is none. */
export function extractCode(reply: string): string | undefined {
  const text = withoutThinking(reply).replaceAll("\r\n", "\n");
  const defines = (code: string): boolean => code.includes("def get_answer");
  const blocks = fencedBlocks(text).filter(({ language }) => /^(py(thon)?3?)?$/i.test(language));
  const last = blocks.findLastIndex(({ body }) => defines(body));
  const block = blocks[last];
  if (block) {
    const imports = blocks.slice(0, last).flatMap(({ body }) => body.match(/^(?:import|from) [\w., *]+$/gm) ?? []);
    return [...imports, dedented(block.body)].join("\n").trim();
  }
  const wrapped = text.startsWith("{") ? Object.values(Object(parsed(text)?.value)) : [];
  const inJson = wrapped.find((value): value is string => typeof value === "string" && defines(value));
  if (inJson) return extractCode(inJson);
  const start = text.search(/^(?:import \w|from [\w.]+ import |def \w|\w+ = )/m);
  return start >= 0 && defines(text.slice(start)) ? withoutClosingProse(text.slice(start)) : undefined;
}

function* jsonValues(text: string): Generator<unknown> {
  const whole = parsed(text);
  if (whole) yield whole.value;
  const fenced = fencedBlocks(text).map(({ body }) => body.trim());
  for (const part of [...fenced.reverse().slice(0, MOST_CANDIDATES), text]) {
    const plain = part === text ? undefined : parsed(part);
    if (plain) yield plain.value;
    for (const span of bracketedSpans(part).reverse().slice(0, MOST_CANDIDATES)) {
      const found = parsed(span) ?? parsed(span, jsonrepair);
      if (found) yield found.value;
    }
  }
}

function parsed(text: string, repair = (same: string): string => same): { value: unknown } | undefined {
  try {
    return { value: JSON.parse(repair(text)) };
  } catch {
    return undefined;
  }
}

function fencedBlocks(text: string): { language: string; body: string }[] {
  return [...text.matchAll(FENCE)].map(([, language = "", body = ""]) => ({ language, body }));
}

/** The outermost balanced brackets. One that never closes hides the rest, so that half a value is never an answer. */
function bracketedSpans(text: string): string[] {
  const spans: string[] = [];
  let [depth, start, quote, previous] = [0, 0, "", ""];
  for (let at = 0; at < text.length; at++) {
    const char = text.charAt(at);
    if (quote) {
      if (char === "\\") at++;
      else if (char === quote) quote = "";
    } else if (char === "{" || char === "[") {
      if (depth === 0 && INTERVAL.test(text.slice(at, at + 40))) continue;
      if (depth++ === 0) start = at;
    } else if (depth > 0 && (char === "}" || char === "]")) {
      if (--depth === 0) spans.push(text.slice(start, at + 1));
    } else if (depth > 0 && (char === '"' || (char === "'" && "{[,:(".includes(previous)))) quote = char;
    if (char > " ") previous = char;
  }
  return spans;
}

function dedented(code: string): string {
  const indent = /^[ \t]*(?=\S)/m.exec(code)?.[0] ?? "";
  return code
    .split("\n")
    .map((line) => (line.startsWith(indent) ? line.slice(indent.length) : line))
    .join("\n");
}

function withoutClosingProse(code: string): string {
  const end = code.search(/^(?:```|[A-Z][a-z]+,? [a-z`]+ [^\n=]*$)/m);
  return (end < 0 ? code : code.slice(0, end)).trim();
}
