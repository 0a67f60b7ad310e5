import { expect, test } from "vitest";
import { startModelServer } from "../../test/model-server.ts";
import { askedIn, CASES, modelAt, newRun, questionFile, smallCatalog } from "../../test/small-benchmark.ts";
import { evaluate } from "../evaluate/evaluate.ts";
import { checkSandbox } from "../sandbox/sandbox.ts";

const canRun = process.env.CI || (await checkSandbox()).sandbox;

test.skipIf(!canRun)(
  "a model's pandas is run on the gold table, and scored for running and for being right",
  async () => {
    const returning = (value) =>
      `\`\`\`python\nimport pandas as pd\ndef get_answer():\n    t = pd.read_csv("table.csv")\n    return ${value}\n\`\`\``;
    const replies = [
      returning('t[t.Metal == "Pt"].Yield.iloc[0]'),
      returning('t["no such column"]'),
      returning('((t.Metal == "Pt") & (t.Support == "Ceria")).any()'),
      "I would use pandas.",
      returning('t[t["T (K)"] > 650][["Metal"]]'),
      returning("t.Metal"),
    ];
    const server = await startModelServer((request) => replies[askedIn(request).at]);
    const options = { out: newRun(), solver: "code", ...modelAt(server) };
    const summary = await evaluate(await smallCatalog(), [questionFile(CASES.slice(0, 6))], options);
    expect(summary.overall).toMatchObject({ code_runs: 4 / 6, answer_acc: 3 / 6, table_acc: null });
    expect(summary.failedStages).toEqual({ execution: 1, answer: 2 });
  },
);
