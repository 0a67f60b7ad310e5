import { looksLikeUnit } from "../../notation/stated-unit.ts";
import type { Row } from "../sources/grid.ts";
import { bareUnit } from "./header-rows.ts";
import { belowNotes, KEY } from "./notes-above.ts";
import { namesByNumber } from "./number-header.ts";
import { filledColumns, isEmptyAt, kindOf, type Shape, sameCells, wordCount } from "./shape.ts";

const ENOUGH_COVERAGE = 0.6;
const WIDEST_SETTING = 3;
const COMMENT = /^\s*(#|\/\/|%|!)/;

/** Where a table starts in `shape.rows`, and whether that row names the columns. */
export interface Start {
  at: number;
  isHeader: boolean;
  /** It is a row of numbers, and could well be the other thing. */
  isInDoubt?: boolean;
}

export function findHeader(shape: Shape): Start {
  const start = highestHeader(shape);
  return start.isHeader ? { ...start, at: belowNotes(shape, start.at) } : start;
}

function highestHeader(shape: Shape): Start {
  const { rows } = shape;
  const first = firstCovering(shape);
  const at = afterSettings(shape, first);
  const [above, row] = [rows[at - 1], rows[at]];
  if (!row) return { at: 0, isHeader: true };
  const isData = shape.isDataRow(row);
  if (above && (isData ? namesSomeColumns(shape, above, row) : groupsColumns(shape, above, row))) {
    const top = rows[at - 2];
    return { at: top && groupsColumns(shape, top, above) ? at - 2 : at - 1, isHeader: true };
  }
  return { at, ...(isData ? namesByNumber(shape, row) : { isHeader: true }) };
}

/** The first row that stands over most of the cells below it. Titles and instrument settings are narrower. */
function firstCovering(shape: Shape): number {
  const filled = shape.rows.map(filledColumns);
  const below = new Map<number, number>();
  let total = 0;
  const count = (columns: readonly number[], step: number): void => {
    for (const column of columns) below.set(column, (below.get(column) ?? 0) + step);
    total += step * columns.length;
  };
  for (const columns of filled) count(columns, 1);
  const at = shape.rows.findIndex((row, index) => {
    const columns = filled[index] ?? [];
    count(columns, -1);
    const next = shape.rows[index + 1];
    const isComment = COMMENT.test(row.cells[0] ?? "") && next && isRemark(shape, row, next);
    const isProse =
      next && shape.isLabelRow(next) && startsWithSpace(row) && !startsWithSpace(next) && wordCount(row.cells[0]) > 1;
    if (isComment || isProse || (columns.length === 1 && shape.width > 1)) return false;
    const covered = columns.reduce((sum, column) => sum + (below.get(column) ?? 0), 0);
    // A long list of settings can outweigh a short table, so the table's own columns count as well.
    const bodyColumns = [...shape.valueColumns, ...shape.labelColumns];
    const named = bodyColumns.filter((column) => !isEmptyAt(row, column)).length;
    return covered >= ENOUGH_COVERAGE * total && named * 2 >= bodyColumns.length;
  });
  return Math.max(0, at);
}

/** As the part of a sentence after a comma does. */
function startsWithSpace({ cells }: Row): boolean {
  return /^ \S/.test(cells[1] ?? "");
}

/** A header may start with "#" or "%" too, but then the data come next. */
function isRemark(shape: Shape, row: Row, next: Row): boolean {
  const isLoneMark = /^\s*[#%]\s*$/.test(row.cells[0] ?? "") && !COMMENT.test(next.cells[0] ?? "");
  return !isLoneMark && (COMMENT.test(next.cells[0] ?? "") || shape.isLabelRow(next));
}

/** Steps over `name, value` settings above a table that is as narrow as they are. */
function afterSettings(shape: Shape, start: number): number {
  const { rows } = shape;
  const [first] = rows.slice(start);
  let found = start;
  for (let at = start + 1; first && at < rows.length - 1; at++) {
    const [previous, row, next] = rows.slice(at - 1, at + 2) as [Row, Row, Row];
    const settings = rows.slice(start, at);
    if (filledColumns(previous).length > WIDEST_SETTING) break;
    // The first row is the header if it comes again, and a setting starts with its name.
    if (
      sameCells(next, first) ||
      (at > start + 1 && filledColumns(previous).length > 1 && kindOf(previous.cells[0]) === "value")
    )
      break;
    const isKeyed = settings.filter((one) => KEY.test(one.cells[0] ?? "")).length * 2 >= settings.length;
    const isAllWords = filledColumns(row).every((column) => kindOf(row.cells[column]) === "word");
    if (!isAllWords || filledColumns(row).length < shape.width || KEY.test(row.cells[0] ?? "")) continue;
    if (sameCells(row, first) || (!isKeyed && !shape.isLabelRow(row))) continue;
    const isSetApart = row.number > previous.number + 1 || filledColumns(previous).length === 1;
    const isAboveHeader = shape.isLabelRow(next) && !next.cells.some((cell) => looksLikeUnit(bareUnit(cell)));
    if (!isSetApart && !isKeyed && isAboveHeader) continue;
    const isWider = settings.every((one) => filledColumns(one).length < filledColumns(row).length);
    const hasValues = settings.some((one) => one.cells.some((cell) => kindOf(cell) === "value"));
    const misfit = shape.valueColumns.has(0) && settings.every((one) => kindOf(one.cells[0]) === "word");
    const isLonger = rows.length - at > settings.length && next.number === row.number + 1;
    if (isKeyed || isWider || (misfit && (hasValues || isSetApart)) || (isSetApart && isLonger)) {
      found = at;
      break;
    }
  }
  return found;
}

/** Whether a row is a header with gaps, right above data. */
function namesSomeColumns(shape: Shape, row: Row, next: Row): boolean {
  const columns = filledColumns(row);
  if (row.number + 1 !== next.number || columns.some((at) => KEY.test(row.cells[at] ?? ""))) return false;
  const isCorner = columns.length === 1 && (columns[0] ?? 0) > (filledColumns(next)[0] ?? 0);
  return (columns.length > 1 || isCorner) && shape.isLabelRow(row);
}

/** Whether a row holds the names of groups over the names in the next. */
function groupsColumns(shape: Shape, row: Row, next: Row): boolean {
  const [columns, under] = [filledColumns(row), filledColumns(next)];
  const cells = columns.map((at) => row.cells[at] ?? "");
  if (row.number + 1 !== next.number || cells.some((cell) => KEY.test(cell) || COMMENT.test(cell))) return false;
  const [left = 0, second] = columns;
  const [start = 0, end = 0] = [under[0], under.at(-1)];
  const spans = shape.spansFrom(row);
  if (columns.length === 1) return left > start && left < end && (spans.length > 0 || wordCount(cells[0]) <= 4);
  if (spans.length > 0) return true;
  // Two cells side by side at the left edge are a setting and its value.
  const isSetting = columns.length <= WIDEST_SETTING && left <= start && columns.at(-1) === left + columns.length - 1;
  const isOverGap = second !== undefined && isEmptyAt(next, left);
  return (isOverGap || !isSetting) && columns.every((at) => at <= end) && cells.every((cell) => wordCount(cell) <= 8);
}
