import { conversion } from "../../notation/units.ts";
import type { Expression } from "../../plan/tree.ts";
import { call, column, value as literal } from "../../plan/tree.ts";
import type { Lattice } from "../lattice/lattice.ts";
import { amountsBeside } from "../lexicon/row-names.ts";
import { bind } from "./bind.ts";
import { keyOf } from "./expressions.ts";
import { isSingle, type Measure, measureOf, sortOf, statisticOf, type Values } from "./meanings.ts";
import { type Built, made, type Phrase, type Rule, rule } from "./rule.ts";
import { mayRank } from "./times.ts";

const MOST_NUMBERED_KINDS = 12;
const FUNCTIONS: Record<string, (operand: Expression) => Expression> = {
  inverse: (operand) => call("/", literal(1), operand),
  root: (operand) => call("sqrt", operand),
  square: (operand) => call("power", operand, literal(2)),
};

export function isCalculable(measure: Measure): boolean {
  return (
    measure.type === "number" && isSingle(measure) && !measure.field?.column.annotation.holds && !measure.field?.isIndex
  );
}

function formula(value: Expression, operands: Measure[]): Built<Measure> {
  const cover = Math.min(...operands.map((operand) => operand.cover));
  return made({ value, type: "number", isAggregate: operands.some(({ isAggregate }) => isAggregate), cover });
}

function combined(sign: string, one: Phrase<Measure>, other: Phrase<Measure>): Built<Measure> | undefined {
  if (sign === "from") return combined("-", other, one);
  const [left, right] = [one.meaning, other.meaning];
  if (
    !isCalculable(left) ||
    !isCalculable(right) ||
    (sign !== "-" && [left, right].some((operand) => sortOf(operand) === "year")) ||
    left.isAggregate !== right.isAggregate
  )
    return undefined;
  const [first, second] = [left, right].map(({ field }) => field?.column.annotation.unit);
  if (keyOf(left.value) === keyOf(right.value) || (/[+-]/.test(sign) && first && second && !conversion(first, second)))
    return undefined;
  const built = formula(call(sign, left.value, right.value), [left, right]);
  return {
    ...built,
    features: [
      left.isAggregate && "arithmetic on statistics",
      ["arithmetic cover", built.meaning.cover],
      built.meaning.cover < 0.6 && "arithmetic on vague names",
    ],
  };
}

/** A number that stands by itself, as in "top 3" and "1000 / T". */
export function plainNumber({ members: [only, other] }: Values): number | undefined {
  return only?.kind === "number" && !other && only.op === "=" && !only.unit ? only.number : undefined;
}

function applied(name: string, { meaning }: Phrase<Measure>): Built<Measure> | false {
  const value = FUNCTIONS[name]?.(meaning.value) ?? call(name, meaning.value);
  return isCalculable(meaning) && formula(value, [meaning]);
}

function periodOf(period: string, date: Measure): Built<Measure> | false {
  return (
    date.type === "date" &&
    date.value.kind === "column" &&
    made({ ...date, value: call(period, date.value), type: period === "year" ? "number" : "date", field: undefined })
  );
}

/** "The W content" is the amount beside W, in whichever numbered pair has it. */
export function amountsOf(lattice: Lattice, values: Values): { held: Expression; amount: Measure }[][] {
  const [member, other] = values.members;
  if (other || member?.kind !== "text" || member.hits.length === 0 || member.likeness) return [];
  return lattice.fields.flatMap((family) => {
    const isHeld =
      family.names.length > 1 && (member.element || member.hits.some((hit) => family.names.includes(hit.column)));
    const amounts = isHeld ? amountsBeside(family, lattice.lexicon) : undefined;
    const test = amounts && bind(lattice, measureOf(family, 0), values)[0]?.meaning.test;
    const tests = test?.kind === "call" && test.name === "or" ? test.of : [];
    if (!amounts || tests.length !== amounts.length) return [];
    return [amounts.map((field, at) => ({ held: tests[at] ?? column(""), amount: measureOf(field, 0) }))];
  });
}

const operator = rule("operator", "measure", ["measure", "operator", "measure"], 2, (_, left, cue, right) => {
  // "Yield per plate" groups, since the numbers of plates are no amounts.
  const { annotation, profile } = right.meaning.field?.column ?? {};
  const isKey = !annotation?.unit && profile?.isInteger && profile.distinct <= MOST_NUMBERED_KINDS;
  return !(cue.meaning.phrase === "per" && isKey) && combined(cue.meaning.name, left, right);
});

export const MEASURE_RULES: Rule[] = [
  rule(
    "percentile of",
    "measure",
    ["place", "percentile", "measure"],
    1,
    (_, place, __, { meaning }) =>
      isCalculable(meaning) && !meaning.isAggregate && made(statisticOf("percentile", meaning, literal(place.meaning))),
  ),
  rule("measure with unit", "measure", ["measure", "unit"], 1, (_, { meaning }, unit) => {
    const own = meaning.field?.column.annotation.unit;
    const change = own === undefined ? undefined : conversion(own, unit.meaning.unit);
    const isSame = change?.factor === 1 && change.offset === 0;
    return (
      meaning.type === "number" && (isSame || !own) && made(meaning, isSame ? "gloss of unit" : "gloss of no unit")
    );
  }),
  rule("period", "measure", ["period"], 0, ({ fields }, cue) =>
    fields
      .filter(({ column }) => column.type === "date")
      .map((field) => periodOf(cue.meaning.name, measureOf(field, 1))),
  ),
  rule("period of date", "measure", ["period", "measure"], 2, (_, cue, date) =>
    periodOf(cue.meaning.name, date.meaning),
  ),
  rule("date's period", "measure", ["measure", "period"], 0, (_, date, cue) =>
    periodOf(cue.meaning.name, date.meaning),
  ),
  rule("function of", "measure", ["function", "measure"], 3, (_, cue, operand) => applied(cue.meaning.name, operand)),
  rule(
    "function after",
    "measure",
    ["measure", "function"],
    0,
    (_, operand, cue) => cue.meaning.name === "square" && applied("square", operand),
  ),
  rule("number over", "measure", ["values", "operator", "measure"], 0, ({ tokens }, values, cue, { meaning }) => {
    // The hyphen of "first-year" subtracts nothing.
    const number = tokens[values.from]?.kind === "number" ? plainNumber(values.meaning) : undefined;
    const { name } = cue.meaning;
    return (
      number !== undefined &&
      name !== "from" &&
      isCalculable(meaning) &&
      formula(call(name, literal(number), meaning.value), [meaning])
    );
  }),
  operator,
  operator,
  rule("by a number", "measure", ["measure", "operator", "values"], 1, (_, { meaning }, cue, values) => {
    const number = plainNumber(values.meaning);
    const { name } = cue.meaning;
    return (
      number !== undefined &&
      !/^(over|subtracted from)$/.test(cue.meaning.phrase) &&
      isCalculable(meaning) &&
      formula(call(name, meaning.value, literal(number)), [meaning])
    );
  }),
  rule("operation of", "measure", ["operation", "measure", "measure"], 2, (_, cue, left, right) =>
    combined(cue.meaning.name, left, right),
  ),
  rule(
    "and another term",
    "measure",
    ["measure", "joiner", "measure"],
    0,
    (_, left, cue, right) =>
      cue.meaning.name === "and" &&
      left.meaning.value.kind === "call" &&
      left.meaning.value.name === "+" &&
      combined("+", left, right),
  ),
  rule("operation after", "measure", ["measure", "measure", "operation"], 3, (_, left, right, cue) =>
    combined(cue.meaning.name, left, right),
  ),
  rule(
    "operation named",
    "measure",
    ["measure", "operation"],
    1,
    (_, { meaning }, cue) => meaning.value.kind === "call" && meaning.value.name === cue.meaning.name && made(meaning),
  ),
  rule(
    "function of a formula",
    "measure",
    ["function", "measure"],
    1,
    (_, cue, operand) => operand.meaning.value.kind === "call" && applied(cue.meaning.name, operand),
  ),
  rule(
    "statistic of",
    "measure",
    ["statistic", "measure"],
    2,
    (_, cue, { meaning }) =>
      isCalculable(meaning) && !meaning.isAggregate && made(statisticOf(cue.meaning.name, meaning)),
  ),
  rule(
    "extreme of",
    "measure",
    ["superlative", "measure"],
    2,
    (lattice, { meaning: { name }, from, to }, { meaning }) =>
      isCalculable(meaning) &&
      mayRank(lattice, { from, to }, meaning) &&
      !meaning.isAggregate &&
      /highest|lowest/.test(name) &&
      made(statisticOf(name === "highest" ? "max" : "min", meaning)),
  ),
  rule(
    "operator on statistics",
    "measure",
    ["measure", "operator", "measure"],
    1,
    (_, left, cue, right) => left.meaning.isAggregate && combined(cue.meaning.name, left, right),
  ),
];
