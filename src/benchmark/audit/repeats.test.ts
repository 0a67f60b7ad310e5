import { expect, test } from "vitest";
import { CASES, questionFile, smallCatalog } from "../../../test/small-benchmark.ts";
import { audit } from "./audit.ts";

test("a repeated question and a template in two splits are each found once", async () => {
  const [platinum, palladium, claim] = CASES;
  const cases = [
    [platinum, "train"],
    [claim, "test"],
    [palladium, "test"],
    [{ ...palladium, question: "what is the  yield of Pd?" }, "test"],
  ];
  const file = questionFile(cases.map(([one, split]) => ({ ...one, more: { split } })));
  const found = [];
  await audit(await smallCatalog(), [file], {
    wording: false,
    onFinding: ({ line, kind }) => void found.push([line, kind]),
  });
  expect(found).toEqual([
    [3, "shared_template"],
    [4, "repeated_question"],
  ]);
});
