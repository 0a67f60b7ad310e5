import { execFile } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { describe, expect, test } from "vitest";
import { ELEMENTS_CSV, screenCsv } from "../../../test/benchmark-tables.ts";
import { startModelServer } from "../../../test/model-server.ts";
import { catalogOf, folderOf } from "../../../test/support.ts";
import { generateFiles } from "../generate/generate-files.ts";
import { parseRecord } from "../record-file.ts";

const BIN = join(import.meta.dirname, "../../../.cache/harnesses/bin");

describe.skipIf(!process.env.CI && !existsSync(BIN))("a dataset folder", { timeout: 300_000 }, async () => {
  const catalog = await catalogOf({ "screen.csv": screenCsv(1), "elements.csv": ELEMENTS_CSV });
  const generated = await generateFiles(catalog, join(folderOf(), "q.jsonl"), {
    profile: "hard",
    perType: 6,
    extras: { unanswerable: 2 },
  });
  const records = generated.records.map((json) => parseRecord(json, "", 1));
  const chance = records.filter(({ answer }) => typeof answer === "boolean").length / 2 / records.length;

  /** The gold as a person would write it, rounded, with units. */
  const inWords = ({ answer, json }) => {
    if (answer === null || typeof answer === "boolean")
      return answer === null ? "cannot be answered" : answer ? "Yes" : "No";
    const cell = (value, at) =>
      typeof value === "number" && !json.answer_facts[at].isExact
        ? `${value.toPrecision(4)} ${json.answer_facts[at].unit ?? ""}`
        : value;
    return (Array.isArray(answer) ? answer : [{ answer }])
      .map((row) => Object.values(row).map(cell).join(": "))
      .join("; ");
  };
  const viaSql = records.find(({ answer }) => typeof answer === "number");
  const sql = `SELECT ${viaSql.answer} * count(*) / 150 FROM screen`;
  const server = await startModelServer(({ body, prompt, tools, toolResults }) => {
    if (body.model === "nonsense") return "Colourless green ideas, 42.";
    const record = records.find(({ question }) => prompt.includes(question));
    if (record !== viaSql) return `Let me see.\n\nAnswer: ${inWords(record)}`;
    if (tools.length === 0)
      return prompt.includes("Run,Metal") || prompt.includes("Symbol,") ? `\`\`\`sql\n${sql}\n\`\`\`` : "";
    const toolCalls = [
      { name: "describe_table", input: { table: "screen" } },
      { name: "query", input: { sql } },
    ];
    return toolResults.length === 0 ? { toolCalls } : toolResults[0].includes("Yield") ? toolResults[1] : "";
  });
  const run = (program, args) => {
    const env = {
      ...process.env,
      MOCK_BASE_URL: server.url,
      MOCK_API_KEY: "none",
      HF_HOME: folderOf(),
      XDG_DATA_HOME: folderOf(),
      HF_HUB_OFFLINE: "1",
    };
    return promisify(execFile)(join(BIN, program), args, { cwd: generated.dataset, env });
  };
  const jsonIn = (folder) =>
    readdirSync(folder, { recursive: true })
      .filter((name) => name.endsWith(".json"))
      .map((name) => JSON.parse(readFileSync(join(folder, name), "utf8")));

  test("runs in Inspect, where a perfect model scores 1 and nonsense no more than chance", async () => {
    const logs = folderOf();
    const models = "openai-api/mock/perfect,openai-api/mock/nonsense";
    await run("inspect", [
      "eval",
      "tasks/inspect_task.py",
      "--model",
      models,
      "--display",
      "none",
      "--log-format",
      "json",
      "--log-dir",
      logs,
    ]);
    const results = (name) => jsonIn(logs).find((log) => log.eval.model.endsWith(name)).results;
    expect(records.length).toBeGreaterThanOrEqual(24);
    expect(results("perfect")).toMatchObject({
      completed_samples: records.length,
      scores: [{ metrics: { accuracy: { value: 1 } } }],
    });
    expect(results("nonsense").scores[0].metrics.accuracy.value).toBeLessThanOrEqual(chance);
  });

  test("runs in lm-evaluation-harness, with the same result", async () => {
    const scoreOf = async (name) => {
      const out = folderOf();
      const model = [
        "--model",
        "local-chat-completions",
        "--model_args",
        `model=${name},base_url=${server.url}/chat/completions`,
      ];
      await run("lm_eval", [
        "--include_path",
        "tasks",
        "--tasks",
        "catatqa",
        "--apply_chat_template",
        ...model,
        "--output_path",
        out,
      ]);
      return jsonIn(out)[0].results.catatqa["acc,none"];
    };
    expect(await scoreOf("perfect")).toBe(1);
    expect(await scoreOf("nonsense")).toBeLessThanOrEqual(chance);
  });
});
