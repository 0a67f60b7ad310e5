import { stat } from "node:fs/promises";
import { join, relative, sep } from "node:path";
import { type Listing, listFolder } from "../list-files.ts";

const NATURAL = new Intl.Collator("en", { numeric: true });

/** `run2` comes before `run10`. */
export function byName(a: string, b: string): number {
  return NATURAL.compare(a, b) || (a < b ? -1 : 1);
}

/** The files that a stack's folders hold now, by their paths from `folder`. */
export async function listStack(
  folder: string,
  roots: readonly string[],
  catalogFolder: string,
): Promise<Omit<Listing, "parameters" | "names">> {
  const listings: Omit<Listing, "parameters" | "names">[] = [];
  for (const path of roots.map((root) => join(folder, root))) {
    const entry = await stat(path).catch(() => undefined);
    if (entry?.isDirectory()) listings.push(await listFolder(path, catalogFolder));
    else if (entry?.isFile()) listings.push({ files: [path], failures: [], skipped: [] });
  }
  const files = listings.flatMap((listing) => listing.files).map((path) => relative(folder, path).replaceAll(sep, "/"));
  return {
    files: [...new Set(files)].sort(byName),
    failures: listings.flatMap(({ failures }) => failures),
    skipped: listings.flatMap(({ skipped }) => skipped),
  };
}
