import type { Catalog } from "../catalog/catalog.ts";
import type { FlatPlan } from "../plan/plan.ts";
import { hasLargeMedians } from "./calculate.ts";
import { compileConditions } from "./conditions.ts";
import { runPlan } from "./run-plan.ts";
import { Scope } from "./scope.ts";
import { chunksOf, type Job, scan, type Tally, VALUES_PER_SCAN } from "./shared-scan.ts";

export interface RunManyOptions {
  mostRows: number;
  signal?: AbortSignal;
}

// Each plan takes one bit of a 32-bit integer.
const PLANS_PER_SCAN = 31;
const SCANS_AT_ONCE = 3;

/** Runs many plans, dozens to a scan of their table. The answers are `runPlan`'s, and do not depend on threads. */
export async function runMany(catalog: Catalog, plans: readonly FlatPlan[], options: RunManyOptions): Promise<Tally[]> {
  return catalog.read(async () => {
    const groups = new Map<string, { scope: Scope; jobs: Job[] }>();
    const tallies: Tally[] = [];
    for (const plan of plans) {
      const key = JSON.stringify([plan.table, plan.join]);
      const group = groups.get(key) ?? { scope: new Scope(catalog, plan, options.signal), jobs: [] };
      groups.set(key, group);
      if (sharesScan(group.scope, plan)) {
        const tally: Tally = { answer: null, matched: 0 };
        group.jobs.push({ plan, where: await compileConditions(group.scope, plan.conditions), tally });
        tallies.push(tally);
      } else {
        const result = await runPlan(catalog, plan, { ...options, limit: options.mostRows, evidenceRows: 0 });
        tallies.push({
          answer: result.truncated ? null : result.answer,
          matched: result.evidence.matched - (plan.tool === "calculate_data" ? result.evidence.skipped : 0),
        });
      }
    }
    for (const { scope, jobs } of groups.values()) {
      const chunks = chunksOf(jobs, PLANS_PER_SCAN).values();
      const work = async (): Promise<void> => {
        for (const chunk of chunks) await scan(scope, chunk, options.mostRows);
      };
      const workers = scope.table.rows * PLANS_PER_SCAN > VALUES_PER_SCAN ? 1 : SCANS_AT_ONCE;
      const ends = await Promise.allSettled(Array.from({ length: workers }, work));
      for (const end of ends) if (end.status === "rejected") throw end.reason;
    }
    return tallies;
  });
}

function sharesScan(scope: Scope, plan: FlatPlan): boolean {
  if (plan.tool === "making_judge") return !plan.claim;
  if (plan.tool !== "calculate_data") return !plan.rank && !plan.distinct;
  if (plan.groupBy || plan.rank || plan.aggregate === "stddev" || plan.aggregate === "count_distinct") return false;
  if (plan.aggregate === "median" && hasLargeMedians(scope)) return false;
  const field = plan.column === undefined ? undefined : scope.field(plan.column);
  return plan.aggregate === "count" || (field?.column.type === "number" && !field.limit);
}
