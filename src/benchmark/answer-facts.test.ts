import { expect, test } from "vitest";
import { catalogOf } from "../../test/support.ts";
import { answerFactsOf } from "./answer-facts.ts";
import { isRecorded } from "./templates/check.ts";
import { areScoredAlike } from "./templates/guarantees.ts";

const catalog = await catalogOf({
  "alloys.csv": "Kind,YS (MPa),HV\nBrass rod (annealed),1.5,2.5\nBrass rod (drawn),2.5,3.5\nSteel bar (drawn),4,5.5",
});

test("a label's short forms fit no other label, and several numbers have their nouns", () => {
  const plan = { table: "alloys", tool: "data_filtering", select: ["Kind", "YS (MPa)", "HV"], conditions: [] };
  const [kind, ...numbers] = answerFactsOf(catalog, plan);
  expect(kind.shortForms).toEqual({
    "Brass rod (annealed)": ["annealed"],
    "Steel bar (drawn)": ["Steel bar", "Steel"],
  });
  expect(numbers.map(({ noun }) => noun)).toEqual(["yield strength", "HV"]);
});

test("a property is recorded under its symbol too", () => {
  expect(["hardness", "viscosity"].map((name) => isRecorded(catalog.tables, name))).toEqual([true, false]);
});

test("means that agree to three digits score alike, and counts do not", () => {
  expect([areScoredAlike(0.5131, 0.5129), areScoredAlike(0.514, 0.5129), areScoredAlike(1231, 1230)]).toEqual([
    true,
    false,
    false,
  ]);
});
