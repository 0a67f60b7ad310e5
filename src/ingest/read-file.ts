import type { NumberedRows, PaperOrigin } from "../catalog/table.ts";
import { hint } from "../support/command-hints.ts";
import { unknownName } from "../support/errors.ts";
import type { Settled } from "./findings.ts";
import { partsOf } from "./layout/parts.ts";
import { unreadable } from "./limits.ts";
import { numberedRowsOf } from "./numbered-rows.ts";
import type { ReadOptions, ReadSettings } from "./options.ts";
import { paperOrigin } from "./paper-origin.ts";
import { type ReadTable, readTable } from "./read-table.ts";
import type { Grid, Source } from "./sources/grid.ts";
import { openGrids } from "./sources/open.ts";

/** A table's place in its file. */
export interface Place {
  sheet?: string;
  /** Among the tables of its sheet, from 1. */
  part?: number;
}

export interface FileTable extends ReadTable, Place {
  /** What tells its name from those of the file's other tables. */
  suffix: string;
  settled?: Settled;
  numberedRows?: NumberedRows;
  paper?: PaperOrigin;
  /** The title and DOI of its paper. */
  source?: string;
  /** Reads it with other choices. */
  again(settled: Settled): Promise<ReadTable | undefined>;
}

const REMARKS_SHEET = /^(notes?|read ?me|info(rmation)?|about|instructions?|comments?|legend|cover|说明)$/i;
const SEPARATORS: Record<string, string> = {
  ",": "commas",
  ";": "semicolons",
  "\t": "tabs",
  " ": "spaces",
  "  ": "spaces",
};

/** Reads every table of a file into the scratch folder, and says which sheets held none. */
export async function readFileTables(
  source: Source,
  settledAt: (place: Place, isOnlySheet: boolean, separator?: string) => Settled | undefined,
): Promise<{ tables: FileTable[]; skipped: string[]; grids: Grid[]; inputsHash?: string }> {
  const { options } = source;
  const { grids, unread = [], inputsHash } = await openGrids(source);
  const tables: FileTable[] = [];
  const absent = (options.leaveOut ?? []).filter((sheet) => !grids.some(({ settings }) => settings.sheet === sheet));
  const skipped = [...unread, ...absent.map((sheet) => `It has no sheet or table "${sheet}" to leave out.`)];
  for (const grid of chosen(grids, options)) {
    const found: FileTable[] = [];
    const numberedRows = await numberedRowsOf(grid, options);
    for (const part of await partsOf(grid, options)) {
      const place = { sheet: grid.settings.sheet, part: found.length + 1 };
      const again = async (settled?: Settled): Promise<ReadTable | undefined> => {
        const table = await readTable(part, options, settled ?? {}, source);
        return table && { ...table, notes: [describe(table.settings), ...table.notes] };
      };
      const settled = settledAt(place, grids.length === 1, grid.settings.separator);
      const table = await again(settled);
      if (!table) continue;
      const paper = grid.paper && paperOrigin(grid.paper.table, table, part.grid !== grid);
      found.push({ ...table, ...place, suffix: "", settled, again, numberedRows, paper, source: grid.paper?.source });
    }
    const { sheet = "" } = grid.settings;
    const isRemarks = grids.length > 1 && !options.sheet && REMARKS_SHEET.test(sheet) && found[0]?.columns.length === 1;
    if (found.length === 0) skipped.push(`${grid.paper ? "Table" : "Sheet"} "${sheet}" has no rows of data.`);
    else if (isRemarks)
      skipped.push(
        `Sheet "${sheet}" seems to hold remarks. To add it, choose that sheet ${hint("--sheet", sheet ?? "")}.`,
      );
    else tables.push(...found.map((table, at) => ({ ...table, suffix: at === 0 ? "" : `_${at + 1}` })));
  }
  if (tables.length === 0) {
    throw unreadable(
      `It has no table with rows of data. If its only row is data, set the header rows to none ${hint("--header-rows", "none")}.`,
    );
  }
  const sheets = new Set(tables.map(({ settings }) => settings.sheet));
  const needsSheet =
    sheets.size > 1 ||
    ((options.sheet ?? options.leaveOut) !== undefined && grids.length > 1) ||
    options.pages !== undefined;
  const named = tables.map((table) => ({
    ...table,
    suffix: (needsSheet ? `_${table.settings.sheet}` : "") + table.suffix,
  }));
  return { tables: named, skipped, grids, inputsHash };
}

function chosen(grids: Grid[], { sheet, leaveOut = [] }: ReadOptions): Grid[] {
  const names = grids.flatMap(({ settings }) => settings.sheet ?? []);
  if (sheet === undefined || names.length === 0)
    return grids.filter(({ settings }) => !leaveOut.includes(settings.sheet ?? ""));
  // A paper's table 2 need not be the second that was found.
  const grid = grids[names.includes(sheet) || grids[0]?.paper ? names.indexOf(sheet) : Number(sheet) - 1];
  if (grid) return [grid];
  throw unknownName("sheet", sheet, names);
}

function describe({ format, sheet, encoding, separator, headerRows, decimal, dateOrder }: ReadSettings): string {
  const parts = [
    sheet === undefined ? format : format === "workbook" ? `workbook sheet "${sheet}"` : `${format} table ${sheet}`,
    encoding,
    separator && `separated by ${SEPARATORS[separator] ?? `"${separator}"`}`,
    headerRows && (headerRows.length > 0 ? `header in row ${headerRows.join(" and ")}` : "no header"),
    decimal === "," && "decimal commas",
    dateOrder && `dates with the ${dateOrder === "dmy" ? "day" : "month"} first`,
  ];
  return `Read as ${parts.filter(Boolean).join(", ")}.`;
}
