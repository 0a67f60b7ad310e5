// A synthetic table, and the same questions on it as plans and as hand-written SQL.

const is = (column, op, value) => ({ column, op, value });

/** DuckDB's SQL for the table. Its ids are in no order, so that no engine can skip to one. */
export function syntheticRuns(rows) {
  return `SELECT 'mp-' || (n * 7919 % ${rows}) AS id,
    ['Pt', 'Pd', 'Ni', 'Co', 'Cu', 'Fe', 'Ru', 'Rh'][CAST(hash(n, 1) % 8 AS INTEGER) + 1] AS metal,
    CAST(300 + hash(n + ${rows}) % 700 AS BIGINT) AS temperature,
    CAST(hash(n * 3 + 1) % 1000000 AS DOUBLE) / 10000 AS conversion
    FROM range(${rows}) AS numbers (n)`;
}

const inSteps = (steps, more) => ({ steps, ...more });
const highest = (column) => ({ column, order: "highest" });

/** A small table to join to, as CSV. */
export const METALS = "symbol,density\nPt,21.45\nPd,12.02\nNi,8.91\nCo,8.9\nCu,8.96\nFe,7.87\nRu,12.45\nRh,12.41\n";

/** As `CASES`, for what only a plan in steps can say. Their SQL is DuckDB's. */
export const NESTED_CASES = [
  [
    "share per group",
    inSteps([{ summarize: { share: "share(conversion > 90)" }, by: ["metal"] }]),
    "SELECT metal, 100 * avg(CAST(conversion > 90 AS INTEGER)) FROM runs GROUP BY metal",
  ],
  [
    "difference of means",
    inSteps([], { value: "avg(conversion where metal = 'Pt') - avg(conversion where metal = 'Ni')" }),
    "SELECT avg(conversion) FILTER (metal = 'Pt') - avg(conversion) FILTER (metal = 'Ni') FROM runs",
  ],
  [
    "count above the median",
    inSteps([{ filter: "conversion > $middle" }], {
      let: { middle: { value: "median(conversion)" } },
      value: "count()",
    }),
    "SELECT CAST(count(*) AS DOUBLE) FROM runs WHERE conversion > (SELECT median(conversion) FROM runs)",
  ],
  [
    "best row per group",
    inSteps([{ top: 1, by: [highest("conversion")], per: ["metal"] }, { select: ["metal", "id", "conversion"] }]),
    `SELECT metal, id, conversion FROM runs JOIN (SELECT metal, max(conversion) AS conversion FROM runs GROUP BY metal)
      USING (metal, conversion)`,
  ],
  [
    "ranking of bins by mean and SD",
    inSteps([
      { summarize: { mean: "avg(conversion)", sd: "stddev(conversion)" }, by: [{ from: "bin(temperature, 50)" }] },
      { top: 3, by: [highest("mean")] },
    ]),
    "SELECT floor(temperature / 50) * 50, avg(conversion), stddev(conversion) FROM runs GROUP BY 1 ORDER BY 2 DESC LIMIT 3",
  ],
  [
    "slope over a join",
    inSteps([{ join: "metals", on: [{ column: "metal", equals: "symbol" }] }, { filter: "metals.density > 10" }], {
      value: "slope(conversion, 1000 / temperature)",
    }),
    "SELECT regr_slope(conversion, 1000 / temperature) FROM runs JOIN metals ON metal = symbol WHERE density > 10",
  ],
];

/** Each case is a name, a plan without its table, and the SQL that gives the answer from `runs`. */
export const CASES = [
  [
    "lookup",
    { tool: "search_value", select: ["conversion"], conditions: [is("id", "=", "mp-777")] },
    "SELECT conversion FROM runs WHERE id = 'mp-777'",
  ],
  [
    "judgment",
    { tool: "making_judge", conditions: [is("metal", "=", "Pt"), is("temperature", "=", 500)] },
    "SELECT count(*) > 0 FROM runs WHERE metal = 'Pt' AND temperature = 500",
  ],
  [
    "filter",
    { tool: "data_filtering", select: ["id"], conditions: [is("conversion", ">", 99.99), is("metal", "=", "Ni")] },
    "SELECT id FROM runs WHERE conversion > 99.99 AND metal = 'Ni'",
  ],
  [
    "mean",
    { tool: "calculate_data", aggregate: "avg", column: "conversion", conditions: [is("temperature", ">", 600)] },
    "SELECT avg(conversion) FROM runs WHERE temperature > 600",
  ],
  [
    "mean per group",
    { tool: "calculate_data", aggregate: "avg", column: "conversion", groupBy: ["metal"], conditions: [] },
    "SELECT metal, avg(conversion), CAST(count(conversion) AS DOUBLE) FROM runs GROUP BY metal",
  ],
  [
    "ranking",
    {
      tool: "data_filtering",
      select: ["conversion"],
      rank: { column: "conversion", order: "highest", top: 5 },
      conditions: [is("metal", "=", "Ni")],
    },
    "SELECT conversion FROM runs WHERE metal = 'Ni' ORDER BY conversion DESC LIMIT 5",
  ],
];
