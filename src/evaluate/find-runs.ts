import { readdir, stat } from "node:fs/promises";
import { basename, join, relative } from "node:path";
import { isRunFolder, readManifest } from "./read-log.ts";
import { LOG_FILE } from "./run-format.ts";

const DEEPEST = 3;
const MOST_FOLDERS = 2000;

export interface FoundRun {
  /** Its path from the folder that was searched. */
  name: string;
  folder: string;
  solver: string;
  model?: string;
  startedAt: string;
  questions: number;
  /** This grows while the run goes on. */
  logBytes: number;
}

/** The runs that are, or lie a few levels under, some folders. The newest comes first. */
export async function findRuns(roots: readonly string[]): Promise<FoundRun[]> {
  const runs: FoundRun[] = [];
  const queue = roots.map((root) => ({ root, folder: root, depth: 0 }));
  for (const { root, folder, depth } of queue) {
    // Other programs also write files named manifest.json.
    const manifest = isRunFolder(folder) ? await readManifest(folder).catch(() => undefined) : undefined;
    if (manifest) {
      if (runs.some((run) => run.folder === folder)) continue;
      const short = relative(root, folder) || basename(folder);
      const name = runs.some((run) => run.name === short) ? folder : short;
      const log = await stat(join(folder, LOG_FILE)).catch(() => undefined);
      const { settings, startedAt, questions } = manifest;
      runs.push({
        name,
        folder,
        solver: settings.solver,
        model: settings.model,
        startedAt,
        questions,
        logBytes: log?.size ?? 0,
      });
    } else if (depth < DEEPEST && queue.length < MOST_FOLDERS) {
      for (const entry of await readdir(folder, { withFileTypes: true }).catch(() => [])) {
        const isSearched = entry.isDirectory() && !entry.name.startsWith(".") && entry.name !== "node_modules";
        if (isSearched) queue.push({ root, folder: join(folder, entry.name), depth: depth + 1 });
      }
    }
  }
  return runs.sort((a, b) => b.startedAt.localeCompare(a.startedAt));
}
