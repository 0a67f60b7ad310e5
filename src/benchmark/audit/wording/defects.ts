import { AGGREGATE_WORDS, describeCondition, describePlan } from "../../../plan/describe.ts";
import type { Aggregate, Comparison, Operator, Plan } from "../../../plan/plan.ts";
import type { Defect } from "../finding.ts";
import type { Move } from "./swaps.ts";

export interface WordingDefect extends Defect {
  /** The words may be loose rather than wrong. */
  isArguable?: true;
}

// Details name no value, since one check stands for every question of a template.

export function swapDefect(moves: readonly Move[]): WordingDefect {
  const parts = moves.map(({ from, to }) => `${to} where the query has ${from}`);
  return { kind: "swapped_slots", detail: `The wording has ${parts.join(", and ")}.` };
}

export function operatorDefect({ column, op }: Comparison, stated: Operator): WordingDefect {
  const words = (operator: Operator): string => describeCondition({ column, op: operator, value: "…" });
  return { kind: "wrong_operator", detail: `The wording says "${words(stated)}", and the query tests "${words(op)}".` };
}

export function eitherDefect(first: string, second: string): WordingDefect {
  return {
    kind: "wrong_operator",
    detail: `The wording has "or" between ${first} and ${second}, and the query tests both.`,
  };
}

export function aggregateDefect(computed: Aggregate, stated: Aggregate): WordingDefect {
  const detail = `The wording asks for the ${AGGREGATE_WORDS[stated]}, and the query computes the ${AGGREGATE_WORDS[computed]}.`;
  return { kind: "wrong_aggregate", detail };
}

export function placeDefect(computed: Aggregate, words: string): WordingDefect {
  const detail = `The wording asks for the "${words}", and the query computes the ${AGGREGATE_WORDS[computed]}.`;
  return { kind: "wrong_aggregate", detail };
}

export function unitDefect(column: string, used: string, stated: string): WordingDefect {
  return { kind: "wrong_unit", detail: `The wording has ${column} in ${stated}, and the query has it in ${used}.` };
}

export function unstatedDefect(column: string): WordingDefect {
  return { kind: "unstated_condition", detail: `The query tests ${column}, and the wording does not give that value.` };
}

export function untestedDefect(what: string): WordingDefect {
  return { kind: "unstated_condition", detail: `The wording speaks of ${what}, which the query does not test.` };
}

export function requestDefect(read: Plan): WordingDefect {
  const detail = `The wording asks for another kind of answer. One of its questions reads as "${describePlan(read)}".`;
  return { kind: "wrong_aggregate", detail };
}
