import { extractCode } from "../../models/parse-reply.ts";
import type { CodeRequest, Sandbox } from "../../sandbox/sandbox.ts";
import { malformed } from "../replies.ts";
import type { Solution, WithConditions } from "../solver.ts";
import { toAnswer } from "../to-answer.ts";
import { givenColumns, givenConditions, type Prompting, prompt } from "./prompted.ts";

/** The name under which a model's code finds its table. */
const TABLE_FILE = "table.csv";

/** Tool: Python that defines `get_answer()`. */
export async function generateCode(given: WithConditions, using: Prompting): Promise<string> {
  const slots = { file: TABLE_FILE, columns: givenColumns(given, using), conditions: givenConditions(given) };
  const reply = await prompt(using, "code", { question: given.question, ...slots });
  const code = extractCode(reply);
  if (code === undefined) throw malformed(reply, "function get_answer");
  return code;
}

/** Tool: what the code returns, or why it failed. */
export async function executeCode(sandbox: Sandbox, request: Omit<CodeRequest, "fileName">): Promise<Solution> {
  const result = await sandbox.run({ ...request, fileName: TABLE_FILE });
  const { code } = request;
  return result.status === "ok" ? { code, answer: toAnswer(result.value) } : { code, error: result.error };
}
