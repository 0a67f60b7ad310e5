import type { Column } from "../../catalog/table.ts";
import { looksLikeUnit } from "../../notation/stated-unit.ts";

/** A column `Dose unit` that says mg in every row gives `Dose` its unit. A bare `Unit` is that of the number before it. */
export function withUnitsBeside(columns: readonly Column[]): Column[] {
  return columns.map((column, at) => {
    if (column.type !== "number" || column.annotation.unit !== undefined) return column;
    const beside = columns.find(({ name }, place) => {
      const owner = /^(.*?)[ _.]?units?$/i.exec(name)?.[1]?.toLowerCase();
      return owner === column.name.toLowerCase() || (owner === "" && place === at + 1);
    });
    const { distinct, missing = 0, examples: [unit] = [] } = beside?.profile ?? {};
    const isStated = distinct === 1 && missing <= (column.profile?.missing ?? 0) && looksLikeUnit(String(unit));
    return isStated ? { ...column, annotation: { ...column.annotation, unit: String(unit) } } : column;
  });
}
