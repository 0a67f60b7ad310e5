import { looksLikeUnit } from "../../notation/stated-unit.ts";
import { isBlank, type Row } from "../sources/grid.ts";
import { filledColumns, kindOf, type Shape, wordCount } from "./shape.ts";

/** The rows above the data, by what they say. */
export interface HeaderRows {
  names: Row[];
  units?: Row;
  descriptions: Row[];
}

const MOST_NAME_ROWS = 3;
const MOST_HEADER_ROWS = 8;

/** A cell of a units row without its brackets. */
export function bareUnit(cell = ""): string {
  return cell
    .trim()
    .replace(/^\(([^()]*)\)$|^\[(.*)\]$|^\/ ?(.*)$/, "$1$2$3")
    .trim();
}

/** Sorts the rows under a header's first into further names, units and descriptions, and stops at the data. */
export function extendHeader(shape: Shape, given: Row[], mayAddNames: boolean): HeaderRows {
  const header: HeaderRows = { names: [...given], descriptions: [] };
  const start = shape.rows.findIndex((row) => row.number > (given.at(-1)?.number ?? Number.POSITIVE_INFINITY));
  const following = start < 0 ? [] : shape.rows.slice(start, -1).slice(0, MOST_HEADER_ROWS);
  for (const source of following) {
    const merged = shape.merges.filter(({ top, bottom }) => top < source.number && bottom >= source.number);
    const cells = source.cells.map((cell, at) => (merged.some(({ left }) => left === at) ? "" : cell));
    const row = { ...source, cells };
    const isPastNames = header.units !== undefined || header.descriptions.length > 0;
    const isNameRoom = mayAddNames && !isPastNames && header.names.length < MOST_NAME_ROWS;
    const isComment = /^\s*(#|\/\/)/.test(cells[0] ?? "") && !/^\s*(#|\/\/)/.test(given[0]?.cells[0] ?? "");
    if (!header.units && (holdsUnits(shape, row) || isAllDashes(row))) header.units = row;
    else if (isComment || source.struck) break;
    else if (isNameRoom && (merged.length > 0 || completesNames(shape, header.names, row))) header.names.push(row);
    else if (merged.length > 0 || describes(shape, row, isPastNames)) header.descriptions.push(row);
    else break;
  }
  return header;
}

export function holdsUnits(shape: Shape, row: Row): boolean {
  const words = shape.cellsOf(row, "word");
  const units = words.filter((cell) => looksLikeUnit(bareUnit(cell)) || /^\s*(\[.*\]|\(.*\))\s*$/.test(cell));
  if (!shape.isLabelRow(row) || units.length < 0.6 * words.length)
    return /^units?:?$/i.test(row.cells[0]?.trim() ?? "");
  return true;
}

/** A row of units where no column has one. */
function isAllDashes(row: Row): boolean {
  const cells = filledColumns(row).map((at) => row.cells[at] ?? "");
  return cells.length > 1 && cells.every((cell) => /^[-–—]$/.test(bareUnit(cell)));
}

/** Whether a row tells apart columns that the rows above leave unnamed or name alike. */
function completesNames(shape: Shape, above: readonly Row[], row: Row): boolean {
  const filled = filledColumns(row);
  const names = filled.map((at) => above.map(({ cells }) => cells[at]?.trim() ?? "").join(""));
  const last = above.at(-1);
  const gaps = filled.filter((at, index) => names[index] === "" || last?.cells[at]?.trim() === "").length;
  const isUnderSpan =
    last !== undefined &&
    shape.spansFrom(last).some(({ left, right }) => filled.includes(right) && filled.includes(left));
  const hasNoLabel = [...shape.labelColumns].every((at) => isBlank(row.cells[at]));
  if (filled.length < 2) return false;
  if (!shape.isLabelRow(row)) {
    // Numbers can be names too, such as temperatures under "Conversion".
    const isCornerEmpty = (filled[0] ?? 0) > (filledColumns(above[0] ?? row)[0] ?? 0);
    const isGrouped = isUnderSpan || (above.length === 1 && gaps * 2 >= filled.length);
    return isGrouped && (shape.valueColumns.size === 0 || (isCornerEmpty && hasNoLabel));
  }
  const words = shape.cellsOf(row, "word");
  if (isWordy(words) && !isUnderSpan && gaps === 0) return false;
  // One word under every name, as DATA is, tells none apart.
  const rest = filled.slice(1).map((at) => row.cells[at]);
  if (rest.length > 2 && new Set(rest).size === 1 && !isUnderSpan && names.slice(1).every(Boolean)) return false;
  const hasRepeats = new Set(names).size < names.length;
  const isVaried = new Set(words).size === words.length && words.length >= (hasNoLabel ? 2 : 3);
  return (
    isUnderSpan ||
    gaps > 0 ||
    hasRepeats ||
    (isVaried && words.length === shape.valueColumns.size && above.length === 1)
  );
}

function isWordy(cells: readonly string[]): boolean {
  return cells.reduce((sum, cell) => sum + wordCount(cell), 0) >= 3 * cells.length;
}

function describes(shape: Shape, row: Row, isPastNames: boolean): boolean {
  if (!shape.isLabelRow(row) || shape.cellsOf(row, "value").length > 0) return false;
  const words = shape.cellsOf(row, "word");
  const labels = [...shape.labelColumns].map((at) => row.cells[at] ?? "").filter((cell) => kindOf(cell) === "word");
  // A lone word is a section marker, and "Blank, no reaction, no reaction" is a result.
  if (filledColumns(row).length < 2) return false;
  if (labels.length === 0) return isPastNames || words.length * 2 > shape.valueColumns.size;
  const isRepeated = words.length > 1 && new Set(words).size === 1;
  const isPhrased =
    [...labels, ...words].filter((cell) => wordCount(cell) > 1).length >= 0.7 * (labels.length + words.length);
  return (
    !isRepeated && isPhrased && words.length >= 0.8 * shape.valueColumns.size && (words.length > 1 || isWordy(words))
  );
}
