import { groups, phrases } from "./list.ts";

/** Adjectives: comparative, superlative, plain form, direction, and the properties that they can be about. */
export const ADJECTIVES = groups(`
  higher, highest, high, up
  greater, greatest, great, up
  more, most, much, up
  larger, largest, large, up, size
  bigger, biggest, big, up, size
  stronger, strongest, strong, up, strength
  richer, richest, rich, up
  lower, lowest, low, down
  less, least, little, down
  fewer, fewest, few, down
  smaller, smallest, small, down, size
  weaker, weakest, weak, down, strength
  hotter, hottest, hot, up, temperature
  warmer, warmest, warm, up, temperature
  colder, coldest, cold, down, temperature
  cooler, coolest, cool, down, temperature
  longer, longest, long, up, time, length
  shorter, shortest, short, down, time, length
  wider, widest, wide, up, width, diameter
  broader, broadest, broad, up, width
  narrower, narrowest, narrow, down, width, diameter
  thicker, thickest, thick, up, thickness
  thinner, thinnest, thin, down, thickness
  denser, densest, dense, up, density
  heavier, heaviest, heavy, up, weight
  lighter, lightest, light, down, weight
  harder, hardest, hard, up, hardness
  softer, softest, soft, down, hardness
  stiffer, stiffest, stiff, up, modulus
  rougher, roughest, rough, up, roughness
  smoother, smoothest, smooth, down, roughness
  faster, fastest, fast, up, rate, speed
  slower, slowest, slow, down, rate, speed
  deeper, deepest, deep, up, depth
  taller, tallest, tall, up, height
  cheaper, cheapest, cheap, down, cost, energy
  costlier, costliest, costly, up, cost, energy
  later, latest, late, up, date, year
  newer, newest, new, up, date, year
  earlier, earliest, early, down, date, year
  older, oldest, old, down, date, year`).map(
  ([comparative = "", superlative = "", plain = "", way, ...properties]) => ({
    comparative,
    superlative,
    plain,
    isUp: way === "up",
    properties,
  }),
);

const forms = (form: "comparative" | "superlative", isUp: boolean): string[] =>
  ADJECTIVES.filter((adjective) => adjective.isUp === isUp).map((adjective) => adjective[form]);

/** Phrases that say what to do with the columns and values around them. */
export const CUES = {
  ask: phrases(`what, which, who, whom, how much, how, tell me, give me, show me, i need, i want, i would like, look up,
    give, show, list, find, provide, return, display, retrieve, fetch, extract, obtain, identify, determine, locate, get,
    report, state, specify, name, compute, calculate, enumerate, select, print, output, pull, rank, indicate, filter`),
  verify: phrases(`whether, is it true, true or false, verify, confirm, check if, check that, tell me if, determine if,
    validate, yes or no, the claim, this claim, the statement, this statement, is it correct, is it the case, fact - check`),
  count: phrases(
    "how many, number of, count, count of, count the number of, total number of, total count of, tally, how often",
  ),
  distinct: phrases("distinct, different, unique, kinds of, types of"),
  avg: phrases("average, mean, avg, averaged, on average, arithmetic mean"),
  median: phrases("median"),
  sum: phrases("sum, total, sum total, total sum, summed, cumulative, add up, combined, aggregate"),
  stddev: phrases("standard deviation, sample standard deviation, std, stdev, stddev, std dev, sd"),
  highest: [
    ...forms("superlative", true),
    ...phrases(
      "maximum, max, maximal, peak, top, most positive, most recent, most recently, maximizes, most strongly, champion",
    ),
  ],
  lowest: [
    ...forms("superlative", false),
    ...phrases("minimum, min, minimal, bottom, most negative, minimizes, most weakly, least strongly"),
  ],
  best: phrases("best"),
  worst: phrases("worst, poorest"),
  commonest: phrases(`most common, most commonly, most frequent, most frequently, most often, commonest, most used,
    most popular, most studied`),
  rarest: phrases("least common, least frequent, least often, rarest"),
  higher: [
    ...forms("comparative", true),
    ...phrases("exceed, exceeds, exceeding, above, more positive, outperform, more strongly"),
  ],
  lower: [...forms("comparative", false), ...phrases("below, more negative, more weakly, less strongly")],
  group: phrases("per, each, every, for each, for every, by, grouped by, broken down by, split by, as a function of"),
  versus: phrases("vs, versus, compared with, compared to"),
  not: phrases(`not, no, without, never, neither, non, none of, lack, lacks, lacking, free of, n ' t, don ' t, doesn ' t,
    isn ' t, aren ' t, didn ' t, wasn ' t, weren ' t`),
  except: phrases(`other than, except, except for, excluding, exclude, apart from, aside from, besides, different from,
    not equal to, anything but, ! =, ≠, ignoring, leaving out, leave out, omit, omitting, outside of`),
  free: phrases("free"),
  missing: phrases(
    "missing, blank, empty, unreported, unknown, not reported, not given, not listed, not recorded, null",
  ),
  present: phrases("reported, recorded, listed, given, known, available, report, reports, quantified, measured"),
  every: phrases("all, every, always, each"),
  or: phrases("or, nor"),
  contains: phrases(`contain, contains, containing, contained, include, includes, including, bearing, based, mention,
    mentions, mentioning`),
  /** What no plan can say. The words are never a column's name, so the question is declined. */
  beyondPlans: [
    ...["percentage", "percent", "fraction", "proportion", "share"].map((word) => `what ${word} of`),
    ...["second", "third", "next"].flatMap((place) =>
      [...forms("superlative", true), ...forms("superlative", false), "best", "worst"].flatMap((word) => [
        `${place} ${word}`,
        `${place} - ${word}`,
      ]),
    ),
    ...phrases(
      "how much more, how much less, how much higher, how much lower, by how much, how many more, how many fewer",
    ),
  ],
  /** Remarks that ask for what is done anyway. */
  aside:
    phrases(`best first, worst first, most common first, highest first, largest first, lowest first, smallest first, in descending order,
    in ascending order, in order, both ends included, ends included, skipping blank cells, skipping blanks, ignoring blanks,
    ignoring missing values, excluding missing values, skipping missing values, where reported, where available, in total,
    at all, all of these, all of the following, if any, at the same time, at least one, at least once, any of,
    last updated, last update, last changed, last modified, last revised, yyyy - mm - dd, one or more, as well as, or not, counting the pure element`),
};

export type CueKind = keyof typeof CUES;

const than = (isUp: boolean): string[] => forms("comparative", isUp).map((word) => `${word} than`);

/** Comparisons that stand before a number. A "no" or "not" in front turns them round. */
export const COMPARISONS_BEFORE = {
  ">": [
    ...than(true),
    ...phrases(`>, above, over, exceed, exceeds, exceeding, exceeded, beyond, after, past, in excess of, beat, beats, beating,
      surpass, surpasses, surpassing, better than, upwards of, tops, topped, topping, surpassed, more positive than, less negative than`),
  ],
  "<": [
    ...than(false),
    ...phrases("<, below, under, beneath, before, prior to, short of, worse than, more negative than"),
  ],
  ">=": phrases(`> =, ≥, ⩾, at least, at or above, at or over, on or after, since, a minimum of, greater than or equal to,
    equal to or greater than, more than or equal to, higher than or equal to, equal to or above, equal to or higher than,
    meets or exceeds, starting from, starting at`),
  "<=": phrases(`< =, ≤, ⩽, at most, at or below, at or under, on or before, up to, until, a maximum of, up to and including,
    less than or equal to, equal to or less than, lower than or equal to, equal to or below, equal to or lower than,
    capped at`),
};

/** Comparisons that follow a number. */
export const COMPARISONS_AFTER = {
  ">=": [...forms("comparative", true), ...phrases("above, over, better, up, after, beyond, upwards, onwards, onward")],
  "<=": [...forms("comparative", false), ...phrases("below, under, worse, before")],
};

/** Words that compare with zero. */
export const SIGNS = { negative: "<", positive: ">", nonzero: "!=", nonnegative: ">=" } as const;

/** Properties of which less is better. */
export const BETTER_WHEN_LOW = phrases(
  "overpotential, tafel, error, cost, price, resistance, hull, barrier, loss, toxicity",
);

/** What a test is done "under". */
export const SETTINGS = phrases("light, illumination, irradiation, lamp, atmosphere, bias, conditions");
