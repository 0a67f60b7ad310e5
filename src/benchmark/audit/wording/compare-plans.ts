import { sameValue } from "../../../notation/values.ts";
import { allConditions } from "../../../plan/parts.ts";
import type { Comparison, FlatPlan } from "../../../plan/plan.ts";
import type { Defect } from "../finding.ts";
import { comparisonsOf } from "../recorded.ts";
import { aggregateDefect, operatorDefect, swapDefect, unstatedDefect, untestedDefect } from "./defects.ts";

/** How the plan that was read from a question differs from the record's own. */
export function planDifferences(gold: FlatPlan, read: FlatPlan): Defect[] {
  const spare = comparisonsOf({ conditions: allConditions(read) });
  const take = (fits: (other: Comparison) => boolean): Comparison | undefined => {
    const at = spare.findIndex(fits);
    return at < 0 ? undefined : spare.splice(at, 1)[0];
  };
  const defects: Defect[] = [];
  const strays = comparisonsOf({ conditions: allConditions(gold) }).filter((own) => {
    const same = take(({ column, value }) => column === own.column && sameValue(value, own.value));
    const op = same?.op === "same_formula" && own.op === "=" ? "=" : same?.op;
    if (op && op !== own.op) defects.push(operatorDefect(own, op));
    return !same;
  });
  const moves = strays.flatMap((own) => {
    const moved = take(({ value }) => sameValue(value, own.value));
    // The same column with another value is a matter of spelling or units.
    if (!moved && !take(({ column }) => column === own.column)) defects.push(unstatedDefect(own.column));
    return moved ? [{ from: own.column, to: moved.column }] : [];
  });
  if (moves.length > 0) defects.push(swapDefect(moves));
  for (const { column } of spare) defects.push(untestedDefect(column));
  if ("aggregate" in gold && "aggregate" in read && gold.aggregate.slice(0, 5) !== read.aggregate.slice(0, 5)) {
    defects.push(aggregateDefect(gold.aggregate, read.aggregate));
  }
  return defects;
}
