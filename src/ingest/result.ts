import type { TableSummary } from "../catalog/summary.ts";
import type { Table } from "../catalog/table.ts";
import type { ReadOptions, ReadSettings } from "./options.ts";

export interface AddOptions extends ReadOptions {
  /** Lets other content take the name of a stored table. */
  replace?: boolean;
  /** With `replace`: drops the read options and the settled doubts that the stored table has. */
  forget?: boolean;
  /** Reads the files and stores nothing. */
  dryRun?: boolean;
  /** The table's name, in place of its file's. */
  name?: string;
  /** Makes one table of all the files and sheets that have the same columns. */
  stack?: boolean;
  /** With `stack`: takes columns from the files' names, as in `{Catalyst}_{Temperature (K)}K`. */
  pattern?: string;
  /** The file is a passing copy, so its path is not recorded. */
  isTemporary?: boolean;
  onProgress?: (text: string) => void;
}

export interface AddedTable extends TableSummary {
  /** In a dry run, what would happen. `annotated` is a table that only a parameters.json spoke of. */
  status: "added" | "replaced" | "unchanged" | "annotated";
  /** Its doubts and other guesses, each with the command or option that settles it. */
  warnings: string[];
  /** Absent where the file was not read again. */
  settings?: ReadSettings;
  /** In a dry run, the first rows as they would be stored, in the order of `columns`. */
  firstRows?: (string | number | null)[][];
}

export interface AddResult {
  tables: AddedTable[];
  failures: { file: string; message: string }[];
  /** Files and sheets that were not taken for tables. */
  skipped: { file: string; reason: string }[];
  /** Tables of several files that have the same columns, which `stack` would make one. */
  stackable?: string[];
}

/** What became of one table, before it is summarized for users. */
export type Outcome = Pick<AddedTable, "status" | "settings" | "firstRows"> & { table: Table };
