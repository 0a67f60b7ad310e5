import { posix } from "node:path";
import { unknownName } from "../../support/errors.ts";

export const PARTS = ["questions", "annotations", "tables"] as const;
export type Part = (typeof PARTS)[number];

export interface HubFile {
  dataset: string;
  path: string;
  bytes: number;
  /** SHA-256 of a large file, or the Git blob id of a small one. */
  digest: { kind: "sha256" | "git"; hex: string } | undefined;
}

export interface Selection {
  /** The default is everything, or the annotations and those tables where `tables` names some. */
  only?: readonly Part[];
  tables?: readonly string[];
}

const TABLE_FILE = /\.(csv|tsv|xlsx?|parquet)(\.gz)?$|\.(zip|7z|rar|tar|tar\.gz|tgz)$/i;

/** Goes by a file's name alone, since the datasets' folder layout is not fixed. */
export function partOf(path: string): Part | undefined {
  const name = posix.basename(path);
  if (name.startsWith(".")) return undefined;
  if (/(parameter|annotation|description).*\.json$/i.test(name)) return "annotations";
  if (/\.jsonl?$/i.test(name)) return "questions";
  return TABLE_FILE.test(name) ? "tables" : undefined;
}

function tableNameOf({ path }: HubFile): string {
  return posix.basename(path).replace(TABLE_FILE, "");
}

export function selectFiles(files: readonly HubFile[], { only, tables = [] }: Selection): HubFile[] {
  const known = files.filter(({ path }) => partOf(path) === "tables").map(tableNameOf);
  for (const name of tables) if (!known.includes(name)) throw unknownName("table", name, known, " in the datasets");
  if (!only && tables.length === 0) return files.filter(({ path }) => !posix.basename(path).startsWith("."));
  return files.filter((file) => {
    const part = partOf(file.path);
    if (part === "tables" && tables.length > 0) return tables.includes(tableNameOf(file));
    return part !== undefined && (only ?? ["annotations"]).includes(part);
  });
}
