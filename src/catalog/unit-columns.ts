import { looksLikeUnit } from "../notation/stated-unit.ts";
import type { Column } from "./table.ts";

/** The column that gives another's units row by row: `Dose unit` for `Dose`, or a bare `Unit` for `Value`. */
export function unitColumnOf(columns: readonly Column[], { name }: Column): Column | undefined {
  const isValue = /^(val(ue)?|res(ult)?|reading|amount|conc(entration)?)$/i.test(name);
  return columns.find((other) => {
    const owner = /^(.*?)[ _.]?units?$/i.exec(other.name)?.[1]?.toLowerCase();
    return other.type === "text" && (owner === name.toLowerCase() || (owner === "" && isValue));
  });
}

/** Gives a column of numbers the unit that stands beside it in every row. */
export function withUnitsBeside(columns: readonly Column[]): Column[] {
  return columns.map((column) => {
    if (column.type !== "number" || column.annotation.unit !== undefined) return column;
    const { distinct, missing = 0, examples: [unit] = [] } = unitColumnOf(columns, column)?.profile ?? {};
    const isStated = distinct === 1 && missing <= (column.profile?.missing ?? 0) && looksLikeUnit(String(unit));
    return isStated ? { ...column, annotation: { ...column.annotation, unit: String(unit) } } : column;
  });
}
