import type { Command } from "commander";
import { scoreRun } from "../../evaluate/read-run.ts";
import { addGateOption, goldOption, type ScoringFlags, showSummary } from "../run-options.ts";

export function define(command: Command): void {
  command.argument("<run>", "a run's folder, finished or not").addOption(goldOption("the run's choice"));
  addGateOption(command).action(async (folder: string, flags: ScoringFlags) =>
    showSummary(await scoreRun(folder, flags), flags),
  );
}
