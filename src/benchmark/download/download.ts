import { rmdir, statfs } from "node:fs/promises";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { HUB_URL } from "@huggingface/hub";
import { type ForceOption, refuseReplacing } from "../../output/outputs.ts";
import { CatatqaError } from "../../support/errors.ts";
import { makeFolder } from "../../support/files.ts";
import { lockFolder } from "../../support/lock.ts";
import { fetchFile, isComplete, partialPath, sizeOf } from "./fetch-file.ts";
import { explainHubError, type Hub, isPassing, listDataset, RateLimited } from "./hub.ts";
import { type HubFile, type Part, partOf, type Selection, selectFiles } from "./select.ts";

export const DATASETS = ["kg4sci/CataTQA", "kg4sci/CataTQA_Metadata"];
const ATTEMPTS = 4;
/** The hub counts requests in windows of five minutes. This many times `patienceMs` outlasts two. */
const RATE_LIMIT_PATIENCE = 11;

export interface DownloadOptions extends Selection, ForceOption {
  datasets?: readonly string[];
  /** The default is `HF_ENDPOINT`, else Hugging Face itself. */
  hubUrl?: string;
  revision?: string;
  /** Says what would be fetched, and fetches nothing. */
  list?: boolean;
  patienceMs?: number;
  /** Hears of each wait for the hub's rate limit. */
  onWait?: (seconds: number) => void;
  onProgress?: (progress: { path: string; bytes: number; total: number }) => void;
}

export interface DownloadedFile {
  dataset: string;
  part: Part | null;
  /** Where the file is, or would be, on this machine. */
  path: string;
  bytes: number;
  status: "listed" | "present" | "fetched" | "resumed";
}

/** Fetches the published datasets into a folder. Running it again resumes, and skips what is already right. */
export async function download(folder: string, options: DownloadOptions = {}): Promise<DownloadedFile[]> {
  const hub = hubOf(options);
  const listing: HubFile[] = [];
  for (const dataset of options.datasets ?? DATASETS) {
    if (!/^\w[\w.-]*\/\w[\w.-]*$/.test(dataset)) {
      throw new CatatqaError("usage", `"${dataset}" is not a dataset's name. Write it as OWNER/NAME.`);
    }
    for (const file of await persist(hub, dataset, () => listDataset(hub, dataset))) listing.push(file);
  }
  const files = selectFiles(listing, options).map((file) => {
    const path = resolve(folder, file.dataset.split("/")[1] ?? "", file.path);
    const { dataset, bytes } = file;
    const result: DownloadedFile = { dataset, part: partOf(file.path) ?? null, path, bytes, status: "listed" };
    return { file, result };
  });
  if (files.length === 0) {
    throw new CatatqaError("download", 'The datasets hold no such files. See what they hold with "download --list".');
  }
  if (!options.list) await fetchAll(hub, folder, files, options);
  return files.map(({ result }) => result);
}

function hubOf({ hubUrl, revision, patienceMs = 60_000, onWait }: DownloadOptions): Hub {
  const url = (hubUrl ?? (process.env.HF_ENDPOINT || HUB_URL)).replace(/\/+$/, "");
  if (!/^https?:\/\//.test(url) || !URL.canParse(url)) {
    throw new CatatqaError("usage", `"${url}" is not a hub's address. Give one that starts with https://.`);
  }
  return { url, revision, commits: new Map(), patienceMs, onWait, token: process.env.HF_TOKEN || undefined };
}

async function fetchAll(
  hub: Hub,
  folder: string,
  files: { file: HubFile; result: DownloadedFile }[],
  { onProgress, force }: DownloadOptions,
): Promise<void> {
  await makeFolder(folder);
  const release = await lockFolder(folder, 0);
  try {
    await requireSpace(
      folder,
      files.map(({ result }) => result),
    );
    for (const { file, result } of files) {
      if (await isComplete(result.path, file)) result.status = "present";
      else await refuseReplacing(result.path, { force });
    }
    const total = files.reduce((sum, { file }) => sum + file.bytes, 0);
    let done = 0;
    for (const { file, result } of files) {
      const report = (held: number): void => onProgress?.({ path: file.path, bytes: done + held, total });
      report(0);
      if (result.status !== "present") {
        const held = (): Promise<number> => sizeOf(partialPath(result.path));
        result.status = (await held()) > 0 ? "resumed" : "fetched";
        await persist(hub, file.path, () => fetchFile(hub, file, result.path, report), held);
      }
      done += file.bytes;
    }
  } finally {
    await release();
    await rmdir(join(folder, "lock")).catch(() => {});
  }
}

async function requireSpace(folder: string, files: readonly DownloadedFile[]): Promise<void> {
  let needed = 0;
  for (const { path, bytes } of files) {
    needed += Math.max(0, bytes - Math.max(await sizeOf(path), await sizeOf(partialPath(path))));
  }
  const disk = await statfs(folder).catch(() => undefined);
  if (!disk || disk.blocks === 0 || needed <= disk.bavail * disk.bsize) return;
  const sizes = `${sizeInWords(needed)}, and ${folder} has ${sizeInWords(disk.bavail * disk.bsize)} free`;
  throw new CatatqaError(
    "file",
    `The download needs ${sizes}. Choose tables with --table, or another disk with --out.`,
  );
}

/** Tries again after a passing failure. An attempt that got further than any before it is not counted. */
async function persist<T>(
  hub: Hub,
  what: string,
  work: () => Promise<T>,
  progress?: () => Promise<number>,
): Promise<T> {
  let furthest = (await progress?.()) ?? 0;
  for (let failures = 0, waited = 0; ; ) {
    try {
      return await work();
    } catch (error) {
      if (error instanceof RateLimited) {
        const wait = Math.max(error.waitMs ?? Math.min(waited, hub.patienceMs), hub.patienceMs / 60);
        waited += wait;
        if (waited > RATE_LIMIT_PATIENCE * hub.patienceMs) throw explainHubError(error, hub, what);
        hub.onWait?.(Math.ceil(wait / 1000));
        await sleep(wait);
        continue;
      }
      const reached = (await progress?.()) ?? 0;
      failures = reached > furthest ? 0 : failures + 1;
      furthest = Math.max(furthest, reached);
      if (!isPassing(error) || failures >= ATTEMPTS) throw explainHubError(error, hub, what);
      await sleep((hub.patienceMs / 240) * 2 ** failures);
    }
  }
}

export function sizeInWords(bytes: number): string {
  const power = Math.min(4, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  return `${(bytes / 1000 ** power).toFixed(power > 0 ? 1 : 0)} ${["B", "kB", "MB", "GB", "TB"][power]}`;
}
