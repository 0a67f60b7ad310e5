import type { Expression } from "../../plan/tree.ts";
import { type Condition, type Measure, type Placed, sortOf } from "../grammar/meanings.ts";
import { type Built, made } from "../grammar/rule.ts";
import type { Feature } from "../ranker/features.ts";
import { chain, conditionsOf, type Frame } from "./frame.ts";
import { type Ranked, rankingsOf } from "./rankings.ts";
import { quantified } from "./shares.ts";
import { measuresOf, type Statistic } from "./statistics.ts";

/** A request with its statistics, shares and rankings tied to their measures. */
export interface Request extends Ranked {
  conditions: Placed<Condition>[];
  having: Expression[];
  outer?: Statistic;
}

export function requestsOf(frame: Frame): Built<Request>[] {
  return chain(conditionsOf(frame), (all) =>
    chain(measuresOf(frame), ({ measures, outer }) =>
      chain(quantified(frame, all, measures), ({ conditions, having, measures: withShare }) =>
        chain(rankingsOf(frame, withShare), (ranked) => [made({ ...ranked, conditions, having, outer })]),
      ),
    ),
  );
}

/** The features of a request in one shape. */
export function shapeFeatures({ lattice }: Frame, shape: string, { asked, basis, conditions }: Request): Feature[] {
  const plain = asked.filter(({ isAggregate }) => !isAggregate);
  const isListedAfter = (before: Placed<Measure> | undefined, { from }: Placed<Measure>): boolean =>
    lattice.tokens
      .slice(before?.to, from)
      .some(({ lower }, at, between) => /^(and|,|with|\?|\.)$/.test(lower) && between.length - at <= 4);
  const questions = lattice.tokens.filter(({ lower }) => /^(what|which|how|where|when|who)$/.test(lower)).length;
  const tests = (measure: Measure): Condition | undefined =>
    conditions.find((one) => measure.field && one.measure?.field === measure.field);
  return [
    `shape ${shape}`,
    `shape ${shape} in ${lattice.opening}`,
    lattice.text.includes(" or ") && `shape ${shape} in ${lattice.opening} with or`,
    ...plain.slice(1).map((measure, at) => `shows another ${isListedAfter(plain[at], measure)}`),
    `shape ${shape} showing ${Math.min(3, plain.length)}`,
    conditions.some(({ sort }) => sort === "list") &&
      /\bboth\b/.test(lattice.text) &&
      `list with both ${shape.split(" ")[0]}`,
    questions > 1 && `asks several, and shows ${Math.min(2, asked.length + Number(Boolean(basis)))}`,
    conditions.length === 0 && `shape ${shape} of all rows`,
    shape.startsWith("rows") &&
      plain.length > 0 &&
      plain.every((measure) => /^(is|has)$/.test(tests(measure)?.sort ?? "")) &&
      "shows only what it is given",
    ...plain.flatMap((measure) => [
      `shape ${shape} shows ${sortOf(measure)}`,
      `shows ${sortOf(measure)} in ${lattice.opening}`,
      tests(measure) && `shows what it tests as ${tests(measure)?.sort}`,
    ]),
  ];
}
