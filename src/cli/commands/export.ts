import type { Command } from "commander";
import { exportAnnotations, exportTable } from "../../ingest/export.ts";
import { CatatqaError } from "../../support/errors.ts";
import { counted } from "../../support/words.ts";
import { type CommonOptions, forceOption, withCatalog } from "../options.ts";
import { print, printJson } from "../output.ts";

export function define(command: Command): void {
  command
    .argument("[tables...]", "one table to write, or the tables whose annotations to write (default: all)")
    .requiredOption("--out <file>", "a .csv or .parquet file for a table, or a parameters.json for annotations")
    .option("--as-typed", "write cells as they were typed, in place of their values")
    .addOption(forceOption())
    .action((names: string[], options: CommonOptions & { out: string; asTyped?: boolean; force?: boolean }) =>
      withCatalog(options, async (catalog) => {
        const { out } = options;
        const tables = names.length > 0 ? names : catalog.tables.map(({ name }) => name);
        const [name = ""] = tables;
        const isAnnotations = /\.json$/i.test(out);
        if (!isAnnotations && tables.length !== 1) {
          throw new CatatqaError("usage", "Name one table to write, or end --out in .json for the annotations.");
        }
        await (isAnnotations
          ? exportAnnotations(catalog, out, tables, options)
          : exportTable(catalog, name, out, options));
        const what = isAnnotations
          ? `the annotations of ${counted(tables.length, "table")}`
          : counted(catalog.table(name).rows, "row");
        if (options.json) printJson({ file: out, tables });
        else print(`Wrote ${what} to ${out}.`);
      }),
    );
}
