import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { screenCsv } from "../../../test/benchmark-tables.ts";
import { startModelServer } from "../../../test/model-server.ts";
import { catalogOf, folderOf } from "../../../test/support.ts";
import { openModel } from "../../models/open-model.ts";
import { draftTemplates } from "./draft.ts";
import { checkTemplates } from "./examples.ts";
import { importTemplates } from "./import.ts";
import { draftWithModel } from "./model-drafts.ts";
import { editTemplate, setStatus } from "./review.ts";
import { escaped, parseText, slotText } from "./slots.ts";
import { draftOf, type TemplateBody, templateLevel } from "./template.ts";
import { addTemplates, loadTemplates } from "./template-file.ts";

const catalog = await catalogOf({ "screen.csv": screenCsv(1) });
const MEAN = "What is the mean yield where the temperature is above {Temperature (K) >} K?";
const mean = (changes: Partial<TemplateBody> = {}) =>
  draftOf(
    { table: "screen", tool: "calculate_data", text: MEAN, answer: ["Yield (%)"], aggregate: "avg", ...changes },
    "edited",
  );

test("any column name and wording survive the slot syntax", () => {
  const awkward = fc.string({ unit: fc.constantFrom("a", " ", "{", "}", "\\", "<", "=", " in "), minLength: 1 });
  fc.assert(
    fc.property(awkward, awkward, fc.constantFrom("=", ">=", "<"), (column, words, op) => {
      const text = escaped(words) + slotText({ column, op });
      expect(parseText(text)).toEqual({ words: [words, ""], slots: [{ column, op }], malformed: [] });
    }),
  );
});

test.each<[Partial<TemplateBody>, RegExp]>([
  [{ text: "Mean yield above {Temperatur >}?" }, /nearest is "Temperature \(K\)"/],
  [{ text: "Mean yield above {Temperature (K)}?" }, /is no slot/],
  [{ text: "Mean yield above {Metal >}?" }, /holds text/],
  [{ text: "Mean yield above {Yield (%) >}?" }, /gives the answer away/],
  [{ text: "Mean yield of run {Run =}?" }, /cannot be filled/],
  [{ answer: ["Run"] }, /not a measured quantity/],
  [{ answer: ["Coke (%)"] }, /holds limits/],
  [{ unit: "eV" }, /cannot be converted/],
  [{ aggregate: "max" }, /asks for the mean/],
  [{ aggregate: undefined }, /needs an aggregate/],
])("the check refuses %j", async (changes, problem) => {
  const [checked] = await checkTemplates(catalog, [mean(changes)]);
  expect(checked?.problems.join(" ")).toMatch(problem);
  expect(checked?.approvedBy).toBeNull();
});

test("a sound draft passes, with examples", async () => {
  expect(await checkTemplates(catalog, [mean()])).toMatchObject([
    { approvedBy: "check", doubts: [], examples: { length: 3 } },
  ]);
});

test("built-in drafts give ten of each type and level", async () => {
  const { templates, shortfalls } = await draftTemplates(catalog);
  expect(shortfalls).toEqual([]);
  expect(new Set(templates.map(({ text }) => text)).size).toBe(80);
  expect(templates.filter((template) => templateLevel(template) === "complex")).toHaveLength(40);
  expect(templates.map(({ text }) => text).join()).toMatch(/the temperature is .*\} K/);
});

test("reviews are saved, survive a redraft and keep people's comments", async () => {
  const file = join(folderOf(), "templates.yaml");
  const [good, bad] = [mean(), mean({ answer: ["Run"] })];
  await addTemplates(catalog, [good, bad], file);
  writeFileSync(file, readFileSync(file, "utf8").replace("    tool:", "    # Ask the lab\n    tool:"));
  await expect(setStatus(catalog, [bad.id], "approved", { file })).rejects.toThrow(/fails its check/);
  await expect(editTemplate(catalog, good.id, { text: "{Nope >}" }, { file })).rejects.toThrow(/no column "Nope"/);
  await setStatus(catalog, [bad.id], "rejected", { file, note: "An id" });
  const text = MEAN.replace("mean", "average");
  expect(await editTemplate(catalog, good.id, { text }, { file })).toMatchObject({ approvedBy: "person" });
  expect(await addTemplates(catalog, [good, bad], file)).toEqual([]);
  expect(await loadTemplates(catalog, file)).toMatchObject([
    { status: "approved", text },
    { status: "rejected", note: "An id" },
  ]);
  expect(readFileSync(file, "utf8")).toContain("# Ask the lab");
});

test.each([
  ["format: 2\ntemplates: []", /newer catatqa/],
  ["format: 1\ntemplates:\n  - text: a: b", /not valid YAML .*line 3/],
  ["format: 1\ntemplates:\n  - {table: t, text: q, tool: guess}", /templates\.0\.tool/],
  ["", /is not valid/],
])("a bad template file is explained: %j", async (content, message) => {
  await expect(loadTemplates(catalog, join(folderOf({ "t.yaml": content }), "t.yaml"))).rejects.toThrow(message);
});

test("imported slots follow the values, not the order of the conditions", async () => {
  const record = {
    question: "Mean yield above 600 K on TiO2?",
    refer_template: "Mean yield above {} K on {}?",
    refer_dataset: "screen",
    tool: "calculate_data",
    condition: { Support: "=='TiO2'", "Temperature (K)": ">600.0" },
    answer_column: { "Yield (%)": "avg" },
    answer: 1,
  };
  const unstated = { ...record, question: "Mean yield above 600 K?", refer_template: "Mean yield above {} K?" };
  const file = join(
    folderOf({ "r.jsonl": [record, record, unstated].map((one) => JSON.stringify(one)).join("\n") }),
    "r.jsonl",
  );
  expect(await importTemplates([file])).toMatchObject({
    templates: [
      { text: "Mean yield above {Temperature (K) >} K on {Support =}?", origin: "imported", status: "draft" },
    ],
    skipped: [{ line: 3, reason: expect.stringContaining("Support") }],
  });
});

test("a model's faulty suggestions are dropped, and it is told why", async () => {
  const server = await startModelServer(({ prompt }) => {
    if (!/Type: calculate_data.*Level: simple/s.test(prompt)) return "I cannot.";
    const answer = prompt.includes("not a measured quantity") ? ["Yield (%)"] : ["Metal"];
    return JSON.stringify({ templates: [{ text: MEAN, answer, aggregate: "avg" }, { text: "{Nope =}", answer }, 7] });
  });
  const drafts = await draftWithModel(catalog, await openModel("openai-compatible/any", { baseUrl: server.url }), {
    count: 1,
  });
  expect(drafts).toMatchObject({
    templates: [{ text: MEAN, answer: ["Yield (%)"], origin: "model" }],
    discarded: 5,
    failures: [],
  });
  expect(drafts.shortfalls).toHaveLength(7);
});

test("a refused key ends model drafting with its reason", async () => {
  const server = await startModelServer([{ status: 401 }]);
  const drafts = await draftWithModel(catalog, await openModel("openai-compatible/any", { baseUrl: server.url }));
  expect(drafts.templates).toEqual([]);
  expect(drafts.failures.join()).toMatch(/key/i);
});
