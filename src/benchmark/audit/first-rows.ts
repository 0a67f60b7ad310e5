import type { Catalog } from "../../catalog/catalog.ts";
import { raw, sql } from "../../db/sql.ts";
import { compileConditions } from "../../engine/conditions.ts";
import { runTool } from "../../engine/run-plan.ts";
import { Sample } from "../../engine/sample.ts";
import { Scope } from "../../engine/scope.ts";
import { type Answer, sameAnswer } from "../../plan/answer.ts";
import type { FlatPlan } from "../../plan/plan.ts";

/** The lengths at which the published tables were cut. */
const CUTS = [2000, 5000];

/** Whether a plan gives this answer when only the first rows of its table are read. */
export async function holdsInFirstRows(catalog: Catalog, plan: FlatPlan, answer: Answer | null): Promise<boolean> {
  const scope = new Scope(catalog, plan);
  const { sourceRow } = scope;
  if (!sourceRow || plan.join) return false;
  for (const cut of CUTS.filter((rows) => rows < scope.table.rows)) {
    const first = sql`SELECT ${sourceRow} FROM ${scope.from} ORDER BY 1 LIMIT ${raw(String(cut))}`;
    const where = sql`${await compileConditions(scope, plan.conditions)} AND ${sourceRow} IN (${first})`;
    const outcome = await runTool({ scope, where, limit: cut, sample: new Sample(scope, plan, 0) }, plan);
    if (sameAnswer(outcome.answer, answer) || (answer === null && outcome.matched === 0)) return true;
  }
  return false;
}
