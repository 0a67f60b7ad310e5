// What an expression means, row by row and with no SQL. Each is compiled once, to a function of the row.
import { compositionKey, elementPattern } from "../../notation/formula.ts";
import { sameText, spellingsOf } from "../../notation/text.ts";
import { equalRange, VALUE_TOLERANCE } from "../../notation/values.ts";
import type { Checked, NodeOf } from "../checked.ts";
import { type FunctionRow, SCALE } from "../functions.ts";
import { DIGITS, periodOf } from "../labels.ts";
import {
  between,
  FAILS,
  FALSE,
  HOLDS,
  type Interval,
  isInterval,
  isWord,
  MAY_FAIL,
  MAY_HOLD,
  OPEN,
  TRUE,
  type Value,
} from "../values.ts";

export type Reader<T = Value> = (row: number) => T;

export interface Cells {
  value: Reader;
  /** The value even where a person has said that it means "missing". */
  stored?: Reader;
  /** The cell as typed. */
  typed?: Reader<string | null>;
  /** Every value in the table's column. */
  labels?(): ReadonlySet<Value>;
}

/** Gives the cells of the nodes that depend on the rows: columns, positions and aggregates. */
export type Leaves = (node: Checked) => Cells;

const verdict = (holds: boolean): number => (holds ? TRUE : FALSE);

const ORDERS: Record<string, (a: never, b: never) => boolean> = {
  "=": (a, b) => a === b,
  "!=": (a, b) => a !== b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
};
const inOrder = (op: string) => ORDERS[op] as <T>(a: T, b: T) => boolean;

export function cellsOf(node: Checked, leaves: Leaves): Cells {
  if (node.kind === "value") return { value: () => node.value };
  return node.kind === "call" ? { value: callReader(node, leaves) } : leaves(node);
}

export function truthOf(node: Checked, leaves: Leaves): Reader<number> {
  return cellsOf(node, leaves).value as Reader<number>;
}

function callReader(node: NodeOf<"call">, leaves: Leaves): Reader {
  const parts = node.of.map((part) => cellsOf(part, leaves));
  const readers = parts.map(({ value }) => value);
  const [a, b = a, c = a] = readers as [Reader, ...Reader[]];
  if (node.row) return applied(node.row, readers);
  switch (node.name) {
    case "and":
      return allHold(readers as Reader<number>[]);
    case "or":
      return anyHolds(readers as Reader<number>[]);
    case "not":
      return (row) => negated(a(row) as number);
    case "if":
      return (row) => {
        const test = a(row) as number;
        const chosen = test & HOLDS ? b(row) : test & FAILS ? c(row) : null;
        return isInterval(chosen) ? { ...chosen, text: undefined } : chosen;
      };
    case "missing":
    case "present":
      return (row) => verdict((a(row) === null) === (node.name === "missing"));
    case "differs":
      return (row) => (b(row) === TRUE ? FALSE : a(row) === null ? 0 : TRUE);
    default:
      return comparison(node, parts[0] as Cells, b);
  }
}

function allHold(parts: Reader<number>[]): Reader {
  return (row) => {
    let [all, any] = [TRUE, 0];
    for (const part of parts) {
      const one = part(row);
      if (one === FALSE) return FALSE;
      all &= one;
      any |= one;
    }
    return all | (any & FALSE);
  };
}

/** It fails where no part can hold and some part fails, so "Pt is in M1 or M2" fails in a row that has only an M1. */
function anyHolds(parts: Reader<number>[]): Reader {
  return (row) => {
    let any = 0;
    for (const part of parts) any |= part(row);
    return any & HOLDS ? TRUE : any & MAY_HOLD ? any & OPEN : any;
  };
}

function negated(truth: number): number {
  return truth & HOLDS ? FALSE : truth & MAY_HOLD ? MAY_HOLD | MAY_FAIL : TRUE;
}

function comparison({ name, of }: NodeOf<"call">, cells: Cells, other: Reader): Reader {
  const [left, right, third] = of as [Checked, Checked, Checked?];
  const { value, stored = value, typed } = cells;
  const fixed = right.kind === "value" ? right.value : undefined;
  const where =
    (test: (cell: Value, row: number) => boolean): Reader =>
    (row) => {
      const cell = value(row);
      return test(cell, row) ? TRUE : cell === null ? 0 : FALSE;
    };
  if (name === "typed_as") return where((_, row) => typed?.(row) === fixed);
  if (name === "typed_in") return where((_, row) => typed?.(row)?.endsWith(String(fixed)) === true);
  if (name === "is_limit") return where((cell) => isInterval(cell) && isSameLimit(cell, fixed as Interval));
  if (name === "label_order")
    return labelOrder(String(fixed), value, third?.kind === "value" ? String(third.value) : "");
  if (fixed === undefined || isInterval(fixed) || fixed === null) {
    const test = inOrder(name);
    return (row) => {
      const [a, b] = [value(row), other(row)];
      if (a === null || b === null) return 0;
      return typeof a === "string" ? verdict(test<Value>(a, b)) : compared(name, a, b as number | Interval, marginOf);
    };
  }
  const test = typeof fixed === "number" ? numberTest(name, fixed) : textTest(name, fixed, left.type, cells);
  if (stored === value || (name !== "=" && name !== "!=")) return (row) => test(value(row));
  // A value that is annotated as missing is still found by "=".
  const equal = verdict(name === "=");
  return (row) => (value(row) === null ? (test(stored(row)) === equal ? equal : 0) : test(value(row)));
}

function isSameLimit(cell: Interval, limit: Interval): boolean {
  const isNear = (a: number, b: number): boolean => a >= marginOf(b)[0] && a <= marginOf(b)[1];
  return cell.isStrict === limit.isStrict && isNear(cell.low, limit.low) && isNear(cell.high, limit.high);
}

function marginOf(number: number): [low: number, high: number] {
  const part = Math.sign(number) * VALUE_TOLERANCE;
  return [number * (1 - part), number * (1 + part)];
}

function numberTest(op: string, fixed: number): (cell: Value) => number {
  const range = equalRange(fixed);
  const [low, high] = range;
  const [below, equal, above] = [-1, 0, 1].map((sign) => verdict(inOrder(op)(sign, 0))) as [number, number, number];
  return (cell) => {
    if (typeof cell === "number") return cell < low ? below : cell > high ? above : equal;
    return isInterval(cell) ? compared(op, cell, fixed, () => range) : 0;
  };
}

/** A comparison holds only if it would for every value that each side allows. */
function compared(op: string, a: number | Interval, b: number | Interval, margin: typeof marginOf): number {
  const [x, y] = [endsOf(a), endsOf(b)];
  const [least, most] = [margin(y.low), margin(y.high)];
  const isStrict = x.isStrict || y.isStrict;
  const [atMost, atLeast] = [x.high <= least[1], x.low >= most[0]];
  const isApart = x.high < least[0] || x.low > most[1] || (isStrict && (atMost || atLeast));
  const signs = [...(atLeast ? [] : [-1]), ...(isApart ? [] : [0]), ...(atMost ? [] : [1])];
  const outcomes = signs.map((sign) => inOrder(op)(sign, 0));
  return outcomes.includes(true) && outcomes.includes(false) ? OPEN : verdict(outcomes.includes(true));
}

export function endsOf(number: number | Interval): Interval {
  return typeof number === "number" ? { low: number, high: number, isStrict: false } : number;
}

function textTest(op: string, text: string, type: string, cells: Cells): (cell: Value) => number {
  const test = textPredicate(op, text, type, cells);
  const known = new Map<Value, number>([[null, 0]]);
  return (cell) => {
    let found = known.get(cell);
    if (found === undefined) {
      found = verdict(test(String(cell)));
      known.set(cell, found);
    }
    return found;
  };
}

function textPredicate(op: string, text: string, type: string, { labels }: Cells): (cell: string) => boolean {
  const lower = text.toLowerCase();
  if (op === "contains")
    return spellingsOf(text).length === 1
      ? (cell) => cell.includes(text)
      : (cell) => cell.toLowerCase().includes(lower);
  if (op === "contains_element") {
    const pattern = new RegExp(elementPattern(text));
    return (cell) => pattern.test(cell);
  }
  if (op === "same_formula") {
    const key = compositionKey(text);
    return (cell) => key !== undefined && compositionKey(cell) === key;
  }
  if (type === "date") {
    const [start, end] = periodOf(text);
    return (cell) => inOrder(op)(cell < start ? -1 : cell > end ? 1 : 0, 0);
  }
  const isByValue =
    DIGITS.test(text) && Math.abs(Number(text)) <= Number.MAX_SAFE_INTEGER && labels && !labels().has(text);
  const isEqual = (cell: string): boolean =>
    isByValue
      ? DIGITS.test(cell) && Number(cell) === Number(text)
      : cell === text || (cell.toLowerCase() === lower && sameText(cell, text));
  return (cell) => isEqual(cell) === (op === "=");
}

function labelOrder(op: string, value: Reader, text: string): Reader {
  const exactly = (digits: string): number | bigint => (/^-?\d+$/.test(digits) ? BigInt(digits) : Number(digits));
  return (row) => {
    const cell = String(value(row));
    return DIGITS.test(cell) ? verdict(inOrder(op)(exactly(cell), exactly(text))) : 0;
  };
}

function applied(row: FunctionRow, readers: Reader[]): Reader {
  const plain = row.plain as (...of: Value[]) => number | string;
  return (at) => {
    const of = readers.map((read) => read(at));
    if (of.includes(null)) return null;
    // A word stays as it was typed in any unit.
    if (row === SCALE && isWord(of[0] ?? null)) return of[0] ?? null;
    if (of.some(isInterval))
      return overIntervals(
        row,
        of.map((one) => endsOf(one as number | Interval)),
      );
    const result = plain(...of);
    return Number.isNaN(result) ? null : result;
  };
}

/** Where a function has no value at an end of its arguments, its result has no end on that side. */
function overIntervals({ plain, rises, breaksAtZero, isStepped }: FunctionRow, of: Interval[]): Value {
  const at = (ends: number[], otherwise: number): number => {
    const result = (plain as (...of: number[]) => number)(...ends);
    return Number.isNaN(result) ? otherwise : result;
  };
  const broken = of[breaksAtZero ?? -1];
  if (broken && broken.low < 0 && broken.high > 0) return between(-Infinity, Infinity);
  const corners = of.reduce<number[][]>(
    (all, { low, high }) =>
      all.flatMap((ends) => [
        [...ends, low],
        [...ends, high],
      ]),
    [[]],
  );
  const lows = rises ? [of.map((one, index) => (rises[index] ? one.low : one.high))] : corners;
  const highs = rises ? [of.map((one, index) => (rises[index] ? one.high : one.low))] : corners;
  return between(
    Math.min(...lows.map((ends) => at(ends, -Infinity))),
    Math.max(...highs.map((ends) => at(ends, Infinity))),
    !isStepped && of.some(({ isStrict }) => isStrict),
  );
}
