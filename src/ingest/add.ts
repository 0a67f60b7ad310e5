import { stat } from "node:fs/promises";
import { basename } from "node:path";
import type { Catalog } from "../catalog/catalog.ts";
import type { Table } from "../catalog/table.ts";
import { hint } from "../support/command-hints.ts";
import { CatatqaError, messageOf } from "../support/errors.ts";
import { explainFileError } from "../support/files.ts";
import { addedTable } from "./add-file.ts";
import { addFiles } from "./add-files.ts";
import { type Listing, listFolder } from "./list-files.ts";
import { readOptionsSchema } from "./options.ts";
import { annotated, PARAMETERS_FILE, type Parameters, readParameters } from "./parameters.ts";
import type { AddOptions, AddResult, Outcome } from "./result.ts";
import { stackableAmong } from "./stack/shape.ts";
import { isTrinoAddress } from "./trino/address.ts";
import { withTemporaryFolder } from "./workspace.ts";

export type { AddedTable, AddOptions, AddResult } from "./result.ts";

/** Adds files and folders to a catalog. One bad file is reported, and the others are still added. */
export async function addPaths(
  catalog: Catalog,
  paths: readonly string[],
  options: AddOptions = {},
): Promise<AddResult> {
  checkOptions(options);
  if (options.stack) return (await import("./stack/add-stack.ts")).addStack(catalog, paths, options);
  const listings: Listing[] = [];
  for (const path of paths) if (!isTrinoAddress(path)) listings.push(await listPath(path, catalog.folder));
  const files = [...new Set(listings.flatMap((listing) => listing.files))];
  const failures = listings.flatMap((listing) => listing.failures);
  const skipped = listings.flatMap((listing) => listing.skipped);
  if (options.name !== undefined && files.length > 1) {
    throw new CatatqaError(
      "usage",
      `A name ${hint("--name")} is for one file's table, and there are ${files.length} files. Add them one by one, or stack them into one ${hint("--stack")}.`,
    );
  }

  const outcomes = new Map<string, Outcome>();
  for (const address of paths.filter(isTrinoAddress)) {
    const { addRemote } = await import("./trino/add-remote.ts");
    const added = await addRemote(catalog, address, options, new Set(outcomes.keys()));
    for (const outcome of added.tables) outcomes.set(outcome.table.name, outcome);
    failures.push(...added.failures);
  }
  const names = new Map(listings.flatMap((listing) => listing.names));
  const addAll = async (folder: string): Promise<void> => {
    const added = await addFiles(catalog, files, options, folder, outcomes, names);
    for (const failure of added.failures) failures.push(failure);
    for (const one of added.skipped) skipped.push(one);
  };
  if (files.length > 0) await (options.dryRun ? withTemporaryFolder(addAll) : catalog.withStaging(addAll));
  await applyParameters(
    catalog,
    listings.flatMap((listing) => listing.parameters.flat()),
    outcomes,
    options,
  );
  const tables = [...outcomes.values()].map(({ table, status, ...rest }) => ({
    ...addedTable(table, status),
    ...rest,
  }));
  const stackable = stackableAmong([...outcomes.values()].map(({ table }) => table));
  return { tables, failures, skipped, ...(stackable.length > 1 && { stackable }) };
}

function checkOptions(options: AddOptions): void {
  const [issue] = readOptionsSchema.safeParse(options).error?.issues ?? [];
  if (issue) throw new CatatqaError("usage", `The option ${String(issue.path[0])} is not valid: ${issue.message}.`);
  if (options.pattern !== undefined && !options.stack) throw new CatatqaError("usage", "--pattern needs --stack.");
  if (options.name?.trim() === "") throw new CatatqaError("usage", "The name is empty. Give one, or leave it out.");
}

async function listPath(path: string, catalogFolder: string): Promise<Listing> {
  const empty: Listing = { files: [], names: [], parameters: [], failures: [], skipped: [] };
  try {
    const entry = await stat(path);
    if (entry.isFile()) {
      return basename(path) === PARAMETERS_FILE
        ? { ...empty, parameters: [await readParameters(path)] }
        : { ...empty, files: [path] };
    }
    if (!entry.isDirectory()) throw new CatatqaError("file", "It is a pipe or a device. Save it as a file first.");
    const listing = await listFolder(path, catalogFolder);
    if (listing.files.length + listing.parameters.length + listing.failures.length > 0) return listing;
    return { ...listing, failures: [{ file: path, message: "The folder holds no table files. Check the path." }] };
  } catch (error) {
    return { ...empty, failures: [{ file: path, message: messageOf(explainFileError(error, path)) }] };
  }
}

async function applyParameters(
  catalog: Catalog,
  entries: Parameters,
  outcomes: Map<string, Outcome>,
  { dryRun }: AddOptions,
): Promise<void> {
  const update = (stored: readonly Table[]): Table[] => {
    const tables = new Map(stored.map((table) => [table.name, table]));
    for (const entry of entries) {
      const outcome = outcomes.get(entry.name);
      const table = annotated((dryRun ? outcome?.table : undefined) ?? tables.get(entry.name), entry);
      tables.set(entry.name, table);
      outcomes.set(entry.name, { status: "annotated", ...outcome, table });
    }
    return [...tables.values()];
  };
  if (dryRun) update(catalog.tables);
  else if (entries.length > 0) await catalog.change(update);
}
