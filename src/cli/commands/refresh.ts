import type { Command } from "commander";
import { refreshTables } from "../../ingest/refresh.ts";
import { refreshedText } from "../../ingest/refresh-words.ts";
import { type CommonOptions, withCatalog } from "../options.ts";
import { notify, print, printJson, startProgress } from "../output.ts";

export function define(command: Command): void {
  command
    .argument("[tables...]", "the tables (default: all that came from files)")
    .option("--prune", "drop the rows of stacked files that have gone")
    .action((names: string[], { prune, ...options }: CommonOptions & { prune?: boolean }) =>
      withCatalog(options, async (catalog) => {
        const progress = startProgress();
        const tables = names.length > 0 ? names : undefined;
        const result = await refreshTables(catalog, { tables, prune, onProgress: progress.update }).finally(
          progress.done,
        );
        if (options.json) printJson(result);
        else print(result.tables.map(refreshedText).join("\n") || "No table came from a file.");
        for (const { name, warnings } of result.tables) for (const text of warnings) notify(`Check ${name}: ${text}`);
        for (const { file, reason } of result.skipped) notify(`Skipped: ${file}: ${reason}`);
        for (const { file, message } of result.failures)
          notify(`catatqa: ${message.includes(file) ? "" : `${file}: `}${message}`);
        if (result.failures.length > 0) process.exitCode = 1;
      }),
    );
}
