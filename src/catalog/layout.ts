import { existsSync, readdirSync, statSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { resolve } from "node:path";
import { isAbandonedTemporary } from "../support/files.ts";
import { isAbandoned } from "../support/lock.ts";
import type { Table } from "./table.ts";

export const MANIFEST = "catalog.json";
/** The same content again, from which `doctor` restores a damaged manifest. */
export const MANIFEST_COPY = "catalog.copy.json";

export type Part = "data" | "index";

const STORED_FILE = /^[0-9a-f]{32,}\.(parquet|tsv)$/;

export function catalogFolder(folder?: string): string {
  return resolve(folder ?? (process.env.CATATQA_CATALOG || ".catatqa"));
}

/** A stored file's name within the catalog, as the manifest spells it on every system. */
export function storedName(part: Part, hash: string): string {
  return `${part}/${hash}.${part === "data" ? "parquet" : "tsv"}`;
}

/** The hash that names a table's files, where the catalog holds its data. */
export function storedHash({ data }: Table): string | undefined {
  return data?.kind === "parquet" ? data.hash : undefined;
}

export function storedNames(tables: readonly Table[]): Set<string> {
  const hashes = tables.flatMap(({ data }) => (data && "hash" in data && data.hash ? [data.hash] : []));
  return new Set(hashes.flatMap((hash) => [storedName("data", hash), storedName("index", hash)]));
}

/** Whether a folder holds what is only ever written after a manifest: its copy, or a table's data. */
export function needsManifest(folder: string): boolean {
  if (existsSync(resolve(folder, MANIFEST_COPY))) return true;
  const data = resolve(folder, "data");
  const isFolder = statSync(data, { throwIfNoEntry: false })?.isDirectory() === true;
  return isFolder && readdirSync(data).some((name) => STORED_FILE.test(name));
}

/** What interrupted work left. Only names that the catalog gives count, since the folder may hold a user's files too. */
export async function leftoversIn(folder: string, tables: readonly Table[]): Promise<string[]> {
  const used = storedNames(tables);
  const isUnused = (name: string, part: string): boolean => STORED_FILE.test(name) && !used.has(`${part}/${name}`);
  const kinds: [part: string, isLeftover: (name: string, part: string) => boolean][] = [
    ["data", isUnused],
    ["index", isUnused],
    ["staging", isAbandoned],
    ["lock", isAbandoned],
    [".", (name) => name.startsWith("catalog.") && isAbandonedTemporary(name)],
  ];
  const found: string[] = [];
  for (const [part, isLeftover] of kinds) {
    const names = await readdir(resolve(folder, part)).catch(() => []);
    for (const name of names) if (isLeftover(name, part)) found.push(part === "." ? name : `${part}/${name}`);
  }
  return found;
}
