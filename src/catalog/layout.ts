import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { basename, dirname, resolve } from "node:path";
import { CatatqaError } from "../support/errors.ts";
import { isAbandonedTemporary } from "../support/files.ts";
import { isAbandoned } from "../support/lock.ts";
import type { Table } from "./table.ts";

export const MANIFEST = "catalog.json";
/** The same content again, from which `doctor` restores a damaged manifest. */
export const MANIFEST_COPY = "catalog.copy.json";

/** A `source` is the copy of an added file. */
export type Part = "data" | "index" | "source";

/** Holds a folder of copies for each stack that was made from an upload. */
export const KEPT = "uploaded";

const PLACES = { data: ["data", "parquet"], index: ["index", "tsv"], source: ["data", "source"] } as const;
const OWN_NAMES = [
  MANIFEST,
  MANIFEST_COPY,
  "templates.yaml",
  "study.yaml",
  "data",
  "index",
  "staging",
  "lock",
  "cache",
  KEPT,
];
const STORED_FILE = /^[0-9a-f]{32,}\.(parquet|tsv|source)$/;

export function catalogFolder(folder?: string): string {
  return resolve(folder ?? (process.env.CATATQA_CATALOG || ".catatqa"));
}

/** The catalog among whose own files a path lies, if any. Its folder may hold a user's files too. */
export function catalogOwning(path: string): string | undefined {
  const folder = dirname(path);
  if (folder === path) return undefined;
  return OWN_NAMES.includes(basename(path).toLowerCase()) && isCatalog(folder) ? folder : catalogOwning(folder);
}

/** Whether a folder is a catalog, even a damaged one. */
export function isCatalog(folder: string): boolean {
  const manifest = resolve(folder, MANIFEST);
  if (!existsSync(folder) || !statSync(folder).isDirectory()) return false;
  return needsManifest(folder) || (existsSync(manifest) && readFileSync(manifest, "utf8").includes("catatqa-catalog"));
}

/** A stored file's name within the catalog, as the manifest spells it on every system. */
export function storedName(part: Part, hash: string): string {
  return `${PLACES[part][0]}/${hash}.${PLACES[part][1]}`;
}

/** The hash that names a table's files, where the catalog holds its data. */
export function storedHash({ data }: Table): string | undefined {
  return data?.kind === "parquet" ? data.hash : undefined;
}

/** The name of a stack's own folder among the kept ones. */
export function keptFolderOf({ data }: Table): string | undefined {
  const folder = data?.kind === "parquet" && data.stack && data.path ? dirname(data.path) : "";
  return basename(dirname(folder)) === KEPT && /^\d+@.*@/.test(basename(folder)) ? basename(folder) : undefined;
}

export function storedNames(tables: readonly Table[]): Set<string> {
  return new Set(tables.flatMap((table) => filesOf(table).map(([part, hash]) => storedName(part, hash))));
}

/** The files that a table may have: its own, those of its other readings, and the copy of its source. */
export function filesOf({ data, doubts = [] }: Table): [part: Part, hash: string][] {
  const hashes = [data, ...doubts.map(({ other }) => other)].flatMap((one) => one?.hash ?? []);
  const files = hashes.flatMap((hash): [Part, string][] => [
    ["data", hash],
    ["index", hash],
  ]);
  return data?.kind === "parquet" && data.source ? [...files, ["source", data.source]] : files;
}

export function noCatalog(folder: string): CatatqaError {
  const remedy = 'Check --catalog and CATATQA_CATALOG, or make one with "catatqa add FILE"';
  return new CatatqaError("no_catalog", `There is no catalog at ${folder}. ${remedy}.`);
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
    [KEPT, (name) => isAbandoned(name) && !tables.some((table) => keptFolderOf(table) === name)],
    [".", (name) => name.startsWith("catalog.") && isAbandonedTemporary(name)],
  ];
  const found: string[] = [];
  for (const [part, isLeftover] of kinds) {
    const names = await readdir(resolve(folder, part)).catch(() => []);
    for (const name of names) if (isLeftover(name, part)) found.push(part === "." ? name : `${part}/${name}`);
  }
  return found;
}
