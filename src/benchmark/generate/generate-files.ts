import { stat } from "node:fs/promises";
import { dirname, extname } from "node:path";
import type { Catalog } from "../../catalog/catalog.ts";
import { CatatqaError } from "../../support/errors.ts";
import { makeFolder } from "../../support/files.ts";
import { writeRecords } from "../record-file.ts";
import { loadTemplates } from "../templates/template-file.ts";
import { checkDatasetFolder, writeDataset } from "./dataset.ts";
import { type Generated, type GenerateOptions, generate } from "./generate.ts";

export interface GenerateFilesOptions extends Omit<GenerateOptions, "templates" | "builtIn"> {
  /** Use this file's templates alone. The default is the catalog's, and built-in ones for tables that have none. */
  templateFile?: string;
  /** The dataset folder, or false for none. The default is `NAME-dataset` beside `NAME.jsonl`. */
  dataset?: string | false;
}

/** Generates a benchmark into a question file and a dataset folder. */
export async function generateFiles(
  catalog: Catalog,
  out: string,
  options: GenerateFilesOptions = {},
): Promise<Generated & { dataset: string | null }> {
  const { templateFile, dataset = `${out.slice(0, out.length - extname(out).length)}-dataset` } = options;
  const existing = await stat(out).catch(() => undefined);
  if (existing && !existing.isFile())
    throw new CatatqaError("file", `${out} is not an ordinary file. Name one, such as questions.jsonl.`);
  if (dataset) await checkDatasetFolder(dataset);
  const templates = await loadTemplates(catalog, templateFile);
  const generated = await generate(catalog, { ...options, templates, builtIn: templateFile === undefined });
  if (generated.records.length === 0) {
    const [skipped] = generated.skippedTemplates;
    const cause = skipped
      ? `Template ${skipped.id} was skipped: ${skipped.reason}`
      : "A table needs two columns whose cells vary.";
    throw new CatatqaError("no_questions", `No question could be made, so nothing was written. ${cause}`);
  }
  await makeFolder(dirname(out));
  await writeRecords(out, generated.records);
  if (dataset) await writeDataset(catalog, dataset, generated);
  return { ...generated, dataset: dataset || null };
}
