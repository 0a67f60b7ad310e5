import { type Command, Help } from "commander";
import { demoPaths, runDemo } from "../../demo/demo.ts";
import { formatDemoStep, formatNextSteps, SELF_CHECK } from "../demo-text.ts";
import { type CommonOptions, forceOption } from "../options.ts";
import { print, printJson } from "../output.ts";

const CATALOG_HELP = "a new catalog for the examples (default: catalog, in the --out folder)";

export function define(command: Command): void {
  command
    .option("--out <folder>", "where the demo keeps its files and its own catalog", "catatqa-demo")
    .addOption(forceOption())
    // Every command is given --catalog, but the demo never falls back on a user's own.
    .configureHelp({
      optionDescription: (option) =>
        option.long === "--catalog" ? CATALOG_HELP : new Help().optionDescription(option),
    })
    .action(async (options: CommonOptions & { out: string; force?: boolean }) => {
      const paths = demoPaths(options.out, options.catalog);
      const result = { paths, caveat: SELF_CHECK.replace("\n", " ") };
      for await (const done of runDemo(options.out, options.catalog, options.force)) {
        const { step: _, ...found } = done;
        if (options.json) Object.assign(result, found);
        else print(formatDemoStep(done, paths));
      }
      if (options.json) printJson(result);
      else print(formatNextSteps(paths).trimEnd());
    });
}
