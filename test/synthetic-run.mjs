// Writes run folders of invented questions, for the report's tests and benchmark.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const TYPES = ["cell_query", "fact_judgment", "data_filtering", "numerical_calculation"];
const TOOLS = ["search_value", "making_judge", "data_filtering", "calculate_data"];
const FIELDS = ["Electrocatalysis", "Photocatalysis", "Perovskites", "Magnetic materials", "Thermal catalysis"];
const STAGES = ["table", "columns", "conditions", "tool"];

const ok = (value) => ({ status: "ok", value });

/**
 * Every `wrongEvery`-th question is wrong, at the table, columns, conditions and tool stage in turn.
 * `text` is put wherever a user's or a model's text can stand. Only `written` of the questions are logged.
 */
export function writeSyntheticRun(folder, options = {}) {
  const { questions = 60, written = questions, wrongEvery = 3, solver = "direct", text = "" } = options;
  const settings = { solver, model: `openai-compatible/synthetic${text}`, parameters: {}, stages: [], prompts: {} };
  const manifest = {
    ...{ format: 1, version: "0.1.0", startedAt: "2025-01-01T00:00:00Z", files: ["synthetic.jsonl"], questions },
    ...{ selection: {}, gold: "published", sent: [{ temperature: 0 }] },
    settings: { ...settings, questions: `synthetic-${questions}`, tables: {} },
  };
  const entries = Array.from({ length: written }, (_, index) => {
    const fault = index % wrongEvery === 0 ? STAGES[Math.floor(index / wrongEvery / 4) % 4] : undefined;
    return entriesOf(index, fault, solver, text);
  });
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "manifest.json"), JSON.stringify(manifest));
  const lines = entries.flat().map((entry) => `${JSON.stringify(entry)}\n`);
  writeFileSync(join(folder, "log.jsonl"), lines.join(""));
  return folder;
}

function entriesOf(index, fault, solver, text) {
  const [table, column, tool] = [`table${index % 7}${text}`, `Yield${text}`, TOOLS[index % 4]];
  const conditions = [{ column: "Sample", op: "=", value: `S${index}` }];
  const task = { making_judge: {}, calculate_data: { aggregate: "avg", column } }[tool] ?? { select: [column] };
  const plan = { table, tool, conditions, ...task };
  const columns = tool === "making_judge" ? ["Sample"] : ["Sample", column];
  const faulty = {
    table: { ...plan, table: "another" },
    columns: { ...plan, conditions: [{ column: "Batch", op: "=", value: `S${index}` }] },
    conditions: { ...plan, conditions: [{ column: "Sample", op: "!=", value: `S${index}` }] },
  };
  const chosen = faulty[fault] ?? plan;
  const malformed = { status: "malformed", detail: `no JSON${text}`, reached: { step: "tool", table } };
  const answer = fault ? -1 : index;
  const predicted = {
    code: { code: ok({ code: `def get_answer():\n    return ${answer}  # ${text}`, answer }) },
    "closed-book": { answer: ok({ answer }) },
  }[solver] ?? {
    tables: ok([chosen.table, "spare"]),
    columns: ok(fault === "columns" ? ["Batch"] : columns),
    conditions: ok(chosen.conditions),
    tool: fault === "tool" ? malformed : ok(tool),
    answer: fault === "tool" ? malformed : ok({ plan: chosen, answer }),
  };
  const question = `What is the yield of synthetic sample S${index} on TiO₂?${text}`;
  const calls = Object.entries(predicted).map(([purpose, attempt]) => ({
    ...{ entry: "call", index, purpose, key: "", outcome: "answered", ms: 40, at: "", details: {} },
    prompt: `${"A line that describes one column of the table.\n".repeat(30)}${question}`,
    text: `${JSON.stringify(attempt.value ?? "I am not sure")} ${text}`,
    usage: { input: 400, output: 20 },
  }));
  const fieldAt = (place) => FIELDS[place % FIELDS.length] + text;
  const result = {
    ...{ entry: "result", index, id: `q${index}`, file: "synthetic.jsonl", line: index + 1, question },
    ...{ type: TYPES[index % 4], level: index % 8 < 4 ? "simple" : "complex", kind: "standard" },
    template: `template ${index % 404}`,
    field: fieldAt(index % 7),
    chosenField: fieldAt(fault === "table" ? index : index % 7),
    gold: { table, columns, conditions, tool, plan, units: {}, answer: index },
    predicted,
    usage: { input: 400 * calls.length, output: 20 * calls.length },
    ms: 200,
  };
  return [...calls, result];
}
