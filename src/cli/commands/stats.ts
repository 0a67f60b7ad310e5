import type { Command } from "commander";
import { TYPE_NAMES } from "../../benchmark/record.ts";
import { readRecords } from "../../benchmark/record-file.ts";
import { type Stats, statsOf } from "../../benchmark/stats.ts";
import { counted, grouped } from "../../support/words.ts";
import { type CommonOptions, namesCatalog, withCatalog } from "../options.ts";
import { print, printJson } from "../output.ts";
import { textTable } from "../text-table.ts";

export function define(command: Command): void {
  command.argument("<files...>", "question files").action((files: string[], options: CommonOptions) =>
    withCatalog(
      options,
      async (catalog) => {
        const stats = await statsOf(catalog, readRecords(files));
        if (options.json) printJson(stats);
        else print(statsText(stats));
      },
      { mayBeNew: !namesCatalog(options) },
    ),
  );
}

function statsText({ questions, types, dimensions, templates, judgments, kinds, splits }: Stats): string {
  const { tables, withData, storedBytes, rows, columns } = dimensions;
  const tally = (counts: Record<string, number>): string =>
    Object.entries(counts)
      .map(([name, count]) => `${grouped(count)} ${name.replace("_", " ")}`)
      .join(", ");
  const facts = [
    `Templates  ${grouped(templates)}`,
    judgments.true + judgments.false > 0 && `Judgments  ${tally(judgments)}`,
    Object.keys(kinds).some((kind) => kind !== "standard") && `Kinds      ${tally(kinds)}`,
    Object.keys(splits).length > 0 && `Splits     ${tally(splits)}`,
    withData < tables &&
      `Size, rows and columns leave out ${counted(tables - withData, "table")} with no data in this catalog.`,
  ];
  return [
    textTable(
      ["type", "level", "average words", "count"],
      types.map(({ type, level, averageWords, count }) => [
        TYPE_NAMES[type],
        level,
        averageWords?.toFixed(1),
        grouped(count),
      ]),
    ),
    textTable(
      ["tables", "stored size (MB)", "rows", "columns", "questions"],
      [[grouped(tables), (storedBytes / 1e6).toFixed(2), grouped(rows), grouped(columns), grouped(questions)]],
    ),
    facts.filter(Boolean).join("\n"),
  ].join("\n\n");
}
