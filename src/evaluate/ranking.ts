import type { Catalog } from "../catalog/catalog.ts";
import { runPlan } from "../engine/run-plan.ts";
import type { Cell, Row } from "../plan/answer.ts";
import type { Plan } from "../plan/plan.ts";

/** How many rows a plan ranks, apart from ties. Undefined where their order means nothing. */
export function rankedCount(plan: Plan | undefined): number | undefined {
  return plan && "rank" in plan ? plan.rank?.top : undefined;
}

/** The place of each row that a ranking plan gave, from 0. Rows that tie share one. */
export async function placesOf(catalog: Catalog, plan: Plan, rows: Row[], signal: AbortSignal): Promise<number[]> {
  const keys = await rankKeys(catalog, plan, rows, signal);
  return keys.map((key) => keys.indexOf(key));
}

async function rankKeys(catalog: Catalog, plan: Plan, rows: Row[], signal: AbortSignal): Promise<(Cell | undefined)[]> {
  if (!plan.tool || plan.tool === "making_judge" || !plan.rank) return [];
  if (plan.tool === "calculate_data") {
    const result = Object.keys(rows[0] ?? {}).find((name) => !plan.groupBy?.includes(name)) ?? "";
    return rows.map((row) => row[result]);
  }
  const { select, distinct, rank } = plan;
  if (select.includes(rank.column)) return rows.map((row) => row[rank.column]);
  const { answer } = await runPlan(catalog, { ...plan, select: [...select, rank.column] }, { evidenceRows: 0, signal });
  const keyed = Array.isArray(answer) ? answer : [];
  if (!distinct) return keyed.map((row) => row[rank.column]);
  return rows.map((row) => keyed.find((other) => select.every((name) => other[name] === row[name]))?.[rank.column]);
}
