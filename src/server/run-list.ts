import { readdir, readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Catalog } from "../catalog/catalog.ts";
import { type FoundRun, findRuns } from "../evaluate/find-runs.ts";
import { SUMMARY_FILE } from "../evaluate/run-format.ts";
import { isAbandoned } from "../support/lock.ts";
import { jsonOrNothing } from "../support/validate.ts";
import type { Workspace } from "./endpoint.ts";

export const RUN_STATES = ["running", "finished", "stopped"] as const;

export interface ListedRun extends FoundRun {
  state: (typeof RUN_STATES)[number];
  /** The question set of a run that the workbench began, which it can therefore resume. */
  set?: string;
}

export function ownRunsFolder(catalog: Catalog): string {
  return join(catalog.folder, "runs");
}

/** The workbench's own runs and those in the served folders, newest first. */
export async function listRuns({ catalog, runFolders }: Workspace): Promise<ListedRun[]> {
  const own = ownRunsFolder(catalog);
  return Promise.all(
    (await findRuns([own, ...runFolders])).map(async (run) => ({
      ...run,
      state: await stateOf(run.folder),
      set: dirname(run.folder) === own ? /^(.+)-run-\d+$/.exec(run.name)?.[1] : undefined,
    })),
  );
}

/** A run holds its folder's lock while its process lives, and writes its summary before it lets go. */
async function stateOf(folder: string): Promise<ListedRun["state"]> {
  const tickets = await readdir(join(folder, "lock")).catch(() => []);
  if (tickets.some((name) => name.includes("@") && !isAbandoned(name))) return "running";
  const summary = jsonOrNothing(await readFile(join(folder, SUMMARY_FILE), "utf8").catch(() => ""));
  return (summary as { complete?: unknown } | undefined)?.complete === true ? "finished" : "stopped";
}
