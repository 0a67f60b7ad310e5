import { createHash } from "node:crypto";
import { basename } from "node:path";
import type { Catalog, StagedFile } from "../catalog/catalog.ts";
import { summarizeTable } from "../catalog/summary.ts";
import type { Table } from "../catalog/table.ts";
import { writeValueIndex } from "../catalog/value-index-writer.ts";
import { fileLiteral, sql } from "../db/sql.ts";
import { CatatqaError } from "../support/errors.ts";
import { keepingAnnotations } from "./keep-annotations.ts";
import { warningsAmong } from "./notes.ts";
import { type ReadOptions, readOptionsSchema } from "./options.ts";
import { type FileTable, readFileTables } from "./read-file.ts";
import type { AddedTable, AddOptions, Outcome } from "./result.ts";
import { hashFile } from "./sources/bytes.ts";
import { readValues } from "./stored-rows.ts";
import { type Workspace, withSortMemory } from "./workspace.ts";

/** Raised whenever the same bytes and options would give other cells. */
const READER_VERSION = 1;
const FIRST_ROWS = 10;

/** A file's name without its folder and its extension. */
export function tableNameOf(path: string): string {
  return basename(path)
    .replace(/(?<=.)(\.[a-z][a-z\d]{1,7})?(\.gz)?$/i, "")
    .normalize("NFC");
}

export function addedTable(table: Table, status: AddedTable["status"]): AddedTable {
  return { ...summarizeTable(table), status, warnings: warningsAmong(table.notes) };
}

/** Adds all the tables of one file, or none. `taken` names the tables that earlier files of this call gave. */
export async function addFile(
  catalog: Catalog,
  path: string,
  options: AddOptions,
  workspace: Workspace,
  taken: ReadonlySet<string>,
): Promise<{ tables: Outcome[]; skipped: string[] }> {
  const { database, onStep } = workspace;
  const read = readOptionsSchema.parse(options);
  const [stem, hashing] = [options.name ?? tableNameOf(path), fingerprintOf(path, read)];
  // A new file is hashed while it is read, so a failure waits until the hash is needed.
  hashing.catch(() => {});
  catalog.refresh();
  const mayBeStored = !options.dryRun && catalog.tables.some(({ name, data }) => data && isNamedAfter(name, stem));
  const same = mayBeStored && alreadyStored(catalog, stem, await hashing, read);
  if (same) return { tables: same.map((table) => ({ table, status: "unchanged" })), skipped: [] };

  const onRead = (share: number): void => onStep(`reading, ${Math.floor(100 * share)}%`);
  const { tables: found, skipped } = await readFileTables({ ...workspace, path, options: read, onRead });
  const fingerprint = await hashing;
  const name = ({ suffix }: FileTable): string => (options.name && found.length === 1 ? stem : stem + suffix.trimEnd());
  const fresh = found.map((one, at) => ({
    ...one,
    table: tableOf(one, name(one), path, tableHash(fingerprint, at, found.length)),
  }));
  if (new Set(fresh.map(({ table }) => table.name)).size < fresh.length) {
    throw new CatatqaError("exists", "Two of its sheets would give one table name. Add them with --sheet and --name.");
  }
  const merge = (stored: readonly Table[]): { table: Table; status: AddedTable["status"] }[] =>
    fresh.map(({ table }) => {
      const old = stored.find((other) => other.name === table.name);
      const status = !old?.data ? "added" : old.data.hash === table.data?.hash ? "unchanged" : "replaced";
      if (status === "replaced" && (taken.has(table.name) || !(options.replace || options.dryRun)))
        throw nameTaken(table.name, taken);
      return { table: old && status === "unchanged" ? old : keepingAnnotations(table, old), status };
    });
  let merged = merge(catalog.tables);

  const files: StagedFile[] = [];
  const previews: AddedTable["firstRows"][] = [];
  for (const { table, path: data } of fresh) {
    const [relation, hash] = [sql`read_parquet(${fileLiteral(data)})`, table.data?.hash ?? ""];
    if (options.dryRun) {
      previews.push(await readValues(database, table, relation, FIRST_ROWS));
      continue;
    }
    onStep("indexing");
    await withSortMemory(database, table, () => writeValueIndex(database, table, relation, `${data}.tsv`));
    files.push(
      { from: data, to: catalog.placeOf("data", hash) },
      { from: `${data}.tsv`, to: catalog.placeOf("index", hash) },
    );
  }
  if (!options.dryRun) {
    await catalog.change((stored) => {
      merged = merge(stored);
      return [
        ...new Map([...stored, ...merged.map(({ table }) => table)].map((table) => [table.name, table])).values(),
      ];
    }, files);
  }
  const isLeftOver = ({ name, data }: Table): boolean =>
    data?.file === basename(path) && isNamedAfter(name, stem) && !fresh.some(({ table }) => table.name === name);
  for (const { name } of read.sheet || options.name ? [] : catalog.tables.filter(isLeftOver)) {
    skipped.push(
      `The file no longer gives the table "${name}", which stays as it was. Remove it if it is out of date.`,
    );
  }
  return {
    tables: merged.map((one, at) => ({ ...one, settings: fresh[at]?.settings, firstRows: previews[at] })),
    skipped,
  };
}

/** The tables of a file that is stored whole and undamaged under this name. */
function alreadyStored(
  catalog: Catalog,
  stem: string,
  fingerprint: string,
  { sheet }: ReadOptions,
): Table[] | undefined {
  const same = catalog.tables.filter(
    ({ name, data }) => data?.hash.startsWith(fingerprint) && isNamedAfter(name, stem),
  );
  const isWhole = same.every(({ data }, at) => {
    const hash = tableHash(fingerprint, at, same.length);
    return (
      data?.hash === hash && catalog.stateOf("data", hash) === "intact" && catalog.stateOf("index", hash) === "intact"
    );
  });
  const [first] = same;
  const isNamedAlike =
    first?.name === stem || same.length > 1 || (sheet && first?.name === `${stem}_${first?.data?.sheet}`);
  return first && isWhole && isNamedAlike ? same : undefined;
}

function isNamedAfter(name: string, stem: string): boolean {
  return name === stem || name.startsWith(`${stem}_`);
}

async function fingerprintOf(path: string, options: ReadOptions): Promise<string> {
  const parts = [READER_VERSION, await hashFile(path), options];
  return createHash("sha256").update(JSON.stringify(parts)).digest("hex").slice(0, 32);
}

/** A hash ends in the table's place among those of its file, so that a file can be known as stored without reading it. */
function tableHash(fingerprint: string, index: number, count: number): string {
  return fingerprint + [index, count].map((number) => number.toString(16).padStart(3, "0")).join("");
}

function tableOf(
  { rows, columns, title, notes, settings }: FileTable,
  name: string,
  path: string,
  hash: string,
): Table {
  const data = { kind: "parquet", hash, file: basename(path), sheet: settings.sheet } as const;
  return { name, rows, columns, annotation: { description: title, origin: "inferred" }, notes, data };
}

function nameTaken(name: string, taken: ReadonlySet<string>): CatatqaError {
  const message = taken.has(name)
    ? `Another of these files also gives the table "${name}". Rename one, or add it alone with --name.`
    : `Table "${name}" holds other content, or was read with other options. Give --replace, or --name for a new table.`;
  return new CatatqaError("exists", message);
}
