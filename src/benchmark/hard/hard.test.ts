import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ELEMENTS_CSV, screenCsv } from "../../../test/benchmark-tables.ts";
import { startModelServer } from "../../../test/model-server.ts";
import { newRun } from "../../../test/small-benchmark.ts";
import { catalogOf, folderOf } from "../../../test/support.ts";
import { Catalog } from "../../catalog/catalog.ts";
import { runPlan } from "../../engine/run-plan.ts";
import { evaluate } from "../../evaluate/evaluate.ts";
import { addPaths } from "../../ingest/add.ts";
import { openModel } from "../../models/open-model.ts";
import { sameAnswer } from "../../plan/answer.ts";
import { planTables } from "../../plan/parts.ts";
import { audit } from "../audit/audit.ts";
import { generate } from "../generate/generate.ts";
import { generateFiles } from "../generate/generate-files.ts";
import { parseRecord } from "../record-file.ts";
import { CANARY } from "../record-keys.ts";

const OXIDES =
  "Formula,Band gap (eV)\nTiO2,3.2\nZnO,3.37\nSrTiO3,3.25\nBaTiO3,3.4\nWO3,2.7\nFe2O3,2.1\nCu2O,2.17\nBiVO4,2.4";
const catalog = await catalogOf({ "screen.csv": screenCsv(1), "elements.csv": ELEMENTS_CSV, "oxides.csv": OXIDES });
const out = join(folderOf(), "hard.jsonl");
const generated = await generateFiles(catalog, out, {
  profile: "hard",
  perType: 20,
  extras: { cross_table: 4, unanswerable: 4 },
});
const records = generated.records.map((json) => parseRecord(json, "", 1));

test("hard questions are distinct, varied and labelled, and the audit finds nothing in them", async () => {
  expect(new Set(records.map(({ id }) => id)).size).toBe(88);
  const skills = new Set(records.flatMap(({ json }) => json.skills));
  expect([...skills]).toEqual(
    expect.arrayContaining(["join", "unit_conversion", "abstain", "group", "two_step", "claim"]),
  );
  expect(new Set(records.map(({ json }) => json.difficulty))).toEqual(new Set(["easy", "medium", "hard"]));
  expect(records.filter(({ json }) => json.canary !== CANARY)).toEqual([]);
  const openings = records.map(({ question }) => question.split(" ", 3).join(" "));
  for (const opening of openings) expect(openings.filter((other) => other === opening).length).toBeLessThan(0.15 * 88);
  const verdicts = records.flatMap(({ answer }) => (typeof answer === "boolean" ? (answer ? 1 : -1) : []));
  expect(Math.abs(verdicts.reduce((sum, one) => sum + one))).toBeLessThanOrEqual(1);
  expect((await audit(catalog, [out])).kinds).toEqual({});
});

test("nothing is calculated over what was set, and every condition changes the answer", async () => {
  for (const { plan, answer, question } of records) {
    expect(JSON.stringify(plan ?? "")).not.toMatch(/sum\(|(mean|median|max|min|sd)\(`?(Run|Temperature|Pressure|Coke)/);
    const [first, ...rest] = plan?.steps ?? [];
    if (!first?.filter || typeof answer === "boolean" || /\$|is present/.test(first.filter)) continue;
    const conditions = first.filter.split(/ and (?![-\d])/);
    for (const dropped of conditions) {
      const filter = conditions.filter((one) => one !== dropped).join(" and ");
      const widened = await runPlan(
        catalog,
        { ...plan, steps: [...(filter ? [{ filter }] : []), ...rest] },
        { evidenceRows: 0 },
      );
      expect(sameAnswer(widened.answer, answer), question).toBe(false);
    }
  }
});

test("the same seed gives the same questions, and a split by table keeps joined tables together", async () => {
  const options = {
    profile: "hard",
    perType: 4,
    extras: { cross_table: 1 },
    splits: { train: 9, test: 1 },
    splitBy: "table",
  };
  const { records: split } = await generate(catalog, options);
  expect((await generate(catalog, options)).records).toEqual(split);
  const tablesIn = (name) =>
    new Set(split.filter((one) => one.split === name).flatMap((one) => planTables(one.plan ?? one.nearest_plan)));
  expect([tablesIn("train"), tablesIn("test")]).toEqual([new Set(["screen", "elements"]), new Set(["oxides"])]);
  await expect(generate(catalog, { ...options, tables: ["oxides"] })).rejects.toThrow("need as many tables");
});

test("a variant's gold holds on its own tables, and remembered answers fail", async () => {
  const file = join(folderOf(), "variant.jsonl");
  const { dataset, records: made } = await generateFiles(catalog, file, { profile: "hard", perType: 8, variant: 7 });
  const own = await Catalog.open(join(folderOf(), "catalog"));
  await addPaths(own, [join(dataset, "tables")]);
  expect((await audit(own, [file])).kinds).toEqual({});
  const cells = (text, at) =>
    text
      .trim()
      .split("\n")
      .slice(1)
      .map((line) => line.split(",")[at]);
  const perturbed = readFileSync(join(dataset, "tables", "oxides.csv"), "utf8");
  expect(cells(perturbed, 0)).toEqual(cells(OXIDES, 0));
  for (const [at, gap] of cells(perturbed, 1).entries())
    expect(Math.abs(Math.abs(gap / cells(OXIDES, 1)[at] - 1) - 0.09)).toBeLessThan(0.063);
  expect(readFileSync(join(dataset, "README.md"), "utf8")).toContain("tables are synthetic");

  const remembered = [];
  for (const { id, plan } of made)
    remembered.push(JSON.stringify({ id, answer: plan && (await runPlan(catalog, plan)).answer }));
  const predictions = join(folderOf({ "p.jsonl": remembered.join("\n") }), "p.jsonl");
  expect((await evaluate(own, [file], { predictions, out: newRun() })).overall.answer_acc).toBeLessThan(0.7);
});

test("a paraphrase is kept only if a reading that sees nothing else gives the same plan", async () => {
  const options = { profile: "hard", perType: 2, tables: ["screen"] };
  const { records: plain } = await generate(catalog, options);
  const server = await startModelServer(({ prompt }) => {
    const original = plain.findIndex(({ question }) => prompt.includes(question));
    if (original >= 0) return JSON.stringify({ question: `Wording ${"ABCDEFGH"[original]} of it?` });
    const at = "ABCDEFGH".indexOf(/Wording (\w)/.exec(prompt)[1]);
    const { plan, nearest_plan: nearest, lacking } = plain[at];
    if (at % 2 === 1) return JSON.stringify({ plan: { table: "screen", value: "count_distinct(Run)" } });
    return JSON.stringify(lacking ? { refusal: "Not recorded." } : { plan: plan ?? nearest });
  });
  const paraphrase = await openModel("openai-compatible/any", { baseUrl: server.url });
  const { records: worded } = await generate(catalog, { ...options, paraphrase });
  expect(worded.map(({ question }) => question)).toEqual(
    plain.map(({ question }, at) => (at % 2 ? question : `Wording ${"ABCDEFGH"[at]} of it?`)),
  );
  expect(server.requests.filter(({ prompt }) => prompt.includes("Band gap"))).toEqual([]);
});
