import { sameValue } from "../../../notation/values.ts";
import { AGGREGATE_WORDS, describeCondition } from "../../../plan/describe.ts";
import { allConditions } from "../../../plan/parts.ts";
import type { Aggregate, Comparison, FlatPlan, Operator } from "../../../plan/plan.ts";
import type { Defect } from "../finding.ts";
import { comparisonsOf } from "../recorded.ts";

// Details name no value, since one check stands for every question of a template.

export function swapDefect(moves: readonly { from: string; to: string }[]): Defect {
  const parts = moves.map(({ from, to }) => `${to} where the query has ${from}`);
  return { kind: "swapped_slots", detail: `The wording has ${parts.join(", and ")}.` };
}

export function operatorDefect({ column, op }: Comparison, stated: Operator): Defect {
  const words = (operator: Operator): string => describeCondition({ column, op: operator, value: "…" });
  return { kind: "wrong_operator", detail: `The wording says "${words(stated)}", and the query tests "${words(op)}".` };
}

export function aggregateDefect(computed: Aggregate, stated: Aggregate): Defect {
  const detail = `The wording asks for the ${AGGREGATE_WORDS[stated]}, and the query computes the ${AGGREGATE_WORDS[computed]}.`;
  return { kind: "wrong_aggregate", detail };
}

export function unstatedDefect(column: string): Defect {
  return { kind: "unstated_condition", detail: `The query tests ${column}, and the wording does not give that value.` };
}

export function untestedDefect(what: string): Defect {
  return { kind: "unstated_condition", detail: `The wording speaks of ${what}, which the query does not test.` };
}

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
