import type { ColumnSummary } from "../../../src/catalog/summary.ts";
import { answerColumns } from "../../../src/plan/parts.ts";
import {
  type Aggregate,
  type ColumnCondition,
  type FlatPlan,
  ORDER_OPERATORS,
  TEXT_OPERATORS,
} from "../../../src/plan/plan.ts";

export type Task = "list" | "judge" | Aggregate;
export type AnyOperator = ColumnCondition["op"];

export function countOfRows(table: string): FlatPlan {
  return { table, tool: "calculate_data", aggregate: "count", conditions: [] };
}

export function taskOf(plan: FlatPlan): Task {
  return plan.tool === "calculate_data" ? plan.aggregate : plan.tool === "making_judge" ? "judge" : "list";
}

/** The plan with another task, keeping its conditions and as much else as still applies. */
export function withTask(plan: FlatPlan, task: Task, columns: ColumnSummary[]): FlatPlan {
  const common = { table: plan.table, join: plan.join, conditions: plan.conditions };
  const names = [...answerColumns(plan), ...columns.map(({ name }) => name)];
  if (task === "judge") return { ...common, tool: "making_judge" };
  if (task === "list")
    return { ...common, tool: "data_filtering", select: names.slice(0, Math.max(1, answerColumns(plan).length)) };
  const earlier = plan.tool === "calculate_data" ? plan : undefined;
  const fits = (name?: string): boolean =>
    task === "count_distinct" || columns.some((one) => one.name === name && one.type === "number");
  const column =
    task === "count" ? undefined : [earlier?.column, ...names].find((name) => name !== undefined && fits(name));
  const unit = column === earlier?.column && task !== "count_distinct" ? earlier?.unit : undefined;
  return { ...earlier, ...common, tool: "calculate_data", aggregate: task, column, unit };
}

export function operatorsFor(column: ColumnSummary | undefined): AnyOperator[] {
  const comparing = column?.type === "text" ? (["=", "!=", ...TEXT_OPERATORS] as const) : ORDER_OPERATORS;
  return [...comparing, "missing", "present"];
}

/** A condition to start from: the column's commonest value. */
export function conditionOn({ name, profile }: ColumnSummary): ColumnCondition {
  const value = profile?.examples[0];
  return value === undefined ? { column: name, op: "present" } : { column: name, op: "=", value };
}

export function withColumn(
  condition: ColumnCondition,
  from: ColumnSummary | undefined,
  to: ColumnSummary,
): ColumnCondition {
  if (!("value" in condition)) return { ...condition, column: to.name };
  if (from?.type !== to.type) return conditionOn(to);
  return { ...condition, column: to.name, unit: from.unit === to.unit ? condition.unit : undefined };
}

export function withOperator(
  condition: ColumnCondition,
  op: AnyOperator,
  column: ColumnSummary | undefined,
): ColumnCondition {
  if (op === "missing" || op === "present") return { column: condition.column, op };
  if ("value" in condition || "other" in condition) return { ...condition, op } as ColumnCondition;
  return { column: condition.column, op, value: column?.profile?.examples[0] ?? "" };
}
