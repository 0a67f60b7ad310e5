import { OPPOSITE } from "../../plan/parts.ts";
import type { Comparison, Condition } from "../../plan/plan.ts";
import type { Binding } from "../candidates/bindings.ts";
import { listLink } from "../candidates/links.ts";
import type { Field } from "../lexicon/fields.ts";
import type { Cue } from "../mentions/cues.ts";
import { indicesOf, type Span } from "../mentions/tokens.ts";
import type { Draft } from "./draft.ts";

/** Conditions that the question states together, such as a range or a list of choices, and where it does so. */
export interface Clause extends Span {
  field: Field;
  conditions: Condition[];
  /** It lists values of one column, so an answer should say which is which. */
  isChoice?: boolean;
  isNegated?: boolean;
}

/** A condition on a field. On a family it holds where any of the columns meets it. */
export function onField({ names }: Field, test: Omit<Comparison, "column"> | { op: "present" }): Condition {
  return anyOf(names.map((column) => ({ column, ...test })));
}

function anyOf(conditions: Condition[]): Condition {
  const flat: Condition[] = [];
  for (const condition of conditions) flat.push(...("any" in condition ? condition.any : [condition]));
  return flat.length === 1 ? (flat[0] as Condition) : { any: flat };
}

function allOf(conditions: Condition[]): Condition {
  return conditions.length === 1 ? (conditions[0] as Condition) : { all: conditions };
}

export function boundClauses(draft: Draft): Clause[] {
  const lists: Binding[][] = [];
  for (const binding of draft.bindings) {
    const previous = lists.at(-1)?.at(-1);
    const link = previous?.field === binding.field ? listLink(draft.context, previous.value, binding.value) : undefined;
    if (link && !link.includes("not")) lists.at(-1)?.push(binding);
    else lists.push([binding]);
  }
  return lists.map((list) => clauseOf(draft, list));
}

function clauseOf(draft: Draft, list: Binding[]): Clause {
  const [first, last] = [list[0] as Binding, list.at(-1) as Binding];
  const { field, phrase } = first;
  const isNear = (binding: Binding): boolean => binding.closeness > 0.4;
  let from = Math.min(first.value.from, phrase && isNear(first) ? phrase.from : first.value.from);
  const to = Math.max(last.value.to, last.phrase && isNear(last) ? last.phrase.to : 0);
  const between = { from: first.value.to, to: last.value.from };
  const links = draft.context.tokens.slice(between.from, Math.max(between.from, between.to)).map(({ lower }) => lower);
  draft.take(between);
  const tests = list.map(({ fit }) => onField(field, fit.test));
  const canHoldTogether =
    field.names.length > 1 || list.every(({ fit }) => fit.test.op !== "=" && fit.test.op !== "same_formula");
  const isChoice = list.length > 1 && (!canHoldTogether || links.some((word) => /^(or|nor|vs|versus)$/.test(word)));
  const negation = negationOf(draft, { from, to: first.value.from }, last.value.to);
  if (!negation) return { from, to, field, conditions: isChoice ? [anyOf(tests)] : tests, isChoice };

  draft.take(negation);
  from = Math.min(from, negation.from);
  const isPlain = field.names.length === 1 && list.every(({ fit }) => fit.test.op in OPPOSITE);
  const isOtherValue = negation.kind === "except" || field.column.type !== "text" || !field.column.profile?.missing;
  if (isPlain && isOtherValue && (isChoice || list.length === 1)) {
    const conditions = list.map(({ fit }) =>
      onField(field, { ...fit.test, op: OPPOSITE[fit.test.op as keyof typeof OPPOSITE] }),
    );
    return { from, to, field, isNegated: true, conditions };
  }
  if (isPlain && isOtherValue) {
    return { from, to, field, isNegated: true, conditions: [onField(field, { op: "present" }), { not: allOf(tests) }] };
  }
  if (isPlain) draft.assumptions.push(`Rows with no ${field.column.name} count as not having it.`);
  return { from, to, field, isNegated: true, conditions: [{ not: anyOf(tests) }] };
}

/** A "not" that governs some words: shortly before or inside `lead`, or "-free" at `end`. */
export function negationOf(draft: Draft, lead: Span, end: number): Cue | undefined {
  const { tokens } = draft.context;
  const isFree = (cue: Cue): boolean => !draft.explained.has(cue.from);
  const suffix = draft.cues("free").find((cue) => cue.from === end + (tokens[end]?.text === "-" ? 1 : 0));
  if (suffix && isFree(suffix)) return suffix;
  return draft.cues("not", "except").findLast((cue) => {
    if (cue.to > lead.to || !isFree(cue)) return false;
    const between = indicesOf({ from: cue.to, to: lead.from });
    const isBlocked = between.some(
      (at) => draft.explained.has(at) || /^([,;.?]|and|but|where|when)$/.test(tokens[at]?.lower ?? ""),
    );
    return !isBlocked && between.filter((at) => tokens[at]?.kind === "content").length <= 1 && between.length <= 5;
  });
}

/** Joins neighbouring clauses that the question separates with "or". */
export function withChoices(draft: Draft, clauses: readonly Clause[]): Clause[] {
  const joined: Clause[] = [];
  for (const clause of clauses.toSorted((a, b) => a.from - b.from)) {
    const previous = joined.at(-1);
    const or =
      previous &&
      draft.cues("or").find(({ from }) => from >= previous.to && from < clause.from && !draft.explained.has(from));
    // "Include the ones with none listed" widens the condition on that column.
    const isWidening = draft.context.tokens
      .slice(Math.max(0, clause.from - 6), clause.from)
      .some(({ lower }) => /^(includ|counting)/.test(lower));
    const widened =
      isWidening && clause.conditions.every((one) => "op" in one && one.op === "missing")
        ? joined.find(({ field }) => field === clause.field)
        : undefined;
    if (widened) {
      widened.conditions = [anyOf([allOf(widened.conditions), ...clause.conditions])];
      draft.add({ continuesList: 1 });
      continue;
    }
    if (!previous || !or) {
      joined.push(clause);
      continue;
    }
    draft.take(or);

    // "Without A or B" denies both.
    const isDenied = previous.isNegated && !clause.isNegated;
    const conditions = isDenied
      ? [...previous.conditions, { not: allOf(clause.conditions) }]
      : [anyOf([allOf(previous.conditions), allOf(clause.conditions)])];
    joined[joined.length - 1] = {
      ...previous,
      to: clause.to,
      conditions,
      isChoice: previous.field === clause.field && !isDenied,
    };
  }
  return joined;
}
