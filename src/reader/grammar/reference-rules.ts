import type { Expression, Relation } from "../../plan/tree.ts";
import { aggregate, call, value as literal } from "../../plan/tree.ts";
import { linkFeatures } from "../lattice/column-links.ts";
import type { Lattice } from "../lattice/lattice.ts";
import type { Cue } from "../mentions/cues.ts";
import type { ValueMention } from "../mentions/value.ts";
import { bind } from "./bind.ts";
import { operatorFor, sourceOf } from "./context.ts";
import { denied, joined, keyOf, over, POSITION, where } from "./expressions.ts";
import {
  type Condition,
  isSingle,
  type Meanings,
  type Measure,
  measureOf,
  sortOf,
  statisticOf,
  type Values,
} from "./meanings.ts";
import { isCalculable, plainNumber } from "./measure-rules.ts";
import { type Built, made, type Phrase, type Rule, rule } from "./rule.ts";

type Reference = Meanings["reference"];

const EXTREMES: Record<string, string> = { highest: "max", best: "max", lowest: "min", worst: "min" };
const namesRows = ({ sort, isAggregate, measure }: Condition): boolean =>
  !isAggregate &&
  !(sort === "is" && measure?.type === "number" && !measure.field?.column.profile?.isInteger && measure.cover === 0) &&
  (/^(is|mixed)$/.test(sort) || (sort === "has" && measure?.field?.flag !== undefined));

/** A measure against its own value in other rows, against a statistic, or against another measure. */
function against(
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
function subjectOf({ measure, condition, statistic }: Reference): Measure | undefined {
  const [inner] = measure?.value.kind === "aggregate" ? measure.value.of : [];
  if (measure && inner) return { ...measure, value: inner, isAggregate: false };
  return condition && !statistic ? measure : undefined;
}

const operatorOf = (cue: Cue, measure: Measure): ValueMention["op"] =>
  cue.kind === "likeness" ? (cue.name as ValueMention["op"]) : operatorFor(cue.name, measure);

export function compared(lattice: Lattice, cue: Cue, measure: Measure, reference: Reference): Built<Condition>[] {
  return against(lattice, operatorOf(cue, measure), measure, reference);
}

/** "A higher yield than 50%" keeps its comparison apart from its number. */
function thanNumber(
  lattice: Lattice,
  op: ValueMention["op"],
  measure: Measure,
  { members: [only, other] }: Values,
): Built<Condition>[] {
  if (!only || other || only.kind === "text" || only.op !== "=") return [];
  return op === "=" ? [] : bind(lattice, measure, { members: [{ ...only, op }], joiner: "or" });
}

/** "A is more than 7 K above B" tests their difference, in the unit that both have. */
function apartBy(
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

function beside(lattice: Lattice, cue: Cue, { meaning: anchor }: Phrase<Condition>): Built<Condition>[] {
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

export const REFERENCE_RULES: Rule[] = [
  rule(
    "refers to rows",
    "reference",
    ["condition"],
    0,
    (_, { meaning }) => namesRows(meaning) && made({ condition: meaning }),
  ),
  rule("refers to measure", "reference", ["measure"], 0, (_, { meaning }) => made({ measure: meaning })),
  rule("refers to statistic", "reference", ["statistic"], 0, (_, cue) => made({ statistic: cue.meaning.name })),
  rule(
    "refers to extreme",
    "reference",
    ["superlative"],
    0,
    (_, { meaning: { name } }) => name in EXTREMES && made({ statistic: EXTREMES[name] }),
  ),
  rule(
    "reference of rows",
    "reference",
    ["reference", "condition"],
    3,
    (_, { meaning }, rows) =>
      !meaning.condition && namesRows(rows.meaning) && made({ ...meaning, condition: rows.meaning }),
  ),
  rule(
    "rows' reference",
    "reference",
    ["condition", "reference"],
    2,
    (_, rows, { meaning }) =>
      !meaning.condition && namesRows(rows.meaning) && made({ ...meaning, condition: rows.meaning }),
  ),
  rule(
    "reference narrowed",
    "reference",
    ["reference", "condition"],
    2,
    (_, { meaning }, { meaning: more }) =>
      meaning.condition !== undefined &&
      more.sort === "is" &&
      !more.isAggregate &&
      more.measure?.field !== meaning.condition.measure?.field &&
      made({
        ...meaning,
        condition: { test: joined("and", [meaning.condition.test, more.test]), isAggregate: false, sort: "mixed" },
      }),
  ),
  rule(
    "than whom",
    "reference",
    ["than", "reference"],
    2,
    (_, cue, { meaning }) => cue.meaning.phrase === "than" && made(meaning),
  ),
  rule("is above", "condition", ["measure", "comparative", "reference"], 3, (lattice, measure, cue, reference) =>
    compared(lattice, cue.meaning, measure.meaning, reference.meaning),
  ),
  rule("higher than", "condition", ["comparative", "measure", "reference"], 3, (lattice, cue, measure, reference) =>
    compared(lattice, cue.meaning, measure.meaning, reference.meaning),
  ),
  rule("heavier than", "condition", ["comparative", "reference"], 3, (lattice, cue, reference) =>
    lattice.links
      .filter(({ from, to }) => from === cue.from && to === cue.to)
      .flatMap((link) =>
        compared(lattice, cue.meaning, measureOf(link.field, link.cover), reference.meaning).map((built) => ({
          ...built,
          features: [...built.features, ...linkFeatures(link, lattice)],
        })),
      ),
  ),
  rule("is the same", "condition", ["measure", "likeness", "reference"], 3, (lattice, measure, cue, reference) =>
    compared(lattice, cue.meaning, measure.meaning, reference.meaning),
  ),
  rule("same as", "condition", ["likeness", "measure", "reference"], 3, (lattice, cue, measure, reference) =>
    reference.from > measure.to ? compared(lattice, cue.meaning, measure.meaning, reference.meaning) : [],
  ),
  rule(
    "higher than number",
    "condition",
    ["comparative", "measure", "than", "values"],
    1,
    (lattice, cue, measure, _, values) =>
      thanNumber(lattice, operatorOf(cue.meaning, measure.meaning), measure.meaning, values.meaning),
  ),
  rule("above a level of", "condition", ["comparative", "measure", "values"], 1, (lattice, cue, measure, values) =>
    /er$/.test(cue.meaning.phrase) && !/over|under/.test(cue.meaning.phrase)
      ? []
      : thanNumber(lattice, operatorOf(cue.meaning, measure.meaning), measure.meaning, values.meaning),
  ),
  rule("at least a level of", "condition", ["likeness", "measure", "values"], 1, (lattice, cue, measure, values) =>
    thanNumber(lattice, operatorOf(cue.meaning, measure.meaning), measure.meaning, values.meaning),
  ),
  rule("times the", "condition", ["measure", "factor", "reference"], 2, (lattice, { meaning }, factor, reference) =>
    isCalculable(meaning) ? against(lattice, factor.meaning.op, meaning, reference.meaning, factor.meaning.number) : [],
  ),
  rule("times its", "condition", ["factor", "reference"], 1, (lattice, { meaning: factor }, { meaning }) => {
    const own = subjectOf(meaning);
    return own && isCalculable(own) ? against(lattice, factor.op, own, meaning, factor.number) : [];
  }),
  rule("above its", "condition", ["comparative", "reference"], 2, (lattice, cue, { meaning }) => {
    const own = subjectOf(meaning);
    return own ? compared(lattice, cue.meaning, own, meaning) : [];
  }),
  rule("above by", "condition", ["measure", "values", "comparative", "measure"], 2, (lattice, left, by, cue, right) =>
    apartBy(lattice, cue.meaning, left.meaning, right.meaning, by.meaning),
  ),
  rule(
    "exceeds by",
    "condition",
    ["measure", "comparative", "measure", "values"],
    2,
    (lattice, left, cue, right, by) =>
      lattice.tokens[by.from - 1]?.lower === "by"
        ? apartBy(lattice, cue.meaning, left.meaning, right.meaning, by.meaning)
        : [],
  ),
  rule(
    "same two as",
    "condition",
    ["likeness", "measure", "joiner", "measure", "reference"],
    2,
    (lattice, cue, first, joiner, second, { meaning: reference }) => {
      const [some, others] = [first, second].map(({ meaning }) => compared(lattice, cue.meaning, meaning, reference));
      if (joiner.meaning.name !== "and" || reference.measure || !reference.condition) return [];
      return (some ?? []).map(({ meaning, features }, at) => {
        const other = others?.[at]?.meaning.test;
        return other && made({ ...meaning, test: joined("and", [meaning.test, other]) }, ...features);
      });
    },
  ),
  rule("beside", "condition", ["neighbour", "condition"], 3, (lattice, cue, anchor) =>
    beside(lattice, cue.meaning, anchor),
  ),
  rule("row number", "condition", ["rows", "values"], 1, (_, noun, values) => {
    const place = plainNumber(values.meaning);
    return (
      noun.meaning === "row" &&
      place !== undefined &&
      made({ test: call("=", POSITION, literal(place)), isAggregate: false, sort: "is" } as Condition)
    );
  }),
];
