import { columnsOf } from "../../plan/folds.ts";
import type { Query } from "../../plan/tree.ts";
import { sourceOf } from "../grammar/context.ts";
import type { Measure, Part, Placed } from "../grammar/meanings.ts";
import { type Built, descendantsOf, made, type Phrase } from "../grammar/rule.ts";
import type { Lattice } from "../lattice/lattice.ts";
import { type Skip, skipsOf } from "../lattice/skips.ts";
import { type Feature, scoreOf, type Weights } from "../ranker/features.ts";
import { CLAIM } from "../requests/claims.ts";
import { CONTRAST } from "../requests/contrasts.ts";
import { editing } from "../requests/follow-ups.ts";
import { chain, Frame, type RequestRule } from "../requests/frame.ts";
import { LISTING } from "../requests/listing.ts";
import { PARETO } from "../requests/pareto.ts";
import { namedAsBefore, rowsBehind } from "../requests/rows-behind.ts";
import { isFragment, refersBack, standsAlone, turnFeatures } from "../requests/turns.ts";
import { cluesOf } from "../tagger/clues.ts";
import { beliefFeatures, type Judge, judgeOf } from "../tagger/judge.ts";
import type { Network } from "../tagger/network.ts";
import { rolesIn, SKIPPED, type Tag, tagsOfRequest } from "../tagger/tags.ts";
import { type Sequence, sequencesOf } from "./beam.ts";
import { keyOfPart, partsOf } from "./chart.ts";
import { skipFeatures, takersOf } from "./takers.ts";

/** One way from a question's words to a query. */
export interface Derivation {
  /** Absent where its parts make no whole. */
  query?: Query;
  score: number;
  lattice: Lattice;
  skips: readonly Skip[];
  sequence: Sequence;
  /** The tokens that no rule took. */
  skipped: number[];
  /** Those of the whole, beside those of its phrases and skips. */
  features: Feature[];
  /** Likewise. */
  tags: Tag[];
  judge: Judge;
}

export interface Search {
  /** Absent before the first has been fitted. */
  tagger?: Network;
  ranker: Weights;
  /** Readings that score this much less than the best are given up. Fitting looks further than asking does. */
  reach: number;
}

/** About the most that a row of parts gains by being made whole. */
const MOST_GAIN = 7;
const TURNS = ["edit", "of those"];
const REQUEST_RULES = [LISTING, CLAIM, CONTRAST, PARETO];

export function phrasesOf({ phrase, earlier }: Sequence): Phrase<Part[]>[] {
  return phrase && earlier ? [...phrasesOf(earlier), phrase] : [];
}

/** All that a derivation says which the tagger can judge. */
export function tagsOf({ sequence, skipped, tags }: Derivation): Tag[] {
  return [...phrasesOf(sequence).flatMap(rolesIn), ...skipped.map((at): Tag => ["role", at, SKIPPED]), ...tags];
}

/** Every feature of a derivation. Their weights add up to its score. */
export function featuresOf({ sequence, skips, skipped, features }: Derivation): Feature[] {
  const all = [...features];
  for (const at of skipped) all.push(...(skips[at]?.features ?? []));
  for (let link: Sequence | undefined = sequence; link?.phrase; link = link.earlier) {
    all.push(...link.features);
    for (const phrase of descendantsOf(link.phrase)) all.push(...phrase.features);
  }
  return all;
}

/** The derivations of a question in one table. `given` holds the features of that table. */
export function derive(
  lattice: Lattice,
  how: Search,
  given: Feature[],
  earlier?: { query: Query; isOwn: boolean },
): Derivation[] {
  const { tagger, ranker: weights, reach } = how;
  const judge = judgeOf(tagger, cluesOf(lattice));
  const skips = skipsOf(lattice);
  for (const [at, { features }] of skips.entries()) features.push(...beliefFeatures(judge, [["role", at, SKIPPED]]));
  const skipScores = skips.map(({ features }) => scoreOf(weights, features));
  const base = skipScores.reduce((sum, score) => sum + score, 0);
  const derivations: Derivation[] = [];
  let lead = -Infinity;
  const starting = partsOf(lattice, skips, skipScores, how, judge);
  for (const sequence of sequencesOf(lattice, starting, skips, how)) {
    if (base + sequence.score + MOST_GAIN + reach < lead) break;
    const phrases = phrasesOf(sequence);
    const parts: Placed<Part>[] = [];
    for (const { meaning, from, to } of phrases) for (const part of meaning) parts.push({ from, to, ...part });
    const takers = takersOf(lattice, phrases);
    const skipped = [...skips.keys()].filter((at) => takers[at] === undefined);
    const keys = parts.map(keyOfPart);
    const repeats = parts.map(({ role }, at) => keys.indexOf(keys[at] ?? "") < at && `repeats ${role}`);
    const common = given.concat(skipFeatures(lattice, skips, skipped, takers), repeats);
    const score = base + sequence.score + scoreOf(weights, common);
    const queries = queriesOf(new Frame(lattice, parts, sourceOf(lattice)), earlier);
    if (queries.length === 0)
      derivations.push({
        query: undefined,
        score,
        lattice,
        skips,
        sequence,
        skipped,
        features: common,
        tags: [],
        judge,
      });
    for (const { meaning: query, features: own } of queries) {
      const turn = TURNS.find((name) => own.includes(`turn ${name}`));
      const tags = tagsOfRequest(query, parts, turn);
      const features = own.concat(beliefFeatures(judge, tags));
      const whole = score + scoreOf(weights, features);
      lead = Math.max(lead, whole);
      derivations.push({
        query,
        score: whole,
        lattice,
        skips,
        sequence,
        skipped,
        features: common.concat(features),
        tags,
        judge,
      });
    }
  }
  return derivations;
}

function queriesOf(frame: Frame, earlier?: { query: Query; isOwn: boolean }): Built<Query>[] {
  const apply = (rules: RequestRule[], on: Frame): Built<Query>[] =>
    rules.flatMap(({ name, takes, build }) =>
      on.parts.length > 0 && on.parts.every(({ role }) => takes.includes(role))
        ? chain([made(on, `request ${name}`)], build)
        : [],
    );
  let queries = apply(REQUEST_RULES, frame);
  if (earlier) {
    const { lattice, parts } = frame;
    const turn = (name: string): Built<undefined> => made(undefined, ...turnFeatures(frame, name));
    queries = chain(refersBack(lattice) || (earlier.isOwn && isFragment(frame)) ? [] : [turn("afresh")], () => queries);
    if (earlier.isOwn && !standsAlone(lattice)) {
      queries.push(
        ...chain([turn("edit")], () => apply([editing(earlier.query)], frame)),
        ...chain([turn("of those")], () =>
          chain(rowsBehind(earlier.query), (rows) =>
            chain(apply(REQUEST_RULES, new Frame(lattice, parts, rows)), (query) => [
              made(namedAsBefore(query, earlier.query)),
            ]),
          ),
        ),
      );
    }
  }
  return queries.filter(({ meaning }) => usesAll(frame, meaning));
}

/** A mere mention must be of a column that the query uses, and a join must bring something. */
function usesAll(frame: Frame, query: Query): boolean {
  const { joined, key } = frame.lattice.lexicon;
  const mentions = frame.first("any") ? [] : frame.measures("mention");
  if (mentions.length === 0 && !joined) return true;
  const used = columnsOf(query);
  const isBrought = (name: string): boolean =>
    name.startsWith(`${joined?.name}.`) && name !== `${joined?.name}.${key?.equals}`;
  if (joined && !used.some(isBrought)) return false;
  const keys = key ? [key.column, `${joined?.name}.${key.equals}`] : [];
  // "The first cation" is not used up by a test of any cation.
  const isInFamily = ({ field }: Measure): boolean =>
    field?.names.length === 1 &&
    frame.conditions.some(
      ({ measure }) => (measure?.field?.names.length ?? 0) > 1 && measure?.field?.names.includes(field.names[0] ?? ""),
    );
  return (
    !mentions.some(isInFamily) &&
    mentions.every(({ field }) =>
      field?.names.some((name) => used.includes(name) || (keys.includes(name) && field.names.length === 1)),
    )
  );
}
