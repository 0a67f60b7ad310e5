import { elementWithSymbol } from "../../notation/elements.ts";
import type { ColumnCells } from "./detector.ts";

/** R writes this for a missing label, as for a missing number. */
export const NOT_AVAILABLE = "NA";
const NAMES_PLACES_OR_ELEMENTS =
  /region|continent|country|market|element|metal|cation|\bion|promot|dopant|symbol|formula/i;

/** Whether NA in a column of labels is no label. Beside K or EU it is sodium or North America. */
export function hasAbsentLabels({ heading, cells }: ColumnCells): boolean {
  if (!cells.includes(NOT_AVAILABLE) || NAMES_PLACES_OR_ELEMENTS.test(heading.name)) return false;
  const others = [...new Set(cells)].filter((cell) => cell !== NOT_AVAILABLE && cell !== "");
  const isSex = others.every((label) => /^[MF]$/.test(label));
  return others.length > 0 && (isSex || !others.some((label) => /^[A-Z]{2}$/.test(label) || elementWithSymbol(label)));
}
