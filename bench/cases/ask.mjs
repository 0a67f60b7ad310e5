// `ask` over the corpus and its checks, which must lie beside the checkout.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { addPaths, ask, Catalog } from "../../dist/index.js";
import { CORPUS, timeCommand } from "../command.mjs";
import { median } from "../timing.mjs";

/** The slowest of some questions of the greatest length, on a table of 800 columns. */
async function longestQuestions(folder) {
  const words = ["mean", "atomic", "radius", "energy", "density", "minimum", "valence", "volume"];
  const names = Array.from({ length: 800 }, (_, at) => `${words[at % 8]} ${words[(at >> 3) % 8]} ${at}`);
  const rows = Array.from({ length: 50 }, (_, row) => names.map((_, at) => ((row * 31 + at * 17) % 997) / 10));
  writeFileSync(`${folder}.csv`, [names, ...rows].join("\n"));
  const catalog = await Catalog.open(folder);
  await addPaths(catalog, [`${folder}.csv`]);
  const questions = [
    `Which rows have ${names
      .slice(0, 18)
      .map((name) => `${name} above 5`)
      .join(" and ")} ${"We took these last week in the lab, and the reviewer wants to know. ".repeat(60)}`,
    `What is the mean of ${names.map((name) => name.replace(/ \d+/, "")).join(", ")}`,
    "is the energy higher than the mean radius or not, ".repeat(100),
  ];
  let slowest = 0;
  for (const question of questions) {
    const start = performance.now();
    await ask(catalog, question.slice(0, 4000));
    slowest = Math.max(slowest, performance.now() - start);
  }
  await catalog.close();
  return slowest / 1000;
}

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
    {
      work: "4,000 characters on 800 columns",
      ours: await longestQuestions(join(scratch, "wide")),
      unit: "s",
      target: "at most 2 s",
    },
  ];
}
