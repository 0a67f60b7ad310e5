import { existsSync } from "node:fs";
import { join } from "node:path";
import { Catalog } from "../catalog/catalog.ts";
import { catalogFolder, leftoversIn, MANIFEST, storedHash } from "../catalog/layout.ts";
import { checkManifest } from "./check-manifest.ts";
import { checkTable, renewSeals } from "./check-table.ts";
import { type Problem, RUN_DOCTOR } from "./problem.ts";

export interface DoctorOptions {
  /** Only looks, and changes nothing. */
  check?: boolean;
  /** Rebuilds every index, sound or not. */
  reindex?: boolean;
  onProgress?: (table: string) => void;
}

export interface Diagnosis {
  catalog: string;
  tables: number;
  /** Whether every table can be used, after any repairs. */
  healthy: boolean;
  problems: Problem[];
  /** Tables that live in a cluster. Only their local indexes are verified. */
  remote: string[];
}

/** Verifies a catalog's files, repairs what can be derived again, and clears what interrupted work left. */
export async function doctor(folder?: string, options: DoctorOptions = {}): Promise<Diagnosis> {
  const [path, repair] = [catalogFolder(folder), !options.check];
  const manifest = await checkManifest(path, repair);
  const problems = manifest ? [manifest] : [];
  if (manifest?.file === MANIFEST && !manifest.repaired)
    return { catalog: path, tables: 0, healthy: false, problems, remote: [] };
  const catalog = await Catalog.open(path);
  try {
    // Listed first, since any repair clears them too.
    const leftovers = await leftoversOf(catalog, repair);
    const damage: Problem[] = [];
    for (const { name } of catalog.tables) {
      options.onProgress?.(name);
      damage.push(...(await checkCurrent(catalog, name, { repair, reindex: options.reindex ?? false })));
    }
    const sound = catalog.tables.filter(({ name }) => !damage.some(({ table }) => table === name));
    // A catalog that cannot be written is still sound, and only slower to open.
    if (repair) await renewSeals(catalog, sound).catch(() => {});
    const healthy = damage.every(({ repaired }) => repaired);
    const remote = catalog.tables.filter((table) => table.data && !storedHash(table)).map(({ name }) => name);
    problems.push(...damage, ...leftovers);
    return { catalog: path, tables: catalog.tables.length, healthy, problems, remote };
  } finally {
    await catalog.close();
  }
}

/** A file that another process replaced during the check is no damage. */
async function checkCurrent(
  catalog: Catalog,
  name: string,
  options: Parameters<typeof checkTable>[2],
): Promise<Problem[]> {
  const current = (): ReturnType<Catalog["table"]> | undefined => {
    catalog.refresh();
    return catalog.tables.find((table) => table.name === name);
  };
  const table = current();
  const problems = table ? await checkTable(catalog, table, options) : [];
  return current()?.data?.hash === table?.data?.hash ? problems : checkCurrent(catalog, name, options);
}

async function leftoversOf(catalog: Catalog, repair: boolean): Promise<Problem[]> {
  const names = await leftoversIn(catalog.folder, catalog.tables);
  // An empty change clears them under the lock, where no writer can be about to use one.
  if (repair && names.length > 0) await catalog.change((tables) => tables);
  return names.map((file) => {
    const repaired = repair && !existsSync(join(catalog.folder, file));
    const remedy = repaired ? "Removed." : repair ? "Delete it when no other catatqa is running." : RUN_DOCTOR;
    return { file, problem: "left over from interrupted work", repaired, remedy };
  });
}
