import { listed } from "../support/words.ts";
import { type ReportFigure, reportFigures } from "./figures/figures.ts";
import { comparisonWarnings, loadRuns, type ReportOptions, type ReportRun } from "./runs.ts";
import { runTables } from "./tables/run-tables.ts";
import { scoreTables } from "./tables/score-tables.ts";
import type { ReportTable } from "./tables/table.ts";

/** All that a report says, before it takes the form of a page or an export. */
export interface Report {
  title: string;
  runs: ReportRun[];
  warnings: string[];
  scores: ReportTable[];
  counts: ReportTable[];
  figures: ReportFigure[];
}

export async function buildReport(folders: readonly string[], options: ReportOptions): Promise<Report> {
  const runs = await loadRuns(folders, options);
  // An exported table travels without the page's warnings, so it carries this one itself.
  const unfinished = runs.filter(({ summary }) => !summary.complete).map(({ name }) => name);
  const note = unfinished.length > 0 ? ` Incomplete: ${listed(unfinished)}.` : "";
  return {
    title: options.title ?? "Evaluation report",
    runs,
    warnings: [...comparisonWarnings(runs), ...runWarnings(runs)],
    scores: scoreTables(runs, options.paper ?? false).map((table) => ({ ...table, caption: table.caption + note })),
    counts: runTables(runs),
    figures: reportFigures(runs),
  };
}

/** Each warning once, with the runs that it concerns. */
function runWarnings(runs: readonly ReportRun[]): string[] {
  return [...new Set(runs.flatMap(({ summary }) => summary.warnings))].map((warning) => {
    const concerned = runs.filter(({ summary }) => summary.warnings.includes(warning)).map(({ name }) => name);
    return concerned.length === runs.length ? warning : `${listed(concerned)}: ${warning}`;
  });
}
