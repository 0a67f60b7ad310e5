import { type Command, Option } from "commander";
import { type Extraction, extractTables } from "../../ingest/extract.ts";
import { type PaperOptions, textRows } from "../../papers/paper.ts";
import { csvLine } from "../../support/table-formats.ts";
import { counted } from "../../support/words.ts";
import type { CommonOptions } from "../options.ts";
import { notify, print, printJson, startProgress } from "../output.ts";
import { pagesOption, regionsOption } from "../paper-options.ts";
import { textTable } from "../text-table.ts";

type Table = Extraction["tables"][number];

export function define(command: Command): void {
  command
    .argument("<file>", "a PDF, JATS, LaTeX, Word or HTML file")
    .addOption(new Option("--csv", "print CSV, with an empty line between tables").conflicts("json"))
    .option("--sheet <name>", "one table, by its number in the paper")
    .addOption(pagesOption())
    .addOption(regionsOption());
  command.action(async (file: string, options: CommonOptions & PaperOptions & { csv?: boolean; sheet?: string }) => {
    const progress = startProgress();
    const onRead = (share: number): void => progress.update(`${file}: reading, ${Math.floor(100 * share)}%`);
    const found = await extractTables(file, options, onRead).finally(progress.done);
    if (options.json) printJson(found);
    else if (options.csv) print(found.tables.map(csvOf).join("\n").trimEnd());
    else print([...found.tables.map(textOf), `${counted(found.tables.length, "table")} found.`].join("\n\n"));
    for (const table of found.tables)
      for (const doubt of doubtsOf(table)) notify(`Check table ${table.sheet}: ${doubt}`);
    for (const reason of found.unread) notify(`Skipped: ${reason}`);
  });
}

function csvOf({ cells }: Table): string {
  // A spreadsheet takes no other minus sign for one.
  return textRows(cells)
    .map((row) => csvLine(row.map((text) => text.replace(/^−(?=[\d.]+$)/, "-"))))
    .join("");
}

function textOf({ sheet, page, caption, cells, footnotes }: Table): string {
  const [first = [], ...rest] = textRows(cells);
  const heading = `[${sheet}${page ? `, page ${page}` : ""}] ${caption ?? ""}`.trimEnd();
  const notes = footnotes.map(({ mark, text }) => (mark ? `${mark}: ${text}` : text));
  return [heading, textTable(first, rest), ...notes].join("\n");
}

function doubtsOf({ doubts, cells }: Table): string[] {
  const ofCells = cells.flatMap(({ row, column, doubt }) =>
    doubt ? `Row ${row + 1}, column ${column + 1}: ${doubt}` : [],
  );
  return [...doubts, ...ofCells];
}
