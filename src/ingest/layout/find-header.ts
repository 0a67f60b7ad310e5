import { looksLikeUnit, unitInHeader } from "../../notation/stated-unit.ts";
import type { Row } from "../sources/grid.ts";
import { bareUnit, holdsUnits } from "./header-rows.ts";
import { filledColumns, kindOf, numberIn, type Shape, sameCells, wordCount } from "./shape.ts";

const ENOUGH_COVERAGE = 0.6;
const WIDEST_SETTING = 3;
const MOST_NOTE_ROWS = 12;
const COMMENT = /^\s*(#|\/\/|%|!)/;
const NAME_OF_LABELS =
  /^\s*(catalyst|sample|name|id|material|compound|entry|site|station|country|region|species|year|time|temp\w*|run)s?\s*([([/\\].*)?$/i;
const KEY = /[:=：]\s*$/;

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

/** Jottings above a header that is complete in itself are no part of it, unless they stand as the names of groups do. */
function belowNotes(shape: Shape, start: number): number {
  const columns = [...shape.valueColumns, ...shape.labelColumns];
  const at = shape.rows.findIndex((row, index) => index >= start && !columns.some((one) => isEmptyAt(row, one)));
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
    /[:：]|[.!?]$/.test(cell) || kindOf(cell) === "value" || wordCount(cell) > 4;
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

function isEmptyAt(row: Row, column: number): boolean {
  return !row.cells[column]?.trim();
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

/** Whether a first row of numbers is a header, as in `Catalyst, 300, 350, 400, 450`, and not the first of the data. */
function namesByNumber(shape: Shape, row: Row): Omit<Start, "at"> {
  if (shape.cellsOf(row, "word").length > 0) return { isHeader: true };
  const named = [...shape.valueColumns]
    .toSorted((a, b) => a - b)
    .flatMap((at) => {
      const number = numberIn(row.cells[at]);
      return number === undefined ? [] : [{ at, number }];
    });
  const steps = named.slice(1).map(({ number }, at) => number - (named[at]?.number ?? 0));
  const isOrdered = steps.every((step) => step > 0) || steps.every((step) => step < 0);
  const isCounting = steps.length > 0 && steps.every((step) => step === 1) && named[0]?.number === 0;
  const outliers = named.filter(({ at, number }) => {
    const below = shape.rows.filter((other) => other.number > row.number).slice(0, 20);
    const values = below.flatMap((other) => numberIn(other.cells[at]) ?? []);
    const [least, most] = [Math.min(...values), Math.max(...values)];
    return number > most + 2 * (most - least) || number < least - 2 * (most - least);
  });
  const isUnlikeData = outliers.length * 2 > named.length;
  const isEven = steps.length > 1 && steps.every((step) => Math.abs(step - (steps[0] ?? 0)) < 1e-9 && step !== 0);
  const isYears = named.every(({ number }) => Number.isInteger(number) && number >= 1900 && number <= 2100);
  const [corner] = [...shape.labelColumns].sort((a, b) => a - b);
  const below = shape.rows.filter((other) => other.number > row.number).slice(0, 20);
  const isOrderedRow = (other: Row): boolean =>
    named.slice(1).every(({ at }, index) => {
      const step = (numberIn(other.cells[at]) ?? 0) - (numberIn(other.cells[named[index]?.at ?? 0]) ?? 0);
      return step * (steps[0] ?? 0) > 0;
    });
  const outline = (cell = ""): string =>
    cell
      .replace(/\d+/g, "0")
      .replace(/[A-Z]$/, "A")
      .trim();
  const label = row.cells[corner ?? -1];
  const isLikeLabels = label !== undefined && below.some(({ cells }) => outline(cells[corner ?? 0]) === outline(label));
  const isCornerNamed = label !== undefined && (isEmptyAt(row, corner ?? 0) || NAME_OF_LABELS.test(label));
  const isRound = named.every(({ number }) => Number.isInteger(number));
  const hasFractions = below.some((other) => named.some(({ at }) => !Number.isInteger(numberIn(other.cells[at]) ?? 0)));
  const isTens = ({ cells }: Row): boolean => named.every(({ at }) => (numberIn(cells[at]) ?? 1) % 5 === 0);
  const signs = [
    isCounting && named.length > 2,
    isCounting && named.length > 5,
    isEven,
    isYears && isRound && named.length > 1,
    isYears && isRound && named.length > 1 && label !== undefined && steps.every((step) => Math.abs(step) <= 10),
    isUnlikeData && below.length > 1,
    label !== undefined && named.length > 1 && isTens(row) && !below.some(isTens),
    isCornerNamed,
    isCornerNamed && !isLikeLabels,
    isRound && hasFractions,
    named.length > 3 && !below.some(isOrderedRow),
  ];
  const weight = signs.filter(Boolean).length - Number(isLikeLabels) - Number(!isOrdered);
  if (label === undefined && named.length < 3) return { isHeader: isCounting, isInDoubt: isCounting || weight > 1 };
  return {
    isHeader: weight > 1 || (weight > 0 && (isCounting || label !== undefined)),
    isInDoubt: weight === 1 || (weight === 2 && label === undefined && !isCounting),
  };
}
