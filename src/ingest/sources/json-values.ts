import { messageOf } from "../../support/errors.ts";
import { LIMITS, pastLimit, unreadable } from "../limits.ts";

export interface JsonValue {
  /** Its line in a JSON Lines file, or its place in an array, from 1. */
  number: number;
  value: unknown;
}

/** What may stand between values: space, commas, comments and the fence of a pasted code block. */
const BETWEEN = /(?:[\s,]+|(?:\/\/|#|```)[^\n]*\n)*/y;
const TOKEN = /[{}[\]"]/g;
const STRING_END = /["\\]/g;
const INEXACT = /"[^"\\]*(?:\\.[^"\\]*)*"|(?<![\d.eE+-])(-?\d{16,}(?![\d.eE])|NaN|-?Infinity)|,(?=\s*[}\]])/g;

/** Splits JSON Lines, or one JSON array, into its values as the text arrives. */
export async function* readJsonValues(texts: AsyncIterable<string>): AsyncGenerator<JsonValue[]> {
  let [rest, line, count] = ["", 1, 0];
  let array: "unknown" | "open" | "closed" | "none" = "unknown";
  for await (const chunk of inGrowingSteps(texts, () => Math.min(rest.length, LIMITS.wholeFileBytes - rest.length))) {
    const text = rest + chunk;
    const values: JsonValue[] = [];
    let at = 0;
    const moveTo = (end: number): void => {
      line += text.slice(at, end).split("\n").length - 1;
      at = end;
    };
    for (;;) {
      BETWEEN.lastIndex = at;
      moveTo(at + (BETWEEN.exec(text)?.[0].length ?? 0));
      const first = text[at];
      if (first === undefined || (!"{[]".includes(first) && !text.includes("\n", at))) break;
      if (array === "unknown") {
        // Lines that are arrays of plain values are rows, not the one array of a JSON document.
        array = /^\[\s*[{[\]]/.test(text.slice(at, at + 1000)) ? "open" : "none";
        if (array === "open") at++;
        continue;
      }
      if (array === "open" && first === "]") {
        [array, at] = ["closed", at + 1];
        continue;
      }
      if (!"{[".includes(first)) throw unreadable(`Line ${line} does not start a JSON object. Correct or remove it.`);
      const end = endOfValue(text, at, line);
      if (end < 0) break;
      values.push({ number: array === "none" ? line : ++count, value: parseExactly(text.slice(at, end), line) });
      moveTo(end);
    }
    rest = text.slice(at);
    if (rest.length > LIMITS.wholeFileBytes) {
      throw pastLimit(`The value on line ${line}`, LIMITS.wholeFileBytes, "bytes", "Save the records as JSON Lines");
    }
    yield values;
  }
  if (rest.trim() !== "" || array === "open") {
    throw unreadable(`The JSON on line ${line} never ends. Close its brackets and quotes, or copy the file again.`);
  }
}

/** An unfinished value is searched again at each step, so the steps grow with it. The last one ends the line. */
async function* inGrowingSteps(texts: AsyncIterable<string>, leastLength: () => number): AsyncGenerator<string> {
  let gathered = "";
  for await (const text of texts) {
    gathered += text;
    if (gathered.length <= leastLength()) continue;
    yield gathered;
    gathered = "";
  }
  yield `${gathered}\n`;
}

/** The place after the bracket that closes the value at `start`, or -1 where the text stops short of it. */
function endOfValue(text: string, start: number, line: number): number {
  let depth = 0;
  TOKEN.lastIndex = start;
  while (TOKEN.test(text)) {
    const token = text[TOKEN.lastIndex - 1];
    if (token === '"') {
      STRING_END.lastIndex = TOKEN.lastIndex;
      for (;;) {
        if (!STRING_END.test(text)) return -1;
        if (text[STRING_END.lastIndex - 1] === '"') break;
        STRING_END.lastIndex++;
      }
      TOKEN.lastIndex = STRING_END.lastIndex;
    } else if (token === "}" || token === "]") {
      if (--depth === 0) return TOKEN.lastIndex;
    } else if (++depth > LIMITS.nesting) {
      throw pastLimit(`The JSON on line ${line}`, LIMITS.nesting, "levels of nesting", "Flatten it");
    }
  }
  return -1;
}

/** Parses JSON, keeping long integers as text, and taking Python's NaN and a comma after the last item. */
function parseExactly(text: string, line: number): unknown {
  const needsCare = /(?<![\d.])\d{16}|NaN|Infinity|,\s*[}\]]/.test(text);
  const exact = (whole: string, bare?: string): string =>
    whole === "," ? "" : bare === "NaN" ? "null" : bare ? `"${bare}"` : whole;
  try {
    return JSON.parse(needsCare ? text.replace(INEXACT, exact) : text);
  } catch (error) {
    throw unreadable(`Line ${line} is not valid JSON (${messageOf(error)}). Correct or remove it.`, error);
  }
}
