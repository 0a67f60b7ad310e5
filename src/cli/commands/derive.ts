import type { Command } from "commander";
import { summarizeTable } from "../../catalog/summary.ts";
import { type DeriveOptions, deriveColumn, removeDerivedColumn } from "../../ingest/derived/derive.ts";
import { CatatqaError } from "../../support/errors.ts";
import { type CommonOptions, withCatalog } from "../options.ts";
import { print, printJson } from "../output.ts";
import { columnsText } from "../table-text.ts";

export function define(command: Command): void {
  command
    .argument("<table>", "the table")
    .argument("[definition]", 'such as "Yield = Conversion * Selectivity / 100" (default: list the derived columns)')
    .option("--unit <unit>", "the unit to give it in (default: the one that the formula gives)")
    .option("--replace", "let it take the place of a derived column of the same name")
    .option("--remove <column>", "remove a derived column")
    .action(
      (name: string, definition: string | undefined, options: CommonOptions & DeriveOptions & { remove?: string }) =>
        withCatalog(options, async (catalog) => {
          if (definition !== undefined && options.remove !== undefined)
            throw new CatatqaError("usage", "Give a definition or --remove, not both.");
          if (definition !== undefined) await deriveColumn(catalog, name, definition, options);
          if (options.remove !== undefined) await removeDerivedColumn(catalog, name, options.remove);
          const columns = summarizeTable(catalog.table(name)).columns.filter(({ formula }) => formula);
          if (options.json) printJson({ table: name, columns });
          else print(columns.length > 0 ? columnsText(columns, "values") : `${name} has no derived columns.`);
        }),
    );
}
