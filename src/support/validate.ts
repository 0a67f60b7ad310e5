import type { ZodType } from "zod";
import { CatatqaError, messageOf, type Problem } from "./errors.ts";

/** Checks outside data against a schema. `what` names it in the error, as in "plan.json" or "a.jsonl line 3". */
export function validate<T>(schema: ZodType<T>, data: unknown, what: string): T {
  const result = schema.safeParse(data);
  if (result.success) return result.data;
  throw new CatatqaError("invalid_input", `${what} is not valid. Correct this: ${problemsWith(schema, data)}`);
}

/** The first few things that a schema finds wrong, each with its place. */
export function listProblems(schema: ZodType, data: unknown): Problem[] {
  const issues = schema.safeParse(data).error?.issues ?? [];
  return issues.slice(0, 3).map(({ path, message }) => ({ place: path.join("."), message }));
}

export function problemsWith(schema: ZodType, data: unknown): string {
  return listProblems(schema, data)
    .map(({ place, message }) => (place ? `${place}: ${message}` : message))
    .join("; ");
}

export function parseJson(text: string, what: string): unknown {
  try {
    return JSON.parse(text.replace(/^\uFEFF/, ""));
  } catch (error) {
    throw new CatatqaError("invalid_input", `${what} is not valid JSON (${messageOf(error)}). Correct or remove it.`);
  }
}

/** For text that may well not be JSON. */
export function jsonOrNothing(text: string): unknown {
  try {
    return parseJson(text, "The text");
  } catch {
    return undefined;
  }
}

/** Python's `json` writes a missing number as a bare NaN, which JSON forbids. */
export function parsePythonJson(text: string, place: string): unknown {
  if (!/NaN|Infinity/.test(text)) return parseJson(text, place);
  const stringOrConstant = /"[^"\\]*(?:\\.[^"\\]*)*"|NaN|-?Infinity/g;
  return parseJson(
    text.replace(stringOrConstant, (found) => (found.startsWith('"') ? found : "null")),
    place,
  );
}
