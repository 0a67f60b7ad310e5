// One request a question to a model that answers at once, on loopback: our rate and memory, and the peers' rates.
import { execFile } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { promisify } from "node:util";
import { recordJsonOf } from "../../dist/benchmark/layout.js";
import { loadPrompts } from "../../dist/solvers/prompts.js";
import { COMMAND, peakMegabytes, REPORT_MEMORY } from "../command.mjs";
import { EVALUATORS } from "../peers/evaluators.mjs";
import { medianOf } from "../timing.mjs";

const CONCURRENCY = 32;
const [ROWS, TEMPLATES, ROUNDS] = [1000, 200, 3];

const execute = promisify(execFile);
const yieldOf = (sample) => (sample * 37) % 101;

async function startModel() {
  const model = { requests: 0 };
  const server = createServer((request, response) => {
    let body = "";
    request.on("data", (chunk) => {
      body += chunk;
    });
    request.on("end", () => {
      model.requests++;
      const message = { role: "assistant", content: `{"answer": ${yieldOf(Number(/sample S(\d+)/.exec(body)?.[1]))}}` };
      const usage = { prompt_tokens: body.length >> 2, completion_tokens: 6, total_tokens: (body.length >> 2) + 6 };
      const choices = [{ index: 0, finish_reason: "stop", message }];
      response.setHeader("content-type", "application/json");
      response.end(
        JSON.stringify({ id: "1", object: "chat.completion", created: 0, model: "instant", choices, usage }),
      );
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => server.close().closeAllConnections();
  return Object.assign(model, { url: `http://127.0.0.1:${server.address().port}/v1`, close });
}

function samplesOf(count) {
  return Array.from({ length: count }, (_, at) => {
    const conditions = [{ column: "Sample", op: "=", value: `S${at % ROWS}` }];
    return {
      question: `Question ${at}: what is the highest yield of sample S${at % ROWS}?`,
      template: `Wording ${at % TEMPLATES}`,
      plan: { table: "synthetic", tool: "calculate_data", conditions, aggregate: "max", column: "Yield" },
      answer: yieldOf(at % ROWS),
    };
  });
}

/** Times a whole command, which must make exactly one request a question. */
async function timed(model, count, { name, command: [program, ...args], env }, cwd) {
  const [before, start] = [model.requests, performance.now()];
  const output = await execute(program, args, { cwd, env: { ...process.env, ...env }, maxBuffer: 2 ** 28 });
  const seconds = (performance.now() - start) / 1000;
  const made = model.requests - before;
  if (made !== count) throw new Error(`${name} made ${made} requests, not ${count}.\n${output.stdout}${output.stderr}`);
  return { seconds, ...output };
}

async function timeOurs(model, scratch, count) {
  const file = join(scratch, `${count}.jsonl`);
  writeFileSync(
    file,
    samplesOf(count)
      .map((sample) => `${JSON.stringify(recordJsonOf(sample))}\n`)
      .join(""),
  );
  const flags = ["--solver", "closed-book", "--model", "openai-compatible/instant", "--base-url", model.url];
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) {
    const out = mkdtempSync(join(scratch, "run-"));
    const args = ["eval", file, "--catalog", "catalog", "--out", out, "--concurrency", `${CONCURRENCY}`, ...flags];
    const command = [process.execPath, "--import", REPORT_MEMORY, COMMAND, ...args];
    const { seconds, stderr } = await timed(model, count, { name: "catatqa", command }, scratch);
    const { overall } = JSON.parse(readFileSync(join(out, "summary.json"), "utf8"));
    if (overall.answer_acc !== 1) throw new Error(`A model that is always right scored ${overall.answer_acc}.`);
    rounds.push({ seconds, megabytes: peakMegabytes(stderr) });
  }
  return { seconds: medianOf(rounds, "seconds"), megabytes: medianOf(rounds, "megabytes") };
}

export async function run({ scratch, scale }) {
  const count = Math.ceil(8000 * scale);
  const rows = Array.from({ length: ROWS }, (_, at) => `S${at},${yieldOf(at)}\n`);
  writeFileSync(join(scratch, "synthetic.csv"), `Sample,Yield\n${rows.join("")}`);
  await execute(process.execPath, [COMMAND, "add", "synthetic.csv", "--catalog", "catalog"], { cwd: scratch });
  const [system] = (await loadPrompts())["closed-book"].split("\n---\n");
  const model = await startModel();
  try {
    const ours = await timeOurs(model, scratch, count);
    const tenth = await timeOurs(model, scratch, Math.ceil(count / 10));
    const work = `eval, ${count.toLocaleString("en-US")} requests to an instant loopback model`;
    const rates = [];
    // A peer takes minutes, so it runs once.
    for (const evaluator of EVALUATORS) {
      const folder = mkdtempSync(join(scratch, "peer-"));
      const peer = evaluator({ folder, samples: samplesOf(count), system, url: model.url, concurrency: CONCURRENCY });
      const { seconds } = await timed(model, count, peer, folder);
      const target = "at least 5 times as fast";
      rates.push({ work, ours: ours.seconds, peer: seconds, peerName: peer.name, unit: "s", target });
    }
    const scaled = (key) => ({ ours: ours[key], peer: tenth[key], peerName: "a tenth of them" });
    return [
      ...rates,
      { work: `${work}: peak memory`, ours: ours.megabytes, unit: "MB", target: "under 400 MB" },
      { work: "eval, ten times the questions", ...scaled("seconds"), unit: "s", target: "at most 12 times" },
      { work: "eval, ten times the questions: peak memory", ...scaled("megabytes"), unit: "MB", target: "flat" },
    ];
  } finally {
    model.close();
  }
}
