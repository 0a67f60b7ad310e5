import type { Catalog } from "../catalog/catalog.ts";
import { valuesStartingWith } from "../engine/find-values.ts";
import { runPlan } from "../engine/run-plan.ts";
import { parseFormula } from "../notation/formula.ts";
import { describePlan } from "../plan/describe.ts";
import { allConditions, leavesOf } from "../plan/parts.ts";
import type { Condition, FlatPlan } from "../plan/plan.ts";
import type { Candidate } from "../reader/reading.ts";
import { nearest } from "../support/errors.ts";
import { listed } from "../support/words.ts";
import type { Alternative } from "./reply.ts";

const MOST_SUGGESTIONS = 3;
const MOST_NEIGHBOURS = 400;

/** Warns of each value that occurs nowhere in its column, which a "no" or a zero would otherwise hide. */
export async function absenceWarnings(catalog: Catalog, { plan, absent }: Candidate): Promise<string[]> {
  const warnings: string[] = [];
  for (const { columns, value } of absent) {
    const any = leavesOf(allConditions(plan)).flatMap((leaf) =>
      "value" in leaf && leaf.value === value && columns.includes(leaf.column)
        ? [{ ...leaf, op: leaf.op === "same_formula" ? leaf.op : "=" } as const]
        : [],
    );
    if (any.length === 0) continue;
    const probe: FlatPlan = { table: plan.table, join: plan.join, tool: "making_judge", conditions: [{ any }] };
    const { answer } = await runPlan(catalog, probe, { evidenceRows: 0 });
    if (!answer) warnings.push(`${value} occurs nowhere in ${listed(columns, "or")}.`);
  }
  return warnings;
}

/** The same plan with a near value in place of one that is absent. These are offered, and never run in its place. */
export async function suggestionsFor(catalog: Catalog, { plan, absent }: Candidate): Promise<Alternative[]> {
  const missing = absent.find(({ value }) => typeof value === "string");
  if (!missing) return [];
  const wanted = String(missing.value);
  const symbols = [...(parseFormula(wanted)?.keys() ?? [])];
  const starts = [wanted.slice(0, -1), wanted.slice(0, -2), wanted.slice(0, 3), wanted.slice(0, 1), ...symbols];
  const found = await Promise.all(
    [...new Set(starts)].map((start) => valuesStartingWith(catalog, catalog.table(plan.table), start, MOST_NEIGHBOURS)),
  );
  const values = [
    ...new Set(found.flat().flatMap(({ column, value }) => (missing.columns.includes(column) ? [String(value)] : []))),
  ];
  const sameElements = values.filter(
    (value) =>
      symbols.length > 0 && [...(parseFormula(value)?.keys() ?? [])].sort().join() === symbols.toSorted().join(),
  );
  return nearest(wanted, sameElements.length > 0 ? sameElements : values, MOST_SUGGESTIONS).map((value) => {
    const changed = { ...plan, conditions: plan.conditions.map((condition) => withValue(condition, wanted, value)) };
    return { plan: changed, reading: describePlan(changed) };
  });
}

function withValue(condition: Condition, from: string, to: string): Condition {
  if ("any" in condition) return { any: condition.any.map((part) => withValue(part, from, to)) };
  return "value" in condition && condition.value === from ? { ...condition, op: "=", value: to } : condition;
}
