import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import type { Catalog } from "../catalog/catalog.ts";
import { catalogOwning } from "../catalog/layout.ts";
import type { Table } from "../catalog/table.ts";

/** What a command works from, and so must leave as it is. */
export interface Protected {
  /** The files that it reads. */
  inputs?: readonly string[];
  /** The catalog whose tables' sources are kept. */
  catalog?: Catalog;
}

/** Why nothing may ever be written at a path, if that is so. */
export function protectionOf(path: string, { inputs = [], catalog }: Protected): string | undefined {
  const owner = catalogOwning(realPlace(path));
  if (owner) return `belongs to the catalog at ${owner}`;
  if (inputs.some((input) => isSameFile(input, path))) return "is an input of this command";
  const table = catalog?.tables.find((one) => sourcesOf(one).some((source) => isSameFile(source, path)));
  return table && `is the source of table "${table.name}"`;
}

/** A table whose source has this file's name, and was moved or was added before places were recorded. */
export function namesakeOf(path: string, { catalog }: Protected): Table | undefined {
  const names = [basename(path), basename(realPlace(path))];
  return catalog?.tables.find((table) => names.includes(table.data?.file ?? "") && !sourcesOf(table).some(existsSync));
}

function sourcesOf({ data }: Table): string[] {
  if (data?.kind !== "parquet" || !data.path) return [];
  const { path, stack } = data;
  return stack ? stack.files.flatMap(({ file, parts }) => (parts.length > 0 ? join(path, file) : [])) : [path];
}

/** Follows links, in a path whose end need not exist yet. */
function realPlace(path: string): string {
  const whole = resolve(path);
  // A link to a pipe, such as /dev/stdout, leads to no path.
  if (existsSync(whole))
    return statSync(whole).isFIFO() || statSync(whole).isSocket() ? whole : realpathSync.native(whole);
  return dirname(whole) === whole ? whole : join(realPlace(dirname(whole)), basename(whole));
}

function isSameFile(a: string, b: string): boolean {
  if (!existsSync(a) || !existsSync(b)) return false;
  const [first, second] = [statSync(a, { bigint: true }), statSync(b, { bigint: true })];
  return first.dev === second.dev && first.ino === second.ino;
}
