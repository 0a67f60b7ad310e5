import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { type OutputOptions, refuseProtected, refuseReplacing, writeOutputs } from "../output/outputs.ts";
import { jsonOrNothing } from "../support/validate.ts";
import { isRunFolder } from "./read-log.ts";
import { scoreRun } from "./read-run.ts";
import { RUN_FILES, SUMMARY_FILE } from "./run-format.ts";
import type { RunSummary } from "./summary.ts";

/** The ends of an interval are approximate, and differ a little between releases. */
const INTERVAL_PRECISION = 1e-3;

/** Fails before a run begins if its files would take the place of the user's. */
export async function checkRunFolder(folder: string, options: OutputOptions): Promise<void> {
  await refuseProtected(
    RUN_FILES.map((name) => join(folder, name)),
    options,
  );
  const path = join(folder, SUMMARY_FILE);
  await refuseReplacing(path, options).catch(async (error) => {
    // A run that was begun on another machine has a summary that is not known here, and that its log gives again.
    const stored = jsonOrNothing(await readFile(path, "utf8"));
    if (!isRunFolder(folder) || !isPartOf(withoutOutdatedScores(stored), await scoreRun(folder))) throw error;
  });
}

export async function writeSummary(folder: string, summary: RunSummary): Promise<void> {
  const content = `${JSON.stringify(summary, null, 2)}\n`;
  // The summary can be had again from the log, so a full disk does not hide it.
  await writeOutputs([{ path: join(folder, SUMMARY_FILE), content }], { force: true }).catch(() => {});
}

/** A summary that has no strict score was scored strictly throughout, so the log no longer gives its scores. */
function withoutOutdatedScores(stored: unknown): unknown {
  const { overall, scores: _, failedStages: __, ...rest } = Object(stored);
  return overall && "solver" in rest && !("answer_strict" in Object(overall)) ? rest : stored;
}

function isPartOf(part: unknown, whole: unknown): boolean {
  if (typeof part === "number" && typeof whole === "number") return Math.abs(part - whole) < INTERVAL_PRECISION;
  if (typeof part !== "object" || part === null || typeof whole !== "object" || whole === null) return part === whole;
  return Object.entries(part).every(([key, value]) => isPartOf(value, (whole as Record<string, unknown>)[key]));
}
