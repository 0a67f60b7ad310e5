import { expect, test } from "vitest";
import { ELEMENTS_CSV, screenCsv } from "../../../test/benchmark-tables.ts";
import { catalogOf } from "../../../test/support.ts";
import { runPlan } from "../../engine/run-plan.ts";
import { sameAnswer } from "../../plan/answer.ts";
import type { Plan } from "../../plan/plan.ts";
import type { RecordJson } from "../layout.ts";
import { layoutConditions } from "../layout-gold.ts";
import { parseRecord } from "../record-file.ts";
import { draftTemplates } from "../templates/draft.ts";
import { areScoredAlike, givesAway } from "../templates/guarantees.ts";
import { draftOf } from "../templates/template.ts";
import { generate } from "./generate.ts";

const catalog = await catalogOf({ "first.csv": screenCsv(1), "second.csv": screenCsv(2) });
const options = { seed: 3, perType: 50, splits: { train: 3, test: 1 } };
const generated = await generate(catalog, options);
const recordsOf = (records: RecordJson[]) => records.map((json, at) => parseRecord(json, "", at + 1));
const records = recordsOf(generated.records);

function tally<T>(items: T[], key: (item: T) => unknown) {
  const counts: Record<string, number> = {};
  for (const item of items) counts[String(key(item))] = (counts[String(key(item))] ?? 0) + 1;
  return counts;
}

test("every answer is the engine's, and keeps its type's guarantee", async () => {
  for (const { plan, answer, type, question, conditions } of records) {
    const result = await runPlan(catalog, plan as Plan, { evidenceRows: 0 });
    expect(sameAnswer(result.answer, answer), question).toBe(true);
    if (type === "cell_query") expect(result.evidence.matched).toBe(1);
    if (Array.isArray(answer)) {
      expect(answer.length > 0 && answer.length <= 20).toBe(true);
      expect(answer.flatMap(Object.values).filter((cell) => cell === null || cell === "none")).toEqual([]);
    }
    if (plan?.tool === "calculate_data" && plan.aggregate !== "count") expect(plan.column).not.toMatch(/Run|Coke/);
    for (const condition of conditions) {
      const { value } = condition as { value: unknown };
      expect(value).not.toBe("none");
      expect(question).toContain(String(value));
    }
  }
});

test("figures are of what was measured, every condition changes the answer, and the layout has them all", async () => {
  for (const { plan, answer, json, question, conditions } of records) {
    expect(layoutConditions(json)).toHaveLength(conditions.length);
    if (plan.tool === "calculate_data" && plan.aggregate !== "count")
      expect([plan.column, plan.aggregate === "sum"]).toEqual(["Yield (%)", false]);
    for (const dropped of plan.tool === "making_judge" ? [] : conditions) {
      const widened = await runPlan(
        catalog,
        { ...plan, conditions: conditions.filter((one) => one !== dropped) },
        { evidenceRows: 0 },
      );
      expect(sameAnswer(widened.answer, answer), question).toBe(false);
      expect(areScoredAlike(widened.answer, answer), question).toBe(false);
    }
  }
});

test("a range in a person's template keeps both bounds in the layout, and they differ", async () => {
  const text = "How many runs have a temperature between {Temperature (K) >=} and {Temperature (K) <=} K inclusive?";
  const templates = [
    draftOf({ table: "first", tool: "calculate_data", aggregate: "count", text, answer: [] }, "edited"),
  ];
  const found = (await generate(catalog, { perType: 40, templates, builtIn: false })).records;
  expect(found.length).toBeGreaterThan(10);
  for (const json of found) {
    expect(layoutConditions(json)).toEqual(json.plan.conditions);
    expect(json.plan.conditions[0].value).toBeLessThan(json.plan.conditions[1].value);
  }
});

test("types, levels, tables and truth are balanced, with no duplicates", () => {
  expect(Object.values(tally(records, ({ type, level }) => type + level))).toEqual(Array(8).fill(25));
  expect(Math.abs((tally(records, ({ table }) => table).first ?? 0) - 100)).toBeLessThanOrEqual(2);
  expect(tally(records, ({ answer }) => answer)).toMatchObject({ true: 25, false: 25 });
  expect(new Set(records.map(({ question }) => question)).size).toBe(200);
  expect(new Set(records.map(({ plan }) => JSON.stringify(plan))).size).toBe(200);
  expect(generated.shortfalls).toEqual([]);
});

test("a question that another table could answer says which is meant", async () => {
  for (const { question, table } of records) expect(question).toContain(`In the table "${table}"`);
  const alone = await generate(await catalogOf({ "first.csv": screenCsv(1) }), { perType: 2 });
  expect(alone.records.filter(({ question }) => question.includes("In the table"))).toEqual([]);
});

test("the same seed gives the same bytes, and another seed other questions", async () => {
  expect(JSON.stringify(await generate(catalog, options))).toBe(JSON.stringify(generated));
  const other = await generate(catalog, { seed: 4, perType: 2 });
  expect(records.map(({ question }) => question)).not.toContain(other.records[0]?.question);
});

test("splits keep a template on one side", () => {
  const wordings = (split: string) =>
    records.filter(({ json }) => json.split === split).map(({ template }) => template.replace(/"\w+"/, ""));
  expect(wordings("test").filter((wording) => wordings("train").includes(wording))).toEqual([]);
  expect(wordings("test").length).toBeGreaterThan(35);
  expect(wordings("test").length).toBeLessThan(65);
});

test("a shortfall is reported, not padded", async () => {
  const small = await catalogOf({ "elements.csv": ELEMENTS_CSV });
  const { records, shortfalls } = await generate(small, { perType: 400 });
  expect(shortfalls).toContainEqual({ kind: "standard", type: "cell_query", level: "complex", wanted: 200, made: 0 });
  expect(shortfalls.reduce((sum, { wanted, made }) => sum + wanted - made, records.length)).toBe(1600);
  expect(new Set(records.map(({ plan }) => JSON.stringify(plan))).size).toBe(records.length);
});

test("a table longer than its sample is still checked row by row", async () => {
  // Each key has a twin far away, which a sample seldom holds too.
  const lines = Array.from({ length: 24_000 }, (_, at) => `K${at < 20_000 ? at % 10_000 : at},${at % 7},${at + 0.5}`);
  const long = await catalogOf({ "long.csv": `Sample,Step,Mass\n${lines.join("\n")}` });
  const lookup = draftOf(
    { table: "long", tool: "search_value", text: "What is the mass of sample {Sample =}?", answer: ["Mass"] },
    "edited",
  );
  const claim = draftOf(
    { table: "long", tool: "making_judge", text: "Does sample {Sample =} have step {Step =}?", answer: [] },
    "edited",
  );
  const found = recordsOf((await generate(long, { perType: 40, templates: [lookup, claim] })).records);
  expect(tally(found, ({ type }) => type).fact_judgment).toBe(20);
  expect(found.length).toBeGreaterThan(20);
  for (const { type, conditions, answer } of found) {
    const start = `${conditions.map((one) => (one as { value: unknown }).value).join(",")},`;
    const matches = lines.filter((line) => line.startsWith(start)).length;
    if (type === "cell_query") expect(matches).toBe(1);
    else expect(answer).toBe(matches > 0);
  }
});

test("unanswerable questions have no answer, and conversions convert", async () => {
  const found = recordsOf(
    (await generate(catalog, { perType: 0, extras: { unanswerable: 24, unit_conversion: 16 } })).records,
  );
  expect(tally(found, ({ kind }) => kind)).toEqual({ unanswerable: 24, unit_conversion: 16 });
  expect(Object.keys(tally(found, ({ json }) => json.unanswerable)).sort()).toEqual([
    "empty_cell",
    "no_column",
    "no_row",
    "undefined",
  ]);
  for (const { kind, plan, answer, json, table, question } of found) {
    if (kind === "unit_conversion") {
      expect(question).toMatch(/°C|kPa|atm/);
      expect(sameAnswer((await runPlan(catalog, plan as Plan)).answer, answer)).toBe(true);
      continue;
    }
    const lookup = runPlan(catalog, {
      table,
      tool: "search_value",
      conditions: layoutConditions(json),
      select: json.answer_column as string[],
    });
    if (json.unanswerable === "no_column") await expect(lookup).rejects.toThrow(/no column/);
    else
      expect(
        [(await lookup).answer]
          .flat()
          .flatMap((row) => Object.values(row as object))
          .filter((cell) => cell !== null),
      ).toEqual([]);
  }
});

test("no converted bound is so near a cell that rounding decides the answer", async () => {
  const onsets = Array.from({ length: 40 }, (_, at) => 100 + 4 * at + 3 * (at % 2));
  const lines = onsets.map((onset, at) => `S${at},${onset}`);
  const steps = await catalogOf({ "steps.csv": `Sample,Onset (K)\n${lines.join("\n")}` });
  const text = "How many samples have an onset of at least {Onset (K) >= in °C} °C?";
  const templates = [
    draftOf({ table: "steps", tool: "calculate_data", aggregate: "count", text, answer: [] }, "edited"),
  ];
  const { records } = await generate(steps, { perType: 0, templates, extras: { unit_conversion: 20 } });
  expect(records.length).toBeGreaterThan(0);
  for (const { plan, answer } of records)
    expect(answer).toBe(onsets.filter((onset) => onset >= plan.conditions[0].value + 273.15).length);
});

test("cross-table questions need a sound key and a person's approval", async () => {
  const both = await catalogOf({ "screen.csv": screenCsv(1), "elements.csv": ELEMENTS_CSV });
  const { templates } = await draftTemplates(both, { kind: "cross_table", count: 3 });
  expect(templates.map(({ join }) => join)).toEqual(
    Array(3).fill({ table: "elements", column: "Metal", equals: "Symbol" }),
  );
  const asked = { perType: 0, extras: { cross_table: 9 } };
  await expect(generate(both, { ...asked, templates })).rejects.toThrow(/approved/);
  const approved = templates.map((template) => ({ ...template, status: "approved" as const }));
  const found = recordsOf((await generate(both, { ...asked, templates: approved })).records);
  expect(tally(found, ({ kind, json }) => `${kind} ${json.approved_by}`)).toEqual({ "cross_table person": 9 });
  for (const { plan, answer } of found)
    expect(sameAnswer((await runPlan(both, plan as Plan)).answer, answer)).toBe(true);
});

test("an answer that the question holds is seen", () => {
  const asked = { question: "Which site has BaTiO3 at 300 K?", values: ["BaTiO3", 300] };
  expect([[{ A: "Ba" }], 300, [{ A: "Ba" }, { A: "Sr" }], 30].map((answer) => givesAway(asked, answer))).toEqual([
    true,
    true,
    false,
    false,
  ]);
});
