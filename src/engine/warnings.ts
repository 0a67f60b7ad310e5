import { type Sql, sql } from "../db/sql.ts";
import { describeCondition } from "../plan/describe.ts";
import { leavesOf } from "../plan/parts.ts";
import type { Plan } from "../plan/plan.ts";
import { counted } from "../support/words.ts";
import { compileConditions, oppositeOf } from "./conditions.ts";
import type { Scope } from "./scope.ts";

const MOST_CHECKED_CONDITIONS = 5;

/** Warns where a join repeats the rows of the plan's table, or the joined cells that a calculation takes. */
export async function warnOfMultipliedRows(scope: Scope, plan: Plan, where: Sql): Promise<void> {
  const { join } = plan;
  if (!join) return;
  const keys = [scope.field(`${join.table}.${join.equals}`)];
  const isWeighted = plan.tool === "calculate_data" && !["min", "max", "count_distinct"].includes(plan.aggregate);
  if (isWeighted && plan.column && scope.field(plan.column).table !== scope.table) keys.push(scope.field(join.column));
  for (const { value, from, table, column } of keys) {
    const repeated = sql`SELECT ${value} FROM ${from} GROUP BY 1 HAVING count(*) > 1`;
    const [pairs] = await scope.numbers(
      sql`SELECT count(*) FROM ${scope.from} WHERE ${where} AND ${value} IN (${repeated})`,
    );
    if (!pairs) continue;
    scope.warnings.add(
      `The join multiplies rows: ${column.name} repeats in ${table.name}, which affects ${counted(pairs, "joined row")}.`,
    );
  }
}

/** Warns of cells such as `<0.1` that might meet a condition, in rows that meet all the others. */
export async function warnOfUnsettledLimits(scope: Scope, { conditions }: Plan): Promise<void> {
  const checks = conditions.flatMap((condition) =>
    leavesOf([condition]).flatMap((leaf) => {
      const [{ limit }, opposite] = [scope.field(leaf.column), oppositeOf(leaf)];
      return limit && opposite ? [{ condition, leaf, opposite, limit }] : [];
    }),
  );
  for (const { condition, leaf, opposite, limit } of checks.slice(0, MOST_CHECKED_CONDITIONS)) {
    // A second bound on the same column may be just as unsettled, so it rules a row out only where it surely fails.
    const others = conditions
      .filter((other) => other !== condition)
      .map((other) => {
        const refuted = "column" in other && other.column === leaf.column && oppositeOf(other);
        return refuted ? { not: refuted } : other;
      });
    const isOpen = await compileConditions(scope, [...others, { not: leaf }, { not: opposite }]);
    const [open] = await scope.numbers(sql`SELECT count(${limit.sign}) FROM ${scope.from} WHERE ${isOpen}`);
    if (!open) continue;
    scope.warnings.add(
      `In ${counted(open, "row")}, a limit such as <0.1 does not settle whether ${describeCondition(leaf)}.`,
    );
  }
}
