// The cases in training/ are synthetic. Each stands for a kind of fault, and the reader is also fitted on them.
import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { isExpected } from "../../scripts/fit/scoring.mjs";
import { catalogOf } from "../../test/support.ts";
import { ask, following } from "./ask.ts";

describe.each(["cases", "cases-notebook", "cases-screen", "cases-raw", "cases-long"])("%s", async (set) => {
  const folder = new URL(`../../training/${set}/`, import.meta.url);
  const read = (name: string) => readFileSync(new URL(name, folder), "utf8");
  const files = readdirSync(new URL("tables", folder)).map((name) => [name, read(`tables/${name}`)]);
  const catalog = await catalogOf(Object.fromEntries(files));
  const cases = read("questions.jsonl").trim().split("\n").map(JSON.parse);
  const declined: string[] = [];

  test.each(cases)(
    "is never wrong: $question",
    async ({ before = [], question, table, isTableGiven, expect: wanted }) => {
      let reply = null;
      for (const turn of [...before, question])
        reply = await ask(catalog, turn, { ...(reply && following(reply)), table: isTableGiven && table });
      if (reply.status === "answered") expect(isExpected({ expect: wanted }, reply.answer), reply.reading).toBe(true);
      else if (!wanted.refuse) declined.push(question);
      expect(Boolean(reply.reason)).toBe(reply.status !== "answered");
    },
  );

  test("answers three in four of those that have an answer", () => {
    expect(declined.length, declined.join("\n")).toBeLessThanOrEqual(
      cases.filter((one) => !one.expect.refuse).length / 4,
    );
  });
});

describe("a follow-up", async () => {
  const catalog = await catalogOf({
    "anodes.csv": [
      "Anode,Support,Overpotential (mV),Area (cm2)",
      ...["A-1,carbon,300,2", "A-2,carbon,260,4", "A-3,titania,410,6", "A-4,titania,350,8"],
    ].join("\n"),
  });
  test.each([
    ["How many anodes have an overpotential above 280 mV?", "what about 340?", 2],
    ["How many anodes have an overpotential above 340 mV?", "list them", [{ Anode: "A-3" }, { Anode: "A-4" }]],
    ["How many anodes have an overpotential above 280 mV?", "how many of them are on carbon?", 1],
    ["mean area on carbon", "titania instead of carbon", 7],
    ["Which anode has the best overpotential?", "and the worst?", [{ Anode: "A-3" }]],
    ["What is the area of A-1?", "What is the mean overpotential where the support is titania?", 380],
  ])("%s %s", async (first, next, answer) => {
    const reply = await ask(catalog, next, following(await ask(catalog, first)));
    expect(reply).toMatchObject({ status: "answered", answer });
  });
});
