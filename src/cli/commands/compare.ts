import type { Command } from "commander";
import { compareRuns } from "../../evaluate/compare.ts";
import { rankRuns } from "../../evaluate/leaderboard.ts";
import { notify, print, printJson } from "../output.ts";
import { clusterOption, goldOption, type ScoringFlags } from "../run-options.ts";
import { comparisonText, leaderboardText } from "../run-text.ts";

export function define(command: Command): void {
  command
    .argument("<a>", "a run's folder")
    .argument("<b>", "another, on the same questions")
    .argument("[others...]", "more runs, which make it a leaderboard")
    .addOption(goldOption("the first run's choice"))
    .addOption(clusterOption())
    .action(async (first: string, second: string, others: string[], flags: ScoringFlags) => {
      const comparison = await (others.length > 0
        ? rankRuns([first, second, ...others], flags)
        : compareRuns(first, second, flags));
      if (flags.json) printJson(comparison);
      else if ("standings" in comparison) print(leaderboardText(comparison.standings, flags.cluster));
      else print(comparisonText(comparison, first, second, flags.cluster));
      for (const warning of comparison.warnings) notify(`Warning: ${warning}`);
    });
}
