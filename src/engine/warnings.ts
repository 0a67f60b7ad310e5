import { type Sql, sql } from "../db/sql.ts";
import { describeCondition } from "../plan/describe.ts";
import { conditionColumns, leavesOf, OPPOSITE } from "../plan/parts.ts";
import type { Condition, FlatPlan } from "../plan/plan.ts";
import { counted } from "../support/words.ts";
import { compileConditions, oppositeOf } from "./conditions.ts";
import { nonNumbersOf } from "./non-numbers.ts";
import type { Scope } from "./scope.ts";

const MOST_CHECKED_CONDITIONS = 5;

/** Warns where a join repeats the rows of the plan's table, or the joined cells that a calculation takes. */
export async function warnOfMultipliedRows(scope: Scope, plan: FlatPlan, where: Sql): Promise<void> {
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

/** Warns of limits such as `<0.1`, and of words among numbers, that leave a plan's or a claim's condition open. */
export async function warnOfUnsettledCells(scope: Scope, plan: FlatPlan): Promise<void> {
  const claim = plan.tool === "making_judge" ? plan.claim : undefined;
  await warnOfUnsettled(scope, plan.conditions, []);
  if (claim?.kind === "compare") await warnOfUnsettled(scope, claim.against, []);
  if (claim?.kind === "every") await warnOfUnsettled(scope, claim.conditions, plan.conditions);
}

/** Counts only the rows `within` that meet all the other conditions. */
async function warnOfUnsettled(scope: Scope, conditions: Condition[], within: Condition[]): Promise<void> {
  const checks = conditions.flatMap((condition) =>
    leavesOf([condition]).flatMap((leaf) => {
      const opposite = "other" in leaf ? { ...leaf, op: OPPOSITE[leaf.op] } : oppositeOf(leaf);
      const fields = conditionColumns([leaf]).map((name) => scope.field(name));
      return opposite && fields.some(({ limit }) => limit) ? [{ condition, leaf, opposite, fields }] : [];
    }),
  );
  for (const { condition, leaf, opposite, fields } of checks.slice(0, MOST_CHECKED_CONDITIONS)) {
    // A second bound on the same column may be just as unsettled, so it rules a row out only where it surely fails.
    const others = conditions
      .filter((other) => other !== condition)
      .map((other) => {
        const refuted = "column" in other && other.column === leaf.column && oppositeOf(other);
        return refuted ? { not: refuted } : other;
      });
    const isOpen = await compileConditions(scope, [...within, ...others, { not: leaf }, { not: opposite }]);
    const [limit, word] = nonNumbersOf(...fields);
    const [limits, words] = await scope.numbers(
      sql`SELECT count(${limit}), count(${word}) FROM ${scope.from} WHERE ${isOpen}`,
    );
    const doubt = `does not settle whether ${describeCondition(leaf)}.`;
    if (limits) scope.warnings.add(`In ${counted(limits, "row")}, a limit such as <0.1 ${doubt}`);
    if (words) scope.warnings.add(`In ${counted(words, "row")}, a word in place of a number ${doubt}`);
  }
}
