import { readdir, readFile } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import type { Catalog } from "../../catalog/catalog.ts";
import { type Output, ownOutputsAmong } from "../../output/outputs.ts";
import { orderingStep } from "../../plan/folds.ts";
import { planTables } from "../../plan/parts.ts";
import { type Plan, queryOf } from "../../plan/plan.ts";
import type { Generated } from "../generation.ts";
import type { BenchmarkRecord } from "../record.ts";
import { recordFrom, recordLines } from "../record-file.ts";
import { CANARY } from "../record-keys.ts";
import { statsOf } from "../stats.ts";
import { datasetCard } from "./card.ts";
import { tableFiles } from "./table-files.ts";

const PARTS = ["data", "records"];
const TASKS = new URL("../../../assets/benchmark/tasks/", import.meta.url);
const SCORER = new URL("../../../dist/evaluate/fair/score-lines.js", import.meta.url);

// Arrow needs one type for each field, and the published layout changes its types from tool to tool.
const FIELDS: Record<string, [meaning: string, read: (record: BenchmarkRecord) => unknown]> = {
  id: ["Names the question in predictions", ({ id }) => id],
  question: ["The question", ({ question }) => question],
  table: ["The table that answers it", ({ table }) => table],
  type: ["One of the paper's four types", ({ type }) => type],
  level: ["simple for one or two conditions, else complex", ({ level }) => level],
  kind: ["standard, unanswerable, unit_conversion or cross_table", ({ kind }) => kind],
  answer: [
    "JSON: a boolean, a number or rows, and null where there is no answer",
    ({ answer }) => JSON.stringify(answer),
  ],
  plan: ["JSON: the query that gave the answer", ({ plan }) => JSON.stringify(plan ?? null)],
  template: ["The wording, with {} for each value", ({ template }) => template],
  approved_by: ["Who approved the template: person, or check", ({ json }) => json.approved_by],
  skills: ["What a hard question takes, with spaces between", ({ json }) => [json.skills ?? []].flat().join(" ")],
  difficulty: ["easy, medium or hard, in the hard profile", ({ json }) => json.difficulty ?? ""],
  tables: [
    "JSON: every table that the question needs",
    ({ plan, table }) => JSON.stringify(plan ? planTables(plan) : [table]),
  ],
  expected: ["JSON: what tasks/score.mjs holds a reply against", (record) => JSON.stringify(expectedOf(record))],
  canary: ["Marks this as benchmark data", () => CANARY],
};

function expectedOf({ question, answer, json, plan, columns }: BenchmarkRecord): object {
  const ordering = plan && orderingStep(queryOf(plan));
  // Generated rankings have no ties, and the best rows of groups have no order.
  const isRanked = Array.isArray(answer) && ordering && (ordering.kind === "sort" || ordering.count > 1);
  return { question, answer, facts: json.answer_facts, columns, places: isRanked ? [...answer.keys()] : undefined };
}

async function taskFiles(folder: string): Promise<Output[]> {
  const names = (await readdir(TASKS)).filter((name) => /\.(py|yaml)$/.test(name));
  const sources = [...names.map((name) => [name, new URL(name, TASKS)] as const), ["score.mjs", SCORER] as const];
  return Promise.all(
    sources.map(async ([name, source]) => ({ path: join(folder, "tasks", name), content: await readFile(source) })),
  );
}

/** The files of a folder that Hugging Face `datasets` loads, and those of an earlier one there that they outdate. */
export async function datasetFiles(
  catalog: Catalog,
  folder: string,
  generated: Generated,
  withTables = true,
): Promise<{ files: Output[]; outdated: string[] }> {
  const records = generated.records.map((json, at) =>
    recordFrom(json, (json.plan ?? undefined) as Plan | undefined, folder, at + 1),
  );
  const splitOf = ({ json }: BenchmarkRecord): string => String(json.split ?? "test");
  const splits = [...new Set(records.map(splitOf))].sort();
  const stats = await statsOf(catalog, records);
  const tables = Object.keys(stats.tables).map((name) => catalog.table(name));
  const card = datasetCard({
    withTables,
    name: basename(resolve(folder)),
    generated,
    stats,
    tables,
    splits,
    fields: Object.fromEntries(Object.entries(FIELDS).map(([name, [meaning]]) => [name, meaning])),
  });
  const files = splits.flatMap((split): Output[] => {
    const own = records.filter((record) => splitOf(record) === split);
    const flat = own.map((record) =>
      JSON.stringify(Object.fromEntries(Object.entries(FIELDS).map(([name, [, read]]) => [name, read(record)]))),
    );
    return [
      { path: join(folder, "data", `${split}.jsonl`), content: `${flat.join("\n")}\n` },
      { path: join(folder, "records", `${split}.jsonl`), content: recordLines(own.map(({ json }) => json)) },
    ];
  });
  const outdated: string[] = [];
  const oldCard = await readFile(join(folder, "README.md"), "utf8").catch(() => "");
  for (const part of PARTS) {
    const names = await readdir(join(folder, part)).catch(() => []);
    const others = names.filter((name) => name.endsWith(".jsonl") && !splits.includes(basename(name, ".jsonl")));
    // The folder may hold a user's files too, and those are left alone.
    const own = await ownOutputsAmong(others.map((name) => join(folder, part, name)));
    // In a folder that was moved, only its card tells which splits it had.
    const listed = others.filter((name) => oldCard.includes(`data/${name}`)).map((name) => join(folder, part, name));
    outdated.push(...new Set([...own, ...listed]));
  }
  if (withTables) files.push(...tableFiles(catalog, tables, join(folder, "tables")));
  files.push(...(await taskFiles(folder)));
  const earlierTables = (await readdir(join(folder, "tables")).catch(() => [])).map((name) =>
    join(folder, "tables", name),
  );
  outdated.push(...(await ownOutputsAmong(earlierTables.filter((path) => !files.some((file) => file.path === path)))));
  // The card comes last, so a folder that has one is whole.
  return { files: [...files, { path: join(folder, "README.md"), content: card }], outdated };
}
