// Inspect and promptfoo.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { install, PEERS } from "./install.mjs";

const INSPECT = "0.3.298";
const PROMPTFOO = "0.126.0";

/** Each takes the work, and gives the name, command and environment that do it. */
export const EVALUATORS = [inspect, promptfoo];

function inspect({ folder, samples, system, url, concurrency }) {
  const bin = join(PEERS, "inspect/bin");
  if (!existsSync(join(bin, "inspect"))) {
    install("python3", ["-m", "venv", join(PEERS, "inspect")]);
    install(join(bin, "pip"), ["install", "--quiet", `inspect-ai==${INSPECT}`, "openai"]);
  }
  const lines = samples.map(({ question, answer }) => JSON.stringify({ input: question, target: String(answer) }));
  writeFileSync(join(folder, "samples.jsonl"), lines.join("\n"));
  writeFileSync(join(folder, "task.py"), readFileSync(join(import.meta.dirname, "questions_in_inspect.py")));
  const model = ["--model", "openai-api/local/instant", "--temperature", "0", "--max-connections", `${concurrency}`];
  return {
    name: `Inspect ${INSPECT}`,
    command: [join(bin, "inspect"), "eval", "task.py", ...model, "--display", "none", "--log-dir", "logs"],
    env: {
      LOCAL_BASE_URL: url,
      LOCAL_API_KEY: "none",
      BENCH_SAMPLES: join(folder, "samples.jsonl"),
      BENCH_SYSTEM_PROMPT: system,
    },
  };
}

function promptfoo({ folder, samples, system, url, concurrency }) {
  const prefix = join(PEERS, "promptfoo");
  const [main, runtime] = ["promptfoo", `node-${process.platform}-${process.arch}`];
  const installed = (name) => join(prefix, "node_modules", name);
  if (!existsSync(installed(main))) {
    // It needs Node 22, so it gets its own.
    mkdirSync(prefix, { recursive: true });
    install("npm", [
      "install",
      "--prefix",
      prefix,
      "--ignore-scripts",

      `${main}@${PROMPTFOO}`,
      `${runtime}@22`,
    ]);
  }
  const messages = [
    { role: "system", content: system },
    { role: "user", content: "{{question}}" },
  ];
  const config = {
    prompts: [JSON.stringify(messages)],
    providers: [{ id: "openai:chat:instant", config: { apiBaseUrl: url, apiKey: "none", temperature: 0 } }],
    tests: samples.map(({ question, answer }) => ({
      vars: { question },
      assert: [{ type: "contains", value: String(answer) }],
    })),
  };
  writeFileSync(join(folder, "config.json"), JSON.stringify(config));
  const { bin } = JSON.parse(readFileSync(join(installed(main), "package.json"), "utf8"));
  const node = [join(installed(runtime), "bin/node"), "--require", join(import.meta.dirname, "loopback-only.cjs")];
  const quiet = ["--no-cache", "--no-table", "--no-progress-bar", "--no-share"];
  const off = ["TELEMETRY", "UPDATE", "SHARING", "REMOTE_GENERATION"].map((name) => [`PROMPTFOO_DISABLE_${name}`, "1"]);
  return {
    name: `promptfoo ${PROMPTFOO}`,
    command: [
      ...node,
      join(installed(main), bin.promptfoo),
      "eval",
      "-c",
      "config.json",
      "-j",
      `${concurrency}`,
      ...quiet,
    ],
    env: { ...Object.fromEntries(off), PROMPTFOO_CONFIG_DIR: join(folder, "state") },
  };
}
