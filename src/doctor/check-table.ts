import { rm, stat } from "node:fs/promises";
import type { Catalog, StagedFile } from "../catalog/catalog.ts";
import { filesOf, type Part, storedHash, storedName } from "../catalog/layout.ts";
import type { Table } from "../catalog/table.ts";
import { rebuildIndex } from "../engine/find-values.ts";
import { runPlan } from "../engine/run-plan.ts";
import { messageOf } from "../support/errors.ts";
import { counted } from "../support/words.ts";
import { type Problem, RUN_DOCTOR } from "./problem.ts";

export interface TableOptions {
  repair: boolean;
  /** Rebuilds sound indexes too. */
  reindex: boolean;
}

/** Reads a table's files in full against their seals. A remote table's cluster is asked only to rebuild its index. */
export async function checkTable(
  catalog: Catalog,
  table: Table,
  { repair, reindex }: TableOptions,
): Promise<Problem[]> {
  if (!table.data) return [];
  const { hash, file } = table.data;
  const about = (part: Part, problem: string): Pick<Problem, "file" | "table" | "problem"> => ({
    file: storedName(part, hash),
    table: table.name,
    problem,
  });
  const damage = storedHash(table) ? await dataDamage(catalog, table, hash) : undefined;
  if (damage) {
    return [{ ...about("data", damage), repaired: false, remedy: `Add ${file} again, which keeps the annotations.` }];
  }
  const lost = filesOf(table).find(([part, other]) => other !== hash && catalog.stateOf(part, other) !== "intact");
  if (lost) {
    const problem = { file: storedName(...lost), table: table.name, problem: catalog.stateOf(...lost) };
    return [{ ...problem, repaired: false, remedy: `Its doubts need that file. Add ${file} again.` }];
  }
  const state = catalog.stateOf("index", hash);
  if (!repair) return state === "intact" ? [] : [{ ...about("index", state), repaired: false, remedy: RUN_DOCTOR }];
  try {
    if (state === "damaged") await rm(catalog.placeOf("index", hash));
    if (state !== "intact" || reindex || !catalog.sealOf("index", hash)) await rebuildIndex(catalog, table);
  } catch (error) {
    return [
      { ...about("index", state === "intact" ? "not rebuilt" : state), repaired: false, remedy: messageOf(error) },
    ];
  }
  return state === "intact" ? [] : [{ ...about("index", state), repaired: true, remedy: "Rebuilt from the data." }];
}

async function dataDamage(catalog: Catalog, table: Table, hash: string): Promise<string | undefined> {
  const state = catalog.stateOf("data", hash);
  if (state !== "intact") return state;
  try {
    const count = { table: table.name, tool: "calculate_data", aggregate: "count" } as const;
    const { answer } = await runPlan(catalog, { ...count, conditions: [] }, { evidenceRows: 0 });
    return answer === table.rows ? undefined : `holds ${counted(Number(answer), "row")}, not ${table.rows}`;
  } catch (error) {
    return `unreadable (${messageOf(error)})`;
  }
}

/** Copying a catalog changes its files' times, after which every process would read the large ones in full. */
export async function renewSeals(catalog: Catalog, verified: readonly Table[]): Promise<void> {
  const stale: StagedFile[] = [];
  for (const table of verified) {
    const { data } = table;
    if (!data) continue;
    for (const part of storedHash(table) ? (["data", "index"] as const) : (["index"] as const)) {
      const path = catalog.placeOf(part, data.hash);
      const isStale = (await stat(path)).mtimeMs !== catalog.sealOf(part, data.hash)?.modified;
      if (isStale) stale.push({ from: path, to: path });
    }
  }
  if (stale.length > 0) await catalog.change((tables) => tables, stale);
}
