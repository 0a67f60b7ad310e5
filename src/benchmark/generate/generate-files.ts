import { extname, join } from "node:path";
import type { Catalog } from "../../catalog/catalog.ts";
import { type ForceOption, refuseProtected, writeOutputs } from "../../output/outputs.ts";
import { CatatqaError } from "../../support/errors.ts";
import { tablesWithData } from "../chosen-tables.ts";
import { datasetFiles } from "../dataset/dataset.ts";
import { withVariant } from "../dataset/variant.ts";
import type { Generated, GenerateOptions } from "../generation.ts";
import { recordLines } from "../record-file.ts";
import { loadTemplates } from "../templates/template-file.ts";
import { generate } from "./generate.ts";

export interface GenerateFilesOptions extends Omit<GenerateOptions, "templates" | "builtIn">, ForceOption {
  /** Use this file's templates alone. The default is the catalog's, and built-in ones for tables that have none. */
  templateFile?: string;
  /** The dataset folder, or false for none. The default is `NAME-dataset` beside `NAME.jsonl`. */
  dataset?: string | false;
  /** False leaves the tables out of the dataset folder. */
  withTables?: boolean;
}

/** Generates a benchmark into a question file and a dataset folder. */
export async function generateFiles(
  catalog: Catalog,
  out: string,
  options: GenerateFilesOptions = {},
): Promise<Generated & { dataset: string | null }> {
  const { templateFile, dataset = `${out.slice(0, out.length - extname(out).length)}-dataset` } = options;
  const guard = { catalog, inputs: templateFile ? [templateFile] : [], force: options.force };
  await refuseProtected(dataset ? [out, join(dataset, "data", "test.jsonl")] : [out], guard);
  if (options.profile === "hard" && templateFile)
    throw new CatatqaError("usage", "The hard profile uses no templates. Drop --templates.");
  const templates = await loadTemplates(catalog, templateFile);
  if (options.variant !== undefined && (!dataset || options.withTables === false))
    throw new CatatqaError(
      "usage",
      "A variant's answers hold only for its own tables, which go in the dataset folder. Drop --no-dataset and --no-tables.",
    );
  const write = async (source: Catalog): Promise<Generated> => {
    const generated = await generate(source, { ...options, templates, builtIn: templateFile === undefined });
    if (generated.records.length === 0) {
      const [skipped] = generated.skippedTemplates;
      const cause = skipped
        ? `Template ${skipped.id} was skipped: ${skipped.reason}`
        : options.profile === "hard"
          ? "A table needs a measured quantity with four different values, and no doubt about its rows."
          : "A table needs two columns whose cells vary.";
      throw new CatatqaError("no_questions", `No question could be made, so nothing was written. ${cause}`);
    }
    const { files, outdated } = dataset
      ? await datasetFiles(source, dataset, generated, options.withTables)
      : { files: [], outdated: [] };
    await writeOutputs([{ path: out, content: recordLines(generated.records) }, ...files], { ...guard, outdated });
    return generated;
  };
  const { variant, tables } = options;
  const generated = await (variant === undefined
    ? write(catalog)
    : withVariant(catalog, tablesWithData(catalog, tables), variant, write));
  return { ...generated, dataset: dataset || null };
}
