import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { catalogOf, folderOf } from "../../../test/support.ts";
import { audit } from "../audit/audit.ts";
import { generateFiles } from "../generate/generate-files.ts";
import { checkTemplates } from "./examples.ts";
import { editTemplate, restoreTemplate, setStatus } from "./review.ts";
import { draftOf, type Template, type TemplateBody } from "./template.ts";
import { addTemplates, loadTemplates } from "./template-file.ts";

const rows = Array.from(
  { length: 60 },
  (_, at) => `K${at}x,${["MgO", "SiO2", "CaO"][at % 3]},${300 + (at % 12) * 25},${(at * 7) % 50},${at + 0.5}`,
);
const catalog = await catalogOf({
  "screen.csv": `Sample,Support,Temperature (K),Pressure (bar),Yield (%)\n${rows.join("\n")}`,
});
const text = "What is the mean yield where the temperature is above {Temperature (K) >} K?";
const draft = draftOf(
  { table: "screen", tool: "calculate_data", aggregate: "avg", answer: ["Yield (%)"], text },
  "built-in",
);
await addTemplates(catalog, [draft]);

const approved = (changes: Partial<TemplateBody>): Template => ({ ...draft, ...changes, status: "approved" });
const reworded = (from: string, to: string) => approved({ text: text.replace(from, to) });
const problemsOf = async (template: Template) => (await checkTemplates(catalog, [template]))[0]?.problems.join(" ");

test.each([
  ["above", "below", '"Temperature (K) is below …"'],
  ["above", "at most", '"Temperature (K) is at most …"'],
  ["above", "not above", '"Temperature (K) is at most …"'],
  ["is above", "does not exceed", '"Temperature (K) is at most …"'],
  ["above ", "", '"Temperature (K) is …"'],
  ["above", "equal to", '"Temperature (K) is …"'],
  ["mean", "median", "asks for the median"],
  ["mean", "highest", "asks for the maximum"],
  [" K?", " °C?", "in °C, and the query has it in K"],
  ["mean yield", "mean yield in ppm", "in ppm, and the query has it in %"],
  ["What is the mean yield", "How many samples are there", "asks for the count"],
  ["mean yield", "mean pressure", "Pressure (bar) where the query has Yield (%)"],
  ["the temperature", "the pressure", "Pressure (bar)"],
  ["yield where the temperature", "temperature where the yield", "Yield (%) where the query has Temperature (K)"],
  [" K?", " K and the pressure is below 20 bar?", "speaks of Pressure (bar)"],
  [" K?", " K and the support is MgO?", "speaks of Support"],
  ["mean yield", "mean yield per support", "another kind of answer"],
  ["mean yield", "standard error of the yield", "another kind of answer"],
  ["What is the mean yield", "List the yields", "another kind of answer"],
])("%j as %j is a problem, even where the template is approved", async (from, to, problem) => {
  expect(await problemsOf(reworded(from, to))).toContain(problem);
});

test("a later place is not the extreme, and a converted unit must be the one that is worded", async () => {
  const lowest = (words: string) => approved({ aggregate: "min", text: text.replace("mean", words) });
  expect(await problemsOf(lowest("lowest"))).toBe("");
  for (const words of ["second lowest", "third-lowest", "2nd lowest", "next lowest"])
    expect(await problemsOf(lowest(words))).toContain("the query computes the minimum");
  const converted = text.replace(">}", "> in °C}");
  expect(await problemsOf(approved({ text: converted }))).toContain("in K, and the query has it in °C");
  expect(await problemsOf(approved({ text: converted.replace(" K?", " °C?") }))).toBe("");
});

test('"or" for "and" is a problem', async () => {
  const both = text.replace(" K?", " K and the pressure is below {Pressure (bar) <} bar?");
  expect(await problemsOf(approved({ text: both }))).toBe("");
  expect(await problemsOf(approved({ text: both.replace(" and ", " or ") }))).toContain("tests both");
});

test.each([
  "Average the yield over the runs hotter than {Temperature (K) >} K.",
  "Above {Temperature (K) >} K, what yield do we get on average?",
  "What is the typical yield north of {Temperature (K) >} K?",
  "Mean yield, T > {Temperature (K) >} K",
  "Wie hoch ist die mittlere Ausbeute oberhalb von {Temperature (K) >} K?",
])("a person may word it as %j", async (text) => {
  expect(await problemsOf(approved({ text }))).toBe("");
});

test("a contradiction typed into the file is neither approved nor used, and can be mended", async () => {
  const file = join(folderOf(), "templates.yaml");
  const sound = { ...reworded("mean", "average"), id: "sound" };
  await addTemplates(catalog, [approved({}), sound], file);
  writeFileSync(file, readFileSync(file, "utf8").replace("above", "below"));
  const [typed] = await loadTemplates(catalog, file);
  const refusal = "fails its check. The wording says";
  await expect(setStatus(catalog, [draft.id], "approved", { file })).rejects.toThrow(refusal);
  await expect(editTemplate(catalog, draft.id, { aggregate: "avg" }, { file })).rejects.toThrow(refusal);
  await expect(restoreTemplate(catalog, typed, typed, file)).rejects.toThrow(refusal);
  const options = { templateFile: file, approvedOnly: true, perType: 4, dataset: false };
  const { records, skippedTemplates } = await generateFiles(catalog, join(folderOf(), "set.jsonl"), options);
  expect(skippedTemplates).toEqual([{ id: draft.id, reason: expect.stringContaining("is below") }]);
  expect(new Set(records.map((record) => record.template_id))).toEqual(new Set(["sound"]));
  expect(await editTemplate(catalog, draft.id, { text }, { file })).toMatchObject({ approvedBy: "person" });
});

test("a quality that nothing tests holds a draft back, and a person may approve it", async () => {
  const text = "Is sample {Sample =} stable at a temperature of {Temperature (K) =} K?";
  const claim = draftOf({ table: "screen", tool: "making_judge", answer: [], text }, "model");
  expect(await checkTemplates(catalog, [claim, { ...claim, status: "approved" }])).toMatchObject([
    { approvedBy: null, problems: [], doubts: [expect.stringContaining('"stable"')] },
    { approvedBy: "person" },
  ]);
});

test("built-in wording is not taken for a contradiction, whatever marks the headers have", async () => {
  const lines = Array.from({ length: 40 }, (_, at) => `V${at}a,${at + 1.5},${0.1 + at / 100},${(at % 9) + 2}`);
  const odd = await catalogOf({
    "odd.csv": `Variant,t1/2 (min),V_pore / cm3 g-1,Density (g/cm^3)\n${lines.join("\n")}`,
  });
  const file = join(folderOf(), "set.jsonl");
  const { records } = await generateFiles(odd, file, { perType: 12, dataset: false });
  expect(records.length).toBeGreaterThan(24);
  expect(await audit(odd, [file])).toMatchObject({ recomputed: records.length, flagged: 0 });
});

test("a sound rewording is approved, holds against a stale verdict, and is taken back whole", async () => {
  const plainer = text.replace("mean", "average").replace("above", "higher than");
  const { template } = await editTemplate(catalog, draft.id, { text: plainer }, { seen: [draft], note: "Plainer" });
  await expect(setStatus(catalog, [draft.id], "approved", { seen: [draft] })).rejects.toThrow(plainer);
  await restoreTemplate(catalog, draft, template);
  expect(await loadTemplates(catalog)).toEqual([draft]);
});

test("a verdict that is sent twice is no conflict", async () => {
  for (const _ of [1, 2]) await setStatus(catalog, [draft.id], "rejected", { seen: [draft] });
  expect(await loadTemplates(catalog)).toEqual([{ ...draft, status: "rejected" }]);
});
