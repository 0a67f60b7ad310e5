import { statSync } from "node:fs";
import { mkdir, rm } from "node:fs/promises";
import { basename, join } from "node:path";
import type { Catalog } from "../catalog/catalog.ts";
import type { Table } from "../catalog/table.ts";
import { hint } from "../support/command-hints.ts";
import { CatatqaError, messageOf } from "../support/errors.ts";
import { explainFileError } from "../support/files.ts";
import { type Prepared, prepareFile } from "./add-file.ts";
import { REPLACE_OR_RENAME } from "./earlier-tables.ts";
import { keepingAnnotations } from "./keep-annotations.ts";
import type { AddOptions, AddResult, Outcome } from "./result.ts";
import { workingDatabase } from "./workspace.ts";

type Report = Pick<AddResult, "failures" | "skipped">;

interface Waiting {
  file: string;
  scratch: string;
  prepared: Prepared | Error;
}

/** A commit writes the whole manifest, so files wait for one until it costs little beside reading them. */
const WAIT = { leastMs: 2000, timesLastCommit: 10 };

const TOGETHER = { files: 8, bytes: 16_000 };

/** Adds each file whole or not at all, and puts what became of its tables in `outcomes`. */
export async function addFiles(
  catalog: Catalog,
  files: readonly string[],
  options: AddOptions,
  folder: string,
  outcomes: Map<string, Outcome>,
  names?: ReadonlyMap<string, string>,
): Promise<Report> {
  const report: Report = { failures: [], skipped: [] };
  const database = workingDatabase(folder);
  const waiting: Waiting[] = [];
  let due = performance.now() + WAIT.leastMs;
  const prepare = async (file: string, scratch: string): Promise<Waiting> => {
    const onStep = (step: string): void => options.onProgress?.(`${basename(file)}: ${step}`);
    const prepared = await mkdir(scratch)
      .then(() =>
        prepareFile(
          catalog,
          file,
          { ...options, name: options.name ?? names?.get(file) },
          { scratch, database, onStep },
        ),
      )
      .catch((error: Error) => error);
    // A folder of papers also holds figures, and papers with no table.
    const isEmpty = files.length > 1 && prepared instanceof CatatqaError && prepared.code === "no_tables";
    return {
      file,
      scratch,
      prepared: isEmpty ? { tables: [], files: [], skipped: [prepared.message], stale: [] } : prepared,
    };
  };
  try {
    for (let at = 0; at < files.length; ) {
      const together = smallFilesAt(files, at);
      waiting.push(
        ...(await Promise.all(together.map((file, step) => prepare(file, join(folder, String(at + step)))))),
      );
      at += together.length;
      const start = performance.now();
      if (start < due && at < files.length) continue;
      await commit(catalog, waiting, options, outcomes, report);
      due = performance.now() + Math.max(WAIT.leastMs, WAIT.timesLastCommit * (performance.now() - start));
      await Promise.all(waiting.splice(0).map(({ scratch }) => rm(scratch, { recursive: true, force: true })));
    }
  } finally {
    await database.close();
  }
  return report;
}

/** One file, or several that are too small to keep the cores busy alone. */
function smallFilesAt(files: readonly string[], at: number): string[] {
  const next = files.slice(at, at + TOGETHER.files);
  const isLarge = (file: string): boolean => {
    try {
      return statSync(file).size > TOGETHER.bytes;
    } catch {
      // Reading it tells the cause.
      return true;
    }
  };
  const end = next.findIndex(isLarge);
  return end < 0 ? next : next.slice(0, Math.max(1, end));
}

async function commit(
  catalog: Catalog,
  waiting: readonly Waiting[],
  options: AddOptions,
  outcomes: Map<string, Outcome>,
  { failures, skipped }: Report,
): Promise<void> {
  let results: (Merged | Error)[] = [];
  const update = (stored: readonly Table[]): Table[] => {
    const [tables, taken] = [new Map(stored.map((table) => [table.name, table])), new Set(outcomes.keys())];
    results = waiting.map(({ prepared }) => {
      try {
        return prepared instanceof Error ? prepared : merge(prepared, tables, taken, options);
      } catch (error) {
        return error as Error;
      }
    });
    return [...tables.values()];
  };
  update(catalog.tables);
  const files = waiting.flatMap(({ prepared }, at) =>
    prepared instanceof Error || results[at] instanceof Error ? [] : prepared.files,
  );
  const refused = results.map((result) => result instanceof Error);
  // A file that was refused stays so, since its data is not among those that are moved in.
  waiting = waiting.map((one, at) => (refused[at] ? { ...one, prepared: results[at] as Error } : one));
  if (files.length > 0) {
    await catalog.change(update, files).catch((error: Error) => {
      results = results.map((result) => (result instanceof Error ? result : error));
    });
  }
  for (const [at, { file }] of waiting.entries()) {
    const result = results[at];
    if (result instanceof Error) failures.push({ file, message: messageOf(explainFileError(result, file)) });
    else if (result) {
      for (const one of result.tables) outcomes.set(one.table.name, outcomes.get(one.table.name) ?? one);
      skipped.push(...result.skipped.map((reason) => ({ file, reason })));
    }
  }
}

interface Merged {
  tables: Outcome[];
  skipped: string[];
}

/** Puts a file's tables among the stored ones. `taken` names the tables that earlier files of this call gave. */
function merge(prepared: Prepared, stored: Map<string, Table>, taken: Set<string>, options: AddOptions): Merged {
  const tables = prepared.tables.map(({ table, ...rest }): Outcome => {
    const old = stored.get(table.name);
    const status = !old?.data ? "added" : old.data.hash === table.data?.hash ? "unchanged" : "replaced";
    if (status === "replaced" && (taken.has(table.name) || !(options.replace || options.dryRun)))
      throw nameTaken(table.name, taken);
    return { ...rest, table: old && status === "unchanged" ? old : keepingAnnotations(table, old), status };
  });
  const stale = prepared.stale.flatMap((name) => (taken.has(name) ? [] : (stored.get(name) ?? [])));
  const [first] = stale;
  if (first && !(options.replace || options.dryRun)) {
    const problem = `Table "${first.name}" came from a file of this name, and this one no longer gives it.`;
    throw new CatatqaError("exists", `${problem} ${REPLACE_OR_RENAME}`);
  }
  for (const { table } of tables) {
    stored.set(table.name, table);
    taken.add(table.name);
  }
  return { tables, skipped: [...prepared.skipped, ...stale.map((table) => retire(table, stored, options))] };
}

/** Takes out a table that its file no longer gives, so that it answers no more. What was said of it stays. */
function retire(table: Table, stored: Map<string, Table>, { dryRun }: AddOptions): string {
  const { name, annotation, absentColumns } = table;
  const isAnnotated = [table, ...table.columns, ...(absentColumns ?? [])].some(
    (one) => one.annotation.origin !== "inferred",
  );
  const columns = table.columns.map(({ name, annotation }) => ({ name, type: "unknown" as const, annotation }));
  if (isAnnotated) stored.set(name, { name, rows: 0, columns, annotation, absentColumns, notes: [] });
  else stored.delete(name);
  const fate = `${isAnnotated ? "its rows" : "it"} ${dryRun ? "would be" : isAnnotated ? "were" : "was"} removed`;
  return `The file no longer gives the table "${name}", so ${fate}.${isAnnotated ? " Its annotations stay." : ""}`;
}

function nameTaken(name: string, taken: ReadonlySet<string>): CatatqaError {
  const message = taken.has(name)
    ? `Another of these files also gives the table "${name}". Rename one, or add it alone under another name ${hint("--name")}.`
    : `Table "${name}" holds other content, or was read with other options. ${REPLACE_OR_RENAME}`;
  return new CatatqaError("exists", message);
}
