import { type Column, columnOf } from "../catalog/table.ts";
import { sql } from "../db/sql.ts";
import type { CheckedQuery } from "../plan/checked.ts";
import { measuredColumns } from "../plan/settle.ts";
import { isUndetected } from "./compile/relations.ts";
import { wholeColumn } from "./compile/text-conditions.ts";
import type { Scope } from "./scope.ts";

const known = new WeakMap<Column, boolean>();

/** Whether a claim uses a column with cells such as "n.d.". A column is asked once. */
export async function hasUndetected(scope: Scope, query: CheckedQuery): Promise<boolean> {
  for (const origin of measuredColumns(query)) {
    const column = columnOf(scope.catalog.table(origin.table), origin.column.name);
    const isTyped = column.stored?.text !== undefined || column.remote?.type.includes("char");
    if (!isTyped || !column.profile?.missing) continue;
    if (!known.has(column)) {
      const { from, field, stored } = wholeColumn(scope, origin);
      const found = await scope.query(
        sql`SELECT 1 FROM ${from} WHERE ${stored} IS NULL AND ${isUndetected(scope, field.text ?? stored)} LIMIT 1`,
      );
      known.set(column, found.length > 0);
    }
    if (known.get(column)) return true;
  }
  return false;
}
