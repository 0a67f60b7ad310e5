import { type Command, Option } from "commander";
import { RECORD_KINDS, type RecordKind } from "../benchmark/record.ts";
import { draftTemplates } from "../benchmark/templates/draft.ts";
import { checkTemplates } from "../benchmark/templates/examples.ts";
import { importTemplates } from "../benchmark/templates/import.ts";
import { draftWithModel } from "../benchmark/templates/model-drafts.ts";
import { addTemplates, templatesPath } from "../benchmark/templates/template-file.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { counted } from "../support/words.ts";
import { addModelOptions, announceSending, type ModelFlags, modelFrom, requireChoice } from "./model-options.ts";
import { type CommonOptions, wholeNumber } from "./options.ts";
import { notify, print, printJson, startProgress } from "./output.ts";
import { notifyList, notifyShortfalls } from "./shortfall-text.ts";

export interface DraftFlags extends CommonOptions, ModelFlags {
  file?: string;
  table?: string[];
  all?: boolean;
  kind?: string;
  count: number;
  seed: number;
}

export function addDraftOptions(command: Command): Command {
  const kinds = RECORD_KINDS.map((kind) => kind.replace("_", "-"));
  command
    .addOption(new Option("--kind <kind>", "only this kind of question (draft's default: standard)").choices(kinds))
    .option("--count <n>", "draft: templates for each table, type and level", wholeNumber(1, 200), 10)
    .option("--seed <n>", "chooses the drafts and the examples", wholeNumber(), 1);
  return addModelOptions(command, "draft: the model that words them");
}

export function kindOf({ kind }: DraftFlags): RecordKind | undefined {
  return kind?.replace("-", "_") as RecordKind | undefined;
}

export async function runDraft(catalog: Catalog, flags: DraftFlags): Promise<void> {
  if (flags.model !== undefined) requireChoice(flags.table ?? [], flags.all);
  const model = await modelFrom(flags);
  if (model) {
    const tables = flags.table?.length ? flags.table : catalog.tables.flatMap(({ name, data }) => (data ? [name] : []));
    await announceSending(flags, "the column names and three example cells a column", tables);
  }
  const progress = startProgress();
  const onProgress = (table: string, done: number, total: number): void =>
    progress.update(`Drafting for ${table} (${done + 1} of ${total})`);
  const options = { tables: flags.table, kind: kindOf(flags), count: flags.count, seed: flags.seed, onProgress };
  const drafts = await (model ? draftWithModel(catalog, model, options) : draftTemplates(catalog, options)).finally(
    progress.done,
  );
  const { templates, shortfalls, discarded, failures } = { discarded: 0, failures: [], ...drafts };
  const added = templates.length > 0 ? await addTemplates(catalog, templates, flags.file) : [];
  const file = flags.file ?? templatesPath(catalog);
  if (failures.length === 0) notifyShortfalls("Fewer sound templates were found than were asked for:", shortfalls);
  if (discarded > 0) notify(`${counted(discarded, "suggestion")} of the model's failed the check or repeated another.`);
  notifyList("The model did not answer every request. Run it again to add to what was saved:", failures);
  if (failures.length > 0) process.exitCode = 1;
  if (flags.json)
    return printJson({ file, drafted: templates.length, added: added.length, discarded, shortfalls, failures });
  print(
    `Added ${counted(added.length, "draft")} to ${file}.${added.length > 0 ? ' Review them with "catatqa templates review".' : ""}`,
  );
}

export async function runImport(catalog: Catalog, files: string[], flags: DraftFlags): Promise<void> {
  const { templates, skipped } = await importTemplates(files);
  const chosen = templates.filter(({ table }) => flags.table?.includes(table) ?? true);
  const progress = startProgress();
  const onProgress = (done: number, total: number): void => progress.update(`Checked ${done} of ${total}`);
  const checked = await checkTemplates(catalog, chosen, { examples: 0, onProgress }).finally(progress.done);
  const passing = checked.filter(({ approvedBy }) => approvedBy).length;
  const added = await addTemplates(catalog, chosen, flags.file);
  const file = flags.file ?? templatesPath(catalog);
  notifyList(
    "Some templates could not be imported:",
    skipped.map(({ file, line, reason }) => `${file} line ${line}: ${reason}`),
  );
  if (flags.json) return printJson({ file, imported: chosen.length, added: added.length, passing, skipped });
  print(`Found ${counted(chosen.length, "template")}, and added ${added.length} to ${file} as drafts.`);
  print(`${passing} pass their check. "catatqa templates check" says what stands against the others.`);
}
