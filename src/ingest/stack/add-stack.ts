import { stat } from "node:fs/promises";
import { dirname, extname, join, relative, resolve, sep } from "node:path";
import type { Catalog } from "../../catalog/catalog.ts";
import type { Table } from "../../catalog/table.ts";
import { fileLiteral, sql } from "../../db/sql.ts";
import { hint } from "../../support/command-hints.ts";
import { CatatqaError } from "../../support/errors.ts";
import { explainFileError } from "../../support/files.ts";
import { addedTable } from "../add-file.ts";
import { REPLACE_OR_RENAME } from "../earlier-tables.ts";
import { keepingAnnotations } from "../keep-annotations.ts";
import { readOptionsSchema } from "../options.ts";
import type { AddedTable, AddOptions, AddResult } from "../result.ts";
import { readValues } from "../stored-rows.ts";
import { tableNameOf } from "../table-name.ts";
import { isTrinoAddress } from "../trino/address.ts";
import { withTemporaryFolder, workingDatabase } from "../workspace.ts";
import { buildStack, fitted } from "./build.ts";
import { keepFiles } from "./kept-files.ts";
import { listStack } from "./list-stack.ts";
import type { ReadFile } from "./member.ts";
import { namePattern } from "./name-pattern.ts";
import { readFiles } from "./read-files.ts";

const FIRST_ROWS = 10;

/** Adds files and sheets of one shape as one table. Those that do not fit are named, and give it no row. */
export async function addStack(catalog: Catalog, paths: readonly string[], given: AddOptions): Promise<AddResult> {
  const [first] = paths;
  if (first === undefined || paths.some(isTrinoAddress))
    throw new CatatqaError("usage", "--stack takes files and folders.");
  const { folder, roots } = await placeOf(
    given.isTemporary && !given.dryRun ? [await keepFiles(catalog, first)] : paths,
  );
  const name = given.name ?? tableNameOf(join(folder, roots.length === 1 ? (roots[0] ?? "") : ""));
  catalog.refresh();
  const old = catalog.tables.find((table) => table.name === name);
  const before = old?.data?.kind === "parquet" && old.data.stack && !given.forget ? old.data : undefined;
  const stated = Object.entries(given).filter(([, value]) => value !== undefined);
  const options = readOptionsSchema.parse({ ...before?.options, ...Object.fromEntries(stated) });
  const pattern = given.pattern ?? before?.stack?.pattern;
  if (pattern !== undefined) namePattern(pattern);
  const listing = await listStack(folder, roots, catalog.folder);

  const add = async (scratch: string): Promise<AddResult> => {
    const workspace = {
      scratch,
      database: workingDatabase(scratch),
      onStep: (step: string) => given.onProgress?.(`${name}: ${step}`),
    };
    try {
      const stacking = {
        name,
        folder,
        roots,
        pattern,
        options,
        settled: before?.settled ?? {},
        firstKinds: before?.stack?.firstKinds,
        workspace,
      };
      const { files, targets } = await fitted(await readFiles(folder, listing.files, stacking), stacking);
      const built = await buildStack(catalog, files, targets, stacking);
      let [table, status] = [built.table, statusOf(built.table, old, given)];
      let firstRows: AddedTable["firstRows"];
      if (given.dryRun) {
        const relation = sql`read_parquet(${fileLiteral(built.files[0]?.from ?? "")})`;
        firstRows = await readValues(workspace.database, table, relation, FIRST_ROWS);
      } else {
        await catalog.change((tables) => {
          const now = tables.find((one) => one.name === name);
          [table, status] = [keepingAnnotations(built.table, now), statusOf(built.table, now, given)];
          return now ? tables.map((one) => (one === now ? table : one)) : [...tables, table];
        }, built.files);
      }
      const { failures, skipped } = leftOutOf(files, folder);
      return {
        tables: [{ ...addedTable(table, status), settings: built.read.settings, firstRows }],
        failures: [...listing.failures, ...failures],
        skipped: [...listing.skipped, ...skipped],
      };
    } finally {
      await workspace.database.close();
    }
  };
  return given.dryRun ? withTemporaryFolder(add) : catalog.withStaging(add);
}

/** The folder that holds all the paths, and each path from there. */
async function placeOf(paths: readonly string[]): Promise<{ folder: string; roots: string[] }> {
  let folder: string | undefined;
  for (const path of paths) {
    const entry = await stat(path).catch((error) => Promise.reject(explainFileError(error, path)));
    const own = entry.isDirectory() ? resolve(path) : dirname(resolve(path));
    folder ??= own;
    while (relative(folder, own).split(sep)[0] === "..") folder = dirname(folder);
  }
  const from = folder ?? "";
  return { folder: from, roots: paths.map((path) => relative(from, resolve(path))) };
}

function statusOf(table: Table, old: Table | undefined, { replace, dryRun }: AddOptions): AddedTable["status"] {
  if (!old?.data) return "added";
  if (old.data.hash === table.data?.hash) return "unchanged";
  if (replace || dryRun) return "replaced";
  const refresh =
    old.data.kind === "parquet" && old.data.stack
      ? ` Refreshing it takes in changes ${hint("catatqa refresh", old.name)}.`
      : "";
  throw new CatatqaError("exists", `Table "${old.name}" holds other content.${refresh} ${REPLACE_OR_RENAME}`);
}

/** A file that cannot be read is a failure where it is of the same kind as the stacked ones. */
export function leftOutOf(files: readonly ReadFile[], folder: string): Pick<AddResult, "failures" | "skipped"> {
  const endings = new Set(files.flatMap(({ file, members }) => (members.length > 0 ? extname(file) : [])));
  const left = files.flatMap(({ file, leftOut = [], isUnreadable }) =>
    leftOut.map((reason) => ({
      file: join(folder, file),
      reason,
      isFailure: isUnreadable && endings.has(extname(file)),
    })),
  );
  return {
    failures: left.flatMap(({ file, reason, isFailure }) => (isFailure ? { file, message: reason } : [])),
    skipped: left.flatMap(({ file, reason, isFailure }) => (isFailure ? [] : { file, reason })),
  };
}
