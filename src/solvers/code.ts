import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Catalog } from "../catalog/catalog.ts";
import { streamRows } from "../engine/run-plan.ts";
import type { Cell } from "../plan/answer.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import { writeAtomically } from "../support/files.ts";
import type { Prompts } from "./prompts.ts";
import type { Solver } from "./solver.ts";
import { executeCode, generateCode } from "./tools/code.ts";

/** The model writes Python against the gold table's CSV, which runs in the sandbox. */
export function codeSolver(prompts: Prompts, sandbox: () => Promise<Sandbox>): Solver {
  const files = new Map<string, Promise<string>>();
  let folder: Promise<string> | undefined;
  const write = async (catalog: Catalog, table: string, number: number): Promise<string> => {
    folder ??= mkdtemp(join(tmpdir(), "catatqa-tables-"));
    const path = join(await folder, `${number}.csv`);
    await writeAtomically(path, csvOf(catalog, table));
    return path;
  };
  return {
    async solveWithCode(given, context) {
      const code = await generateCode(given, { ...context, prompts });
      const file = files.get(given.table) ?? write(context.catalog, given.table, files.size);
      files.set(given.table, file);
      const csvPath = await file;
      return executeCode(await sandbox(), { code, csvPath, signal: context.signal });
    },
    async close() {
      await Promise.allSettled(files.values());
      if (folder) await rm(await folder, { recursive: true, force: true });
    },
  };
}

/** The cells as the engine reads them. This file is for pandas, so it lacks `csvLine`'s guard for spreadsheets. */
async function* csvOf(catalog: Catalog, table: string): AsyncGenerator<string> {
  const select = catalog.table(table).columns.map(({ name }) => name);
  const field = (cell: Cell = null): string =>
    typeof cell === "string" ? `"${cell.replaceAll('"', '""')}"` : String(cell ?? "");
  yield `${select.map(field).join(",")}\n`;
  for await (const rows of streamRows(catalog, { table, tool: "data_filtering", conditions: [], select })) {
    yield rows.map((row) => `${select.map((name) => field(row[name])).join(",") || '""'}\n`).join("");
  }
}
