// A plan as the paper's records and metrics see it: one tool, some tables, columns and conditions.
import { columnsOf, columnsUsedBy, outerRelationsOf, relationsOf, stepsOf, tablesOf } from "./folds.ts";
import { type ColumnCondition, type Condition, isFlat, type Plan, queryOf, type Tool } from "./plan.ts";
import { conjunctsOf } from "./tree.ts";
import { answerColumnsOfFlat, conditionOf, conditionsOfFlat } from "./written/flat-codec.ts";

export const OPPOSITE = { "=": "!=", "!=": "=", ">": "<=", "<=": ">", "<": ">=", ">=": "<" } as const;

/** The conditions on single columns, however they are nested. */
export function leavesOf(conditions: readonly Condition[]): ColumnCondition[] {
  return conditions.flatMap((condition) => {
    if ("column" in condition) return [condition];
    return leavesOf("not" in condition ? [condition.not] : "any" in condition ? condition.any : condition.all);
  });
}

/** The paper's tool that is nearest to what a plan does. */
export function toolOf(plan: Plan): Tool {
  if (isFlat(plan)) return plan.tool;
  const query = queryOf(plan);
  if (query.kind === "truth") return "making_judge";
  const calculates = outerRelationsOf(query)
    .flatMap(stepsOf)
    .some(({ kind }) => kind === "aggregate");
  if (query.kind === "rows") return calculates ? "calculate_data" : "data_filtering";
  return calculates || query.value.kind !== "scalar" ? "calculate_data" : "search_value";
}

/** Every table that a plan reads, its own first. */
export function planTables(plan: Plan): string[] {
  return [...new Set([plan.table, ...tablesOf(queryOf(plan))])];
}

/** Whether it reads a second table, or joins its own to itself. */
export function spansTables(plan: Plan): boolean {
  return (
    planTables(plan).length > 1 ||
    relationsOf(queryOf(plan))
      .flatMap(stepsOf)
      .some(({ kind }) => kind === "join")
  );
}

/** A plan's conditions, with those of its claim. Of a plan in steps, those on rows that the flat form can write. */
export function allConditions(plan: Plan): Condition[] {
  if (!isFlat(plan)) {
    return relationsOf(queryOf(plan))
      .flatMap(stepsOf)
      .flatMap((step) =>
        step.kind === "filter" && !stepsOf(step).some(({ kind }) => kind === "aggregate")
          ? conjunctsOf(step.where)
          : [],
      )
      .flatMap((test) => conditionOf(test) ?? []);
  }
  return conditionsOfFlat(plan);
}

export function conditionColumns(conditions: readonly Condition[]): string[] {
  const names = leavesOf(conditions).flatMap((leaf) => ("other" in leaf ? [leaf.column, leaf.other] : [leaf.column]));
  return [...new Set(names)];
}

/** The columns that a plan returns, ranks, groups, compares or calculates over. */
export function answerColumns(plan: Plan): string[] {
  if (!isFlat(plan)) {
    return [
      ...new Set(
        outerRelationsOf(queryOf(plan)).flatMap((rows) => columnsUsedBy(rows, ({ kind }) => kind !== "filter")),
      ),
    ];
  }
  return answerColumnsOfFlat(plan);
}

/** Every column that a plan uses, conditions first. */
export function planColumns(plan: Plan): string[] {
  if (!isFlat(plan)) return columnsOf(queryOf(plan));
  return [...new Set([...conditionColumns(allConditions(plan)), ...answerColumns(plan)])];
}
