import type { Command } from "commander";
import { settleDoubt } from "../../ingest/settle.ts";
import { CatatqaError } from "../../support/errors.ts";
import { type CommonOptions, withCatalog } from "../options.ts";
import { print, printJson } from "../output.ts";
import { doubtText, sizeOf } from "../table-text.ts";

export function define(command: Command): void {
  command
    .argument("[table]", "the table (default: list the doubts of all)")
    .argument("[doubt]", "the doubt's id (default: list the table's doubts)")
    .argument("[reading]", "the reading that is right")
    .action((name: string | undefined, id: string | undefined, reading: string | undefined, options: CommonOptions) =>
      withCatalog(options, async (catalog) => {
        if (name !== undefined && id !== undefined) {
          if (reading === undefined)
            throw new CatatqaError("usage", 'Name the reading too. "catatqa settle" lists them.');
          const table = await settleDoubt(catalog, name, id, reading);
          if (!options.json) print(`Settled. ${name}: ${sizeOf(table)}.`);
        }
        const tables = name === undefined ? catalog.tables : [catalog.table(name)];
        const doubts = tables.flatMap(({ name: table, doubts = [] }) =>
          doubts.map(({ other: _, ...doubt }) => ({ table, ...doubt })),
        );
        if (options.json) printJson({ doubts });
        else print(doubts.map((doubt) => doubtText(doubt.table, doubt)).join("\n\n") || "Nothing is in doubt.");
      }),
    );
}
