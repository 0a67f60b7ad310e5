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
  return {
    title: options.title ?? "Evaluation report",
    runs,
    warnings: [...comparisonWarnings(runs), ...runWarnings(runs)],
    scores: scoreTables(runs, options).map((table) => withIncompleteNote(table, runs)),
    counts: runTables(runs),
    figures: reportFigures(runs),
  };
}

/** An exported table travels without the page's warnings, so it carries this one itself. */
function withIncompleteNote(table: ReportTable, runs: readonly ReportRun[]): ReportTable {
  const unfinished = runs.filter(
    ({ summary, place }) => !summary.complete && table.rows.some(({ run }) => run === place),
  );
  if (unfinished.length === 0) return table;
  return { ...table, caption: `${table.caption} Incomplete: ${listed(unfinished.map(({ name }) => name))}.` };
}

/** Each warning once, with the runs that it concerns. */
function runWarnings(runs: readonly ReportRun[]): string[] {
  return [...new Set(runs.flatMap(({ summary }) => summary.warnings))].map((warning) => {
    const concerned = runs.filter(({ summary }) => summary.warnings.includes(warning)).map(({ name }) => name);
    return concerned.length === runs.length ? warning : `${listed(concerned)}: ${warning}`;
  });
}
