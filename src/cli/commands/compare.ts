import type { Command } from "commander";
import { compareRuns } from "../../evaluate/compare.ts";
import { notify, print, printJson } from "../output.ts";
import { goldOption, type ScoringFlags } from "../run-options.ts";
import { comparisonText } from "../run-text.ts";

export function define(command: Command): void {
  command
    .argument("<a>", "a run's folder")
    .argument("<b>", "another, on the same questions")
    .addOption(goldOption("the first run's choice"))
    .action(async (first: string, second: string, flags: ScoringFlags) => {
      const comparison = await compareRuns(first, second, flags);
      if (flags.json) printJson(comparison);
      else print(comparisonText(comparison, first, second));
      for (const warning of comparison.warnings) notify(`Warning: ${warning}`);
    });
}
