import { createHash } from "node:crypto";
import { readdir, readFile, stat } from "node:fs/promises";
import { basename, extname, join } from "node:path";
import { parse } from "csv-parse/sync";
import type { Catalog } from "../catalog/catalog.ts";
import { summarizeTable } from "../catalog/summary.ts";
import type { Table } from "../catalog/table.ts";
import { writeValueIndex } from "../catalog/value-index-writer.ts";
import { literal, sql } from "../db/sql.ts";
import { CatatqaError, messageOf } from "../support/errors.ts";
import { applyParameters } from "./parameters.ts";
import type { AddOptions, AddResult } from "./result.ts";
import { storeGrid } from "./store.ts";

export type { AddedTable, AddOptions, AddResult } from "./result.ts";

/** Adds files and folders to a catalog. One bad file is reported, and the others are still added. */
export async function addPaths(
  catalog: Catalog,
  paths: readonly string[],
  options: AddOptions = {},
): Promise<AddResult> {
  const names = new Set<string>();
  const failures: AddResult["failures"] = [];
  for (const path of paths) {
    const isFolder = (await stat(path)).isDirectory();
    const files = isFolder ? (await readdir(path, { recursive: true })).sort().map((name) => join(path, name)) : [path];
    for (const file of files.filter((name) => name.endsWith(".csv"))) {
      await addCsv(catalog, file, options).then(
        (name) => names.add(name),
        (error) => failures.push({ file, message: messageOf(error) }),
      );
    }
    for (const file of files.filter((name) => basename(name) === "parameters.json")) {
      for (const name of await applyParameters(catalog, file)) names.add(name);
    }
  }
  const status = "added" as const;
  const tables = [...names].map((name) => ({ ...summarizeTable(catalog.table(name)), status, warnings: [] }));
  return { tables, failures, skipped: [] };
}

async function addCsv(catalog: Catalog, file: string, { replace }: AddOptions): Promise<string> {
  const content = await readFile(file);
  const hash = createHash("sha256").update(content).digest("hex").slice(0, 32);
  const name = basename(file, extname(file));
  const stored = catalog.tables.find((table) => table.name === name)?.data;
  if (stored?.hash === hash) return name;
  if (stored && !replace) throw new CatatqaError("exists", `Table "${name}" holds other content. Use --replace.`);
  await catalog.withStaging(async (folder) => {
    const [data, index] = [join(folder, "data.parquet"), join(folder, "index.tsv")];
    const grid = await storeGrid(catalog.database, parse(content, { bom: true }), folder, data);
    const annotation = { origin: "inferred" } as const;
    const table: Table = {
      name,
      ...grid,
      annotation,
      notes: [],
      data: { kind: "parquet", hash, file: basename(file) },
    };
    await writeValueIndex(catalog.database, table, sql`read_parquet(${literal(data)})`, index);
    const files = [
      { from: data, to: catalog.dataPath(hash) },
      { from: index, to: catalog.indexPath(hash) },
    ];
    await catalog.change((tables) => [...tables.filter((other) => other.name !== name), table], files);
  });
  return name;
}
