import { expect, test } from "vitest";
import { catalogOf } from "../../test/support.ts";
import { parsePlan } from "../plan/plan.ts";
import { ask, askPlan } from "./ask.ts";
import { asksForExactValues } from "./limits.ts";

const catalog = await catalogOf({
  "wells.csv":
    "Well,Site,Arsenic (ppb),Depth (m)\nW1,North,<0.5,12\nW2,North,<0.5,50\nW3,South,4,18\nW4,South,9,22\nW5,South,<1,8\n",
});
const As = "`Arsenic (ppb)`";
const highest = (column) => ({ column, order: "highest" });
const best = { top: 1, by: [highest("Arsenic (ppb)")], per: ["Site"] };
const front = { pareto: [highest("Arsenic (ppb)"), highest("Depth (m)")] };
const wells = { select: ["Well"] };
const replyTo = (plan) => askPlan(catalog, { table: "wells", ...plan });

test.each([
  ["a mean", { value: `mean(${As})` }, 6.5],
  ["a sum", { value: `sum(${As})` }, 13],
  ["a count of a filter's rows", { steps: [{ filter: `${As} > 0.2` }], value: "count()" }, 2],
  ["a count with its own condition", { value: `count(where ${As} > 0.2)` }, 2],
  ["a mean of a filter's rows", { steps: [{ filter: `${As} > 0.2` }], value: "mean(`Depth (m)`)" }, 20],
  ["a claim on a mean", { value: `mean(${As}) > 5` }, true],
  ["the best of a group that has only limits", { steps: [best, wells] }, [{ Well: "W4" }]],
  ["a front that a limit could be on", { steps: [front, wells] }, [{ Well: "W4" }]],
  [
    "more places than there are exact values",
    { steps: [{ top: 3, by: [highest("Arsenic (ppb)")] }, wells] },
    [{ Well: "W4" }, { Well: "W3" }],
  ],
])("%s is offered and not given", async (_, plan, exact) => {
  const reply = await replyTo(plan);
  expect(reply).toMatchObject({ status: "ambiguous", answer: null, alternatives: [{ answer: exact }] });
  const picked = await askPlan(catalog, { table: "wells", ...plan }, { reading: 1 });
  expect(picked).toMatchObject({ status: "answered", answer: exact, plan: reply.alternatives[0].plan });
  expect(picked.reading).toContain("leaving out limits");
});

test.each([
  ["a count", { steps: [{ filter: `${As} > 2` }], value: "count()" }, 2],
  ["a mean of exact rows", { steps: [{ filter: `${As} > 2` }], value: `mean(${As})` }, 6.5],
  ["a claim that one row proves", { value: `some(${As} > 0.2)` }, true],
  ["the best of a group", { steps: [{ filter: "Site = 'South'" }, best, wells] }, [{ Well: "W4" }]],
  ["a front", { steps: [{ filter: "Well != 'W2'" }, front, wells] }, [{ Well: "W4" }]],
])("%s that the limits settle is given", async (_, plan, answer) => {
  expect(await replyTo(plan)).toMatchObject({ status: "answered", answer });
});

test("a question gets the exact values' mean by saying so, or by picking it", async () => {
  const question = "What is the mean arsenic?";
  expect(await ask(catalog, question)).toMatchObject({ status: "ambiguous", alternatives: [{ answer: 6.5 }] });
  expect((await ask(catalog, question, { reading: 1 })).answer).toBe(6.5);
  expect((await ask(catalog, "What is the mean arsenic of the wells with a quantified value?")).answer).toBe(6.5);
});

test.each([
  ["mean arsenic where arsenic was detected", true],
  ["mean arsenic of the wells where it was measured", true],
  ["mean arsenic, where detected?", true],
  ["mean of the detected arsenic", true],
  ["mean of the numeric values of arsenic", true],
  ["mean arsenic above the detection limit", true],
  ["mean arsenic, ignoring non-detects", true],
  ["mean arsenic where E. coli was detected", false],
  ["mean arsenic where E. coli has a quantified value", false],
  ["mean arsenic where depth was measured", false],
  ["mean arsenic of wells with a numeric depth", false],
  ["mean arsenic of wells with measured values of depth", false],
  ["mean arsenic with the non-detected values", false],
  ["mean depth where arsenic was not detected", false],
  ["mean depth of wells with no detectable arsenic", false],
])("whether %j leaves out the limits of arsenic: %s", (question, expected) => {
  expect(asksForExactValues(catalog, question, parsePlan({ table: "wells", value: `mean(${As})` }))).toBe(expected);
});
