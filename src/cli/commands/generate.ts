import { type Command, Option } from "commander";
import { MOST_PER_TYPE } from "../../benchmark/generate/generate.ts";
import { generateFiles } from "../../benchmark/generate/generate-files.ts";
import { parseSplits } from "../../benchmark/generate/splits.ts";
import { type GenerateOptions, PROFILES, SPLIT_UNITS, type Splits } from "../../benchmark/generation.ts";
import { counted, shellWord } from "../../support/words.ts";
import { addModelOptions, announceSending, type ModelFlags, modelFrom, requireChoice } from "../model-options.ts";
import { type CommonOptions, forceOption, repeated, wholeNumber, withCatalog } from "../options.ts";
import { print, printJson, startProgress } from "../output.ts";
import { notifyList, notifyShortfalls } from "../shortfall-text.ts";

interface Options extends CommonOptions, ModelFlags, Pick<GenerateOptions, "profile" | "splitBy" | "variant"> {
  all?: boolean;
  tables: boolean;
  out: string;
  force?: boolean;
  seed: number;
  perType: number;
  table?: string[];
  templates?: string;
  approvedOnly?: boolean;
  unanswerable?: number;
  unitConversions?: number;
  crossTable?: number;
  splits?: Splits;
  dataset?: string | false;
}

export function define(command: Command): void {
  const count = wholeNumber(0, MOST_PER_TYPE);
  command
    .requiredOption("--out <file>", "the question file to write, as JSON Lines")
    .addOption(
      new Option("--profile <name>", "the paper's four types, or harder questions").choices(PROFILES).default("paper"),
    )
    .option("--seed <n>", "the same seed gives the same bytes", wholeNumber(), 1)
    .option("--per-type <n>", "questions of each of the four types, half at each level", count, 100)
    .option("--table <name>", "use only this table (may be repeated)", repeated)
    .option("--templates <file>", "use only this file's templates (default: the catalog's, else built-in ones)")
    .option("--approved-only", "use only templates that a person has approved")
    .option("--unanswerable <n>", "add questions that the tables cannot answer", count)
    .option("--unit-conversions <n>", "add questions in other units than the tables'", count)
    .option("--cross-table <n>", "add questions that join two tables, from approved templates", count)
    .option("--splits <shares>", "divide the questions, as in train=80,test=20", parseSplits)
    .addOption(new Option("--split-by <unit>", "what is never in two splits (default: template)").choices(SPLIT_UNITS))
    .option("--dataset <folder>", "the Hugging Face folder, with its card (default: NAME-dataset beside NAME.jsonl)")
    .option("--variant <seed>", "ask about a copy of the tables with perturbed measurements", wholeNumber())
    .option("--no-tables", "leave the tables out of the dataset folder")
    .option("--no-dataset", "write only the question file")
    .addOption(forceOption());
  addModelOptions(command, "the model that paraphrases hard questions")
    .option("--all", "let the model see every table")
    .action((options: Options) =>
      withCatalog(options, async (catalog) => {
        if (options.model) requireChoice(options.table ?? [], options.all);
        const paraphrase = await modelFrom(options);
        if (paraphrase)
          await announceSending(
            options,
            "questions, descriptions and the cells that they name",
            options.table ?? catalog.tables.map(({ name }) => name),
          );
        const progress = startProgress();
        const { records, ...result } = await generateFiles(catalog, options.out, {
          ...options,
          paraphrase,
          withTables: options.tables,
          tables: options.table,
          templateFile: options.templates,
          extras: {
            unanswerable: options.unanswerable,
            unit_conversion: options.unitConversions,
            cross_table: options.crossTable,
          },
          onProgress: (done, total) => progress.update(`Generated ${done} of ${counted(total, "question")}`),
        }).finally(progress.done);
        const tables = new Set(records.map((record) => record.refer_dataset)).size;
        notifyList(
          "Templates that fail their check were skipped:",
          result.skippedTemplates.map(({ id, reason }) => `${id}: ${reason}`),
        );
        notifyList(
          'No question was made on what is in doubt in these tables. "catatqa settle" lists it:',
          catalog.tables.flatMap(({ name, doubts }) =>
            doubts && (options.table?.includes(name) ?? true) ? [name] : [],
          ),
        );
        notifyShortfalls("Some tables gave less than an even share, so others gave more:", result.tableShortfalls);
        notifyShortfalls(
          "Shortfall: the tables and templates gave fewer sound questions than were asked for:",
          result.shortfalls,
        );
        if (options.json) return printJson({ questions: records.length, tables, out: options.out, ...result });
        print(`Wrote ${counted(records.length, "question")} on ${counted(tables, "table")} to ${options.out}.`);
        if (paraphrase)
          print(`Kept ${counted(records.filter((record) => record.paraphrase_of).length, "paraphrase")}.`);
        if (result.dataset)
          print(
            `The dataset card, ${options.tables ? "the tables, " : ""}Hugging Face files and harness tasks are in ${result.dataset}.`,
          );
        if (options.variant !== undefined)
          print(`Evaluate on its own tables: catatqa add ${shellWord(`${result.dataset}/tables`)} --catalog variant`);
      }),
    );
}
