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
