import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Catalog } from "../catalog/catalog.ts";
import type { ParquetData, Table } from "../catalog/table.ts";
import { CatatqaError } from "../support/errors.ts";
import { addPaths } from "./add.ts";
import { addedTable } from "./add-file.ts";
import type { AddResult } from "./result.ts";
import { sourceState } from "./source-changes.ts";
import { restack } from "./stack/restack.ts";
import { tableNameOf } from "./table-name.ts";

export interface RefreshOptions {
  /** The default is every table that came from a file. */
  tables?: readonly string[];
  /** Drops the rows of a stack's files that have gone. */
  prune?: boolean;
  onProgress?: (text: string) => void;
}

/** What became of one table. */
export interface Refreshed {
  name: string;
  /** `gone` and `failed` leave the table as it was. `no_source` is a table whose file's place is not known. */
  status: "refreshed" | "unchanged" | "gone" | "no_source" | "failed";
  source?: string;
  rowsBefore: number;
  rows: number;
  /** `changed` has the columns whose unit, range, or count of values or gaps is not what it was. */
  columns: { added: string[]; removed: string[]; changed: string[] };
  /** Of a stack. The rows of files that have `gone` stay, and those of `removed` ones do not. */
  files?: { added: string[]; changed: string[]; gone: string[]; removed: string[] };
  warnings: string[];
}

export interface RefreshResult extends Pick<AddResult, "failures" | "skipped"> {
  tables: Refreshed[];
}

type Outcome = Pick<RefreshResult, "failures" | "skipped"> & Partial<Pick<Refreshed, "status" | "files">>;

const NOTHING: Outcome = { failures: [], skipped: [] };

/** Reads changed sources again with their stored options. Annotations, settled doubts and derived columns stay. */
export async function refreshTables(catalog: Catalog, options: RefreshOptions = {}): Promise<RefreshResult> {
  catalog.refresh();
  const before = catalog.tables;
  const wanted =
    options.tables?.map((name) => catalog.table(name)) ?? before.filter(({ data }) => data?.kind === "parquet");
  const outcomes = new Map<string, Outcome>();
  for (const { name } of wanted) {
    // The sheets of one file are read together, and one may have gone with that.
    const table = catalog.tables.find((one) => one.name === name);
    const outcome =
      table &&
      refreshTable(catalog, table, options).catch((error): Outcome => {
        if (!(error instanceof CatatqaError)) throw error;
        return {
          status: "failed",
          failures: [{ file: table.data?.file ?? name, message: error.message }],
          skipped: [],
        };
      });
    outcomes.set(name, (await outcome) ?? NOTHING);
  }
  const olds = new Map(before.map((table) => [table.name, table]));
  const tables = catalog.tables.flatMap((table) => {
    const [old, outcome] = [olds.get(table.name), outcomes.get(table.name)];
    return outcome || old?.data?.hash !== table.data?.hash ? compared(old, table, outcome) : [];
  });
  const all = [...outcomes.values()];
  const once = <T>(entries: T[]): T[] => [...new Map(entries.map((entry) => [JSON.stringify(entry), entry])).values()];
  return {
    tables,
    failures: once(all.flatMap(({ failures }) => failures)),
    skipped: once(all.flatMap(({ skipped }) => skipped)),
  };
}

async function refreshTable(
  catalog: Catalog,
  { name, data }: Table,
  { prune, onProgress }: RefreshOptions,
): Promise<Outcome> {
  const again = async (path: string, named?: string): Promise<Outcome> => {
    const { failures, skipped } = await addPaths(catalog, [path], { replace: true, name: named, onProgress });
    return { failures, skipped, status: failures.length > 0 ? "failed" : undefined };
  };
  if (data?.kind === "trino") return again(data.file, name);
  if (!data?.path) return { ...NOTHING, status: "no_source" };
  const { path, stack } = data;
  if (stack) {
    if (!stack.roots.some((root) => existsSync(join(path, root)))) return { ...NOTHING, status: "gone" };
    const { added, changed, gone, moved, ...report } = await restack(catalog, name, { prune, onProgress });
    const renamed = moved.filter((file) => stack.files.some((one) => one.file === file && one.parts.length > 0));
    return {
      ...report,
      files: { added, changed, gone: prune ? [] : gone, removed: [...renamed, ...(prune ? gone : [])] },
    };
  }
  const state = await sourceState(data);
  if (state === "gone") return { ...NOTHING, status: "gone" };
  // A LaTeX file may take in others, which only reading it again shows.
  if (state === "same" && !/\.(tex|ltx)$/i.test(path)) return NOTHING;
  const stem = stemOf(name, data);
  return again(path, stem === tableNameOf(path) ? undefined : stem);
}

/** The name that the table's file was added under. */
function stemOf(name: string, { stem, sheet, path = "" }: ParquetData): string {
  if (stem !== undefined) return stem;
  const own = tableNameOf(path);
  return sheet !== undefined && name.startsWith(`${own}_${sheet}`.trimEnd()) ? own : name;
}

function compared(old: Table | undefined, table: Table, outcome?: Outcome): Refreshed {
  const factsOf = ({ columns = [] }: Partial<Table>): Map<string, string> =>
    new Map(
      columns.map(({ name, annotation: { unit }, profile }) => [
        name,
        JSON.stringify([unit, profile?.min, profile?.max, profile?.missing, profile?.distinct]),
      ]),
    );
  const [before, after] = [factsOf(old ?? {}), factsOf(table)];
  const isSame = old?.data?.hash === table.data?.hash;
  return {
    name: table.name,
    status: outcome?.status ?? (isSame ? "unchanged" : "refreshed"),
    source: table.data?.kind === "parquet" ? table.data.path : table.data?.file,
    rowsBefore: old?.rows ?? 0,
    rows: table.rows,
    columns: {
      added: [...after.keys()].filter((name) => !before.has(name)),
      removed: [...before.keys()].filter((name) => !after.has(name)),
      changed: [...after].flatMap(([name, facts]) => (before.has(name) && before.get(name) !== facts ? name : [])),
    },
    files: outcome?.files,
    warnings: isSame ? [] : addedTable(table, "replaced").warnings,
  };
}
