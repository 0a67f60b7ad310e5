// Every aggregate of the algebra. In `words` and `sql`, $1 and $2 stand for the arguments.
import type { Kind } from "./functions.ts";
import { aggregate, call, type Expression, value } from "./tree.ts";

/** Of a condition: the rows where it holds, may hold, fails and may fail. In `sql` these are $1 to $4. */
export type Verdicts = [holds: number, mayHold: number, fails: number, mayFail: number];

export interface AggregateRow {
  /** `ordered` is a number or a date. `percent` is a fixed number from 0 to 100. */
  takes: (Kind | "any" | "ordered" | "percent")[];
  /** Its first argument's type, unless given. */
  gives?: Kind;
  /** A noun. The reading is "the NOUN of $1", unless `words` has another. */
  noun: string;
  words?: string;
  /** How to write it, where the kinds of its arguments do not say enough. */
  usage?: string;
  /** Its first argument's unit, unless given. A `spread` converts with no offset, and a `total` only without one. */
  unit?: "total" | "spread" | "squared" | "none" | "percent" | "slope";
  /**
   * Limits stay out, unless they are `counted` like any value, or the result is `bounded`: it never falls as a value
   * rises, so it lies between its results for the cells' lower and upper ends. Words count only in `all`.
   */
  limits?: "counted" | "bounded" | "all";
  /** It counts joined rows. Any other takes a row that a join repeats once. */
  countsRepeats?: boolean;
  /** Its result is one of the cells, or a count, and so has no noise to round away. */
  isExact?: boolean;
  /** The same thing in other aggregates' terms, in place of `plain` and `sql`. */
  means?(...of: Expression[]): Expression;
  /** Takes a list for each argument, from the rows that have them all. Null or NaN is no result. */
  plain?(...of: never[]): number | string | boolean | null;
  sql?: string | { duckdb: string; trino: string };
  /** Values for each row that `sql` takes as further arguments. $group stands for the start of a PARTITION BY list. */
  windows?: string[];
  /** Why it gives no value for some groups that have cells. */
  gap?: string;
}

const sum = (x: number[]): number => x.reduce((total, one) => total + one, 0);
const mean = (x: number[]): number => sum(x) / x.length;
const varies = (x: number[]): boolean => x.some((one) => one !== x[0]);
// The mean of equal numbers can differ from them by noise.
const variance = (x: number[]): number => (x.length < 2 ? Number.NaN : varies(x) ? coMoment(x, x) / (x.length - 1) : 0);
const pearson = (y: number[], x: number[]): number =>
  varies(x) && varies(y) ? coMoment(y, x) / Math.sqrt(coMoment(x, x) * coMoment(y, y)) : Number.NaN;
const slope = (y: number[], x: number[]): number => (varies(x) ? coMoment(y, x) / coMoment(x, x) : Number.NaN);

function coMoment(y: number[], x: number[]): number {
  const [centreY, centreX] = [mean(y), mean(x)];
  return sum(y.map((one, at) => (one - centreY) * ((x[at] ?? 0) - centreX)));
}

function percentile(x: number[], percent: number): number {
  const sorted = Float64Array.from(x).sort();
  const place = ((x.length - 1) * percent) / 100;
  const [below = Number.NaN, above = Number.NaN] = [sorted[Math.floor(place)], sorted[Math.ceil(place)]];
  return below + (above - below) * (place % 1);
}

function countsOf<T>(x: T[]): Map<T, number> {
  const counts = new Map<T, number>();
  for (const one of x) counts.set(one, (counts.get(one) ?? 0) + 1);
  return counts;
}

/** Ties share the mean of their ranks. */
function ranks(x: number[]): number[] {
  const rankOf = new Map<number, number>();
  let before = 0;
  for (const [one, count] of [...countsOf(x)].sort(([a], [b]) => a - b)) {
    rankOf.set(one, before + (count + 1) / 2);
    before += count;
  }
  return x.map((one) => rankOf.get(one) ?? 0);
}

function mode(x: (number | string)[]): number | string | null {
  const [first, second] = [...countsOf(x)].sort(([, a], [, b]) => b - a);
  return first && first[1] !== second?.[1] ? first[0] : null;
}

const extreme = (name: "min" | "max", noun: string): AggregateRow => ({
  takes: ["ordered"],
  noun,
  limits: "bounded",
  countsRepeats: true,
  isExact: true,
  plain: (x: (number | string)[]) =>
    x.length === 0 ? null : x.reduce((best, one) => (one < best === (name === "min") ? one : best)),
  sql: `${name}($1)`,
});

const counting = { takes: ["any"], gives: "number", unit: "none", isExact: true } satisfies Partial<AggregateRow>;
const count = { ...counting, noun: "count", plain: (x: unknown[]) => x.length, sql: "CAST(count($1) AS DOUBLE)" };
const ofCondition = { takes: ["truth"], countsRepeats: true } satisfies Partial<AggregateRow>;
const ofPairs = { takes: ["number", "number"], gap: "a column does not vary" } satisfies Partial<AggregateRow>;
const ifVaries = (sql: string, ...parts: string[]): string =>
  `CASE WHEN ${parts.map((part) => `min(${part}) < max(${part})`).join(" AND ")} THEN ${sql} END`;
const meanRank = (part: string): string =>
  `CASE WHEN ${part} IS NOT NULL THEN rank() OVER (PARTITION BY $group ${part} IS NULL ORDER BY ${part})
    + (count(*) OVER (PARTITION BY $group ${part}) - 1) / 2e0 END`;

// Trino has only an approximate percentile of its own.
const PLACE = "((count($1) - 1) * $2 / 100)";
const sortedAt = (round: string): string =>
  `element_at(array_sort(array_agg($1) FILTER (WHERE $1 IS NOT NULL)), greatest(1, CAST(${round}(${PLACE}) AS BIGINT) + 1))`;

export const AGGREGATE_TABLE: Record<string, AggregateRow> = {
  count: { ...count, usage: "count() for rows, count(x) for cells", limits: "all", countsRepeats: true },
  count_numbers: { ...count, noun: "number of plain values" },
  count_values: { ...count, noun: "number of values", limits: "counted" },
  count_distinct: {
    ...counting,
    noun: "distinct count",
    countsRepeats: true,
    plain: (x: unknown[]) => new Set(x).size,
    sql: "CAST(count(DISTINCT $1) AS DOUBLE)",
  },
  avg: { takes: ["number"], noun: "mean", plain: mean, sql: "avg($1)" },
  sum: {
    takes: ["number"],
    noun: "sum",
    unit: "total",
    plain: (x: number[]) => (x.length > 0 ? sum(x) : null),
    sql: "sum($1)",
  },
  weighted_avg: {
    takes: ["number", "number"],
    noun: "weighted mean",
    words: "the mean of $1 weighted by $2",
    usage: "weighted_avg(x, weight)",
    plain: (x: number[], weights: number[]) => sum(x.map((one, at) => one * (weights[at] ?? 0))) / sum(weights),
    sql: "sum($1 * $2) / nullif(sum($2), 0)",
    gap: "the weights add up to zero",
  },
  min: extreme("min", "minimum"),
  max: extreme("max", "maximum"),
  percentile: {
    takes: ["number", "percent"],
    noun: "percentile",
    words: "percentile $2 of $1",
    limits: "bounded",
    plain: percentile,
    sql: {
      duckdb: "quantile_cont($1, $2 / 100)",
      trino: `${sortedAt("floor")} + (${sortedAt("ceil")} - ${sortedAt("floor")}) * (${PLACE} - floor(${PLACE}))`,
    },
  },
  median: { takes: ["number"], noun: "median", means: (x) => aggregate("percentile", x, value(50)) },
  iqr: {
    takes: ["number"],
    noun: "interquartile range",
    means: (x) => call("-", aggregate("percentile", x, value(75)), aggregate("percentile", x, value(25))),
  },
  range: { takes: ["number"], noun: "range", means: (x) => call("-", aggregate("max", x), aggregate("min", x)) },
  mode: {
    takes: ["any"],
    noun: "commonest value",
    countsRepeats: true,
    isExact: true,
    plain: mode,
    windows: ["count($1) OVER (PARTITION BY $group $1)"],
    // The rows of the greatest count hold one value only if the least and the greatest of them agree.
    sql: `CASE WHEN max_by($1, CASE WHEN $2 > 0 THEN ROW($2, $1) END) = min_by($1, CASE WHEN $2 > 0 THEN ROW(-$2, $1) END)
      THEN max_by($1, $2) END`,
    gap: "several values are equally common",
  },
  stddev: {
    takes: ["number"],
    noun: "standard deviation",
    unit: "spread",
    plain: (x: number[]) => Math.sqrt(variance(x)),
    sql: "stddev_samp($1)",
  },
  variance: { takes: ["number"], noun: "variance", unit: "squared", plain: variance, sql: "var_samp($1)" },
  stderr: {
    takes: ["number"],
    noun: "standard error",
    unit: "spread",
    plain: (x: number[]) => Math.sqrt(variance(x) / x.length),
    sql: "stddev_samp($1) / sqrt(count($1))",
  },
  pearson: {
    ...ofPairs,
    noun: "Pearson correlation",
    words: "the Pearson correlation of $1 and $2",
    usage: "pearson(y, x)",
    unit: "none",
    plain: pearson,
    sql: ifVaries("corr($1, $2)", "$1", "$2"),
  },
  spearman: {
    ...ofPairs,
    noun: "Spearman correlation",
    words: "the Spearman correlation of $1 and $2",
    usage: "spearman(y, x)",
    unit: "none",
    plain: (y: number[], x: number[]) => pearson(ranks(y), ranks(x)),
    windows: [meanRank("$1"), meanRank("$2")],
    sql: ifVaries("corr($3, $4)", "$1", "$2"),
  },
  slope: {
    ...ofPairs,
    noun: "slope",
    words: "the slope of $1 against $2",
    usage: "slope(y, x)",
    unit: "slope",
    plain: slope,
    sql: ifVaries("regr_slope($1, $2)", "$2"),
  },
  intercept: {
    ...ofPairs,
    noun: "intercept",
    words: "the intercept of $1 against $2",
    usage: "intercept(y, x)",
    plain: (y: number[], x: number[]) => mean(y) - slope(y, x) * mean(x),
    sql: ifVaries("regr_intercept($1, $2)", "$2"),
  },
  r_squared: {
    ...ofPairs,
    noun: "R²",
    words: "R² of $1 against $2",
    usage: "r_squared(y, x)",
    unit: "none",
    plain: (y: number[], x: number[]) => pearson(y, x) ** 2,
    sql: ifVaries("power(corr($1, $2), 2)", "$1", "$2"),
  },
  share: {
    ...ofCondition,
    gives: "number",
    noun: "percentage",
    words: "the percentage of rows in which $1",
    usage:
      "share(condition) in % of the rows that have its cells (for all rows, 100 * count(where condition) / count())",
    unit: "percent",
    plain: (...[holds, mayHold, fails]: Verdicts) => (mayHold > holds ? null : (100 * holds) / (holds + fails)),
    sql: "CASE WHEN $2 = $1 THEN 1e2 * $1 / nullif($1 + $3, 0) END",
  },
  every: {
    ...ofCondition,
    noun: "every",
    words: "in every row $1",
    plain: (...[holds, , fails, mayFail]: Verdicts) => (fails > 0 ? false : (holds > 0 && mayFail === 0) || null),
    sql: "CASE WHEN $3 > 0 THEN false WHEN $1 > 0 AND $4 = 0 THEN true END",
  },
  some: {
    ...ofCondition,
    noun: "some",
    words: "in some row $1",
    plain: (...[holds, mayHold]: Verdicts) => holds > 0 || (mayHold > 0 ? null : false),
    sql: "CASE WHEN $1 > 0 THEN true WHEN $2 = 0 THEN false END",
  },
};

export function aggregateNamed(name: string): AggregateRow | undefined {
  return Object.hasOwn(AGGREGATE_TABLE, name) ? AGGREGATE_TABLE[name] : undefined;
}
