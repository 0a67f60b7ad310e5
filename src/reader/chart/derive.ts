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
import { rowsBehind } from "../requests/rows-behind.ts";
import { cluesOf } from "../tagger/clues.ts";
import { beliefFeatures, type Judge, judgeOf } from "../tagger/judge.ts";
import type { Network } from "../tagger/network.ts";
import { rolesIn, SKIPPED, type Tag, tagsOfRequest } from "../tagger/tags.ts";
import { POINTING_BACK } from "../vocabulary/english.ts";
import { type Sequence, sequencesOf } from "./beam.ts";
import { keyOfPart, partsOf } from "./chart.ts";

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
  taggers: readonly Network[];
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
  { taggers, ranker: weights, reach }: Search,
  given: Feature[],
  earlier?: { query: Query; isOwn: boolean },
): Derivation[] {
  const judge = judgeOf(taggers, cluesOf(lattice));
  const skips = skipsOf(lattice);
  for (const [at, { features }] of skips.entries()) features.push(...beliefFeatures(judge, [["role", at, SKIPPED]]));
  const skipScores = skips.map(({ features }) => scoreOf(weights, features));
  const base = skipScores.reduce((sum, score) => sum + score, 0);
  const derivations: Derivation[] = [];
  let lead = -Infinity;
  const starting = partsOf(lattice, skips, skipScores, weights, judge);
  for (const sequence of sequencesOf(lattice, starting, skips, weights)) {
    if (base + sequence.score + MOST_GAIN + reach < lead) break;
    const phrases = phrasesOf(sequence);
    const parts: Placed<Part>[] = [];
    for (const { meaning, from, to } of phrases) for (const part of meaning) parts.push({ from, to, ...part });
    const takers = takersOf(phrases, skips.length);
    const skipped = [...skips.keys()].filter((at) => takers[at] === undefined);
    const keys = parts.map(keyOfPart);
    const repeats = parts.map(({ role }, at) => keys.indexOf(keys[at] ?? "") < at && `repeats ${role}`);
    const common = given.concat(neighbourFeatures(lattice, skips, skipped, takers), repeats);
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
    const refersBack = /\b(of|among) (them|those|these)\b(?! \w+s\b)/i.test(lattice.text);
    queries = chain(refersBack ? [] : [turn("afresh")], () => queries);
    if (earlier.isOwn && !standsAlone(frame)) {
      queries.push(
        ...chain([turn("edit")], () => apply([editing(earlier.query)], frame)),
        ...chain([turn("of those")], () =>
          chain(rowsBehind(earlier.query), (rows) => apply(REQUEST_RULES, new Frame(lattice, parts, rows))),
        ),
      );
    }
  }
  return queries.filter(({ meaning }) => usesAll(frame, meaning));
}

/** A statistic of a named column, for rows of its own and with no word that points back, is a whole question. */
function standsAlone(frame: Frame): boolean {
  const isWhole =
    frame.first("statistic") && frame.first("measure") && (frame.first("condition") || frame.first("key"));
  const { tokens } = frame.lattice;
  const goesOn = /^(and|but|so|then|ok|okay)$/.test(tokens[0]?.lower ?? "");
  return Boolean(isWhole) && !goesOn && !tokens.some(({ lower }) => POINTING_BACK.includes(lower));
}

/** What shows whether a question follows up the last one. */
function turnFeatures({ lattice: { tokens, opening }, parts }: Frame, name: string): Feature[] {
  const small = tokens.filter(
    ({ kind, lower }) => kind === "function" || /^(same|instead|now|make|add|too)$/.test(lower),
  );
  return [
    `turn ${name}`,
    `turn ${name} in ${opening}`,
    `turn ${name} of ${Math.min(4, parts.length)} parts`,
    [`turn ${name} length`, Math.min(12, tokens.length) / 6],
    ...new Set([
      ...small.map(({ lower }) => `turn ${name} "${lower}"`),
      ...parts.map(({ role }) => `turn ${name} with ${role}`),
    ]),
  ];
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

/** For each token, the sort of leaf that took it. */
function takersOf(phrases: Phrase<Part[]>[], size: number): (string | undefined)[] {
  const takers = new Array<string | undefined>(size).fill(undefined);
  for (const whole of phrases) {
    const role = whole.meaning[0]?.role ?? "aside";
    for (const { tokens, meaning } of descendantsOf(whole)) {
      const cover = (meaning as { cover?: number }).cover;
      const sort =
        cover !== undefined
          ? `${role === "condition" ? "tested" : "asked"} column ${cover > 0.9 ? "whole" : "part"}`
          : role === "condition"
            ? valueSort(meaning)
            : `cue of ${role}`;
      for (const at of tokens) takers[at] = sort;
    }
  }
  return takers;
}

function valueSort(meaning: unknown): string {
  return `${(meaning as { members?: { kind: string }[] }).members?.[0]?.kind ?? "cue"} of condition`;
}

/** A skipped word beside a column's name may be a part of some other name: "lattice conductivity", "Ni dispersion". */
function neighbourFeatures(
  { tokens }: Lattice,
  skips: readonly Skip[],
  skipped: number[],
  takers: (string | undefined)[],
): Feature[] {
  const features: Feature[] = [];
  for (const at of skipped) {
    const { sort = "", loss, named = 0 } = skips[at] ?? {};
    if (sort === "function" || sort === "mark" || loss === "lost") continue;
    // A word that is listed with a column, or that the question asks "which" of, is wanted too.
    const isListed = [-1, 1].some((step) => {
      let next = at + step;
      while (takers[next] === undefined && /^(the|its|their|and|,)$/.test(tokens[next]?.lower ?? "")) next += step;
      const between = tokens.slice(Math.min(at, next), Math.max(at, next));
      return takers[next]?.startsWith("asked") && between.some(({ lower }) => lower === "and" || lower === ",");
    });
    if (isListed) features.push("skip listed with a column", named > 0.25 && "skip name listed with a column");
    if (named > 0.25 && /^(which|what)$/.test(tokens[at - 1]?.lower ?? "")) features.push("skip name that is asked");
    for (const step of [-1, 1]) {
      const next = tokens[at + step]?.text === "-" ? at + 2 * step : at + step;
      const [taker, side] = [takers[next], step < 0 ? "after" : "before"];
      if (taker) features.push(`skip ${sort} ${side} ${taker}`, loss === "doubtful" && `skip content ${side} ${taker}`);
      else if (loss === "doubtful" && skips[next]?.loss === "doubtful" && step > 0) features.push("skip two in a row");
    }
  }
  return features;
}
