import type { Command } from "commander";
import { summarizeTable } from "../../catalog/summary.ts";
import { firstLook } from "../../look/first-look.ts";
import { type CommonOptions, withCatalog } from "../options.ts";
import { print, printJson } from "../output.ts";
import { tableText, totalsText } from "../table-text.ts";
import { textTable } from "../text-table.ts";

export function define(command: Command): void {
  command.argument("[name]", "the table to describe").action((name: string | undefined, options: CommonOptions) =>
    withCatalog(options, async (catalog) => {
      const tables = (name === undefined ? catalog.tables : [catalog.table(name)]).map(summarizeTable);
      const [first] = tables;
      const remarks = name === undefined ? undefined : await firstLook(catalog, name);
      if (options.json) return printJson({ tables, firstLook: remarks });
      if (!first) return print(`There are no tables in ${catalog.folder}. Add some with "catatqa add FILE".`);
      if (remarks) {
        const lines = remarks.map(({ text }) => `\n  ${text}`).join("");
        return print(`${tableText(first, "values")}${lines && `\n\nAt a first look:${lines}`}`);
      }
      const lines = tables
        .toSorted(
          (a, b) => Number(b.hasData) - Number(a.hasData) || a.name.localeCompare(b.name, "en", { numeric: true }),
        )
        .map((table) => [
          table.name,
          table.hasData ? table.rows : "",
          table.columns.length,
          table.field,
          table.description,
        ]);
      print(textTable(["table", "rows", "columns", "field", "description"], lines));
      print(`\n${totalsText(tables)}`);
    }),
  );
}
