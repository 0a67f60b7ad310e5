import { readdir, stat } from "node:fs/promises";
import { join, resolve } from "node:path";
import { messageOf } from "../support/errors.ts";
import { PARAMETERS_FILE, type Parameters, readParameters } from "./parameters.ts";
import type { AddResult } from "./result.ts";
import { tableNameOf } from "./table-name.ts";

/** Files that can hardly be anything but tables. */
const PLAIN_TABLE = /\.(csv|tsv|tab|xlsx|xlsm|xlsb|xls|ods|parquet)(\.gz)?$/i;
/** Files that may be tables, or may be the questions, credits and reports that lie beside them. */
const POSSIBLE_TABLE = /\.(txt|dat|json|jsonl|ndjson|html?|docx|md|tbl|pdf|n?xml|tex)(\.gz)?$/i;
const PROSE = /^(read_?me|licen[cs]e|notice|changelog)\b/i;

export interface Listing extends Pick<AddResult, "failures" | "skipped"> {
  files: string[];
  /** The tables that the annotations name otherwise than their files do. */
  names: [file: string, name: string][];
  parameters: Parameters[];
}

/** Finds the table files under a folder, and the annotations that speak of them. */
export async function listFolder(folder: string, catalogFolder: string, inherited?: Set<string>): Promise<Listing> {
  const listing: Listing = { files: [], names: [], parameters: [], failures: [], skipped: [] };
  const entries = (await readdir(folder, { withFileTypes: true })).sort((a, b) => (a.name < b.name ? -1 : 1));
  let named = inherited;
  if (entries.some(({ name }) => name === PARAMETERS_FILE)) {
    const file = join(folder, PARAMETERS_FILE);
    const parameters = await readParameters(file).catch(
      (error) => void listing.failures.push({ file, message: messageOf(error) }),
    );
    if (parameters) listing.parameters.push(parameters);
    for (const entry of entries) {
      const name = parameters?.find((one) => one.file === entry.name.normalize("NFC"))?.name;
      if (name) listing.names.push([join(folder, entry.name), name]);
    }
    named = new Set([...(inherited ?? []), ...(parameters ?? []).map(({ name }) => name)]);
  }
  for (const entry of entries) {
    const path = join(folder, entry.name);
    // Hidden files, and the lock files that Office leaves beside an open workbook.
    if (/^(\.|~\$)|^(node_modules|__MACOSX)$/.test(entry.name) || entry.name === PARAMETERS_FILE) continue;
    if (entry.isDirectory()) {
      if (resolve(path) === catalogFolder) continue;
      const inner = await listFolder(path, catalogFolder, named).catch(
        (error) => void listing.failures.push({ file: path, message: messageOf(error) }),
      );
      listing.files.push(...(inner?.files ?? []));
      listing.names.push(...(inner?.names ?? []));
      listing.parameters.push(...(inner?.parameters ?? []));
      listing.failures.push(...(inner?.failures ?? []));
      listing.skipped.push(...(inner?.skipped ?? []));
      continue;
    }
    const isFile = entry.isFile() || (await stat(path).catch(() => undefined))?.isFile();
    const reason = isFile ? reasonToSkip(entry.name, named) : "It is not a file, or is a link to a folder.";
    if (reason) listing.skipped.push({ file: path, reason });
    else listing.files.push(path);
  }
  return listing;
}

function reasonToSkip(name: string, named: Set<string> | undefined): string | undefined {
  if (PLAIN_TABLE.test(name)) return undefined;
  if (!POSSIBLE_TABLE.test(name) || PROSE.test(name))
    return "Its name is not that of a table file. If it is one, add it on its own.";
  if (!named || named.has(tableNameOf(name))) return undefined;
  return `${PARAMETERS_FILE} does not name it. If it is a table, add it on its own.`;
}
