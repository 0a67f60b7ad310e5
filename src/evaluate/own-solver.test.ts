import { writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { expect, test } from "vitest";
import { catalogOf, folderOf } from "../../test/support.ts";
import { evaluate } from "./evaluate.ts";

const catalog = await catalogOf({ "runs.csv": "Metal,Yield\nPt,9\nPd,9\nNi,5\nFe,1\n" });
const rank = { column: "Yield", order: "highest", top: 3 };
const record = {
  question: "Top 3 metals by yield",
  refer_dataset: "runs",
  tool: "data_filtering",
  plan: { table: "runs", tool: "data_filtering", select: ["Metal"], rank },
  answer: [{ Metal: "Pt" }, { Metal: "Pd" }, { Metal: "Ni" }],
};
const files = [join(folderOf({ "q.jsonl": JSON.stringify(record) }), "q.jsonl")];

test.each([
  [["Pt", "Pd", "Ni"], 1],
  [["Pd", "Pt", "Ni"], 1],
  [["Ni", "Pd", "Pt"], 0],
  [["Pt", "Pt", "Pd", "Ni"], 0],
])("the ranking %j scores %d, though the ranked column is not in the answer", async (answer, score) => {
  const { overall } = await evaluate(catalog, files, { solver: { solve: () => ({ answer }) }, out: folderOf() });
  expect(overall.answer_acc).toBe(score);
});

test.each(["helper.mjs", "prompt.txt"])("a run does not resume after a change to its module's %s", async (name) => {
  const folder = folderOf({
    "solver.mjs": 'import { solve } from "./helper.mjs"; export default { solve };',
    "helper.mjs": `import { readFileSync } from "node:fs";
      export const solve = () => ({ answer: readFileSync(new URL("prompt.txt", import.meta.url), "utf8") });`,
    "prompt.txt": "Pt",
  });
  const run = () => evaluate(catalog, files, { solver: join(folder, "solver.mjs"), out: join(folder, "run") });
  await run();
  expect((await run()).complete).toBe(true);
  writeFileSync(join(folder, name), "\n", { flag: "a" });
  await expect(run()).rejects.toThrow("the solver's code");
});

test("a run does not resume with another solver object, or another setting of one", async () => {
  class Fixed {
    constructor(readonly answer: number) {}
    solve() {
      return { answer: this.answer };
    }
  }
  const out = folderOf();
  await evaluate(catalog, files, { solver: new Fixed(1), out });
  expect((await evaluate(catalog, files, { solver: new Fixed(1), out })).complete).toBe(true);
  for (const solver of [new Fixed(2), { solve: () => ({ answer: 1 }) }])
    await expect(evaluate(catalog, files, { solver, out })).rejects.toThrow("the solver's code");
});

test.each([
  'join(import.meta.dirname, "prompts", "first.txt")',
  'import.meta.dirname + "/prompts/first.txt"',
  // biome-ignore lint/suspicious/noTemplateCurlyInString: it is the solver's source
  "`${import.meta.dirname}/prompts/first.txt`",
  '"FROM_WORKING_FOLDER"',
])("a run resumes after its solver has logged, and not after a change to the file at %s", async (place) => {
  const folder = folderOf({ "prompts/first.txt": "Pt", "calls.log": "" });
  const [solver, prompt] = [join(folder, "solver.mjs"), join(folder, "prompts/first.txt")];
  writeFileSync(
    solver,
    `import { appendFileSync, copyFileSync, readFileSync } from "node:fs";
    import { join } from "node:path";
    const LOG = join(import.meta.dirname, "calls.log");
    /* the model's prompt */ const PROMPT = ${place.replace("FROM_WORKING_FOLDER", relative(".", prompt))};
    export default { solve() {
      appendFileSync(LOG, "called");
      copyFileSync(LOG, join(import.meta.dirname, "made.txt"));
      return { answer: readFileSync(PROMPT, "utf8") };
    } };`,
  );
  const run = () => evaluate(catalog, files, { solver, out: join(folder, "run") });
  await run();
  expect((await run()).complete).toBe(true);
  writeFileSync(prompt, "Pd");
  await expect(run()).rejects.toThrow("the solver's code (prompts/first.txt)");
});

class Settings {
  constructor(readonly level: number) {}
}

test.each<[string, (level: number) => unknown]>([
  ["an instance", (level) => new Settings(level)],
  ["a map", (level) => new Map([["level", new Settings(level)]])],
  ["a set", (level) => new Set([level])],
  ["a date", (level) => new Date(level)],
  ["an address", (level) => new URL(`file:///${level}`)],
  ["weights", (level) => new Float32Array([level])],
])("a run does not resume after a change within %s that its solver holds", async (_, make) => {
  const out = folderOf();
  const solverOf = (level: number) => ({ catalog, held: make(level), solve: () => ({ answer: 1 }) });
  const run = (level: number) => evaluate(catalog, files, { solver: solverOf(level), out });
  await run(1);
  expect((await run(1)).complete).toBe(true);
  await expect(run(2)).rejects.toThrow("the solver's code");
});
