import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { z } from "zod";
import { askPlan } from "../src/ask/ask.ts";
import { parsePlan, planSchema } from "../src/plan/plan.ts";
import { STEPS_GUIDE } from "../src/plan/written/guide.ts";
import { catalogOf } from "./support.ts";

const read = (path) => readFileSync(new URL(`../${path}`, import.meta.url), "utf8");
const page = read("docs/plans.md");
const catalog = await catalogOf(
  Object.fromEntries([...page.matchAll(/```csv (\S+)\n([^`]+)```/g)].map(([, name, text]) => [name, text])),
);
const examples = [...page.matchAll(/```json\n(.+?)\n```\n\n> `(.+?)` ?([^\n]*)\n(?:> ([^\n]+))?/gs)].map((found) =>
  found.slice(1),
);

test("every plan on the page has its answer beside it", () => {
  expect(examples).toHaveLength(page.split("```json").length - 1);
});

test.each(examples)("the page's answer is right for %s", async (plan, answer, unit, reading) => {
  const reply = await askPlan(catalog, parsePlan(JSON.parse(plan)));
  expect([reply.answer, reply.unit ?? ""]).toEqual([JSON.parse(answer), unit]);
  if (reading) expect(reply.reading).toBe(reading);
});

test("the examples that models are shown run", async () => {
  const rows = Array.from(
    { length: 24 },
    (_, at) => `${at % 2 ? "Pt" : "Co"},${at < 12 ? "CeO2" : "TiO2"},600,${at},${at}`,
  );
  const runs = await catalogOf({ "runs.csv": `Metal,Support,T (K),Yield (%),Yield\n${rows.join("\n")}` });
  const plans = STEPS_GUIDE.split("\n").filter((line) => line.startsWith('{"table"'));
  const replies = await Promise.all(plans.map((plan) => askPlan(runs, parsePlan(JSON.parse(plan)))));
  expect(replies.map(({ answer }) => answer)).toMatchObject([[{ Metal: "Pt", mean: 12, runs: 12 }], -12]);
});

test("the published schema is the one that plans are held to", () => {
  expect(JSON.parse(read("assets/plan.schema.json"))).toEqual(z.toJSONSchema(planSchema, { io: "input" }));
});
