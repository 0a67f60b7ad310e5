import type { Catalog } from "../catalog/catalog.ts";
import { type Sql, sql } from "../db/sql.ts";
import type { FlatPlan } from "../plan/plan.ts";
import { rowsOf } from "../plan/written/flat-codec.ts";
import { compilingOf, scanFrame } from "./compile/relations.ts";
import { checkedRows } from "./open-rows.ts";
import { Scope } from "./scope.ts";

export interface KeyOverlap {
  /** Distinct keys in the first table, in the joined one, and in both. */
  left: number;
  right: number;
  shared: number;
  /** Whether each key names one row of the joined table. */
  isUnique: boolean;
}

/** Measures how well the two sides of a join fit, over all their rows. */
export function keyOverlap(catalog: Catalog, table: string, join: NonNullable<FlatPlan["join"]>): Promise<KeyOverlap> {
  return catalog.read(async () => {
    const scope = new Scope(catalog, [table, join.table]);
    checkedRows(catalog, rowsOf({ table, join }));
    const keysOf = (name: string, column: string): Sql => {
      const side = scanFrame(compilingOf(scope), name);
      const { value } = side.field(column);
      return sql`SELECT k, count(*) AS n FROM (SELECT ${value} AS k FROM ${side.from}) AS cells
        WHERE k IS NOT NULL GROUP BY k`;
    };
    const [left, right, shared, most] = await scope.numbers(
      sql`SELECT count(a.k), count(b.k), count(CASE WHEN a.k = b.k THEN 1 END), max(b.n)
        FROM (${keysOf(table, join.column)}) AS a FULL JOIN (${keysOf(join.table, join.equals)}) AS b ON a.k = b.k`,
    );
    return { left: left ?? 0, right: right ?? 0, shared: shared ?? 0, isUnique: most === 1 };
  });
}
