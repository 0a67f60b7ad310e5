import { createReadStream } from "node:fs";
import { rm, writeFile } from "node:fs/promises";
import { fromBytes } from "../catalog/sorted-lines.ts";
import { type Column, SOURCE_ROW } from "../catalog/table.ts";
import { KEY_LENGTH, writeValueIndex } from "../catalog/value-index-writer.ts";
import { queryAll } from "../db/database.ts";
import { fileLiteral, literal, raw, type Sql, sql } from "../db/sql.ts";
import { foldedText } from "../notation/text.ts";
import { counted } from "../support/words.ts";
import { quoted } from "./notes.ts";
import { profiled } from "./profile.ts";
import type { ReadTable } from "./read-table.ts";
import { parquetSettings } from "./store.ts";
import { fitToCopy, scratchFile, type Workspace, withSortMemory } from "./workspace.ts";

/** A label, and the commoner spelling that it is stored as. */
interface Respelling {
  position: number;
  typed: string;
  usual: string;
}

/** Following lines of a value index with one key and one column. */
const SAME_KEY = /(?:^|\n)([^\t\n]*\t\d+\t)[^\n]*(?:\n\1[^\n]*)+/g;

const relationOf = (path: string): Sql => sql`read_parquet(${fileLiteral(path)})`;

/** Writes a table's value index. Where that shows one label in several letter cases, they are first made one value. */
export async function indexed(read: ReadTable, workspace: Workspace): Promise<{ table: ReadTable; index: string }> {
  const { database } = workspace;
  const index = scratchFile(workspace, "tsv");
  const write = (table: ReadTable): Promise<void> =>
    withSortMemory(database, table, () => writeValueIndex(database, table, relationOf(table.path), index));
  await (read.index ? writeFile(index, read.index) : write(read));
  const chunks = read.index ? [read.index.toString("latin1")] : createReadStream(index, { encoding: "latin1" });
  const respellings = await respellingsIn(chunks, read.columns);
  if (respellings.length === 0) return { table: read, index };
  const table = await respelt(read, respellings, workspace);
  await write(table);
  return { table, index };
}

async function respellingsIn(
  index: AsyncIterable<string> | string[],
  columns: readonly Column[],
): Promise<Respelling[]> {
  const found: Respelling[] = [];
  const search = (bytes: string): void => {
    for (const [lines] of bytes.matchAll(SAME_KEY)) found.push(...respellingsAmong(fromBytes(lines), columns));
  };
  let rest = "";
  for await (const chunk of index) {
    // The lines of the last key wait for the next chunk, which may have more of them.
    const bytes = rest + chunk;
    const last = bytes.lastIndexOf("\n", bytes.lastIndexOf("\n") - 1) + 1;
    const end = Math.max(0, bytes.indexOf(`\n${bytes.slice(last, bytes.indexOf("\t", last) + 1)}`));
    search(bytes.slice(0, end));
    rest = bytes.slice(end);
  }
  search(rest);
  return found;
}

function respellingsAmong(lines: string, columns: readonly Column[]): Respelling[] {
  const labels = lines.split("\n").flatMap((line) => {
    const [key = "", position, rows, length, spelling] = line.split("\t");
    const isWhole = columns[Number(position)]?.type === "text" && Number(length) <= KEY_LENGTH;
    return isWhole ? [{ position: Number(position), rows: Number(rows), text: spelling || key }] : [];
  });
  const shouts = ({ text }: { text: string }): number => Number(text === text.toUpperCase());
  labels.sort((a, b) => b.rows - a.rows || shouts(a) - shouts(b) || (a.text < b.text ? -1 : 1));
  return labels.flatMap(({ position, text }) => {
    const usual = labels.find((other) => foldedText(other.text) === foldedText(text))?.text ?? text;
    return usual === text ? [] : [{ position, typed: text, usual }];
  });
}

async function respelt(table: ReadTable, respellings: Respelling[], workspace: Workspace): Promise<ReadTable> {
  const { database } = workspace;
  const [list, path] = [scratchFile(workspace, "jsonl"), scratchFile(workspace, "parquet")];
  await writeFile(list, respellings.map((one) => JSON.stringify(one)).join("\n"));
  const positions = new Set(respellings.map(({ position }) => position));
  const [values, joins, replaced] = [[] as string[], [] as string[], [] as string[]];
  const columns = table.columns.map((column, at): Column => {
    const { stored } = column;
    if (!stored || !positions.has(at)) return column;
    const value = stored.value.replace("t", "v");
    if (value === stored.value) replaced.push(value);
    values.push(`coalesce(r${at}.usual, t.${stored.value}) AS ${value}`);
    joins.push(`LEFT JOIN (FROM r WHERE position = ${at}) r${at} ON r${at}.typed = t.${stored.value}`);
    return { ...column, stored: { ...stored, value } };
  });
  const kept = replaced.length > 0 ? `t.* EXCLUDE (${replaced.join(", ")})` : "t.*";
  await fitToCopy(database, columns.length);
  await queryAll(
    database,
    sql`COPY (WITH r AS (FROM read_json(${fileLiteral(list)}, format = 'newline_delimited', hive_partitioning = false,
          columns = {position: 'INTEGER', typed: 'VARCHAR', usual: 'VARCHAR'}))
        SELECT ${raw([kept, ...values].join(", "))} FROM ${relationOf(table.path)} t ${raw(joins.join(" "))}
        ORDER BY ${raw(SOURCE_ROW)})
      TO ${literal(path)} (${parquetSettings(table.rowBytes, 2 * columns.length)})`,
  );
  await rm(table.path);
  const { typed = "", usual = "" } = respellings[0] ?? {};
  const note = `Stored as a commoner spelling: ${counted(respellings.length, "label")}, such as ${quoted(typed)} for ${quoted(usual)}.`;
  const counts = await profiled(database, relationOf(path), columns, table.rows);
  return { ...table, path, columns: counts, notes: [...table.notes, note] };
}
