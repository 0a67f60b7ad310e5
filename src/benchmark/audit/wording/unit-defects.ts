import { isSameUnit } from "../../../catalog/annotations.ts";
import type { Table } from "../../../catalog/table.ts";
import { conversion } from "../../../notation/units.ts";
import type { Comparison, FlatPlan } from "../../../plan/plan.ts";
import type { Stated } from "../../../reader/stated/stated.ts";
import { unitDefect, type WordingDefect } from "./defects.ts";

const isOtherScale = (a: string, b: string): boolean => conversion(a, b) !== undefined && !isSameUnit(a, b);

/** Where the words put a value, or ask for the answer, in another unit of the same quantity than the plan has. */
export function unitDefects(
  table: Table,
  plan: FlatPlan,
  slots: readonly Comparison[],
  stated: Stated,
): WordingDefect[] {
  const unitOf = (name: string): string | undefined => table.columns.find((one) => one.name === name)?.annotation.unit;
  const tested = slots.map(({ column, unit }) => ({ column, unit: unit ?? unitOf(column) }));
  const asked =
    "select" in plan
      ? plan.select.map((column) => ({ column, unit: plan.units?.[column] ?? unitOf(column) }))
      : plan.tool === "calculate_data" && plan.column && !plan.aggregate.startsWith("count")
        ? [{ column: plan.column, unit: plan.unit ?? unitOf(plan.column) }]
        : [];
  const ofValues = tested.flatMap(({ column, unit }, at) => {
    const said = stated.blanks[at]?.unit;
    return said && unit && isOtherScale(said, unit) ? unitDefect(column, unit, said) : [];
  });
  const ofAnswer = asked.flatMap(({ column, unit }) => {
    // A unit may belong to another column's name, or to this one's beside the unit that is asked for.
    if (!unit || stated.units.some((said) => isSameUnit(said, unit))) return [];
    const others = [...tested, ...asked];
    const said = stated.units.find(
      (one) => isOtherScale(one, unit) && !others.some((other) => isSameUnit(one, other.unit)),
    );
    return said ? unitDefect(column, unit, said) : [];
  });
  return [...ofValues, ...ofAnswer];
}
