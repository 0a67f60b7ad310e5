import { aggregate, call, type Expression, type Query } from "../../plan/tree.ts";
import { operatorFor } from "../grammar/context.ts";
import { denied, keyOf, over, where, withoutRepeats } from "../grammar/expressions.ts";
import {
  type Condition,
  isSingle,
  type Measure,
  type Placed,
  ROW_COUNT,
  sortOf,
  statisticOf,
} from "../grammar/meanings.ts";
import { type Built, made } from "../grammar/rule.ts";
import { wordBefore } from "../lattice/lattice.ts";
import { claimed } from "./claims.ts";
import { chain, type Frame, isYesOrNo, mayBeClaim, namesOneRow, type RequestRule, testsOf } from "./frame.ts";
import { measuresOf } from "./statistics.ts";

const COUNTING = /^(more|fewer|less|as|outnumbers?|numbers?|counts?|ratio|difference|minus|equal|equally)$/;

type Sides = [left: Expression[], right: Expression[]];

/** The two sets of rows that are held against each other. Conditions that are not paired hold for both. */
function sidesOf(frame: Frame): Built<Sides>[] {
  const { conditions } = frame;
  const sides: Sides = [[], []];
  let pairs = 0;
  const partnersOf = (one: Condition): Placed<Condition>[] =>
    conditions.filter(({ measure }) => measure?.field !== undefined && measure.field === one.measure?.field);
  for (const condition of conditions) {
    const partners = partnersOf(condition);
    const pair = condition.members?.length === 2 && partners.length === 1 ? condition.members : undefined;
    const isRepeat = partners.some((other) => other !== condition && other.members?.length === 2);
    if (condition.members?.length === 2 && partners.length === 3) continue;
    const own = partners.filter((other) => !isRepeat || other.members?.length !== 2);
    if (pair || own.length === 2) pairs++;
    sides.forEach((side, at) => {
      const test = pair?.[at] ?? (own.length === 2 ? own[at]?.test : condition.test);
      if (test) side.push(test);
    });
  }
  const [than, rest] = [frame.first("than"), frame.first("rest")];
  if (pairs > 0) return rest ? [] : [made(sides, "sides paired")];
  if (rest) {
    return conditions.map((one) => {
      const others = testsOf(conditions.filter((other) => other !== one));
      return made<Sides>(
        [
          [...others, one.test],
          [...others, one.opposite ?? denied(one.test)],
        ],
        `sides by the rest ${one === conditions.at(-1)}`,
      );
    });
  }
  const left = conditions.filter(({ to }) => than && to <= than.from);
  const right = conditions.filter((one) => !left.includes(one));
  return left.length > 0 ? [made([testsOf(left), testsOf(right)], `sides by than ${right.length > 0}`)] : [];
}

/** The two numbers or cells: one measure in two sets of rows, or two measures in one. */
function operandsOf(frame: Frame): Built<{ measure: Measure; left: Expression; right: Expression }>[] {
  return chain(measuresOf(frame), ({ measures, outer }) => {
    const [measure = ROW_COUNT, second, third] = withoutRepeats(measures, ({ value }) => keyOf(value));
    if (outer || third || !isSingle(measure) || frame.conditions.some(({ isAggregate }) => isAggregate)) return [];
    const of = (tests: Expression[], { value }: Measure): Expression => over(where(frame.source, tests), value);
    if (second) {
      const tests = testsOf(frame.conditions);
      const isAlike =
        new Set(frame.conditions.map((one) => one.measure?.field ?? one)).size === tests.length &&
        !frame.conditions.some(
          (one) => one.measure?.field && [measure.field, second.field].includes(one.measure.field),
        ) &&
        second.isAggregate === measure.isAggregate &&
        second.type === measure.type &&
        (measure.isAggregate || tests.length > 0);
      // Two means are held against each other in the rows that have both.
      const cells = [measure, second].map(({ value }) => (value.kind === "aggregate" ? (value.of[0] ?? value) : value));
      const isOneMean = [measure, second].some(({ value }) => value.kind === "aggregate" && value.name === "avg");
      const paired = [...tests, ...cells.map((cell) => call("present", cell))];
      const [left, right] = cells.map((cell) => of(paired, { ...measure, value: aggregate("avg", cell) }));
      return [
        isAlike &&
          made({ measure, left: of(tests, measure), right: of(tests, second) }, `contrast of two ${sortOf(measure)}`),
        isOneMean &&
          !frame.conditions.some((one) => [measure.field, second.field].includes(one.measure?.field)) &&
          ![measure, second].some((one) => one.field?.isIndex) &&
          measure.isAggregate !== second.isAggregate &&
          cells[0]?.kind === "column" &&
          cells[1]?.kind === "column" &&
          keyOf(cells[0]) !== keyOf(cells[1]) &&
          left &&
          right &&
          made({ measure, left, right }, "contrast of paired means"),
      ];
    }
    // With nothing named, rows are counted, but only where the words say so: "higher" is about something else.
    const mayCount = frame.lattice.tokens.some(({ lower }) => COUNTING.test(lower));
    if (measures.length === 0 && (!mayCount || frame.conditions.some((one) => namesOneRow(frame, one)))) return [];
    const isCounted =
      frame.lattice.opening === "how many" && !measure.isAggregate && measure.field?.column.profile?.isInteger;
    return chain(sidesOf(frame), ([left, right]) =>
      [measure, ...(isCounted ? [statisticOf("sum", measure)] : [])].map((one) =>
        made(
          { measure, left: of(left, one), right: of(right, one) },
          `contrast of ${measures.length === 0 ? "rows" : one === measure ? sortOf(measure) : "sums"}`,
        ),
      ),
    );
  });
}

function distances(frame: Frame, measure: Measure, left: Expression, right: Expression): Built<Expression>[] {
  const names = frame.all("gap").map(({ name }) => name);
  const comparative = frame.first("comparative");
  const isLower = comparative !== undefined && operatorFor(comparative.name, measure) === "<";
  const isMinus = frame.all("than").some(({ name }) => name === "minus");
  const second = frame.conditions.at(-1);
  const isFromTo =
    /\bfrom\b.*\bto\b/.test(frame.lattice.text) ||
    (second && wordBefore(frame.lattice, second.from) === "to" && !names.includes("ratio"));
  const way =
    names.find((name) => /rise|fall/.test(name)) ??
    (comparative ? (isLower ? "lower" : "higher") : isMinus ? "minus" : "plain");
  const kind = names.find((name) => /ratio|percent/.test(name)) ?? "difference";
  // "From A to B" starts at the first, and "A is higher than B" at the second.
  const [start, end] = isFromTo || (/rise|fall/.test(way) && kind !== "ratio") ? [left, right] : [right, left];
  const isDown = /fall|lower/.test(way);
  const feature = `distance ${kind} in ${frame.lattice.opening}`;
  if (kind === "ratio") return [made(isDown ? call("/", start, end) : call("/", end, start), feature)];
  if (kind === "percent") {
    const change = call("percent_change", start, end);
    return [made(isDown ? call("-", { kind: "value", value: 0 }, change) : change, feature)];
  }
  const difference = isDown ? call("-", start, end) : call("-", end, start);
  return [
    made(difference, feature, `distance ${way}`),
    ...(way === "plain" ? [made(call("abs", difference), feature, "distance either way")] : []),
  ];
}

export const CONTRAST: RequestRule = {
  name: "contrast",
  takes: [
    "condition",
    "measure",
    "mention",
    "statistic",
    "unit",
    "comparative",
    "likeness",
    "gap",
    "than",
    "rest",
    "deny",
  ],
  build(frame) {
    const [comparatives, likeness] = [frame.all("comparative"), frame.first("likeness")];
    const [comparative] = comparatives;
    const gaps = frame.all("gap");
    const isDistance = gaps.length > 0 || frame.all("than").some(({ name }) => name === "minus");
    if (
      comparatives.length + frame.all("likeness").length > 1 ||
      (isDistance ? likeness || frame.first("deny") : !comparative && !likeness)
    )
      return [];
    if (gaps.length > 0 && !comparative && gaps.every(({ name }) => name === "extent") && !frame.first("than"))
      return [];
    if (isDistance ? isYesOrNo(frame) : !mayBeClaim(frame)) return [];
    // "Is A or B higher?" asks which.
    if (
      !isDistance &&
      !likeness &&
      !frame.first("than") &&
      / or /.test(frame.lattice.text) &&
      !/ than /.test(frame.lattice.text)
    )
      return [];
    // "How far above B is A?" and "Relative to B, ..." name the reference first.
    const operands = frame.conditions.length > 1 ? frame.conditions : frame.measures("measure");
    const start = Math.min(...operands.map(({ from }) => from));
    const lead =
      frame.first("than") ??
      (/^(above|below)$/.test(frame.lattice.tokens[comparative?.from ?? -1]?.lower ?? "") ? comparative : undefined);
    const isTurned =
      /^subtract/.test(frame.lattice.tokens[lead?.from ?? -1]?.lower ?? "") ||
      (lead !== undefined && lead.to <= start && operands.length > 1 && (lead === comparative || lead.from === 0));
    return chain(operandsOf(frame), ({ measure, left: first, right: second }) => {
      const [left, right] = isTurned ? [second, first] : [first, second];
      if (!isDistance)
        return [
          claimed(
            frame,
            "contrast",
            call(likeness?.name ?? operatorFor(comparative?.name ?? "", measure), left, right),
          ),
        ];
      return measure.type === "text"
        ? []
        : chain(distances(frame, measure, left, right), (value) => [made<Query>({ kind: "number", value })]);
    });
  },
};
