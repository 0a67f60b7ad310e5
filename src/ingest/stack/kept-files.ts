// Files that came with no lasting place of their own, as uploads do. The catalog keeps them, so that more can join them.
import { cp, mkdir, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import type { Catalog } from "../../catalog/catalog.ts";
import { KEPT, keptFolderOf } from "../../catalog/layout.ts";
import { CatatqaError } from "../../support/errors.ts";
import { ownedName } from "../../support/lock.ts";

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
  await copyInto(table.data.path, path);
}

async function copyInto(folder: string, path: string): Promise<void> {
  await cp(path, (await stat(path)).isDirectory() ? folder : join(folder, basename(path)), { recursive: true });
}
