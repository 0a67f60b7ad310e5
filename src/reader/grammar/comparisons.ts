// The conditions that hold a measure against a reference, a number or the place of a row.
import type { Expression, Relation } from "../../plan/tree.ts";
import { aggregate, call, value as literal } from "../../plan/tree.ts";
import type { Lattice } from "../lattice/lattice.ts";
import type { Cue } from "../mentions/cues.ts";
import type { ValueMention } from "../mentions/value.ts";
import { bind } from "./bind.ts";
import { operatorFor, sourceOf } from "./context.ts";
import { denied, joined, keyOf, over, POSITION, where } from "./expressions.ts";
import { type Condition, isSingle, type Meanings, type Measure, sortOf, statisticOf, type Values } from "./meanings.ts";
import { isCalculable } from "./measure-rules.ts";
import { type Built, made, type Phrase } from "./rule.ts";

type Reference = Meanings["reference"];

/** A measure against its own value in other rows, against a statistic, or against another measure. */
export function against(
  lattice: Lattice,
  operator: string,
  measure: Measure,
  reference: Reference,
  factor = 1,
): Built<Condition>[] {
  const other = reference.measure ?? measure;
  const isSame = keyOf(other.value) === keyOf(measure.value);
  if (
    (measure.type === "text" && /[<>]/.test(operator)) ||
    other.type !== measure.type ||
    !isSingle(measure) ||
    !isSingle(other)
  )
    return [];
  const condition = (right: Expression, ...more: Expression[]): Condition => ({
    test: joined("and", [
      call(operator, measure.value, factor === 1 ? right : call("*", literal(factor), right)),
      ...more,
    ]),
    isAggregate: measure.isAggregate,
    measure,
    sort: "refers",
  });
  if (
    !reference.condition &&
    !reference.statistic &&
    other.isAggregate === measure.isAggregate &&
    !(isSame && other.isAggregate)
  )
    return isSame
      ? []
      : [
          made(
            condition(other.value),
            "against a column",
            other.field?.column.annotation.unit === measure.field?.column.annotation.unit &&
              "against a column of one unit",
          ),
        ];
  if (reference.statistic && !isCalculable(other)) return [];
  // "Beats run 4 on yield" does not hold the run's number against a yield.
  if (!isSame && reference.condition && (measure.type === "text" || sortOf(measure) === "id")) return [];
  // A column against its own value in the rows that have some value is no more than that value.
  if (reference.condition?.measure && reference.condition.measure.field?.column === other.field?.column) return [];
  const inner = other.value.kind === "aggregate" && other.value.of[0] ? { ...other, value: other.value.of[0] } : other;
  const target = reference.statistic ? statisticOf(reference.statistic, inner) : other;
  const rows = where(sourceOf(lattice), reference.condition ? [reference.condition.test] : []);
  const features = [
    `against ${target.isAggregate ? "statistic" : "cell"} of ${reference.condition?.sort ?? "all"} in ${lattice.opening}`,
    other.field !== measure.field && "against another column",
  ];
  const plain = made(condition(over(rows, target.value)), ...features);
  const keepsIt = /\b(includ(e|ing)|count(ing)?) (it|itself|that one)\b|\b(it|itself) included\b/i.test(lattice.text);
  if (operator !== "=" || !reference.condition || keepsIt) return [plain];
  const saysOther = /\b(other|else|another|besides)\b/i.test(lattice.text);
  return [
    plain,
    made(
      condition(over(rows, target.value), denied(reference.condition.test)),
      ...features,
      `leaves out its reference ${saysOther}`,
    ),
  ];
}

/** In "above the mean yield" and "beats R17 on yield", the reference also says what is held against it. */
export function subjectOf({ measure, condition, statistic }: Reference): Measure | undefined {
  const [inner] = measure?.value.kind === "aggregate" ? measure.value.of : [];
  if (measure && inner) return { ...measure, value: inner, isAggregate: false };
  return condition && !statistic ? measure : undefined;
}

export const operatorOf = (cue: Cue, measure: Measure): ValueMention["op"] =>
  cue.kind === "likeness" ? (cue.name as ValueMention["op"]) : operatorFor(cue.name, measure);

export function compared(lattice: Lattice, cue: Cue, measure: Measure, reference: Reference): Built<Condition>[] {
  return against(lattice, operatorOf(cue, measure), measure, reference);
}

/** "A higher yield than 50%" keeps its comparison apart from its number. */
export function thanNumber(
  lattice: Lattice,
  op: ValueMention["op"],
  measure: Measure,
  { members: [only, other] }: Values,
): Built<Condition>[] {
  if (!only || other || only.kind === "text" || only.op !== "=") return [];
  return op === "=" ? [] : bind(lattice, measure, { members: [{ ...only, op }], joiner: "or" });
}

/** "A is more than 7 K above B" tests their difference, in the unit that both have. */
export function apartBy(
  lattice: Lattice,
  cue: Cue,
  left: Measure,
  right: Measure,
  { members, joiner }: Values,
): Built<Condition>[] {
  const unit = left.field?.column.annotation.unit;
  const isFit = [left, right].every(
    (one) => isCalculable(one) && !one.isAggregate && one.field?.column.annotation.unit === unit,
  );
  if (!isFit || left.field === right.field || members.some((one) => one.op === "=" || (one.unit ?? unit) !== unit))
    return [];
  const [high, low] = operatorFor(cue.name, left) === ">" ? [left, right] : [right, left];
  const gap = { ...left, value: call("-", high.value, low.value), field: undefined };
  return bind(lattice, gap, { members: members.map((one) => ({ ...one, unit: undefined })), joiner });
}

export function beside(lattice: Lattice, cue: Cue, { meaning: anchor }: Phrase<Condition>): Built<Condition>[] {
  const { profile, annotation } = anchor.measure?.field?.column ?? {};
  const isMeasured = anchor.measure?.type === "number" && !annotation?.holds && !profile?.isInteger;
  // "After the monsoon" is about no one row.
  const isKind = (profile?.distinct ?? Infinity) < Math.min(5, lattice.lexicon.table.rows / 4);
  if (isKind || anchor.sort !== "is" || lattice.tokens[cue.to]?.text === ":" || anchor.isAggregate || isMeasured)
    return [];
  const isAfter = cue.name === "after";
  // "Before day 130" is about the days, wherever their rows stand.
  const isNumber = anchor.measure?.type === "number";
  if (isNumber && /^(above|below)$/.test(cue.phrase) && !anchor.measure?.field?.isIndex) return [];
  const byValue =
    isNumber &&
    anchor.measure &&
    anchor.values &&
    thanNumber(lattice, isAfter ? ">" : "<", anchor.measure, anchor.values);
  if (
    anchor.measure?.type === "text" &&
    anchor.values?.members.some(({ hits }) => !hits.some(({ column }) => anchor.measure?.field?.names.includes(column)))
  )
    return [];
  const rows: Relation = where(sourceOf(lattice), [anchor.test]);
  const place = over(rows, aggregate(isAfter ? "max" : "min", POSITION));
  const condition = (test: Expression): Condition => ({
    test,
    isAggregate: false,
    measure: anchor.measure,
    sort: "refers",
  });
  const next = made(
    condition(call("=", POSITION, call(isAfter ? "+" : "-", place, literal(1)))),
    `next row in ${lattice.opening}`,
    `next row "${cue.phrase}"`,
  );
  const isAmount = anchor.measure && sortOf(anchor.measure) === "number" && /^(after|before)$/.test(cue.phrase);
  return [
    ...(isAmount && !/^(right|just|immediately|directly|comes?|came)$/.test(lattice.tokens[cue.from - 1]?.lower ?? "")
      ? []
      : [next]),
    ...(byValue || [made(condition(call(isAfter ? ">" : "<", POSITION, place)))]).map((built) => ({
      ...built,
      features: [...built.features, `all further rows in ${lattice.opening}`],
    })),
  ];
}
