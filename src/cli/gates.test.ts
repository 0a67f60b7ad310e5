import { expect, test } from "vitest";
import { catalogOf, catatqa, folderOf } from "../../test/support.ts";

const recordOn = (table: string) =>
  JSON.stringify({
    question: "What is the mean yield?",
    refer_dataset: table,
    tool: "calculate_data",
    answer_column: { Yield: "avg" },
    answer: 2,
  });
const cwd = folderOf({ "known.jsonl": recordOn("runs"), "mixed.jsonl": `${recordOn("runs")}\n${recordOn("other")}` });
const catalog = await catalogOf({ "runs.csv": "Metal,Yield\nPt,1\nPd,3\n" });

test.each([
  ["audit known.jsonl --strict", 0],
  ["audit mixed.jsonl --strict", 1],
  ["eval mixed.jsonl --out a --min-accuracy 0.9", 1],
  ["eval mixed.jsonl --out b --min-accuracy 0.9 --with-data", 0],
])("a gate does not pass records that it could not check: %s", async (line, status) => {
  expect(await catatqa([...line.split(" "), "--catalog", catalog.folder], { cwd })).toMatchObject({ status });
});
