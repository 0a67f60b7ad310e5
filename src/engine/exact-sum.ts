import { type Sql, sql } from "../db/sql.ts";

export interface ExactSum {
  expressions: Sql[];
  total(sums: readonly unknown[]): number;
}

/**
 * A sum that is the same in whatever order threads add the rows. Each value is cut into a coarse and a fine whole
 * number, small enough that neither total is ever rounded.
 */
export function exactSum(value: Sql, count: number, largest: number): ExactSum {
  const bits = 51 - Math.ceil(Math.log2(count + 1));
  const fine = 2 ** bits;
  const coarse = 2 ** Math.min(1000, bits - Math.ceil(Math.log2(largest || 1)));
  const scaled = sql`(${value} * ${coarse})`;
  return {
    expressions: [sql`sum(floor(${scaled}))`, sql`sum(floor((${scaled} - floor(${scaled})) * ${fine}))`],
    total: ([whole, rest]) => (Number(whole) + Number(rest) / fine) / coarse,
  };
}
