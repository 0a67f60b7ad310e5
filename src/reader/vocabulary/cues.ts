import { groups, phrases, words } from "./list.ts";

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
  cheaper, cheapest, cheap, down, cost, price, energy
  costlier, costliest, costly, up, cost, price, energy
  wetter, wettest, wet, up, precipitation, moisture, humidity
  drier, driest, dry, down, precipitation, moisture, humidity
  later, latest, late, up, date, year
  newer, newest, new, up, date, year
  earlier, earliest, early, down, date, year
  older, oldest, old, down, date, year, age
  younger, youngest, young, down, age, date, year
  steeper, steepest, steep, up, slope
  brighter, brightest, bright, up, brightness
  farther, farthest, far, up, distance
  further, furthest, far, up, distance
  tougher, toughest, tough, up, toughness
  quicker, quickest, quick, down, time
  shallower, shallowest, shallow, down, depth
  finer, finest, fine, down, size
  coarser, coarsest, coarse, up, size`).map(([comparative = "", superlative = "", plain = "", way, ...properties]) => ({
  comparative,
  superlative,
  plain,
  isUp: way === "up",
  properties,
}));

/** These are said of nearly any quantity, as in "a larger yield" and "faster conversion". */
const VAGUE = words("large big small strong weak fast slow fine");
const OF_AGE = words("old young");

/** What a comparative or superlative such as "heavier" must be about. */
export function propertiesOf(word: string | undefined): string[] {
  const adjective = ADJECTIVES.find(({ comparative, superlative }) => word === comparative || word === superlative);
  return adjective && !VAGUE.includes(adjective.plain) ? adjective.properties : [];
}

const forms = (form: "comparative" | "superlative" | "plain", isUp: boolean): string[] =>
  ADJECTIVES.filter((one) => one.isUp === isUp && !OF_AGE.includes(one.plain)).map((one) => one[form]);

const inOrder = (isUp: boolean): string[] =>
  forms("superlative", isUp).flatMap((word) => [
    `${word} first`,
    `${word} at the top`,
    `${word} on top`,
    `starting with the ${word}`,
    ...forms("superlative", !isUp).map((other) => `${word} to ${other}`),
  ]);

/**
 * Phrases that say what to do with the columns and values around them, by kind and then by name. A phrase may stand
 * under several kinds: the grammar tries each, and the ranker chooses.
 */
export const CUES = {
  statistic: {
    avg: phrases("average, averages, mean, means, avg, averaged, averaging, on average, arithmetic mean, typical, ave"),
    median: phrases("median, medians, middle value"),
    sum: phrases(`sum, total, totals, sum total, total sum, summed, cumulative, add up, added up, added together, combined,
      aggregate, in total, altogether, all together, collectively, sum up, in all, together`),
    stddev:
      phrases(`standard deviation, standard deviations, sample standard deviation, std, stdev, stddev, std dev, sd,
      st dev, std deviation, std . dev, sample sd, spread, scatter`),
    variance: phrases("variance, sample variance"),
    stderr: phrases("standard error, standard error of the mean, sem, s . e . m, se, std error, std err"),
    iqr: phrases("interquartile range, iqr, inter - quartile range"),
    range: phrases("range, spread, span, max minus min, maximum minus minimum, highest minus lowest"),
    mode: phrases("mode, modal"),
  },
  /** Statistics of two columns. */
  relation: {
    pearson: phrases(`correlation, correlate, correlates, correlated, corr, pearson, pearson r, pearson ' s r, r,
      correlation coefficient, pearson correlation, pearson correlation coefficient, pearson ' s correlation,
      pearson coefficient, pearson ' s correlation coefficient, linear correlation`),
    spearman: phrases(`spearman, rank correlation, spearman correlation, spearman rank correlation, spearman ' s rho,
      spearman rho, spearman ' s rank correlation, spearman correlation coefficient, spearman rank correlation coefficient`),
    slope: phrases("slope, gradient, regression slope, regression coefficient"),
    intercept: phrases("intercept, y - intercept"),
    r_squared: phrases("r2, r squared, r - squared, r ^ 2, coefficient of determination"),
    weighted_avg: phrases("weighted, weighted by, weighting, weights, as weights, as the weight"),
  },
  percentile: {
    "": phrases("percentile, percentiles, pctile, pctl, centile, quantile"),
    "25": phrases("lower quartile, first quartile, 1 st quartile, q1"),
    "75": phrases("upper quartile, third quartile, 3 rd quartile, q3"),
  },
  count: {
    rows: phrases(`how many, number of, count, counts, count of, count the number of, total number of, total count of,
      tally, how often, # of, #, n, n of, no . of, no of, how many times, number of times, amount of, total amount of,
      sample size, counted, frequency, cross - tabulate, breakdown, the number`),
  },
  distinct: { "": phrases("distinct, different, unique, kinds of, types of, separate") },
  superlative: {
    highest: [
      ...forms("superlative", true),
      ...phrases("how high, how large, how big, how hot, how warm, how deep"),
      ...phrases(`maximum, max, maximal, peak, peaks, top, most positive, most recent, most recently, maximizes, maximize,
        maximise, maximises, most strongly, champion, record, as high as possible`),
    ],
    lowest: [
      ...forms("superlative", false),
      ...phrases("how low, how small, how cold"),
      ...phrases(`minimum, min, minimal, bottom, most negative, most acidic, minimizes, minimize, minimise, minimises, most weakly,
        least strongly`),
    ],
    oldest: ["oldest"],
    youngest: ["youngest"],
    best: phrases("best, top, most stable, finest, wins, winner, leads, leading"),
    worst: phrases("worst, poorest, least stable"),
  },
  level: { highest: forms("plain", true), lowest: forms("plain", false) },
  frequency: {
    highest:
      phrases(`most common, predominates, dominates, most commonly, most frequent, most frequently, most often, commonest, most used, most,
      most popular, usual, most studied, most times, most number of, highest number of, largest number of, greatest number of,
      most amount of, more, more often, more common, commoner, more frequent, more frequently, most - used, best represented`),
    lowest: phrases(`least common, least frequent, least frequently, least often, rarest, fewest, least, least used,
      least number of, lowest number of, smallest number of, least amount of, fewer, less often, rarer, less common, less frequent`),
  },
  end: {
    lowest: phrases("first, 1 st, top, earliest, opening"),
    highest: phrases("last, final, bottom, latest, most recent, most recently, newest"),
  },
  runnerUp: {
    "": phrases(`runner - up, runner up, next best, next highest, next lowest, next one, comes second, penultimate,
      second to last, second - to - last`),
  },
  comparative: {
    highest: [
      ...forms("comparative", true),
      ...phrases(
        "exceed, exceeds, exceeding, exceeded, above, over, beyond, more positive, more strongly, >, surpass, outlast, outlasts, outlasted, outnumber, outnumbers, outweigh, outweighs",
      ),
    ],
    lowest: [
      ...forms("comparative", false),
      ...phrases("below, under, more negative, more weakly, less strongly, <, fall short"),
    ],
    oldest: ["older"],
    youngest: ["younger"],
    best: phrases("better, outperform, outperforms, outperformed, beat, beats, ahead of"),
    worst: phrases("worse, poorer, underperform"),
  },
  likeness: {
    "=": phrases("same, identical, equal, equals, share, shares, match, matches, tied with"),
    "!=": phrases("different, differ, differs"),
    ">=": phrases(
      "at least as high as, at least as large as, at least as much as, at least as many, at least, reach, reaches, reached",
    ),
    "<=": phrases("at most as high as, no higher than, no more than, at most"),
  },
  /** How far apart two things are. */
  gap: {
    difference: phrases("difference, differences, differ, differs, diff, gap, delta, how far apart, margin"),
    extent: phrases(
      "how much, how many, how many points, how many percentage points, by how much, by how many, by what amount, how far",
    ),
    ratio: phrases(
      "ratio, divide, divided by, how many times, by what factor, factor, fold, how many times as, how many times as many, how many times as much, times",
    ),
    percent: phrases(`by what percent, by what percentage, percent, percentage, by how many percent, how many percent,
      in percent, in %, %, relative, what percent, as a percentage`),
    rise: phrases("change, changes, increase, increases, rise, rises, gain, grow, improve, go up, improvement"),
    fall: phrases("decrease, decreases, drop, drops, fall, lose, loss, decline, go down"),
  },
  than: {
    "": phrases("than, vs, versus, compared with, compared to, relative to, against"),
    minus: phrases("minus, less, subtract, subtracted from"),
  },
  rest: { "": phrases("the rest, the others, all others, all the others, other, those without, without, otherwise") },
  operator: {
    "+": phrases("+, plus, added to"),
    "-": phrases("-, minus, less"),
    from: phrases("subtracted from"),
    "*": phrases("*, ×, x, times, multiplied by, ·"),
    "/": phrases("/, ÷, divided by, over, per, per unit, relative to, normalized by, normalised by"),
  },
  /** An operator that is named apart from its operands, as in "the ratio of A to B". */
  operation: {
    "+": phrases("sum, total, combined, add up, added together"),
    "-": phrases("difference, gap"),
    from: phrases("subtract"),
    "*": phrases("product, multiply"),
    "/": phrases("ratio, ratios, quotient, divide"),
  },
  function: {
    log10: phrases("log, log10, lg, logarithm, base - 10 logarithm, base - 10 log"),
    ln: phrases("ln, natural log, natural logarithm"),
    abs: phrases("absolute, absolute value, abs"),
    inverse: phrases("inverse, reciprocal"),
    root: phrases("square root, sqrt"),
    square: phrases("square, squared"),
  },
  period: {
    year: phrases("year, years, yearly, annual, calendar year"),
    month: phrases("month, months, monthly, calendar month"),
    day: phrases("day, days, daily, date, dates"),
  },
  bins: {
    "": phrases(
      "bin, bins, binned, histogram, step, steps, interval, intervals, band, bands, bucket, buckets, increments",
    ),
  },
  each: {
    "": phrases(`per, each, every, for each, for every, by, grouped by, grouped on, group on, broken down by, split by, as a function of, per each,
      change with, changes with, vary with, varies with, depend on, depends on, distributed over, across,
      for each of, each of, individually, one at a time, in each, of each, group by, vs, versus, wise, split, separately, separately for, separately for each, separately by, with and without, with vs without,
      with versus without, break down, compare, respectively, against`),
  },
  sort: {
    "": phrases("rank, ranked, ranking, sort, sorted, order, ordered, in order, in order of, arrange"),
    highest: [
      ...inOrder(true),
      ...phrases("descending, decreasing, desc, high to low, from highest down, most common first"),
    ],
    lowest: [...inOrder(false), ...phrases("ascending, increasing, asc, low to high, alphabetically, chronologically")],
    oldest: phrases("oldest first, oldest to youngest, oldest to newest"),
    youngest: phrases("youngest first, youngest to oldest, newest to oldest"),
    best: phrases("best first, best to worst, best at the top, best on top"),
    worst: phrases("worst first, worst to best"),
  },
  nearest: { "": phrases("closest, nearest, closest to, nearest to") },
  neighbour: {
    after: phrases("after, next, following, follows, followed, below, right after, next after, subsequent, later than"),
    before: phrases("before, previous, previous to, preceding, precedes, preceded, prior to, above, earlier than"),
  },
  pareto: { "": phrases("pareto, pareto front, pareto - optimal, pareto optimal, non - dominated, not dominated") },
  share: {
    "": phrases("percentage, percent, per cent, fraction, proportion, share, %, pct, as a percentage, in percent"),
  },
  not: {
    not: phrases(`not, no, without, neither, non, lack, lacks, lacking, free of, don ' t, doesn ' t, can ' t, cannot, w / o,
      isn ' t, aren ' t, didn ' t, wasn ' t, weren ' t, haven ' t, hasn ' t, failed to, fail to, failed, zero, nothing, dont, didnt, doesnt`),
    except:
      phrases(`other than, except, except for, excluding, exclude, apart from, aside from, besides, different from,
      not equal to, anything but, everything but, all but, ! =, ≠, ignoring, ignore, leaving out, leave out, take out, omit, omitting, outside of, outside,
      not counting, throw out, leaving aside, away from, avoid, skip, skipping, drop, excl, not including, but not, disregard, disregarding`),
    after: phrases("free, less, excluded, left out, aside"),
  },
  missing: {
    "": phrases(`missing, blank, blanks, empty, unreported, unknown, not reported, not given, not listed, not recorded,
      null, not measured, never measured, never measure, not measure, not been measured, still need, still needs, not filled in, no value, absent, na, n / a`),
  },
  present: {
    "": phrases(
      "reported, recorded, listed, given, known, available, report, quantified, measured, present, filled in, value for",
    ),
  },
  quantifier: {
    every: phrases(
      "all, every, always, each, nothing but, throughout, consistently, all of, stay, stays, remain, remains, always stay, always stays, always remain, always remains",
    ),
    only: phrases("only, sole, solely, exclusively, alone"),
    none: phrases(`no, none, never, none of, not a single, not any, don ' t, doesn ' t, didn ' t, not, neither, without,
      isn ' t, aren ' t, haven ' t, hasn ' t, nothing, nobody`),
  },
  deny: {
    "": phrases("false, untrue, incorrect, wrong, not true, not correct, not the case, a myth, mistaken, not"),
  },
  joiner: { or: phrases("or, nor, and / or"), and: [",", ...phrases("and, &, but, as well as, /")] },
  notBoth: { "": phrases("but not both, not both, but never both") },
  contains: {
    "": phrases(`contain, contains, containing, contained, include, includes, including, bearing, based, mention, mentions,
      mentioning, involve, involves, involving`),
  },
  /** In a follow-up: takes a condition away. */
  any: {
    "": phrases(`any, all, every, regardless of, drop, remove, forget, ignore, whatever, irrespective of, both, overall,
      never mind, no matter, drop the restriction, drop the filter, drop the condition, don ' t restrict, doesn ' t matter, whichever, scrap, filter, restriction, take away, lift, undo, without, no limit, anyone, anywhere, everything, whole, all together, no grouping, or not`),
  },
  /** In a follow-up: asks for the rows behind the last answer. */
  those: {
    "": phrases(
      `them, these, the list, which ones, which one, those, they, show me which, which is that, which is it, which was that, whose, which`,
    ),
  },
  /** In a follow-up: turns an order or a condition round. */
  reverse: {
    "": phrases(
      "reverse, reversed, flip, invert, opposite, other end, other way, the rest, the others, the other, around, without, not, aren ' t, weren ' t",
    ),
  },
  /** In a follow-up: keeps what is there, and adds to it. */
  also: {
    "": phrases(`also, too, as well, add, plus, include, along with, alongside, beside it, next to it, with it, side by side,
      compare, compare it with, vs, versus, both, pool, throw in, with the, with their`),
  },
  /** What follows is what is not wanted. */
  instead: { "": phrases("instead of, rather than, in place of") },
  /** Remarks that ask for what is done anyway. */
  aside: {
    "": phrases(`max minus min, maximum minus minimum, highest minus lowest, both ends included, ends included, skipping blank cells, skipping blanks, ignoring blanks, not counting blanks,
      ignoring missing values, excluding missing values, skipping missing values, where reported, where available, in total,
      at all, all of these, all of the following, the following, than any other, if any, at the same time, at least one, at least once, any of, yyyy - mm - dd,
      one or more, as well as, or not, true or false, yes or no, linear regression, linear fit, regression, least squares,
      least - squares, straight - line fit, best - fit, best fit, line of best fit, trend line, linear interpolation, regress,
      lower edge, lower edges, lower bound, lower limit, starting at 0, error bars, straight line, linear, fit a line, that is, i . e ., no rush,
      each once, only once, if you can, in any position, any position, any of the positions, excluding missing, where known, where given,
      percentage points, pooled, trade - off, total, combined, together, altogether, i mean, no ., and no, the most, at its best, good morning, good afternoon,
      thanks a lot, much appreciated, or both, against, don ' t mind, no trouble, et al, et al .`),
  },
} satisfies Record<string, Record<string, string[]>>;

export type CueKind = keyof typeof CUES;

/** A reading that passes over a one-word cue of these kinds has lost a part of the question. */
export const DECISIVE_CUES: readonly CueKind[] = [
  "statistic",
  "relation",
  "percentile",
  "superlative",
  "comparative",
  "function",
  "bins",
  "nearest",
  "pareto",
  "not",
  "deny",
  "missing",
];

/** Cues that are as often plain words, so that passing over one is for the ranker to weigh. */
export const PLAIN_CUES = words(`log 
  typical altogether combined modes together failed zero nothing record leads leading wins winner spread scatter span range mode r se weights correlated correlate correlates step steps band
  bands interval intervals over under aside na means peaks drop square outside`);

const than = (isUp: boolean): string[] => forms("comparative", isUp).map((word) => `${word} than`);

/** Comparisons that stand before a number. A "no" or "not" in front turns them round. */
export const COMPARISONS_BEFORE = {
  ">": [
    ...than(true),
    ...phrases(`>, above, over, exceed, exceeds, exceeding, exceeded, beyond, after, past, in excess of, beat, beats, beating,
      surpass, surpasses, surpassing, better than, older than, upwards of, higher then, more then, pass, passed, ever top, tops, topped, topping, surpassed, more positive than, less negative than`),
  ],
  "<": [
    ...than(false),
    ...phrases("<, below, under, beneath, before, prior to, short of, worse than, younger than, more negative than"),
  ],
  ">=": phrases(`> =, ≥, ⩾, at least, at or above, at or over, on or after, since, a minimum of, greater than or equal to,
    equal to or greater than, more than or equal to, higher than or equal to, equal to or above, equal to or higher than,
    meets or exceeds, starting from, starting at, reach, reaches, reached, reaching, minimum of`),
  "<=": phrases(`< =, ≤, ⩽, at most, within, at or below, at or under, on or before, up to, until, a maximum of, up to and including,
    less than or equal to, equal to or less than, lower than or equal to, equal to or below, equal to or lower than,
    capped at`),
};

/** Comparisons that follow a number. */
export const COMPARISONS_AFTER = {
  ">=": [
    ...forms("comparative", true),
    ...phrases("above, over, better, older, up, after, beyond, upwards, onwards, onward"),
  ],
  "<=": [...forms("comparative", false), ...phrases("below, under, worse, younger, before")],
};

/** Words that compare with zero. */
export const SIGNS = { negative: "<", positive: ">", nonzero: "!=", nonnegative: ">=" } as const;

/** Properties of which less is better. */
export const BETTER_WHEN_LOW = phrases(
  `overpotential, tafel, error, cost, price, resistance, Rct, hull, barrier, loss, toxicity, mortality, coke, deactivation,
  roughness, corrosion, wear, impurity, death, emission, risk, damage, leakage, noise, drift, turbidity, contamination,
  pollution`,
);

/** Comparisons that can also give a setting, as in "under 2 bar" and "after 10 h". */
export const SETTINGS = words("under over after");

/** Words that make a number vague. */
export const APPROXIMATIONS = {
  before: phrases(
    "about, around, circa, ca, ca ., approx, approx ., ~, ∼, ≈, close to, on the order of, of the order of",
  ),
  after: phrases("±, + / -, + -, plus or minus, give or take, - ish, ish"),
  /** Before a comparison, as in "just above". */
  degree: phrases("just, slightly, barely, marginally, a little, a bit, far, well, much, significantly"),
};
