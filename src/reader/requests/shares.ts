import { columnsIn } from "../../plan/folds.ts";
import { aggregate, call, type Expression } from "../../plan/tree.ts";
import { denied, joined, keyOf, over, where } from "../grammar/expressions.ts";
import { type Condition, isSingle, type Measure, type Placed, ROW_COUNT } from "../grammar/meanings.ts";
import { type Built, made } from "../grammar/rule.ts";
import type { Feature } from "../ranker/features.ts";
import { chain, type Frame, keyedTests, splitsOf, testsOf } from "./frame.ts";

interface Quantified {
  conditions: Placed<Condition>[];
  having: Expression[];
  measures: Placed<Measure>[];
}

/** "What share", "all" and "no" test some of the conditions among the rows that meet the others. */
export function quantified(frame: Frame, all: Placed<Condition>[], measures: Placed<Measure>[]): Built<Quantified>[] {
  const conditions = all.filter(({ isAggregate }) => !isAggregate);
  const having = testsOf(all.filter(({ isAggregate }) => isAggregate));
  const [share, quantifiers] = [frame.first("share"), frame.all("quantifier")];
  const marker = share ?? quantifiers[0];
  if (!marker) return [made({ conditions, having, measures })];
  const isAside = /^(these|the following)/.test(
    frame.lattice.text.slice(frame.lattice.tokens[marker.to]?.start).replace(/^of /, ""),
  );
  if (quantifiers.length > (share ? 0 : 1) || (!share && isAside)) return [];
  if (share && conditions.length === 0 && frame.first("key") && !measures.some(({ isAggregate }) => isAggregate)) {
    const part = call(
      "/",
      ROW_COUNT.value,
      over(
        where(
          frame.source,
          keyedTests(
            frame,
            frame.measures("key").map(({ value }) => value),
          ),
        ),
        ROW_COUNT.value,
      ),
    );
    const measure = {
      ...ROW_COUNT,
      value: call("*", part, { kind: "value", value: 100 }),
      from: share.from,
      to: share.to,
    };
    return [made({ conditions, having, measures: [...measures, measure] }, "share of each group")];
  }
  return chain(splitsOf(frame, conditions, marker), ({ base, tested }) => {
    const test = joined("and", testsOf(tested));
    if (!share) {
      if (!measures.some(({ isAggregate, type }) => !isAggregate || type === "number")) return [];
      const holds = marker.name === "none" ? denied(aggregate("some", test)) : aggregate("every", test);
      return [made({ conditions: base, having: [...having, holds], measures })];
    }
    const shareOf = (value: Expression, ...features: Feature[]): Built<Quantified> => {
      const measure = { ...ROW_COUNT, value, from: share.from, to: share.to };
      return made(
        { conditions: base, having, measures: [...measures.filter(({ isAggregate }) => !isAggregate), measure] },
        ...features,
      );
    };
    const total = measures.find(({ isAggregate }) => isAggregate)?.value;
    if (total?.kind === "aggregate" && total.name === "sum")
      return [
        shareOf(
          call("*", call("/", { ...total, where: test }, total), { kind: "value", value: 100 }),
          "share of a sum",
        ),
      ];
    if (total && keyOf(total) !== keyOf(ROW_COUNT.value)) return [];
    const gaps = tested.flatMap(({ measure, sort }) =>
      measure?.field?.column.profile?.missing && isSingle(measure) && /is|list|compares/.test(sort)
        ? measure.value
        : [],
    );
    const isRuledOut = (cell: Expression): boolean =>
      base.some((one) => columnsIn(one.test).includes(columnsIn(cell)[0] ?? ""));
    const open = gaps.filter((cell) => !isRuledOut(cell));
    const ofAll = joined("and", [...open.map((cell) => call("present", cell)), test]);
    return [
      shareOf(aggregate("share", ofAll)),
      open.length > 0 && shareOf(aggregate("share", test), `share of those with a ${tested[0]?.measure?.type}`),
    ];
  });
}
