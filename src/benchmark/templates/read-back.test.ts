import { expect, test } from "vitest";
import { catalogOf } from "../../../test/support.ts";
import { editTemplate, restoreTemplate, setStatus } from "./review.ts";
import { draftOf } from "./template.ts";
import { addTemplates, loadTemplates } from "./template-file.ts";

const rows = Array.from({ length: 60 }, (_, at) => `K${at}x,${300 + (at % 12) * 25},${(at * 7) % 50},${at + 0.5}`);
const catalog = await catalogOf({
  "screen.csv": `Sample,Temperature (K),Pressure (bar),Yield (%)\n${rows.join("\n")}`,
});
const text = "What is the mean yield where the temperature is above {Temperature (K) >} K?";
const draft = draftOf(
  { table: "screen", tool: "calculate_data", aggregate: "avg", answer: ["Yield (%)"], text },
  "built-in",
);
await addTemplates(catalog, [draft]);

test.each([
  ["above", "below"],
  ["above", "at most"],
  ["mean", "median"],
  ["mean", "highest"],
  ["mean yield", "mean pressure"],
  [" K?", " K and the pressure is below 20 bar?"],
])("a rewording with %j as %j is refused", async (from, to) => {
  await expect(editTemplate(catalog, draft.id, { text: text.replace(from, to) })).rejects.toThrow("something else");
  expect(await loadTemplates(catalog)).toEqual([draft]);
});

test("a sound rewording is approved, holds against a stale verdict, and is taken back whole", async () => {
  const reworded = text.replace("mean", "average").replace("above", "higher than");
  const { template } = await editTemplate(catalog, draft.id, { text: reworded }, { seen: [draft], note: "Plainer" });
  await expect(setStatus(catalog, [draft.id], "approved", { seen: [draft] })).rejects.toThrow(reworded);
  await restoreTemplate(catalog, draft, template);
  expect(await loadTemplates(catalog)).toEqual([draft]);
});

test("a verdict that is sent twice is no conflict", async () => {
  for (const _ of [1, 2]) await setStatus(catalog, [draft.id], "rejected", { seen: [draft] });
  expect(await loadTemplates(catalog)).toEqual([{ ...draft, status: "rejected" }]);
});
