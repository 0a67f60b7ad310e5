import { fileDownloadInfo, HubApiError, listFiles } from "@huggingface/hub";
import { z } from "zod";
import { CatatqaError, messageOf } from "../../support/errors.ts";
import { retryAfterMs } from "../../support/retry-after.ts";
import { jsonOrNothing, validate } from "../../support/validate.ts";
import type { HubFile } from "./select.ts";

export interface Hub {
  url: string;
  revision?: string;
  /** The commit that the revision named when each dataset was listed. */
  commits: Map<string, string>;
  token?: string;
  /** How long a silent server is waited for. */
  patienceMs: number;
  onWait?: (seconds: number) => void;
}

const entrySchema = z.object({
  path: z.string().refine(staysInFolder, "the path would leave the download folder"),
  size: z.number().int().nonnegative(),
  oid: z.string().optional(),
  lfs: z.object({ oid: z.string() }).nullish(),
});

function staysInFolder(path: string): boolean {
  return path.split(/[/\\]/).every((part) => part !== "" && part !== ".." && part !== "." && !/^[a-z]:/i.test(part));
}

function parametersOf(hub: Hub, dataset: string): Omit<Parameters<typeof listFiles>[0], "credentials" | "accessToken"> {
  // The token goes in here because the client refuses those of a mirror, which need not start with "hf_".
  const send: typeof fetch = (url, init) =>
    request(hub, String(url), { ...init, signal: AbortSignal.timeout(hub.patienceMs) });
  const revision = hub.commits.get(dataset) ?? hub.revision;
  return { repo: { type: "dataset", name: dataset }, hubUrl: hub.url, revision, fetch: send };
}

/** A 429, with the wait that the hub asked for. The client's own error drops the headers. */
export class RateLimited extends HubApiError {
  readonly waitMs: number | undefined;

  constructor({ url, headers }: Response) {
    super(url, 429);
    const seconds = /\bt=(\d+)/.exec(headers.get("ratelimit") ?? "")?.[1];
    this.waitMs = retryAfterMs(headers.get("retry-after")) ?? (seconds ? 1000 * Number(seconds) : undefined);
  }
}

export async function request(hub: Hub, url: string, init: RequestInit): Promise<Response> {
  const response = await fetch(url, { ...init, headers: { ...init.headers, ...authorization(hub, url) } });
  if (response.status !== 429) return response;
  await response.body?.cancel();
  throw new RateLimited(response);
}

/** Fixes the commit, so that a push during the download cannot mix two. A mirror that names none is held to the checksums. */
async function pinRevision(hub: Hub, dataset: string): Promise<void> {
  const url = `${hub.url}/api/datasets/${dataset}/revision/${encodeURIComponent(hub.revision ?? "main")}?expand=sha`;
  const response = await request(hub, url, { signal: AbortSignal.timeout(hub.patienceMs) });
  if (response.status >= 500) throw new HubApiError(url, response.status);
  const { data } = z.object({ sha: z.string().regex(/^[0-9a-f]+$/) }).safeParse(jsonOrNothing(await response.text()));
  if (data) hub.commits.set(dataset, data.sha);
}

/** The token goes to the hub alone, never to the storage that it redirects to. */
function authorization({ token, url }: Hub, target: string): Record<string, string> {
  return token && new URL(target).origin === new URL(url).origin ? { authorization: `Bearer ${token}` } : {};
}

export async function listDataset(hub: Hub, dataset: string): Promise<HubFile[]> {
  if (!hub.commits.has(dataset)) await pinRevision(hub, dataset);
  const files: HubFile[] = [];
  for await (const entry of listFiles({ ...parametersOf(hub, dataset), recursive: true })) {
    if (entry.type !== "file") continue;
    const { path, size, oid, lfs } = validate(entrySchema, entry, `The listing of ${dataset}`);
    const hex = lfs?.oid ?? oid;
    files.push({ dataset, path, bytes: size, digest: hex ? { kind: lfs ? "sha256" : "git", hex } : undefined });
  }
  return files;
}

export async function addressOf(hub: Hub, { dataset, path }: HubFile): Promise<string> {
  const info = await fileDownloadInfo({ ...parametersOf(hub, dataset), path });
  if (info) return info.url;
  throw new CatatqaError("download", `${path} is no longer in ${dataset}. Run the command again to list it afresh.`);
}

/** Whether trying again could help. */
export function isPassing(error: unknown): boolean {
  if (error instanceof HubApiError)
    return error.statusCode === 408 || error.statusCode === 429 || error.statusCode >= 500;
  return !(error instanceof CatatqaError);
}

export function explainHubError(error: unknown, hub: Hub, what: string): CatatqaError {
  if (error instanceof CatatqaError) return error;
  const cause = error instanceof Error && error.cause ? error.cause : error;
  const problem = error instanceof HubApiError ? `status ${error.statusCode}` : messageOf(cause);
  const remedy = isPassing(error)
    ? "Check the connection and run the command again: it resumes"
    : "Check the dataset's name and revision, and set HF_TOKEN if it needs a log-in";
  return new CatatqaError("download", `Cannot fetch ${what} from ${hub.url} (${problem}). ${remedy}.`, {
    cause: error,
  });
}
