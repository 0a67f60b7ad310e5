// The cases in training/ are synthetic. Each stands for a kind of fault, and the reader is also fitted on them.
import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { isExpected } from "../../scripts/fit/scoring.mjs";
import { catalogOf } from "../../test/support.ts";
import { ask, following } from "./ask.ts";

describe.each(["cases", "cases-notebook", "cases-screen"])("%s", async (set) => {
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
      if (reply.status === "answered") expect(isExpected(wanted, reply.answer), reply.reading).toBe(true);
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
