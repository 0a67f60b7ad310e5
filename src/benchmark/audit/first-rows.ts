import type { Catalog } from "../../catalog/catalog.ts";
import { runPlan } from "../../engine/run-plan.ts";
import { type Answer, sameAnswer } from "../../plan/answer.ts";
import { type FlatPlan, planOf, queryOf } from "../../plan/plan.ts";
import { call, filtered, value } from "../../plan/tree.ts";

/** The lengths at which the published tables were cut. */
const CUTS = [2000, 5000];

/** Whether a plan gives this answer when only the first rows of its table are read. */
export async function holdsInFirstRows(catalog: Catalog, plan: FlatPlan, answer: Answer | null): Promise<boolean> {
  const table = catalog.table(plan.table);
  if (table.data?.kind !== "parquet" || plan.join) return false;
  for (const cut of CUTS.filter((rows) => rows < table.rows)) {
    const isEarly = call("<=", { kind: "position" }, value(cut));
    const query = JSON.parse(JSON.stringify(queryOf(plan)), (_, node) =>
      node?.kind === "scan" ? filtered(node, [isEarly]) : node,
    );
    const result = await runPlan(catalog, planOf(query), { limit: cut, evidenceRows: 0 });
    if (sameAnswer(result.answer, answer) || (answer === null && result.evidence.matched === 0)) return true;
  }
  return false;
}
