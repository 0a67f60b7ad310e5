// Times `catatqa generate` from a cold start, dataset folder included. It needs the corpus.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { CORPUS, timeCommand } from "../command.mjs";
import { medianSeconds } from "../timing.mjs";

export async function run({ scratch, scale, rounds }) {
  if (!existsSync(CORPUS)) return [];
  const catatqa = (...args) => JSON.parse(timeCommand(...args, "--catalog", join(scratch, "catalog"), "--json").stdout);
  catatqa("add", CORPUS);
  const perType = Math.max(2, Math.round(7500 * scale));
  const flags = ["--out", join(scratch, "questions.jsonl"), "--per-type", `${perType}`];
  const ours = await medianSeconds(rounds, (round) => {
    const seed = round + 1;
    const { questions } = catatqa("generate", ...flags, "--seed", `${seed}`);
    if (questions !== 4 * perType) throw new Error(`Seed ${seed} gave ${questions} of ${4 * perType} questions.`);
  });
  const work = `Generate ${(4 * perType).toLocaleString("en-US")} questions from the corpus`;
  return [{ work, ours, unit: "s", target: scale === 1 ? 60 : undefined }];
}
