import { basename, resolve } from "node:path";
import type { ParquetData, Table } from "../catalog/table.ts";
import { hint } from "../support/command-hints.ts";
import { placeIn } from "./hashes.ts";
import { type ReadOptions, readOptionsSchema } from "./options.ts";
import type { Place } from "./read-file.ts";
import type { AddOptions } from "./result.ts";

/** A stored table that came from an earlier version of a file. */
export type Earlier = Table & { data: ParquetData };

export function earlierTables(tables: readonly Table[], stem: string, path: string, isNamed: boolean): Earlier[] {
  const file = basename(path);
  return tables.filter((table): table is Earlier => {
    const { name, data } = table;
    if (data?.kind !== "parquet") return false;
    // A renamed table still belongs to the very file that it came from.
    if (!name.startsWith(stem)) return data.stem === stem && data.path === resolve(path);
    const isNamedAfter = data.stem === undefined ? hasDerivedName(name, stem, data) : data.stem === stem;
    return name === stem || (isNamedAfter && (data.file === file || (isNamed && data.stem === stem)));
  });
}

/** Before a table recorded its stem, only its name told that it was a sheet or a later part, and not named by hand. */
function hasDerivedName(name: string, stem: string, { sheet, hash }: ParquetData): boolean {
  const starts = sheet === undefined ? [stem] : [stem, `${stem}_${sheet}`.trimEnd()];
  const isLaterPart = placeIn(hash) > 0 && starts.includes(name.replace(/_\d+$/, ""));
  return starts.includes(name) || isLaterPart;
}

export function optionsOf({ data }: Earlier): ReadOptions {
  return readOptionsSchema.parse(data.options ?? {});
}

/**
 * The options for each pass over a file: the given ones over those that its tables were added with.
 * Sheets that were added one by one are read so again, after the whole file where that was added too.
 */
export function passesOver(earlier: readonly Earlier[], given: ReadOptions, { name }: AddOptions): ReadOptions[] {
  const stated = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined));
  const isWanted = (table: Earlier): boolean =>
    given.sheet === undefined || [table.data.sheet, optionsOf(table).sheet].includes(given.sheet);
  const wanted = earlier.filter(isWanted);
  const named = wanted.filter((table) => table.name === name);
  const passes = new Map(
    (named.length > 0 ? named : wanted).map((table) => {
      const options = readOptionsSchema.parse({ ...optionsOf(table), ...stated });
      return [options.sheet, options];
    }),
  );
  const sorted = [...passes.values()].sort((a, b) => Number(a.sheet !== undefined) - Number(b.sheet !== undefined));
  return sorted.length > 0 ? sorted : [given];
}

/** The table that came from this place in the file. */
export function earlierAt(earlier: readonly Earlier[], { sheet, part = 1 }: Place): Earlier | undefined {
  // Before a table recorded its part, the parts of a sheet were stored in their order.
  const ofSheet = earlier.filter(({ data }) => data.sheet === sheet);
  return ofSheet.find(({ data }, at) => (data.part ?? at + 1) === part);
}

export const REPLACE_OR_RENAME = `Replace it ${hint("--replace")}, or give the new table another name ${hint("--name")}.`;
