import type { Command } from "commander";
import { demoPaths, runDemo } from "../../demo/demo.ts";
import { formatDemoStep, formatNextSteps, SELF_CHECK } from "../demo-text.ts";
import type { CommonOptions } from "../options.ts";
import { print, printJson } from "../output.ts";

export function define(command: Command): void {
  command
    .option("--out <folder>", "where the demo keeps its files and its own catalog", "catatqa-demo")
    .action(async (options: CommonOptions & { out: string }) => {
      const paths = demoPaths(options.out, options.catalog);
      const result = { paths, caveat: SELF_CHECK.replace("\n", " ") };
      for await (const done of runDemo(options.out, options.catalog)) {
        const { step: _, ...found } = done;
        if (options.json) Object.assign(result, found);
        else print(formatDemoStep(done, paths));
      }
      if (options.json) printJson(result);
      else print(formatNextSteps(paths).trimEnd());
    });
}
