import { statSync } from "node:fs";
import { basename, resolve } from "node:path";
import type { Catalog, StagedFile } from "../catalog/catalog.ts";
import { settleCommand } from "../catalog/doubts.ts";
import { filesOf } from "../catalog/layout.ts";
import { summarizeTable } from "../catalog/summary.ts";
import type { Doubt, ParquetData, Table } from "../catalog/table.ts";
import { fileLiteral, sql } from "../db/sql.ts";
import { hint } from "../support/command-hints.ts";
import { CatatqaError } from "../support/errors.ts";
import { type Earlier, earlierAt, earlierTables, optionsOf, passesOver } from "./earlier-tables.ts";
import type { Settled } from "./findings.ts";
import { copyOfSource, finishTable, tableOf } from "./finish-table.ts";
import { fingerprintIn, fingerprintOf, placedHash, READER_VERSION, settledHash } from "./hashes.ts";
import { warningsAmong } from "./notes.ts";
import { refuseShifted } from "./numbered-rows.ts";
import { type ReadOptions, readOptionsSchema } from "./options.ts";
import { type FileTable, type Place, readFileTables } from "./read-file.ts";
import { checkNamedColumns } from "./read-table.ts";
import type { AddedTable, AddOptions, Outcome } from "./result.ts";
import { hashFile } from "./sources/bytes.ts";
import { readValues } from "./stored-rows.ts";
import { tableNameOf } from "./table-name.ts";
import type { Workspace } from "./workspace.ts";

const FIRST_ROWS = 10;

/** A file that was read, and waits to be committed. */
export interface Prepared {
  tables: Omit<Outcome, "status">[];
  files: StagedFile[];
  skipped: string[];
  /** Stored tables that an earlier version of the file gave, and this one does not. */
  stale: string[];
}

export function addedTable(table: Table, status: AddedTable["status"]): AddedTable {
  const doubts = (table.doubts ?? []).map((doubt) => doubtWarning(table.name, doubt));
  return { ...summarizeTable(table), status, warnings: [...doubts, ...warningsAmong(table.notes)] };
}

function doubtWarning(table: string, { id, why, readings }: Doubt): string {
  const choices = readings.map(({ name, text }) => `“${text}” (${settleCommand(table, id, name)})`);
  return `${why} No answer that depends on it is given until you choose ${choices.join(" or ")}.`;
}

/** Reads all the tables of one file, with the options and the settled doubts of those that it gave before. */
export async function prepareFile(
  catalog: Catalog,
  path: string,
  options: AddOptions,
  workspace: Workspace,
): Promise<Prepared> {
  const given = readOptionsSchema.parse(options);
  const { size, mtimeMs: modified } = statSync(path);
  const [stem, hashing] = [options.name ?? tableNameOf(path), hashFile(path)];
  // A new file is hashed while it is read, so a failure waits until the hash is needed.
  hashing.catch(() => {});
  catalog.refresh();
  const earlier = earlierTables(catalog.tables, stem, path, options.name !== undefined);
  const remembered = options.forget ? [] : earlier;
  const inherited = passesOver(remembered, given, options);
  if (!options.dryRun && !options.forget && earlier.length > 0) {
    const fileHash = await hashing;
    const same = inherited.map((read) => alreadyStored(catalog, earlier, stem, fileHash, read, options.replace));
    if (same.every(Boolean))
      return {
        tables: same.flatMap((tables = []) => tables.map((table) => ({ table }))),
        files: [],
        skipped: [],
        stale: [],
      };
  }

  const passes = options.replace || options.dryRun ? inherited : [given];
  const settledAt = (place: Place, isOnlySheet: boolean): Settled | undefined => {
    const renamed = isOnlySheet && place.part === 1 ? remembered.find(({ name }) => name === stem) : undefined;
    return (earlierAt(remembered, place) ?? renamed)?.data.settled;
  };
  const onRead = (share: number): void => workspace.onStep(`reading, ${Math.floor(100 * share)}%`);
  const fresh = new Map<string, { found: FileTable; data: ParquetData }>();
  const skipped: string[] = [];
  for (const read of passes) {
    const file = await readFileTables({ ...workspace, path, options: read, onRead }, settledAt);
    const fileHash = await hashing;
    const names = namesOf(file.tables, stem, earlier, options.name !== undefined && passes.length === 1);
    const content = fileHash + (file.inputsHash ?? "");
    const outdated = remembered.filter((old) => !old.data.hash.startsWith(fingerprintOf(content, optionsOf(old))));
    for (const [at, found] of file.tables.entries()) {
      if (read !== given) refuseShifted(found, outdated, read, given);
      const { sheet, part, settled, numberedRows, paper } = found;
      const hash = settledHash(placedHash(fingerprintOf(content, read), at, file.tables.length), settled);
      const origin = {
        file: basename(path),
        sheet,
        path: options.isTemporary ? undefined : resolve(path),
        seen: options.isTemporary ? undefined : { size, modified, checksum: fileHash },
        stem,
        part,
        paper,
        numberedRows,
        source: fileHash,
      };
      fresh.set(names[at] ?? stem, { found, data: { kind: "parquet", hash, ...origin, options: read, settled } });
    }
    skipped.push(...file.skipped);
  }
  checkNamedColumns(
    [...fresh.values()].map(({ found }) => found),
    given,
  );

  const stale = staleAmong(earlier, new Set(fresh.keys()), passes, stem, resolve(path));
  const prepared: Prepared = { tables: [], files: [], skipped, stale };
  for (const [name, { found, data }] of fresh) {
    if (options.dryRun) {
      const table = tableOf(found, name, data);
      const relation = sql`read_parquet(${fileLiteral(found.path)})`;
      const firstRows = await readValues(workspace.database, table, relation, FIRST_ROWS);
      prepared.tables.push({ table, settings: found.settings, firstRows });
    } else {
      const { table, files } = await finishTable(catalog, found, name, data, workspace);
      prepared.tables.push({ table, settings: found.settings });
      prepared.files.push(...files);
    }
  }
  if (!options.dryRun && prepared.tables.some(({ table }) => table.doubts))
    prepared.files.push(await copyOfSource(catalog, path, await hashing, workspace));
  return prepared;
}

/** The tables that these passes would have given before. Another folder may hold a file of the same name. */
function staleAmong(
  earlier: readonly Earlier[],
  fresh: ReadonlySet<string>,
  passes: readonly ReadOptions[],
  stem: string,
  path: string,
): string[] {
  const originOf = ({ data }: Earlier): string => data.path ?? fingerprintIn(data.hash);
  const paths = new Set([path, ...earlier.filter(({ name }) => fresh.has(name)).map(originOf)]);
  const isRead = (table: Earlier): boolean => passes.some(({ sheet }) => !sheet || sheet === optionsOf(table).sheet);
  return earlier
    .filter((table) => !fresh.has(table.name) && isRead(table) && (table.name === stem || paths.has(originOf(table))))
    .map(({ name }) => name);
}

/** A sheet keeps the name that it is stored under, whatever other sheets come and go. */
function namesOf(tables: readonly FileTable[], stem: string, earlier: readonly Earlier[], isNamed: boolean): string[] {
  if (isNamed && tables.length === 1) return [stem];
  const names = tables.map((table) => earlierAt(earlier, table)?.name ?? stem + table.suffix.trimEnd());
  if (new Set(names).size === names.length) return names;
  throw new CatatqaError(
    "exists",
    `Two of its sheets would give one table name. Add one sheet at a time ${hint("--sheet")}, each with a name ${hint("--name")}.`,
  );
}

/** The tables of a file that is stored whole and undamaged. What an older reader stored is read again only on request. */
function alreadyStored(
  catalog: Catalog,
  earlier: readonly Earlier[],
  stem: string,
  fileHash: string,
  read: ReadOptions,
  needsThisReader = false,
): Table[] | undefined {
  for (let version = READER_VERSION; version >= (needsThisReader ? READER_VERSION : 1); version--) {
    const fingerprint = fingerprintOf(fileHash, read, version);
    const same = earlier.filter(({ data }) => data.hash.startsWith(fingerprint));
    const isWhole = same.every((_, at) =>
      same.some(({ data }) => data.hash.startsWith(placedHash(fingerprint, at, same.length))),
    );
    const isIntact = (table: Table): boolean =>
      filesOf(table).every(([part, hash]) => catalog.stateOf(part, hash) === "intact");
    const isNamedAlike =
      same.length > 1 || same[0]?.name === stem || same[0]?.name === `${stem}_${same[0]?.data.sheet}`;
    if (isWhole && isNamedAlike && same.every(isIntact)) return same;
  }
  return undefined;
}
