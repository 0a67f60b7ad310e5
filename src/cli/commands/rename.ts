import type { Command } from "commander";
import { renameTable } from "../../rename/rename-table.ts";
import { counted } from "../../support/words.ts";
import { type CommonOptions, withCatalog } from "../options.ts";
import { print, printJson } from "../output.ts";

export function define(command: Command): void {
  command
    .argument("<old>", "the table")
    .argument("<new>", "its new name")
    .option("--templates <file>", "a file of templates that follow too, besides the catalog's own")
    .action((from: string, to: string, options: CommonOptions & { templates?: string }) =>
      withCatalog(options, async (catalog) => {
        const renamed = await renameTable(catalog, from, to, { templateFile: options.templates });
        const followers = renamed.templates > 0 ? `, and in ${counted(renamed.templates, "template")}` : "";
        if (options.json) printJson(renamed);
        else print(`Renamed ${from} to ${renamed.to}${followers}.`);
      }),
    );
}
