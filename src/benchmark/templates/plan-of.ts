import type { FlatPlan } from "../../plan/plan.ts";
import type { Slot } from "./slots.ts";
import type { TemplateBody } from "./template.ts";

/** The plan of a template whose slots hold these values. */
export function planOf(template: TemplateBody, slots: readonly Slot[], values: readonly (string | number)[]): FlatPlan {
  const { table, tool, answer, aggregate = "count", unit, join } = template;
  const conditions = slots.map(({ column, op, unit }, at) => ({
    column,
    op,
    value: values[at] ?? "",
    ...(unit ? { unit } : {}),
  }));
  if (tool === "making_judge") return { table, tool, conditions };
  if (tool === "calculate_data") {
    // The layout needs a column to count, and every row that meets a condition has a cell in its column.
    const column = answer[0] ?? conditions[0]?.column;
    return { table, tool, conditions, aggregate, column, ...(unit ? { unit } : {}) };
  }
  const select = answer.map((name) => (join ? `${join.table}.${name}` : name));
  const units = unit ? { units: Object.fromEntries(select.map((name) => [name, unit])) } : {};
  return { table, ...(join ? { join } : {}), tool, conditions, select, ...units };
}
