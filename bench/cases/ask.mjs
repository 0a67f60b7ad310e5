// `ask` over the corpus and its checks, which must lie beside the checkout.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ask, Catalog } from "../../dist/index.js";
import { CORPUS, timeCommand } from "../command.mjs";
import { median } from "../timing.mjs";

export async function run({ scratch, scale }) {
  if (!existsSync(CORPUS)) return [{ work: "ask on the corpus, which is not at hand" }];
  timeCommand("add", CORPUS, "--catalog", scratch, "--json");
  const lines = ["benchmark", "researcher"].flatMap((name) =>
    readFileSync(join(CORPUS, `checks/${name}.jsonl`), "utf8")
      .trim()
      .split("\n"),
  );
  const questions = lines.filter((_, at) => at % Math.ceil(1 / scale) === 0).map((line) => JSON.parse(line).question);
  const catalog = await Catalog.open(scratch);
  const warm = [];
  // Each question is asked once, so that nothing is remembered from an earlier time.
  for (const question of questions) {
    const start = performance.now();
    await ask(catalog, question);
    warm.push(performance.now() - start);
  }
  await catalog.close();
  const cold = questions
    .filter((_, at) => at % Math.ceil(questions.length / 11) === 0)
    .map((question) => timeCommand("ask", question, "--catalog", scratch).seconds);
  return [
    {
      work: `Warm ask on the corpus, ${questions.length} questions`,
      ours: median(warm),
      unit: "ms",
      target: "at most 20 ms",
    },
    { work: "Cold ask on the corpus", ours: median(cold), unit: "s", target: "at most 1 s" },
  ];
}
