import { conversion } from "../../notation/units.ts";
import { aggregate, call, value as literal } from "../../plan/tree.ts";
import { adjectiveFeature, describesNoun, orderFor } from "../grammar/context.ts";
import { keyOf, withoutRepeats } from "../grammar/expressions.ts";
import { isSingle, type Measure, type Placed, sortOf, statisticOf } from "../grammar/meanings.ts";
import { type Built, made } from "../grammar/rule.ts";
import { mayRank } from "../grammar/times.ts";
import type { Lattice } from "../lattice/lattice.ts";
import { differenceConversion } from "../lexicon/differences.ts";
import { isPlural, type Span } from "../mentions/tokens.ts";
import type { Feature } from "../ranker/features.ts";
import { chain, type Frame } from "./frame.ts";

export interface Statistic {
  name: string;
  parameter?: number;
}

export interface Measured {
  measures: Placed<Measure>[];
  /** A statistic of what the rest of the question gives, as in "the mean of the top 10". */
  outer?: Statistic;
}

const isExtreme = (name: string): boolean => /^(highest|lowest|best|worst|oldest|youngest)$/.test(name);

export function applied<M extends Measure>({ name, parameter }: Statistic, measure: M): M {
  const own = isExtreme(name) ? (orderFor(name, measure) === "highest" ? "max" : "min") : name;
  return { ...measure, ...statisticOf(own, measure, ...(parameter === undefined ? [] : [literal(parameter)])) };
}

function takes({ name }: Statistic, measure: Measure): boolean {
  if (
    measure.isAggregate ||
    !isSingle(measure) ||
    (/^(period|id)$/.test(sortOf(measure)) &&
      !isExtreme(name) &&
      name !== "mode" &&
      !measure.field?.column.annotation.holds?.includes("number"))
  )
    return false;
  return name === "mode" || measure.type === "number" || (measure.type === "date" && isExtreme(name));
}

/** The measures of a frame, each under the statistics that the question puts on it, and in the unit that it asks for. */
export function measuresOf(frame: Frame): Built<Measured>[] {
  // Nobody asks for the value that they have just given.
  const isGiven = ({ value, field }: Measure): boolean =>
    value.kind === "column" &&
    frame.conditions.some(
      ({ sort, measure, test }) =>
        sort === "is" && measure?.field === field && test.kind === "call" && test.name === "=",
    );
  if (frame.measures("measure").some(isGiven)) return [];
  const bound = frame.first("relation") ? related(frame) : withStatistics(frame);
  return chain(bound, (measured) => [inUnits(frame, measured)]);
}

/** "The lowest uptakes" may list a column that has "lowest" in its name, and "the lightest" says what is least. */
function extremeFeatures(lattice: Lattice, cue: Span, measure: Placed<Measure>): Feature[] {
  const isInName = lattice.links.some(({ field, words }) => field === measure.field && words.has(cue.from));
  return [
    `extreme in its name ${isInName} of a plural ${isPlural(lattice.tokens[measure.to - 1])}`,
    adjectiveFeature(lattice, cue, measure),
    describesNoun(lattice, measure.to) && "extreme before a noun",
  ];
}

/** A run of statistics takes the measures that follow it, or else those before it. */
function withStatistics(frame: Frame): Built<Measured>[] {
  const measures = frame.measures("measure");
  const statistics = frame.all("statistic");
  const ranks = [...frame.all("rank"), ...frame.all("sort")];
  const onEach = new Map<Placed<Measure>, Statistic[]>();
  const features: Feature[] = [];
  const put = (statistic: Placed<Statistic>, measure: Placed<Measure>, how: string): void => {
    onEach.set(measure, [...(onEach.get(measure) ?? []), statistic]);
    features.push(
      `statistic ${how}`,
      `${isExtreme(statistic.name) ? "extreme" : statistic.name === "sum" ? "sum" : "statistic"} of ${sortOf(measure)}`,
      ...(isExtreme(statistic.name) ? extremeFeatures(frame.lattice, statistic, measure) : []),
    );
  };
  const loose: typeof statistics = [];
  for (const statistic of statistics) {
    const fitting = measures.filter(
      (measure) => takes(statistic, measure) && mayRank(frame.lattice, statistic, measure),
    );
    const later = fitting.filter(({ from }) => from >= statistic.to);
    const end = Math.min(
      ...ranks.map(({ from }) => (from >= statistic.to ? from : Infinity)),
      ...statistics.map(({ from }) => (from >= (later[0]?.to ?? Infinity) ? from : Infinity)),
    );
    // A statistic reaches past its first measure only along a list.
    const isListed = (measure: Placed<Measure>, at: number): boolean =>
      at === 0 ||
      (isListed(later[at - 1] as Placed<Measure>, at - 1) &&
        /^(,|and|, and|&|or)( \S+)?$/.test(
          frame.lattice.tokens
            .slice(later[at - 1]?.to, measure.from)
            .map(({ lower }) => lower)
            .join(" "),
        ));
    const following = later.filter((measure, at) => measure.from < end && isListed(measure, at));
    const preceding = fitting.findLast(({ to }) => to <= statistic.from);
    const isRanked = ranks.some(({ from }) => from >= statistic.to) && later.length > 0;
    following.forEach((measure, at) => {
      put(statistic, measure, at > 0 ? "on a further measure" : "on the next measure");
    });
    if (following.length === 0 && preceding && !isRanked) {
      put(statistic, preceding, "on the measure before");
      const first = fitting[fitting.indexOf(preceding) - 1];
      const isPair = first?.to === preceding.from - 1 && frame.lattice.tokens[first.to]?.lower === "and";
      if (first && isPair && !onEach.has(first)) put(statistic, first, "on a further measure");
    } else if (following.length === 0) loose.push(statistic);
  }
  const all = (): Placed<Measure>[] =>
    measures.flatMap((measure) => onEach.get(measure)?.map((one) => applied(one, measure)) ?? measure);
  const [statistic, another] = loose;
  if (!statistic) return [made({ measures: all() }, ...features)];
  const choices: Built<Measured>[] = [];
  const isNested = ranks.length > 0 || measures.some(({ isAggregate }) => isAggregate) || onEach.size > 0;
  if (!another && isNested && !(isExtreme(statistic.name) && ranks.length > 0))
    choices.push(
      made(
        { measures: all(), outer: statistic },
        ...features,
        `outer statistic ${Boolean(frame.first("amount"))} ${ranks.length > 0}`,
      ),
    );
  const ranked = measures.find(
    (measure) =>
      takes(statistic, measure) && mayRank(frame.lattice, statistic, measure) && measure.from >= statistic.to,
  );
  if (!ranked) return choices;
  for (const one of loose) put(one, ranked, `past a rank ${Boolean(frame.first("amount"))}`);
  return [...choices, made({ measures: all() }, ...features)];
}

/** A correlation, a fit or a weighted mean takes two measures. */
function related(frame: Frame): Built<Measured>[] {
  const measures = frame.measures("measure");
  const numbers = withoutRepeats(
    measures.filter((measure) => takes({ name: "avg" }, measure)),
    ({ value }) => keyOf(value),
  );
  const all = [...new Set(frame.all("relation").map(({ name }) => name))];
  const names = all.length > 1 ? all.filter((name) => name !== "pearson" || all.includes("slope")) : all;
  const [first, second, third] = numbers;
  const isWeighted = names[0] === "weighted_avg";
  if (!first || !second || third || frame.all("statistic").some(({ name }) => !isWeighted || name !== "avg")) return [];
  const others = measures.filter((measure) => measure.type !== "number");
  const of = (y: Placed<Measure>, x: Measure): Measured => ({
    measures: [
      ...others,
      ...names.map((name) => ({
        ...y,
        value: aggregate(name, y.value, x.value),
        isAggregate: true,
        field: isWeighted ? y.field : undefined,
      })),
    ],
  });
  if (names.every((name) => /pearson|spearman|r_squared/.test(name))) return [made(of(first, second))];
  const cue = frame.first("relation")?.from ?? 0;
  if (isWeighted && frame.lattice.tokens[cue - 1]?.text === "-") return [made(of(second, first))];
  const words = `${names[0]} ${cue < first.from ? "before" : cue < second.from ? "between" : "after"}`;
  return [made(of(first, second), `relation in order ${words}`), made(of(second, first), `relation reversed ${words}`)];
}

/** A unit converts the measures that it fits, or only repeats that of a column. */
function inUnits(frame: Frame, measured: Measured): Built<Measured> | undefined {
  let { measures } = measured;
  const features: Feature[] = [];
  for (const { name: unit } of frame.all("unit")) {
    const changeOf = ({ field }: Measure) => conversion(field?.column.annotation.unit ?? "", unit);
    const isSame = (measure: Measure): boolean => changeOf(measure)?.factor === 1 && changeOf(measure)?.offset === 0;
    const numbers = measures.filter((measure) => measure.type === "number" && sortOf(measure) !== "count");
    const fitting = numbers.filter((measure) => changeOf(measure) || !measure.field);
    const tested = frame.conditions.flatMap(({ measure }) => measure ?? []);
    const isGloss =
      fitting.length === 0 &&
      (tested.some(changeOf) || (unit === "%" && frame.parts.some(({ role }) => /share|gap/.test(role))));
    // The checker refuses a unit that does not fit, and says why.
    const targets = fitting.length > 0 || isGloss ? fitting : numbers.slice(-1);
    if (targets.length === 0 && !isGloss) return undefined;
    features.push(
      isGloss
        ? "unit repeats a condition's"
        : fitting.length === 0
          ? "unit fits nothing"
          : fitting.every(isSame)
            ? "unit repeats"
            : "unit converts answer",
    );
    measures = measures.map((measure) => {
      if (!targets.includes(measure) || isSame(measure)) return measure;
      const difference = measure.field && differenceConversion(unit, measure.field.column);
      if (difference)
        return difference.factor === 1
          ? measure
          : { ...measure, value: call("/", measure.value, literal(difference.factor)) };
      return { ...measure, value: call("convert", measure.value, literal(unit)) };
    });
  }
  return made({ ...measured, measures }, ...features);
}
