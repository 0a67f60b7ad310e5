import { adjectiveFeature, orderFor } from "../grammar/context.ts";
import { keyOf, POSITION } from "../grammar/expressions.ts";
import { isSingle, type Measure, type Order, type Placed, sortOf } from "../grammar/meanings.ts";
import { type Built, made } from "../grammar/rule.ts";
import { mayRank } from "../grammar/times.ts";
import { governorOf } from "../lattice/lattice.ts";
import { chain, type Frame } from "./frame.ts";
import type { Ranking } from "./selection.ts";

export interface Ranked {
  rankings: Ranking[];
  /** What they go by, which the answer also shows. */
  basis?: Measure;
  /** The other measures. */
  asked: Placed<Measure>[];
}

const reversed = (order: Order): Order => (order === "highest" ? "lowest" : "highest");

/** The ways that a frame's "highest", "top 3" and "sorted" can take their measure. */
export function rankingsOf(frame: Frame, measures: Placed<Measure>[]): Built<Ranked>[] {
  const [ranks, sorts, amounts, places] = [
    frame.all("rank"),
    frame.all("sort"),
    frame.all("amount"),
    frame.all("place"),
  ];
  // "The top 3 with the lowest error" says it twice, and the plainer word counts.
  const plainest = <P extends { name: string }>(parts: P[]): P | undefined =>
    parts.findLast(({ name }) => /highest|lowest|oldest|youngest/.test(name)) ?? parts.at(-1);
  const [rank, sort] = [ranks.find(({ by }) => by) ?? plainest(ranks), plainest(sorts)];
  const [count, from] = [amounts[0]?.count, places[0]?.count];
  const isMixed =
    new Set(ranks.flatMap(({ name, by }) => (/highest|lowest/.test(name) ? name + (by ? keyOf(by) : "") : []))).size >
    1;
  if (isMixed || ranks.length > 2 || amounts.length > 1 || places.length > 1) return [];
  // "Second in hardness" ranks without a superlative.
  const implied =
    places[0] && measures.some(({ type, from }) => type === "number" && from > (places[0]?.to ?? 0))
      ? { ...places[0], role: "rank", name: "best", by: undefined, shows: undefined }
      : undefined;
  const cue = rank ?? sort ?? implied;
  const cut = rank || count || from ? { count: count ?? 1, from } : {};
  const inFile =
    from && !rank && !sort
      ? [made<Ranked>({ rankings: [{ by: POSITION, order: "lowest", ...cut }], asked: measures }, "place in the file")]
      : [];
  if (!cue) return count || from ? inFile : [made({ rankings: [], asked: measures })];
  const twice = ranks.length > 1 && `ranked twice ${Boolean(count)}`;
  if (cue.by && (ranks.length > 1 || sort) && cue.by === POSITION) return [];
  if (cue.by)
    return [
      made(
        { rankings: [{ by: cue.by, order: orderFor(cue.name, undefined), ...cut }], basis: cue.shows, asked: measures },
        twice,
      ),
    ];

  const isTimely = frame.lattice.tokens
    .slice(cue.from, cue.to)
    .some(({ lower }) => /^(recent|latest|earliest|newest)/.test(lower));
  const fitting = measures.filter(
    (measure) => isSingle(measure) && (measure.type !== "text" || !rank) && mayRank(frame.lattice, cue, measure),
  );
  const nearest = [
    fitting.find((measure) => measure.from >= cue.from),
    fitting.findLast((measure) => measure.from < cue.from),
  ];
  const bases = fitting.flatMap((measure): Built<{ basis: Measure; asked: Placed<Measure>[] }>[] => {
    const place =
      measure === nearest[0]
        ? measure.from <= cue.to
          ? "adjacent"
          : "next"
        : measure === nearest[1]
          ? `before ${!nearest[0]}`
          : "far";
    const features = [
      `${cue.role} basis ${place}`,
      `${cue.role} basis ${sortOf(measure)}`,
      adjectiveFeature(frame.lattice, cue, measure),
      measure.field?.isIndex && `${cue.role} by the rows' own numbers`,
      isTimely && `timely basis ${sortOf(measure)}`,
      `basis under ${governorOf(frame.lattice, measure.from)}`,
    ];
    const choices = [
      made({ basis: measure as Measure, asked: measures.filter((other) => other !== measure) }, ...features),
    ];
    // "The mean yield of the top 5" ranks rows by the yield itself.
    const [inner] = measure.value.kind === "aggregate" && count ? measure.value.of : [];
    if (inner)
      choices.push(
        made(
          { basis: { ...measure, value: inner, isAggregate: false }, asked: measures },
          `basis inside statistic ${place}`,
        ),
      );
    return choices;
  });
  return inFile.concat(
    chain(bases, ({ basis, asked }) => {
      const order = orderFor(cue.name === "" ? "worst" : cue.name, cue.name === "" ? undefined : basis);
      const result = (way: Order): Ranked => {
        const isResorted = rank && sort && !/^(ranked)?$/.test(sort.name) && orderFor(sort.name, basis) !== way;
        return {
          rankings: [
            { by: basis.value, order: way, ...cut },
            ...(isResorted ? [{ by: basis.value, order: reversed(way) }] : []),
          ],
          basis,
          asked,
        };
      };
      const head = basis.field?.head;
      const mayReverse =
        /best|worst|ranked|^$/.test(cue.name) ||
        (basis.field?.column.profile?.min === 1 && !basis.isAggregate && !basis.field.column.annotation.unit);
      return [
        made(result(order), twice),
        mayReverse &&
          made(
            result(reversed(order)),
            twice,
            `${cue.role} reversed ${cue.name === ""}`,
            `reversed ${/highest|lowest/.test(cue.name) ? "plain" : "best"} for "${head}"`,
          ),
      ];
    }),
  );
}
