import type { Expression } from "../../plan/tree.ts";
import { call, column, value as literal } from "../../plan/tree.ts";
import type { Lattice } from "../lattice/lattice.ts";
import type { Field } from "../lexicon/fields.ts";
import { denied, joined, membersOf } from "./expressions.ts";
import type { Condition, Measure } from "./meanings.ts";
import { type Built, made, type Phrase } from "./rule.ts";

/** A full column of numbers that starts at 0 also says whether there is any: "no visits". */
export function flagOf({ flag, column: { type, profile } }: Field): Field["flag"] {
  return (
    flag ??
    (type === "number" && profile?.min === 0 && profile.missing === 0 ? { isAmount: true, yes: 1, no: 0 } : undefined)
  );
}

/** "Stable", "with a promoter", "contains Ni": a column that says whether a row has something. */
export function having({ labels }: Lattice, measure: Measure, field: Field): Condition {
  const each = (test: (cell: Expression) => Expression): Expression =>
    joined(
      "or",
      field.names.map((name) => test(column(name))),
    );
  const flag = flagOf(field);
  const common = { isAggregate: false, measure, sort: "has" } as const;
  if (flag) {
    const test = flag.isAmount ? call(">", measure.value, literal(0)) : call("=", measure.value, literal(flag.yes));
    return { ...common, test, opposite: call("=", measure.value, literal(flag.no)) };
  }
  const nothings = labels.nothingsIn(field.column);
  if (nothings.length === 0) return { ...common, ...presence(measure, true), sort: "has" };
  return {
    ...common,
    test: each((cell) =>
      joined(
        "and",
        nothings.map((nothing) => call("!=", cell, literal(nothing))),
      ),
    ),
  };
}

export function presence(measure: Measure, isPresent: boolean): Condition {
  const cells = measure.field && measure.value.kind === "column" ? measure.field.names.map(column) : [measure.value];
  const [present, missing] = [
    joined(
      "or",
      cells.map((cell) => call("present", cell)),
    ),
    joined(
      "and",
      cells.map((cell) => call("missing", cell)),
    ),
  ];
  const [test, opposite] = isPresent ? [present, missing] : [missing, present];
  return { test, opposite, measure, isAggregate: false, sort: isPresent ? "has" : "lacks" };
}

export function checked({ meaning: measure }: Phrase<Measure>, isPresent: boolean): Built<Condition> | false {
  return (
    !measure.isAggregate &&
    made(presence(measure, isPresent), `checks column with gaps ${measure.field?.column.profile?.missing !== 0}`)
  );
}

export function negations(condition: Condition, word: string): Built<Condition>[] {
  const { test, opposite, measure, sort } = condition;
  // A run can fail a check, but "failed by cracking" denies nothing.
  if (word === "failed" && sort !== "has") return [];
  // Zero is a value, and no blank.
  if (word === "zero" && measure?.type === "number" && !(measure.field && flagOf(measure.field))) return [];
  const denial = (denying: Expression): Condition => ({
    ...condition,
    test: denying,
    opposite: test,
    members: undefined,
    values: undefined,
    shared: undefined,
    sort: sort === "has" ? "lacks" : sort === "lacks" ? "has" : "denied",
  });
  const isIdle =
    test.kind === "call" && test.name === "=" && condition.values?.members.every(({ hits }) => hits.length === 0);
  const features = [`not ${sort}`, `not ${sort} by "${word}"`, isIdle && "not of an absent value"];
  const hasGaps = measure?.field?.column.profile?.missing !== 0;
  // "Free of both A and B" has neither.
  const neither =
    condition.values?.joiner === "and" && /^(free|without|lack|neither)/.test(word) && !condition.isAggregate;
  if (!opposite) return [made(denial(denied(neither ? joined("or", membersOf("and", test)) : test)), ...features)];
  if (!hasGaps || /has|lacks/.test(sort)) return [made(denial(opposite), ...features)];
  // "Other than Pt" leaves out rows with no value, and "without Pt" keeps them.
  const assumptions = [`Rows with no ${measure?.field?.column.name} are included.`];
  return [
    made(denial(opposite), ...features),
    { ...made(denial(denied(test)), ...features, `not keeps gaps by "${word}"`), remarks: { assumptions } },
  ];
}
