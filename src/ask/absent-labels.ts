import type { Catalog } from "../catalog/catalog.ts";
import { indexedLabels } from "../engine/indexes.ts";
import { type RunOptions, runPlan } from "../engine/run-plan.ts";
import { sameText } from "../notation/text.ts";
import { checkPlan } from "../plan/check/check.ts";
import { nodesOfQuery } from "../plan/checked.ts";
import { type Plan, planOf } from "../plan/plan.ts";
import { call, column, filtered, scan, value } from "../plan/tree.ts";
import { shortened } from "../support/words.ts";

const MOST_LABELS = 10;

/** Warns of each label in a plan that its column does not hold, which a zero or a "no" would otherwise hide. */
export async function absentLabelWarnings(catalog: Catalog, plan: Plan, { signal }: RunOptions): Promise<string[]> {
  const sought = nodesOfQuery(checkPlan(plan, catalog)).flatMap((node) => {
    if (node.kind !== "call" || !["=", "!=", "same_formula"].includes(node.name)) return [];
    const [cell, label] = node.of;
    return cell?.type === "text" && cell.origin && label?.kind === "value"
      ? [{ ...cell.origin, text: String(label.value), test: node.name === "!=" ? "=" : node.name }]
      : [];
  });
  const warnings = new Set<string>();
  for (const {
    table,
    column: { name },
    text,
    test,
  } of sought.slice(0, MOST_LABELS)) {
    // The index spares a scan for nearly every label that is there.
    if ((await indexedLabels(catalog, catalog.table(table), name, text)).some((label) => sameText(label, text)))
      continue;
    const relation = filtered(scan(table), [call(test, column(name), value(text))]);
    const probe = planOf({ kind: "truth", value: { kind: "exists", relation } });
    if ((await runPlan(catalog, probe, { evidenceRows: 0, signal })).answer) continue;
    warnings.add(`${shortened(text, 80)} occurs nowhere in ${name}. Check how it is written there.`);
  }
  return [...warnings];
}
