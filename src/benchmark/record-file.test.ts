import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderOf } from "../../test/support.ts";
import type { Plan } from "../plan/plan.ts";
import { recordJsonOf } from "./layout.ts";
import { loadRecords, parseRecord, recordLines } from "./record-file.ts";

const calculation = {
  question: "q",
  refer_dataset: "t",
  condition_column: { T: ">", Name: "=" },
  condition: { T: ">5.0", Name: "=='γ' phase'" },
  answer_column: { Y: "avg" },
  tool: "calculate_data",
  answer: 2.5,
  level: "complex",
};
const read = (changes: object) => parseRecord({ ...calculation, ...changes }, "f", 1);

test("the layout gives a plan, and the record's own level stands", () => {
  expect(read({})).toMatchObject({ level: "complex", type: "numerical_calculation", columns: ["T", "Name", "Y"] });
  expect(read({}).plan).toEqual({
    table: "t",
    tool: "calculate_data",
    aggregate: "avg",
    column: "Y",
    conditions: [
      { column: "T", op: ">", value: 5 },
      { column: "Name", op: "=", value: "γ' phase" },
    ],
  });
});

test("the published oddities are read as they are", () => {
  expect(read({ answer: "" }).answer).toBeNull();
  expect(read({ answer: [{ Y: 1 }, { Y: 2 }] }).answer).toEqual([{ Y: 1 }, { Y: 2 }]);
  expect(read({ answer_column: { Y: "" } })).toMatchObject({ plan: undefined, planProblem: "it names no aggregate" });
  const judgment = { tool: "making_judge", condition_column: ["T"], condition: { T: "<0.1" }, answer: "false" };
  expect(read(judgment)).toMatchObject({ answer: false, conditions: [{ column: "T", op: "=", value: "<0.1" }] });
});

test("a bare NaN is a missing cell, and a broken line is named", async () => {
  const line = JSON.stringify({ ...calculation, question: "NaN?", answer: [{ Y: 0 }] }).replace('"Y":0', '"Y":NaN');
  const folder = folderOf({
    "good.jsonl": `\n${line}\n`,
    "bad.jsonl": `${line}\n{"question":`,
    "new.jsonl": JSON.stringify({ ...calculation, format: 2 }),
  });
  expect(await loadRecords(join(folder, "good.jsonl"))).toMatchObject([
    { line: 2, question: "NaN?", answer: [{ Y: null }] },
  ]);
  await expect(loadRecords(join(folder, "bad.jsonl"))).rejects.toThrow(/bad\.jsonl line 2 is not valid JSON/);
  await expect(loadRecords(join(folder, "new.jsonl"))).rejects.toThrow(/newer catatqa/);
});

test("a written plan is authoritative where the layout cannot say it", async () => {
  const conditions = [
    { column: "T", op: ">=", value: 1 },
    { column: "T", op: "<=", value: 2 },
  ];
  const plan = { table: "t", tool: "data_filtering", select: ["Y"], conditions } as Plan;
  const path = join(folderOf(), "out.jsonl");
  await writeFile(path, recordLines([recordJsonOf({ question: "q", plan, answer: [{ Y: 3 }], template: "q" })]));
  expect(await loadRecords(path)).toMatchObject([{ plan, conditions, answer: [{ Y: 3 }] }]);
});
