import { type Command, Option } from "commander";
import { draftAnnotations } from "../../annotate/draft.ts";
import { approveAnnotations, type ColumnEdit, editAnnotations } from "../../annotate/edit.ts";
import type { Catalog } from "../../catalog/catalog.ts";
import { summarizeTable, type TableSummary } from "../../catalog/summary.ts";
import { holdsSchema } from "../../catalog/table.ts";
import { CatatqaError } from "../../support/errors.ts";
import { counted } from "../../support/words.ts";
import { addModelOptions, announceSending, type ModelFlags, modelFrom, requireChoice } from "../model-options.ts";
import { type CommonOptions, repeated, withCatalog } from "../options.ts";
import { notify, print, printJson, startProgress } from "../output.ts";
import { originText, tableText } from "../table-text.ts";
import { textTable } from "../text-table.ts";

interface Flags extends CommonOptions, ModelFlags {
  description?: string;
  field?: string;
  source?: string;
  licence?: string;
  column?: string;
  meaning?: string;
  unit?: string;
  alias?: string[];
  holds?: NonNullable<ColumnEdit["holds"]> | "none";
  missing?: string[];
  approve?: boolean;
  all?: boolean;
  out?: string;
  force?: boolean;
  from?: string;
}

const EDITS = [
  "description",
  "field",
  "source",
  "licence",
  "column",
  "meaning",
  "unit",
  "alias",
  "holds",
  "missing",
  "approve",
];

export function define(command: Command): void {
  command
    .argument("[tables...]", "the tables (default: all, except with --model)")
    .option("--all", "with --model: send every table")
    .option("--description <text>", "what the table holds")
    .option("--field <text>", "its research field")
    .option("--source <text>", "where it comes from")
    .option("--licence <text>", "its licence")
    .option("--column <name>", "the column that the next options speak of")
    .option("--meaning <text>", "what the column means")
    .option("--unit <unit>", 'its unit ("" clears this or any other entry)')
    .option("--alias <name>", "another name for it (repeatable)", repeated)
    .addOption(new Option("--holds <kind>", "what its cells name").choices([...holdsSchema.options, "none"]))
    .option("--missing <value>", "a value that means missing in it, such as 0 (repeatable)", repeated)
    .option("--approve", "mark the annotations as reviewed")
    .addOption(new Option("--out <file>", "write the annotations as YAML, to edit").conflicts([...EDITS, "from"]))
    .option("--force", "--out: replace a file that was edited. --from: let the file win its conflicts")
    .addOption(new Option("--from <file>", "apply an edited YAML file").conflicts([...EDITS, "model"]));
  addModelOptions(command, "the model that drafts").action((names: string[], flags: Flags) =>
    withCatalog(flags, async (catalog) => {
      const isEdit = EDITS.some((flag) => flag in flags);
      const tables = await (isEdit
        ? edit(catalog, names, flags)
        : flags.from
          ? apply(catalog, names, flags.from, flags)
          : draft(catalog, names, flags));
      if (flags.json) printJson({ tables });
      else if (flags.out)
        print(`Wrote ${counted(tables.length, "table")} to ${flags.out}. Apply your edits with --from.`);
      else if (tables.length === 1) print(tableText(tables[0] as TableSummary, "annotations"));
      else if (tables.length > 1) {
        const rows = tables.map((table) => [table.name, originText(table), table.field, table.description]);
        print(textTable(["table", "origin", "field", "description"], rows));
      }
    }),
  );
}

async function draft(catalog: Catalog, given: string[], flags: Flags): Promise<TableSummary[]> {
  const names = given.length > 0 ? given : catalog.tables.map(({ name }) => name);
  if (names.length === 0)
    throw new CatatqaError("no_tables", 'There are no tables yet. Add some with "catatqa add FILE".');
  if (flags.model !== undefined) requireChoice(given, flags.all);
  const model = await modelFrom(flags);
  if (model) {
    await announceSending(flags, "the column names, ranges and up to eight example cells a column", names);
    const [{ draftWithModel }, progress] = [await import("../../annotate/model-draft.ts"), startProgress()];
    const { failures } = await draftWithModel(catalog, names, model, { onProgress: progress.update }).finally(
      progress.done,
    );
    for (const { table, message } of failures) notify(`catatqa: ${table}: ${message}`);
    if (failures.length > 0) process.exitCode = 1;
  } else await draftAnnotations(catalog, names);
  if (flags.out) await (await import("../../annotate/file.ts")).writeAnnotationFile(catalog, names, flags.out, flags);
  return names.map((name) => summarizeTable(catalog.table(name)));
}

async function apply(catalog: Catalog, names: string[], path: string, flags: Flags): Promise<TableSummary[]> {
  if (names.length > 0) throw new CatatqaError("usage", "--from takes its tables from the file. Leave the names out.");
  const { tables, conflicts } = await (await import("../../annotate/file.ts")).applyAnnotationFile(
    catalog,
    path,
    flags,
  );
  for (const { table, column, entry, inFile, inCatalog } of conflicts) {
    const place = column === undefined ? table : `"${column}" in ${table}`;
    notify(
      `Conflict: the ${entry} of ${place} is ${JSON.stringify(inCatalog ?? "")} by now, and the file has ${JSON.stringify(inFile ?? "")}.`,
    );
  }
  if (conflicts.length > 0) {
    notify(
      `catatqa: ${counted(conflicts.length, "entry", "entries")} stayed, and the rest was applied. Give --force to take the file's.`,
    );
    process.exitCode = 1;
  }
  return tables;
}

async function edit(catalog: Catalog, [name, ...others]: string[], flags: Flags): Promise<TableSummary[]> {
  const { description, field, source, licence, column, meaning, unit, alias, holds, missing } = flags;
  const changes = {
    meaning,
    unit,
    aliases: alias?.filter(Boolean),
    holds: holds === "none" ? null : holds,
    missing: missing?.filter(Boolean),
  };
  const changesColumn = Object.values(changes).some((value) => value !== undefined);
  if (name === undefined || others.length > 0 || flags.model) {
    throw new CatatqaError("usage", "An edit is to one table. Name just that one, and give no --model.");
  }
  if (column === undefined ? changesColumn : !changesColumn && !flags.approve) {
    throw new CatatqaError(
      "usage",
      "Give --column together with --meaning, --unit, --alias, --holds, --missing or --approve.",
    );
  }
  const columns = column === undefined ? undefined : { [column]: changes };
  const table = await editAnnotations(catalog, name, { description, field, source, licence, columns });
  return [flags.approve ? await approveAnnotations(catalog, name, column === undefined ? undefined : [column]) : table];
}
