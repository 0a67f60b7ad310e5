import { basename, dirname, resolve } from "node:path";
import { readManifest } from "../evaluate/read-log.ts";
import { type Run, readRun } from "../evaluate/read-run.ts";
import type { GoldChoice } from "../evaluate/run-format.ts";
import type { Cluster } from "../evaluate/tally.ts";
import { CatatqaError } from "../support/errors.ts";
import { counted } from "../support/words.ts";

export interface ReportOptions {
  title?: string;
  /** What to call the runs, in their order. The default is their folders' names. */
  names?: string[];
  /** The answers that all runs are scored against. The default is the first run's choice. */
  gold?: GoldChoice;
  /** What the intervals of differences and of the leaderboard are clustered by. The default is `template`. */
  cluster?: Cluster;
  /** Sets the paper's own scores beside these, marked as measured on other data. */
  paper?: boolean;
  /** False leaves out the list of questions and replies. */
  questions?: boolean;
}

export interface ReportRun extends Run {
  /** Its place among the runs, which picks its colour and symbol. */
  place: number;
}

const MOST_RUNS = 24;

/** Reads runs, finished or not, and gives each a name of its own. */
export async function loadRuns(folders: readonly string[], options: ReportOptions): Promise<ReportRun[]> {
  const [first] = folders;
  if (first === undefined || folders.length > MOST_RUNS) {
    throw new CatatqaError("usage", `A report takes from 1 to ${MOST_RUNS} runs, and got ${folders.length}.`);
  }
  if (options.names && options.names.length !== folders.length) {
    const counts = `${counted(options.names.length, "name")} for ${counted(folders.length, "run")}`;
    throw new CatatqaError("usage", `The report got ${counts}. Give --name once for each run, in their order.`);
  }
  const gold = options.gold ?? (await readManifest(first)).gold;
  const names = distinct(options.names ?? folderNames(folders.map((folder) => resolve(folder))));
  const runs: ReportRun[] = [];
  for (const [place, folder] of folders.entries()) {
    const run = await readRun(folder, { gold });
    runs.push({ ...run, name: names[place] ?? run.name, place });
  }
  return runs;
}

/** What makes these runs' scores less comparable than they look. */
export function comparisonWarnings(runs: readonly ReportRun[]): string[] {
  const differ = (of: (run: Run) => unknown): boolean => new Set(runs.map((run) => JSON.stringify(of(run)))).size > 1;
  const warnings = [
    differ(({ manifest }) => manifest.settings.questions) &&
      "These runs asked different questions. Compare them by the paired differences, which use only shared ones.",
    differ(({ manifest }) => manifest.settings.tables) &&
      "These runs used different tables or annotations, which may explain a difference.",
    differ(({ manifest }) => manifest.gold) &&
      `These runs were first scored against different answers. Here all use the ${runs[0]?.summary.gold.choice} ones.`,
  ];
  return warnings.filter((warning) => warning !== false);
}

function folderNames(paths: string[]): string[] {
  const isShared = (path: string): boolean =>
    paths.some((other) => other !== path && basename(other) === basename(path));
  return paths.map((path) => (isShared(path) ? `${basename(dirname(path))}/${basename(path)}` : basename(path)));
}

function distinct(names: string[]): string[] {
  return names.map((name, place) => (names.indexOf(name) === place ? name : `${name} (${place + 1})`));
}
