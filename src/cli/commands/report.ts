import { type Command, Option } from "commander";
import { Catalog } from "../../catalog/catalog.ts";
import { GOLD_CHOICES } from "../../evaluate/run-format.ts";
import type { ReportOptions } from "../../report/report.ts";
import { counted, listed } from "../../support/words.ts";
import { type CommonOptions, forceOption, repeated } from "../options.ts";
import { notify, print, printJson } from "../output.ts";
import { clusterOption } from "../run-options.ts";

interface Options extends CommonOptions, ReportOptions {
  out?: string;
  force?: boolean;
  export?: string;
  name?: string[];
}

export function define(command: Command): void {
  command
    .argument("<runs...>", "folders that eval wrote; differences are from the first")
    .option("--out <file>", "the HTML page; or its tables, with the extension .md, .tex or .csv")
    .option("--export <folder>", "write each table as Markdown, CSV and LaTeX, and each figure as SVG")
    .option("--paper", "set the paper's own scores beside these")
    .option("--name <text>", "what to call a run, once for each (default: its folder's name)", repeated)
    .option("--title <text>", "the page's title")
    .addOption(
      new Option("--gold <answers>", "the answers to score against (default: the first run's)").choices(GOLD_CHOICES),
    )
    .addOption(clusterOption())
    .option("--no-questions", "leave out the questions and replies")
    .addOption(forceOption())
    .action(async (runs: string[], options: Options) => {
      const { writeReport } = await import("../../report/report.ts");
      // A report needs no catalog, but it spares the sources of one that is there.
      const catalog = await Catalog.open(options.catalog).catch(() => undefined);
      const result = await writeReport(runs, {
        ...options,
        catalog,
        names: options.name,
        exportFolder: options.export,
      });
      for (const warning of result.warnings) notify(warning);
      if (options.json) return printJson(result);
      const exported = result.files.filter((file) => file !== options.out).length;
      const written = [options.out ?? "", exported > 0 ? `${counted(exported, "file")} in ${options.export}` : ""];
      print(`Wrote ${listed(written.filter(Boolean))}.`);
    });
}
