import type { Command } from "commander";
import { Catalog } from "../../catalog/catalog.ts";
import { scoreRun } from "../../evaluate/read-run.ts";
import { writeScores } from "../../evaluate/scores-file.ts";
import { forceOption } from "../options.ts";
import { addGateOption, csvOption, goldOption, type ScoringFlags, showSummary } from "../run-options.ts";

export function define(command: Command): void {
  command
    .argument("<run>", "a run's folder, finished or not")
    .addOption(goldOption("the run's choice"))
    .addOption(csvOption())
    .addOption(forceOption());
  addGateOption(command).action(async (folder: string, flags: ScoringFlags) => {
    showSummary(await scoreRun(folder, flags), flags);
    if (!flags.csv) return;
    // It needs no catalog, but spares the sources of one that is there.
    const catalog = await Catalog.open(flags.catalog).catch(() => undefined);
    await writeScores(folder, flags.csv, { ...flags, catalog });
  });
}
