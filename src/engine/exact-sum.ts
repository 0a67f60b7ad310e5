import { raw, type Sql, sql } from "../db/sql.ts";

export interface ExactSum {
  expressions(value: Sql): Sql[];
  total(sums: readonly unknown[]): number;
}

/**
 * A sum that is the same in whatever order threads add the rows. Each value is cut into a coarse and a fine whole
 * number, small enough that neither total is ever rounded.
 */
export function exactSum(count: number, largest: number): ExactSum {
  const bits = 51 - Math.ceil(Math.log2(count + 1));
  const fine = 2 ** bits;
  const coarse = 2 ** Math.min(1000, bits - Math.ceil(Math.log2(largest || 1)));
  return {
    expressions(value) {
      const scaled = sql`(${value} * ${raw(coarse.toExponential())})`;
      return [
        sql`sum(floor(${scaled}))`,
        sql`sum(floor((${scaled} - floor(${scaled})) * ${raw(fine.toExponential())}))`,
      ];
    },
    total: ([whole, rest]) => (Number(whole) + Number(rest) / fine) / coarse,
  };
}
