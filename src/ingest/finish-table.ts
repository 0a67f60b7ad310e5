import { createReadStream, createWriteStream } from "node:fs";
import { stat } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import type { Catalog, StagedFile } from "../catalog/catalog.ts";
import type { ParquetData, StoredDoubt, Table } from "../catalog/table.ts";
import { CatatqaError } from "../support/errors.ts";
import { derivedHash, settledHash } from "./hashes.ts";
import { indexed } from "./index-table.ts";
import { MB } from "./limits.ts";
import type { FileTable } from "./read-file.ts";
import type { ReadTable } from "./read-table.ts";
import { scratchFile, type Workspace } from "./workspace.ts";

/** Each doubt's other reading is a whole table. One is always stored, and more while they stay within these. */
const OTHER_READINGS = { most: 12, bytes: 100 * MB };

export function tableOf(
  { rows, columns, title, source, notes, doubts }: ReadTable & Pick<FileTable, "source">,
  name: string,
  data: ParquetData,
): Table {
  const table: Table = {
    name,
    rows,
    columns,
    annotation: { description: title, ...(source && { source }), origin: "inferred" },
    notes,
    data,
  };
  return doubts.length > 0 ? { ...table, doubts } : table;
}

/** Indexes a table that was read, and reads it the other way for each of its doubts. */
export async function finishTable(
  catalog: Catalog,
  found: FileTable,
  name: string,
  data: ParquetData,
  workspace: Workspace,
): Promise<{ table: Table; files: StagedFile[] }> {
  const files: StagedFile[] = [];
  const old = catalog.tables.find((table) => table.name === name && table.derived);
  // Only a table with derived columns needs the engine.
  const deriving = old && (await import("./derived/compute.ts"));
  const store = async (
    given: ReadTable,
    plainHash: string,
  ): Promise<ReadTable & Pick<Table, "derived"> & { hash: string }> => {
    const made = await deriving?.withDerived(catalog, { ...(old as Table), data }, given, workspace);
    const read =
      made && deriving ? { ...given, ...made, index: undefined, notes: deriving.notesOn(made, given.notes) } : given;
    const hash = derivedHash(plainHash, made?.derived);
    workspace.onStep("indexing");
    const { table, index } = await indexed(read, workspace);
    files.push(
      { from: table.path, to: catalog.placeOf("data", hash) },
      { from: index, to: catalog.placeOf("index", hash) },
    );
    return { ...table, hash, derived: made?.derived };
  };
  const main = await store(found, data.hash);
  const size = found.doubts.length > 0 ? (await stat(main.path)).size : 0;
  let room = Math.max(1, Math.min(OTHER_READINGS.most, Math.floor(OTHER_READINGS.bytes / size)));
  const doubts: StoredDoubt[] = [];
  for (const own of found.doubts) {
    const doubt = deriving?.withDerivedInDoubt(own, main.derived ?? []) ?? own;
    const reading = doubt.readings[1]?.name;
    if (reading === undefined || room-- <= 0) {
      doubts.push(doubt);
      continue;
    }
    const settled = { ...data.settled, [doubt.id]: reading };
    const read = await found.again(settled).catch(noTable);
    if (!read) continue;
    const { hash, rows, columns } = await store(read, settledHash(data.hash, settled));
    doubts.push({ ...doubt, other: { hash, rows, columns } });
  }
  const source = doubts.length > 0 ? data.source : undefined;
  const table = tableOf({ ...main, source: found.source, doubts }, name, { ...data, hash: main.hash, source });
  return { table: main.derived ? { ...table, derived: main.derived } : table, files };
}

/** A reading that the file does not bear is no rival. */
function noTable(error: unknown): undefined {
  if (error instanceof CatatqaError && error.code === "invalid_input") return undefined;
  throw error;
}

/** A copy of a file, so that its doubts can be settled after it has changed or gone. */
export async function copyOfSource(catalog: Catalog, path: string, hash: string, into: Workspace): Promise<StagedFile> {
  const from = scratchFile(into, "source");
  await pipeline(createReadStream(path), createWriteStream(from));
  return { from, to: catalog.placeOf("source", hash) };
}
