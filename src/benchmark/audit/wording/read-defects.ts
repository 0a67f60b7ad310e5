import type { Catalog } from "../../../catalog/catalog.ts";
import { sameValue } from "../../../notation/values.ts";
import { orderingStep } from "../../../plan/folds.ts";
import { allConditions, leavesOf, planColumns } from "../../../plan/parts.ts";
import { type Comparison, type FlatPlan, isFlat, type Plan, queryOf } from "../../../plan/plan.ts";
import { readQuestion } from "../../../reader/read.ts";
import type { Stated } from "../../../reader/stated/stated.ts";
import { comparisonsOf } from "../recorded.ts";
import { operatorDefect, requestDefect, untestedDefect, type WordingDefect } from "./defects.ts";
import { isOrdered } from "./stated-defects.ts";

/** The most belief that readings which agree with the plan may have, for the reader to be sure of another. */
const MOST_AGREEING = 0.05;

/** Whether the plan is one that a template could give, and the words say more or less than it accounts for. */
export function needsReading(plan: FlatPlan, slots: readonly Comparison[], stated: Stated): boolean {
  if (!isPlain(plan) || !plan.conditions.every((condition) => "value" in condition)) return false;
  const { possible, sure } = stated.statistics;
  // One cell can answer "how many", "what total" and "is it".
  const isCell = plan.tool === "search_value" && plan.select.every((name) => stated.named.includes(name));
  const own: string[] = "aggregate" in plan ? [plan.aggregate, "count", "count_distinct"] : [];
  return (
    stated.rest.length > 0 ||
    (stated.isClaim ? plan.tool !== "making_judge" && !isCell : plan.tool === "making_judge") ||
    ("aggregate" in plan && !possible.includes(plan.aggregate)) ||
    (!isCell && !stated.isClaim && sure.some((name) => !own.includes(name))) ||
    slots.some((slot, at) => isOrdered(slot) && !stated.blanks[at]?.operator && slot.op !== "=")
  );
}

/** How the reader's best reading differs from the plan, if it places every word and no likely reading agrees. */
export async function readDefects(
  catalog: Catalog,
  question: string,
  plan: FlatPlan,
  { isClaim }: Stated,
): Promise<WordingDefect[]> {
  const { candidates } = await readQuestion(catalog, question, { table: plan.table });
  const [best] = candidates;
  if (!best || best.doubts.length > 0 || best.unplaced.length > 0 || (best.query.kind === "truth") !== isClaim)
    return [];
  const agreeing = candidates.filter((one) => one.doubts.length === 0 && differences(plan, one.plan).length === 0);
  return agreeing.reduce((sum, { probability }) => sum + probability, 0) > MOST_AGREEING
    ? []
    : differences(plan, best.plan);
}

/** Which column has which value is left out, since the reader goes by the cells as well as by the words. */
function differences(plan: FlatPlan, read: Plan): WordingDefect[] {
  const own = comparisonsOf(plan);
  const isOwn = (one: Comparison): boolean => own.some(({ value }) => sameValue(value, one.value));
  const conditions = allConditions(read);
  const found = comparisonsOf({ conditions });
  // A reading that has not found the values tells nothing.
  if (found.length < own.length || !own.every(({ value }) => found.some((one) => sameValue(value, one.value))))
    return [];
  const isSame = findsExtreme(plan, read) || (isFlat(read) && asksTheSame(plan, read));
  const denies = conditions.some((one) => "not" in one && comparisonsOf({ conditions: [one] }).some(isOwn));
  if (!isSame || denies) return [requestDefect(read)];
  const columns = planColumns(plan);
  const added = leavesOf(conditions).filter((one) => !columns.includes(one.column) && "value" in one && !isOwn(one));
  return [
    ...own.flatMap((slot) => {
      const same = found.filter(({ column, value }) => column === slot.column && sameValue(value, slot.value));
      const [first] = same;
      return first && isOrdered(slot) && same.every(({ op }) => op !== slot.op) ? operatorDefect(slot, first.op) : [];
    }),
    ...added.map(({ column }) => untestedDefect(column)),
  ];
}

function isPlain(plan: FlatPlan): boolean {
  return ["join", "claim", "rank", "groupBy"].every((key) => Reflect.get(plan, key) === undefined);
}

function asksTheSame(plan: FlatPlan, read: FlatPlan): boolean {
  // The mean of one row is its cell, and a cell may say yes or no.
  if (plan.tool === "search_value" && !("select" in read) && isPlain(read))
    return plan.select.every((name) => planColumns(read).includes(name));
  const requestOf = (one: FlatPlan): string =>
    "select" in one ? "rows" : "aggregate" in one ? one.aggregate.replace("_distinct", "") : "claim";
  return isPlain(read) && requestOf(plan) === requestOf(read);
}

/** The highest value may be read as the row that has it. Its direction is a matter of the words alone. */
function findsExtreme(plan: FlatPlan, read: Plan): boolean {
  const step = orderingStep(queryOf(read));
  const isBestRow = step?.kind === "top" && step.count === 1 && (step.from ?? 1) === 1;
  return isBestRow && "aggregate" in plan && /^(min|max)$/.test(plan.aggregate);
}
