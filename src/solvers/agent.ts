import type { Message, ToolCall } from "../models/model.ts";
import { unknownName } from "../support/errors.ts";
import { shortened } from "../support/words.ts";
import { AGENT_TOOLS, type ToolResult, type Workspace } from "./agent-tools.ts";
import { attempt, isPlanFault, NoResult } from "./attempt.ts";
import { type Planned, plannerSolver, type Scoped } from "./planner.ts";
import { fillPrompt, type Prompts } from "./prompts.ts";
import type { Solver, SolverContext } from "./solver.ts";

const LONGEST_RESULT = 24_000;
const REMINDER = "Text is not taken as an answer. Call retrieve_answer with your plan, or call decline.";

export const AGENT_TOOL_DEFINITIONS = AGENT_TOOLS.map(({ definition }) => definition);

/** Native tool calling, for at most `steps` turns. Each turn is in the run's log, which makes the trace. */
export function agentSolver(prompts: Prompts, steps: number): Solver {
  return plannerSolver(async (given, context): Promise<Planned> => {
    const { catalog, signal } = context;
    const tables = given.table === undefined ? catalog.tables : [catalog.table(given.table)];
    const workspace = { catalog, question: given.question, tables, visited: new Set<string>(), signal };
    const slots = { question: given.question, scope: scopeOf(given), steps: String(steps) };
    const { system, messages } = fillPrompt(prompts, "agent", slots);
    const ended = await attempt(() => converse({ system, messages, steps }, workspace, context));
    // The agent ranks no tables, so the order in which it turned to them stands in.
    const visited = [...workspace.visited];
    if (ended.status !== "ok") return { tables: visited, miss: ended };
    if ("declined" in ended.value)
      return { tables: visited, miss: { status: "declined", detail: ended.value.declined } };
    return { tables: [...new Set([ended.value.plan.table, ...visited])], plan: ended.value.plan };
  });
}

function scopeOf({ table, columns }: Scoped): string {
  if (table === undefined) return "";
  return `Use the table ${JSON.stringify(table)}${columns ? ` and its columns ${JSON.stringify(columns)}` : ""}.\n`;
}

async function converse(
  { system, messages, steps }: { system?: string; messages: Message[]; steps: number },
  workspace: Workspace,
  context: SolverContext,
): Promise<Exclude<ToolResult, string>> {
  let wasReminded = false;
  for (let step = 0; step < steps; step++) {
    const request = { system, messages: [...messages], tools: AGENT_TOOL_DEFINITIONS, signal: context.signal };
    const { message, toolCalls } = await context.model("agent").complete(request);
    messages.push(message);
    if (toolCalls.length === 0) {
      if (wasReminded) throw new NoResult("malformed", "The model twice replied with text and called no tool.");
      wasReminded = true;
      messages.push({ role: "user", content: REMINDER });
    }
    for (const call of toolCalls) {
      const result = await runCall(call, workspace);
      if (typeof result !== "string") return result;
      messages.push({ role: "tool", toolCallId: call.id, name: call.name, content: shortened(result, LONGEST_RESULT) });
    }
  }
  throw new NoResult("step_limit", `The model had not finished after ${steps} turns.`);
}

/** A wrong call is the model's to correct, so it is told what was wrong. */
async function runCall({ name, input }: ToolCall, workspace: Workspace): Promise<ToolResult> {
  const tool = AGENT_TOOLS.find(({ definition }) => definition.name === name);
  const known = AGENT_TOOL_DEFINITIONS.map((definition) => definition.name);
  if (!tool) return `Error: ${unknownName("tool", name, known).message}`;
  try {
    return await tool.run(input, workspace);
  } catch (error) {
    if (isPlanFault(error) || error instanceof NoResult) return `Error: ${error.message}`;
    throw error;
  }
}
