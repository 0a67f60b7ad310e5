// Whether the files that a table came from are still what they were. Every answer asks this, so it loads little.
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Catalog } from "../catalog/catalog.ts";
import type { ParquetData, Seen, Stack } from "../catalog/table.ts";

export interface FileChanges {
  added: string[];
  changed: string[];
  /** Files that have rows in the table, and are no longer there. */
  gone: string[];
  /** Files that are no longer there and lose nothing by it: they gave no rows, or are among `added` under another name. */
  moved: string[];
}

export type SourceState = "same" | "changed" | "gone" | "unknown";

/** A file that was touched but not changed is read once in a process. */
const checksums = new Map<string, Seen>();

async function checksumOf(path: string, seen?: Seen): Promise<string | undefined> {
  try {
    const { size, mtimeMs: modified } = statSync(path);
    const known = [seen, checksums.get(path)].find((one) => one?.size === size && one.modified === modified);
    if (known) return known.checksum;
    if (seen && seen.size !== size) return "";
    const checksum = await (await import("./sources/bytes.ts")).hashFile(path);
    checksums.set(path, { size, modified, checksum });
    return checksum;
  } catch {
    return undefined;
  }
}

/** For a table of one file. */
export async function sourceState({ path, seen, hash, options = {}, paper }: ParquetData): Promise<SourceState> {
  if (!path) return "unknown";
  const checksum = await checksumOf(path, seen);
  if (checksum === undefined) return "gone";
  if (seen) return checksum === seen.checksum ? "same" : "changed";
  // Before a table recorded what was seen, only its hash told, and a paper's may also stand for other files.
  const [{ fingerprintOf, READER_VERSION }, { readOptionsSchema }] = await Promise.all([
    import("./hashes.ts"),
    import("./options.ts"),
  ]);
  for (let version = 1; version <= READER_VERSION; version++) {
    if (hash.startsWith(fingerprintOf(checksum, readOptionsSchema.parse(options), version))) return "same";
  }
  return paper ? "unknown" : "changed";
}

/** Those of a stack's changed files that are still as they were when a refresh found that they do not fit. */
export async function refusedAmong(
  changed: readonly string[],
  folder: string,
  { files }: Stack,
): Promise<{ file: string; reason: string }[]> {
  const found = [];
  for (const { file, refused } of files) {
    if (refused && changed.includes(file) && (await checksumOf(join(folder, file), refused)) === refused.checksum)
      found.push({ file, reason: refused.reason });
  }
  return found;
}

export async function stackChanges(catalog: Catalog, folder: string, { roots, files }: Stack): Promise<FileChanges> {
  const { listStack } = await import("./stack/list-stack.ts");
  const known = new Set(files.map(({ file }) => file));
  const added = (await listStack(folder, roots, catalog.folder)).files.filter((file) => !known.has(file));
  const changes: FileChanges = { added, changed: [], gone: [], moved: [] };
  let arrivals: (string | undefined)[] | undefined;
  for (const seen of files) {
    const path = join(folder, seen.file);
    const checksum = await checksumOf(path, seen);
    if (checksum === seen.checksum) continue;
    if (existsSync(path)) {
      changes.changed.push(seen.file);
      continue;
    }
    if (!arrivals) {
      arrivals = [];
      for (const file of added) arrivals.push(await checksumOf(join(folder, file)));
    }
    (seen.parts.length === 0 || arrivals.includes(seen.checksum) ? changes.moved : changes.gone).push(seen.file);
  }
  return changes;
}
