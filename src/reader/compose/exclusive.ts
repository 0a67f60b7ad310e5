import { leavesOf } from "../../plan/parts.ts";
import { isCopula, isRowNoun } from "../mentions/tokens.ts";
import { EXCLUSIVES, EXISTENTIALS } from "../vocabulary/claims.ts";
import type { Clause } from "./conditions.ts";
import type { Draft } from "./draft.ts";

/** Where "only" or the like stands, outside any name or value, or -1. */
function exclusiveIn({ context, explained }: Draft): number {
  return context.tokens.findIndex(({ lower }, at) => EXCLUSIVES.includes(lower) && !explained.has(at));
}

/** Whether a row that meets a clause may have other things too, as one that contains Li may. */
function allowsOthers({ field, conditions }: Clause): boolean {
  return (
    field.names.length > 1 ||
    Boolean(field.flag?.isAmount) ||
    leavesOf(conditions).some(({ op }) => op.startsWith("contains"))
  );
}

/** The clauses that "only" claims of every row that meets the others: Pt, in "is Pt the only metal above 40%?". */
export function readExclusive(draft: Draft, clauses: readonly Clause[], isPlainClaim: boolean): Clause[] | undefined {
  const at = exclusiveIn(draft);
  if (at < 0) return undefined;
  const span = { from: at, to: at + 1 };
  const claimed = focusOf(draft, clauses, at);
  const isClear =
    isPlainClaim &&
    claimed.length > 0 &&
    claimed.length < clauses.length &&
    !claimed.some(allowsOthers) &&
    !draft.context.tokens.some(({ lower }) => EXISTENTIALS.includes(lower));
  draft.take(span);
  if (isClear) return claimed;
  draft.refuse(`What "${draft.textOf(span)}" shuts out cannot be checked. Ask which rows meet the conditions.`);
  return undefined;
}

function focusOf({ context: { tokens } }: Draft, clauses: readonly Clause[], at: number): Clause[] {
  if (tokens[at - 1]?.lower === "the") {
    const lead = tokens.slice(0, at - 1);
    // The verb opens the subject in "at 500 K is Pt the only", and closes it in "at 500 K Pt is the only".
    const start = lead.findLastIndex(
      (token, place) => /^[,:;]$/.test(token.text) || (isCopula(token) && place < at - 2),
    );
    const subject = clauses.filter(({ from }) => from > start && from < at);
    // In "is Pt at 500 K the only one", 500 K may be claimed or given.
    if (subject.length > 1) return [];
    // "Pt and Pd are the only ones" also claims that each of them is one.
    return subject.some(({ isChoice, isNegated }) => isChoice || isNegated) ? [] : subject;
  }
  const next = clauses.find(({ to }) => to > at);
  if (!next || clauses.length !== 2 || tokens[at]?.lower === "alone") return [];
  const isOfRows = tokens.slice(at, next.from).some(isRowNoun);
  return isOfRows || (next.isChoice && next === clauses[0]) ? [] : [next];
}

/** Doubts "which catalysts contain only Li", since a condition finds those that contain other things too. */
export function reviewExclusive(draft: Draft, clauses: readonly Clause[]): void {
  const at = exclusiveIn(draft);
  if (at < 0) return;
  const { tokens } = draft.context;
  const isOfParts = ({ from, to }: Clause): boolean =>
    (to === at && !isRowNoun(tokens[to - 1])) ||
    (from > at && from - at <= 2 && !isRowNoun(tokens[to]) && tokens[to]?.text !== "-");
  if (clauses.some((clause) => allowsOthers(clause) && isOfParts(clause)))
    draft.refuse(`"${tokens[at]?.text}" shuts out other parts, and a condition can ask only what a row has.`);
}
