import { join } from "node:path";
import { utils, write } from "@e965/xlsx";
import { Catalog } from "../src/catalog/catalog.ts";
import { addPaths } from "../src/ingest/add.ts";
import { folderOf } from "./support.ts";

/** Previews one file. `grid` is the first table's names and first rows, and `failure` the message of a refusal. */
export async function preview(content: string | Uint8Array, options = {}, name = "t.csv") {
  const folder = folderOf({ [name]: content });
  const catalog = await Catalog.open(join(folder, "catalog"));
  const result = await addPaths(catalog, [join(folder, name)], { ...options, dryRun: true });
  const grids = result.tables.map(({ columns, firstRows = [] }) => [
    columns.map((column) => column.name),
    ...firstRows,
  ]);
  const [table] = result.tables;
  const failure = result.failures[0]?.message;
  return { ...result, table, grids, grid: grids[0] ?? failure, failure, warnings: table?.warnings.join(" ") };
}

/** A workbook from rows of cells. Merges are ranges such as "A1:B1", and apply to the first sheet. */
export function workbookOf(sheets: Record<string, unknown[][]>, merges: string[] = [], bookType = "xlsx") {
  const book = utils.book_new();
  for (const [name, rows] of Object.entries(sheets)) utils.book_append_sheet(book, utils.aoa_to_sheet(rows), name);
  book.Sheets[book.SheetNames[0]]["!merges"] = merges.map(utils.decode_range);
  return write(book, { type: "buffer", bookType });
}
