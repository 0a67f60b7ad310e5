import { conversion, convert } from "../notation/units.ts";
import { ANSWER_TOLERANCE, numberOf, sameValue, VALUE_TOLERANCE } from "../notation/values.ts";
import { type Answer, type Row, sameAnswer } from "../plan/answer.ts";
import type { Comparison, Condition } from "../plan/plan.ts";

type Units = Readonly<Record<string, string>>;

/** How well a predicted set agrees with the gold one. */
export interface Agreement {
  isSame: boolean;
  f1: number;
}

function agreement<T>(predicted: readonly T[], gold: readonly T[], same: (a: T, b: T) => boolean): Agreement {
  const distinct = (items: readonly T[]): T[] =>
    items.filter((item, at) => items.findIndex((other) => same(item, other)) === at);
  const [ours, theirs] = [distinct(predicted), distinct(gold)];
  const shared = theirs.filter((item) => ours.some((other) => same(other, item))).length;
  const total = ours.length + theirs.length;
  return { isSame: 2 * shared === total, f1: total === 0 ? 1 : Math.min(1, (2 * shared) / total) };
}

export function matchColumns(predicted: readonly string[], gold: readonly string[]): Agreement {
  return agreement(predicted, gold, (a, b) => a === b);
}

/** Conditions as sets of (column, operator, value), with values compared as the engine does, in the column's unit. */
export function matchConditions(predicted: readonly Condition[], gold: readonly Condition[], units: Units): Agreement {
  return agreement(flattened(predicted), flattened(gold), (a, b) => sameCondition(a, b, units));
}

function flattened(conditions: readonly Condition[]): Condition[] {
  return conditions.flatMap((condition) => ("all" in condition ? flattened(condition.all) : [condition]));
}

function sameCondition(a: Condition, b: Condition, units: Units): boolean {
  if ("not" in a) return "not" in b && sameCondition(a.not, b.not, units);
  if ("any" in a) return "any" in b && matchConditions(a.any, b.any, units).isSame;
  if ("all" in a) return "all" in b && matchConditions(a.all, b.all, units).isSame;
  if (!("column" in b) || a.column !== b.column || a.op !== b.op) return false;
  if ("other" in a || "other" in b) return "other" in a && "other" in b && a.other === b.other;
  if (!("value" in a && "value" in b)) return true;
  const tolerance = a.unit === b.unit ? VALUE_TOLERANCE : ANSWER_TOLERANCE;
  return sameValue(inColumnUnit(a, units), inColumnUnit(b, units), tolerance);
}

function inColumnUnit({ column, value, unit }: Comparison, units: Units): string | number {
  const number = numberOf(value);
  const own = Object.hasOwn(units, column) ? units[column] : undefined;
  if (number === undefined || !unit || !own) return value;
  const found = conversion(unit, own);
  return found ? convert(number, found) : `${value} ${unit}`;
}

/** The gold plan's own rows, where they are known, and the place of each where it ranks. Rows that tie share one. */
export interface GoldRows {
  recomputed?: Answer | null;
  places?: number[];
  /** How many rows the gold plan ranks. */
  top?: number;
}

/**
 * Whether an answer is the gold one, allowing for the order of its columns and for "yes" in place of true.
 * No row may come more often than in the gold answer, and a ranking must be in order.
 */
export function matchesAnswer(answer: Answer | null, gold: Answer | null, known: GoldRows = {}): boolean {
  if (typeof answer === "boolean" && Array.isArray(gold)) return sameAnswer([{ value: String(answer) }], gold);
  if (!Array.isArray(answer)) return sameAnswer(answer, gold);
  if (typeof gold === "boolean") return verdictOf(answer) === gold;
  if (!Array.isArray(gold)) return sameAnswer(answer.filter(isFilled), gold);
  const rows = inOrderOf(gold, answer).filter(isFilled);
  return sameAnswer(rows, gold.filter(isFilled)) && isDrawnFrom(placedRows(gold, known), rows);
}

export interface PlacedRow {
  row: Row;
  place: number;
}

/** A published lookup records one row however many match, so the plan's own rows say how often each may come. */
export function placedRows(gold: Row[], { recomputed, places, top = 1 }: GoldRows): PlacedRow[] {
  const own = Array.isArray(recomputed) ? inOrderOf(gold, recomputed) : [];
  const isSame = own.length >= gold.length && sameAnswer(own.filter(isFilled), gold.filter(isFilled));
  return (isSame ? own : gold).map((row, at) => ({
    row,
    place: (isSame ? places?.[at] : undefined) ?? Math.min(at, top - 1),
  }));
}

/** Whether each row can take a gold row of its own, at no better place than the row before it. */
function isDrawnFrom(gold: readonly PlacedRow[], rows: readonly Row[]): boolean {
  const left = [...gold];
  let reached = 0;
  return rows.every((row) => {
    const at = left.findIndex((one) => one.place >= reached && sameRow(one.row, row));
    reached = left[at]?.place ?? reached;
    return at >= 0 && left.splice(at, 1).length > 0;
  });
}

function sameRow(a: Row, b: Row): boolean {
  const others = Object.values(b);
  return Object.values(a).every(
    (cell, at) => cell === others[at] || sameValue(cell, others[at] ?? null, ANSWER_TOLERANCE),
  );
}

function verdictOf(rows: Row[]): boolean | undefined {
  const cells = rows.flatMap((row) => Object.values(row));
  const word = cells.length === 1 ? /^(true|yes|false|no)\.?$/i.exec(String(cells[0]).trim())?.[1] : undefined;
  return word === undefined ? undefined : /^[ty]/i.test(word);
}

/** A row with no value says nothing, and writers differ in whether they keep it. */
function isFilled(row: Row): boolean {
  return Object.values(row).some((cell) => cell !== null);
}

function inOrderOf(gold: Row[], rows: Row[]): Row[] {
  const names = Object.keys(gold[0] ?? {});
  return rows.map((row) =>
    matchColumns(Object.keys(row), names).isSame
      ? Object.fromEntries(names.map((name) => [name, row[name] ?? null]))
      : row,
  );
}
