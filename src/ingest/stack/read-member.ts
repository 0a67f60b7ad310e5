import { stat } from "node:fs/promises";
import { SOURCE_ROW } from "../../catalog/table.ts";
import { queryAll } from "../../db/database.ts";
import { fileLiteral, raw, sql } from "../../db/sql.ts";
import { unitInHeader } from "../../notation/stated-unit.ts";
import { CatatqaError, codeOf, messageOf } from "../../support/errors.ts";
import { explainFileError } from "../../support/files.ts";
import type { Settled } from "../findings.ts";
import { kindOf } from "../layout/shape.ts";
import type { ReadOptions } from "../options.ts";
import { type FileTable, readFileTables } from "../read-file.ts";
import { hashFile } from "../sources/bytes.ts";
import type { Grid, Row } from "../sources/grid.ts";
import type { Workspace } from "../workspace.ts";
import { type FirstKinds, kindOfFile, settledFor } from "./doubt-scope.ts";
import { type Member, type ReadFile, WIDE_STRIDE } from "./member.ts";
import { isUnitCell, type Settings, settingsIn, UNNAMED } from "./settings.ts";
import { shapeOf, signatureOf } from "./shape.ts";

const MOST_SETTING_ROWS = 1000;
const MOST_HEADER_ROWS = 200;
/** Units that mean the same in capitals, which those with a prefix do not. */
const SHOUTED_UNIT = /[([](MIN|SEC|HOURS?|DAYS?|BAR|ATM|TORR|PSI|PP[MB]|RPM|SCCM|DEG)[)\]]$/;
const SETTINGS_SHEET = /setting|set-?up|^info|meta|param|condition|header|method|details/i;
/** What every file would say of its header. */
const USUAL_NOTE =
  /^(Read as (?!missing)|Set aside above|Column names join|Column descriptions|Row \d+ gives the units)/;

export interface Reading {
  options: ReadOptions;
  settled: Settled;
  firstKinds?: FirstKinds;
  workspace: Workspace;
}

/** Reads a file as `add` would, with the settings above each of its tables. */
export async function readMembers(
  file: string,
  path: string,
  { options, settled, firstKinds, workspace }: Reading,
): Promise<{ read: ReadFile; tables: FileTable[] }> {
  const read: ReadFile = { file, size: 0, modified: 0, checksum: "0", members: [], options };
  try {
    const { size, mtimeMs } = await stat(path);
    Object.assign(read, { size, modified: mtimeMs, checksum: await hashFile(path) });
    const { tables, grids } = await readFileTables(
      { ...workspace, onStep() {}, path, options },
      (_place, _isOnly, separator) => settledFor(kindOfFile(separator), settled, firstKinds),
    );
    const apart = grids.filter((grid) => grids.length > 1 && isSettingsSheet(grid, tables, options));
    const common: Settings = {};
    for (const grid of apart) Object.assign(common, named(settingsIn(await rowsAbove(grid, MOST_SETTING_ROWS))));
    const data = tables.filter(
      (table) => !isSettingsBlock(table, tables) && !apart.some(({ settings }) => settings.sheet === table.sheet),
    );
    for (const table of data) {
      const grid = grids.find(({ settings }) => settings.sheet === table.sheet);
      const above = grid ? await rowsAbove(grid, table.header?.top ?? 0) : [];
      // A table lower on a sheet has the settings of the one before, except where it has its own.
      const before = read.members.findLast(({ sheet }) => sheet === table.sheet);
      const own = settingsIn(
        above.filter(({ number }) => number > (before?.lastRow ?? 0)),
        table.settings.separator,
      );
      read.members.push(await memberOf(table, { ...common, ...before?.settings, ...own }, workspace));
    }
    const { separator, decimal, dateOrder } = data[0]?.settings ?? {};
    read.conventions = { separator, decimal, dateOrder };
    read.notes = [...new Set(data.flatMap(({ notes }) => notes.filter((note) => !USUAL_NOTE.test(note))))];
    const [only] = grids.length === 1 && data.length === 1 ? grids : [];
    if (only) read.rowsOfNames = rowsOfNames(await rowsAbove(only, MOST_HEADER_ROWS), data[0]?.header?.top ?? 0);
    read.doubts = data.flatMap(({ doubts }) => doubts);
    return { read, tables };
  } catch (error) {
    if (!(error instanceof CatatqaError) && !["ENOENT", "EACCES", "EPERM", "EBUSY"].includes(codeOf(error) ?? ""))
      throw error;
    const leftOut = [messageOf(explainFileError(error, path))];
    return { read: { ...read, members: [], leftOut, isUnreadable: true }, tables: [] };
  }
}

async function memberOf(table: FileTable, settings: Settings, { database }: Workspace): Promise<Member> {
  const { path, columns, rows, rowBytes, sheet, header } = table;
  const headings = (header?.headings ?? []).flatMap(({ name, typed, unit }) => {
    const column = columns.find((one) => one.name === name);
    return column || typed !== ""
      ? { name, unit: column?.annotation.unit ?? unit ?? SHOUTED_UNIT.exec(name)?.[1]?.toLowerCase() }
      : [];
  });
  const [[last] = []] = await queryAll(
    database,
    sql`SELECT max(${raw(SOURCE_ROW)}) FROM read_parquet(${fileLiteral(path)})`,
  );
  const numbers = columns.filter(({ type }) => type === "number").length;
  return {
    sheet,
    settings,
    content: { shape: shapeOf(headings), columns, source: { kind: "table", path }, stride: WIDE_STRIDE, rowBytes },
    slot: 0,
    lastRow: Number(last),
    weight: Math.log(2 + rows * numbers),
  };
}

/** A list of names and values, which can pass for a table of its own. */
function isList({ columns, rows }: FileTable): boolean {
  const [names] = columns;
  return columns.length <= 3 && names?.type === "text" && names.profile?.distinct === rows && rows < MOST_SETTING_ROWS;
}

function isSettingsBlock(table: FileTable, tables: readonly FileTable[]): boolean {
  const isBelow = (other: FileTable): boolean =>
    other.sheet === table.sheet && (other.header?.top ?? 0) > (table.header?.top ?? 0);
  return isList(table) && tables.some((other) => isBelow(other) && other.columns[0]?.name !== table.columns[0]?.name);
}

function isSettingsSheet(
  { settings: { sheet = "" } }: Grid,
  tables: readonly FileTable[],
  { leaveOut }: ReadOptions,
): boolean {
  const own = tables.filter((table) => table.sheet === sheet);
  return SETTINGS_SHEET.test(sheet) && own.every(isList) && own.length < tables.length && !leaveOut?.includes(sheet);
}

function rowsOfNames(rows: readonly Row[], top: number): ReadFile["rowsOfNames"] {
  return rows.flatMap(({ number, cells }) => {
    const names = cells.map((cell) => cell.trim()).filter(Boolean);
    const isNames = number >= top && names.length > 1 && names.every((name) => kindOf(name) === "word");
    if (!isNames || names.some((name) => name.length > 1 && isUnitCell(name))) return [];
    return { number, signature: signatureOf(shapeOf(names.map((name) => ({ name, unit: unitInHeader(name) })))) };
  });
}

function named(settings: Settings): Settings {
  return Object.fromEntries(Object.entries(settings).filter(([name]) => !name.startsWith(UNNAMED)));
}

async function rowsAbove(grid: Grid, top: number): Promise<Row[]> {
  const rows: Row[] = [];
  if (top <= 1) return rows;
  for await (const batch of grid.rows()) {
    for (const row of batch) {
      if (row.number >= top) return rows;
      rows.push(row);
    }
  }
  return rows;
}
