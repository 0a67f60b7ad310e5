// The audit's time and peak memory on a synthetic set, and on ten times as many records. One in ten answers is wrong.
// With the corpus, also its time on generated questions, which have many wordings.
import { existsSync, writeFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { recordLines } from "../../dist/benchmark/record-file.js";
import { CORPUS, timeCommand } from "../command.mjs";
import { medianOf } from "../timing.mjs";

const ROWS = 1000;

function* records(count) {
  for (let at = 0; at < count; at++) {
    const row = at % ROWS;
    yield {
      question: `What is the yield of run r${row}?`,
      refer_dataset: "runs",
      answer_column: ["Yield"],
      condition: { Run: `r${row}` },
      tool: "search_value",
      answer: { Yield: String(at % 10 === 0 ? -1 : row) },
    };
  }
}

function onCorpus({ scratch, scale, rounds }) {
  const file = join(scratch, "generated.jsonl");
  const catatqa = (...args) => timeCommand(...args, "--catalog", join(scratch, "corpus"), "--json");
  catatqa("add", CORPUS);
  catatqa("generate", "--out", file, "--per-type", `${Math.ceil(7500 * scale)}`, "--no-dataset");
  const runs = Array.from({ length: rounds }, () => catatqa("audit", file));
  const work = `audit of ${JSON.parse(runs[0].stdout).recomputed.toLocaleString("en-US")} questions from the corpus`;
  return { work, ours: medianOf(runs, "seconds"), unit: "s", target: scale === 1 ? 45 : undefined };
}

export async function run({ scratch, scale, rounds }) {
  const [table, file, catalog] = ["runs.csv", "set.jsonl", "catalog"].map((name) => join(scratch, name));
  const catatqa = (...args) => timeCommand(...args, "--catalog", catalog);
  writeFileSync(table, `Run,Yield\n${Array.from({ length: ROWS }, (_, row) => `r${row},${row}\n`).join("")}`);
  catatqa("add", table);

  const measure = async (count) => {
    await writeFile(file, recordLines(records(count)));
    const runs = Array.from({ length: rounds }, () => catatqa("audit", file));
    return { seconds: medianOf(runs, "seconds"), megabytes: medianOf(runs, "megabytes") };
  };
  const count = Math.ceil(3000 * scale);
  const [small, large] = [await measure(count), await measure(10 * count)];
  const [work, peerName] = [`audit of ${(10 * count).toLocaleString("en-US")} records`, "a tenth of the records"];
  return [
    { work, ours: large.seconds, peer: small.seconds, peerName, unit: "s", target: "at most 12 times" },
    {
      work: `${work}, peak memory`,
      ours: large.megabytes,
      peer: small.megabytes,
      peerName,
      unit: "MB",
      target: "flat",
    },
    ...(existsSync(CORPUS) ? [onCorpus({ scratch, scale, rounds })] : []),
  ];
}
