import { unitInHeader } from "../../notation/stated-unit.ts";
import type { Row } from "../sources/grid.ts";
import { holdsUnits } from "./header-rows.ts";
import { filledColumns, isEmptyAt, kindOf, type Shape, wordCount } from "./shape.ts";

const MOST_NOTE_ROWS = 12;
/** The end of a setting's name. */
export const KEY = /[:=：]\s*$/;

/** Names and values by turns, as in "Operator, Jo, Date, 3 May 2024". */
function isDetails({ cells }: Row): boolean {
  const names = cells.filter((cell, at) => at % 2 === 0 && cell !== "");
  const hasDate = cells.some((cell, at) => /^date$/i.test(cell.trim()) && kindOf(cells[at + 1]) === "value");
  const isKeyed = names.some((cell) => KEY.test(cell)) && !cells.some((cell, at) => at % 2 === 1 && KEY.test(cell));
  return hasDate || isKeyed;
}

/** Jottings above a header that is complete in itself are no part of it, unless they stand as the names of groups do. */
export function belowNotes(shape: Shape, start: number): number {
  const columns = [...shape.valueColumns, ...shape.labelColumns];
  const at = shape.rows.findIndex(
    (row, index) => index >= start && !columns.some((one) => isEmptyAt(row, one)) && !isDetails(row),
  );
  const [row, upper] = [shape.rows[at], shape.rows.slice(start, at)];
  if (
    !row ||
    upper.length === 0 ||
    upper.length > MOST_NOTE_ROWS ||
    upper.some((one) => shape.spansFrom(one).some(({ left }) => left > 0))
  )
    return start;
  const names = columns.map((one) => row.cells[one] ?? "");
  const isComplete = new Set(names).size === names.length && names.every((name) => kindOf(name) === "word");
  const valueRows = upper.filter((one) => shape.isDataRow(one) && !isEmptyAt(one, Math.min(...columns)));
  if (!isComplete || !shape.isLabelRow(row) || holdsUnits(shape, row) || valueRows.length > 1) return start;
  const isRemark = (cell: string): boolean =>
    /[:：]|[.!?]$/.test(cell) ||
    kindOf(cell) === "value" ||
    wordCount(cell) > (/^\p{Ll}{3}[\p{Ll} ]+$/u.test(cell) ? 2 : 4);
  const isGroups = (one: Row): boolean => {
    const own = filledColumns(one).filter((column) => column > Math.min(...columns));
    const spans = own.every((column) => isEmptyAt(one, column + 1) && columns.includes(column + 1));
    return (
      own.length > 0 &&
      !one.cells.some(isRemark) &&
      (spans || (upper.length === 1 && own.length === filledColumns(one).length))
    );
  };
  const isSure = upper.length > 1 || names.some(unitInHeader) || upper.some((one) => one.cells.some(isRemark));
  const isWordy = names.every((name) => wordCount(name) > 2) && !names.some(unitInHeader);
  const hasOwnUnits = upper.some(
    (one) => holdsUnits(shape, one) || one.cells.filter((cell) => unitInHeader(cell)).length > 1,
  );
  return isSure && !isWordy && !hasOwnUnits && !upper.every(isGroups) ? at : start;
}
