import { type Command, InvalidArgumentError, Option } from "commander";
import type { Catalog } from "../../catalog/catalog.ts";
import { type AddedTable, type AddOptions, type AddResult, addPaths } from "../../ingest/add.ts";
import { warningsAmong } from "../../ingest/notes.ts";
import { CatatqaError } from "../../support/errors.ts";
import { shellWord } from "../../support/words.ts";
import { type CommonOptions, repeated, withCatalog } from "../options.ts";
import { notify, print, printJson, startProgress } from "../output.ts";
import { pagesOption, regionsOption } from "../paper-options.ts";
import { withStandardInput } from "../standard-input.ts";
import { columnsText, sizeOf, totalsText } from "../table-text.ts";
import { textTable } from "../text-table.ts";

const MOST_TABLES_IN_FULL = 3;
const MOST_COLUMNS = 30;
const PREVIEW_COLUMNS = 10;

export function define(command: Command): void {
  command
    .argument("<paths...>", "files, folders, trino:// addresses, or - for standard input")
    .option("--replace", "let other content take the name of a stored table")
    .option("--forget", "with --replace: drop the stored table's read options and settled doubts")
    .option("--dry-run", "show how the files would be read, and store nothing")
    .option("--name <name>", "the table's name (default: the file's)")
    .option("--stack", "make one table of all the files and sheets that have the same columns")
    .option("--pattern <pattern>", 'with --stack: take columns from file names, as in "{Catalyst}_{T (K)}K"')
    .option("--sheet <name>", "read one sheet, by name or number")
    .option("--leave-out <name>", "a sheet or a table of a paper not to read (repeatable)", repeated)
    .addOption(pagesOption())
    .addOption(regionsOption())
    .option("--header-rows <rows>", 'the rows of column names, such as 3 or 3-4, or "none"', rowNumbers)
    .option("--skip-rows <rows>", "rows to leave out, such as 7,20-22", rowNumbers)
    .option("--keep-rows", "keep rows that look like units, section markers, summaries or footnotes")
    .option("--encoding <name>", "such as utf-8, cp1252, gbk or shift_jis")
    .option("--separator <character>", 'the field separator, or "tab" or "space"')
    .addOption(new Option("--decimal <mark>", "the decimal mark").choices([".", ","]))
    .addOption(new Option("--date-order <order>", "how to read 01/02/2024").choices(["dmy", "mdy"]))
    .option("--missing <mark>", "a further cell that means missing, such as -999 (repeatable)", repeated)
    .option("--text <column>", "keep a column as labels (repeatable)", repeated)
    .option("--number <column>", "read a column as numbers (repeatable)", repeated)
    .option("--fill-down <column>", "repeat the cell above in a column's empty cells (repeatable)", repeated)
    .action((paths: string[], options: CommonOptions & AddOptions) =>
      withCatalog(
        options,
        async (catalog) => {
          const progress = startProgress();
          const result = await add(catalog, paths, { ...options, onProgress: progress.update }).finally(progress.done);
          if (options.json) printJson(result);
          else printResult(result, options.dryRun === true);
          for (const { name, warnings } of result.tables) for (const text of warnings) notify(`Check ${name}: ${text}`);
          for (const { file, reason } of result.skipped) notify(`Skipped: ${file}: ${reason}`);
          for (const { file, message } of result.failures)
            notify(`catatqa: ${message.includes(file) ? "" : `${file}: `}${message}`);
          if (result.stackable) notify(stackOffer(result.stackable, paths));
          if (result.failures.length > 0) process.exitCode = 1;
        },
        { mayBeNew: true },
      ),
    );
}

async function add(catalog: Catalog, paths: readonly string[], options: AddOptions): Promise<AddResult> {
  if (!paths.includes("-")) return addPaths(catalog, paths, options);
  if (paths.length > 1 || options.name === undefined) {
    throw new CatatqaError("usage", "Standard input is added alone, and needs a name: add - --name NAME.");
  }
  const result = await withStandardInput((path) => addPaths(catalog, [path], { ...options, isTemporary: true }));
  const renamed = <T>(entries: T[]): T[] => entries.map((entry) => ({ ...entry, file: "standard input" }));
  return { ...result, failures: renamed(result.failures), skipped: renamed(result.skipped) };
}

function stackOffer(tables: readonly string[], paths: readonly string[]): string {
  const given = paths.length > MOST_TABLES_IN_FULL ? "FILES" : paths.map(shellWord).join(" ");
  return `${tables.length} tables have the same columns. To make one of them: catatqa add ${given} --stack --name NAME`;
}

function rowNumbers(text: string): number[] {
  if (text === "none" || text === "0") return [];
  return text.split(",").flatMap((range) => {
    const [, first, last = first] = /^\s*([1-9]\d*)(?:-(\d+))?\s*$/.exec(range) ?? [];
    const length = Number(last) - Number(first) + 1;
    if (!(length >= 1 && length <= 1_000_000))
      throw new InvalidArgumentError("Give row numbers from 1, such as 3 or 7,20-22.");
    return Array.from({ length }, (_, at) => Number(first) + at);
  });
}

function printResult({ tables }: AddResult, isDryRun: boolean): void {
  if (tables.length === 0) return;
  const withData = tables.filter((table) => table.hasData);
  for (const table of withData) printTable(table, isDryRun, isDryRun || withData.length <= MOST_TABLES_IN_FULL);
  print(`${totalsText(tables)}${isDryRun ? " Nothing was stored." : ""}`);
}

function printTable(table: AddedTable, isDryRun: boolean, isInFull: boolean): void {
  const { name, status, notes, columns, firstRows } = table;
  print(`${name}: ${sizeOf(table)}, ${isDryRun ? "would be " : ""}${status}`);
  if (!table.settings) return;
  for (const note of notes) if (warningsAmong([note]).length === 0) print(`  ${note}`);
  if (isInFull) print(`\n${columnsText(columns, "values", MOST_COLUMNS)}\n`);
  const names = columns.slice(0, PREVIEW_COLUMNS).map((column) => column.name);
  if (firstRows) print(`${textTable(names, firstRows, 24)}\n`);
}
