import { readdir, readFile, rm } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import type { Catalog } from "../../catalog/catalog.ts";
import type { Plan } from "../../plan/plan.ts";
import { CatatqaError, codeOf } from "../../support/errors.ts";
import { explainFileError, makeFolder, writeAtomically } from "../../support/files.ts";
import type { BenchmarkRecord } from "../record.ts";
import { recordFrom, writeRecords } from "../record-file.ts";
import { statsOf } from "../stats.ts";
import { CARD_MARK, datasetCard } from "./card.ts";
import type { Generated } from "./generate.ts";

const PARTS = ["data", "records"];

// Arrow needs one type for each field, and the published layout changes its types from tool to tool.
const FIELDS: Record<string, [meaning: string, read: (record: BenchmarkRecord) => unknown]> = {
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
};

/** Refuses a folder that holds anything but an earlier dataset, which writing would replace. */
export async function checkDatasetFolder(folder: string): Promise<void> {
  const names = await readdir(folder).catch((error) =>
    codeOf(error) === "ENOENT" ? [] : Promise.reject(explainFileError(error, folder)),
  );
  const card = await readFile(join(folder, "README.md"), "utf8").catch(() => "");
  if (card.includes(CARD_MARK) || !names.some((name) => name === "README.md" || PARTS.includes(name))) return;
  throw new CatatqaError(
    "file",
    `${folder} has a README.md, data or records that "generate" did not write. Choose another folder with --dataset.`,
  );
}

/** Writes the questions and their card as a folder that Hugging Face `datasets` loads. */
export async function writeDataset(catalog: Catalog, folder: string, generated: Generated): Promise<void> {
  await checkDatasetFolder(folder);
  const records = generated.records.map((json, at) =>
    recordFrom(json, (json.plan ?? undefined) as Plan | undefined, folder, at + 1),
  );
  const splitOf = ({ json }: BenchmarkRecord): string => String(json.split ?? "test");
  const splits = [...new Set(records.map(splitOf))].sort();
  const stats = await statsOf(catalog, records);
  const card = datasetCard({
    name: basename(resolve(folder)),
    generated,
    stats,
    tables: Object.keys(stats.tables).map((name) => catalog.table(name)),
    splits,
    fields: Object.fromEntries(Object.entries(FIELDS).map(([name, [meaning]]) => [name, meaning])),
  });
  const cardPath = join(folder, "README.md");
  const earlier = await readFile(cardPath, "utf8").catch(() => "");
  await makeFolder(folder);
  for (const [, split = ""] of earlier.matchAll(/^ +path: data\/(\w+)\.jsonl$/gm)) {
    for (const part of PARTS) await rm(join(folder, part, `${split}.jsonl`), { force: true });
  }
  // The card goes first, so that a run which is cut short leaves a folder that the next one knows as its own.
  await writeAtomically(cardPath, card);
  for (const part of PARTS) await makeFolder(join(folder, part));
  for (const split of splits) {
    const own = records.filter((record) => splitOf(record) === split);
    const flat = own.map((record) =>
      JSON.stringify(Object.fromEntries(Object.entries(FIELDS).map(([name, [, read]]) => [name, read(record)]))),
    );
    await writeAtomically(join(folder, "data", `${split}.jsonl`), `${flat.join("\n")}\n`);
    await writeRecords(
      join(folder, "records", `${split}.jsonl`),
      own.map(({ json }) => json),
    );
  }
}
