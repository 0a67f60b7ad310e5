import type { Command } from "commander";
import { addPaths } from "../../ingest/add.ts";
import { type CommonOptions, withCatalog } from "../options.ts";
import { notify, print, printJson } from "../output.ts";
import { textTable } from "../text-table.ts";

export function define(command: Command): void {
  command
    .argument("<paths...>", "files or folders")
    .option("--replace", "let other content take the name of a stored table")
    .action((paths: string[], options: CommonOptions & { replace?: boolean }) =>
      withCatalog(options, async (catalog) => {
        const result = await addPaths(catalog, paths, options);
        if (options.json) printJson(result);
        else
          print(
            textTable(
              ["table", "rows"],
              result.tables.map(({ name, rows }) => [name, rows]),
            ),
          );
        for (const { file, message } of result.failures) notify(`${file}: ${message}`);
        if (result.failures.length > 0) process.exitCode = 1;
      }),
    );
}
