// Times `catatqa generate` from a cold start, dataset folder included. It needs the corpus.
import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

const COMMAND = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));
const CORPUS = fileURLToPath(new URL("../../../shared/corpus", import.meta.url));
const RUNS = 3;

export async function run({ scratch, scale }) {
  if (!existsSync(CORPUS)) return [];
  const catatqa = async (...args) => {
    const { stdout } = await promisify(execFile)(
      process.execPath,
      [COMMAND, ...args, "--catalog", join(scratch, "catalog"), "--json"],
      { maxBuffer: 2 ** 26 },
    );
    return JSON.parse(stdout);
  };
  await catatqa("add", CORPUS);
  const perType = Math.max(2, Math.round(7500 * scale));
  const seconds = [];
  for (let seed = 1; seed <= RUNS; seed++) {
    const start = performance.now();
    const { questions } = await catatqa(
      "generate",
      "--out",
      join(scratch, "questions.jsonl"),
      "--per-type",
      `${perType}`,
      "--seed",
      `${seed}`,
    );
    seconds.push((performance.now() - start) / 1000);
    if (questions !== 4 * perType) throw new Error(`Seed ${seed} gave ${questions} of ${4 * perType} questions.`);
  }
  const work = `Generate ${(4 * perType).toLocaleString("en-US")} questions from the corpus`;
  return [
    { work, ours: seconds.sort((a, b) => a - b)[(RUNS - 1) / 2], unit: "s", target: scale === 1 ? 60 : undefined },
  ];
}
