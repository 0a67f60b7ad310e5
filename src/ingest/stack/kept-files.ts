// Files that came with no lasting place of their own, as uploads do. The catalog keeps them, so that more can join them.
import { existsSync } from "node:fs";
import { cp, mkdir, readdir, stat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import type { Catalog } from "../../catalog/catalog.ts";
import { KEPT, keptFolderOf } from "../../catalog/layout.ts";
import { CatatqaError } from "../../support/errors.ts";
import { ownedName } from "../../support/lock.ts";
import { hashFile } from "../sources/bytes.ts";

/** Gives the folder of the copies. It is cleared away once no table names it. */
export async function keepFiles(catalog: Catalog, path: string): Promise<string> {
  const folder = join(catalog.folder, KEPT, ownedName(), basename(path));
  await mkdir(folder, { recursive: true, mode: 0o700 });
  await copyInto(folder, path);
  return folder;
}

/** Puts a file, or the files of a folder, beside those that are kept for a stack. The next refresh takes them in. */
export async function keepMoreFiles(catalog: Catalog, name: string, path: string): Promise<void> {
  const table = catalog.table(name);
  if (table.data?.kind !== "parquet" || !table.data.path || !keptFolderOf(table))
    throw new CatatqaError(
      "usage",
      `Table "${name}" was not stacked from an upload. Put new files in its own folder, and refresh it.`,
    );
  const taken = await takenName(table.data.path, path);
  if (taken)
    throw new CatatqaError(
      "usage",
      `Table "${name}" already has a file "${taken}" with other content, so nothing was added. Rename the new file to stack both.`,
    );
  await copyInto(table.data.path, path);
}

/** The name of a new file that would overwrite a different one, which may be the only copy of its run. */
async function takenName(folder: string, path: string): Promise<string | undefined> {
  const [from, names] = (await stat(path)).isDirectory()
    ? [path, await readdir(path, { recursive: true })]
    : [dirname(path), [basename(path)]];
  for (const name of names) {
    const [kept, added] = [join(folder, name), join(from, name)];
    if (existsSync(kept) && (await stat(added)).isFile() && (await hashFile(kept)) !== (await hashFile(added)))
      return name;
  }
  return undefined;
}

async function copyInto(folder: string, path: string): Promise<void> {
  await cp(path, (await stat(path)).isDirectory() ? folder : join(folder, basename(path)), { recursive: true });
}
