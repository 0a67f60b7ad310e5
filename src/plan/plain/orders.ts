import { equalRange, VALUE_TOLERANCE } from "../../notation/values.ts";
import type { CheckedOrdering, StepOf, Type } from "../checked.ts";
import { type Interval, isInterval, isWord } from "../values.ts";
import type { Cells, Reader } from "./expressions.ts";
import { cellsIn, coarse, groupsOf, identityOf, type Rows } from "./rows.ts";

type Key = Reader<number | string | null>;

interface Order {
  key: Key;
  isDescending: boolean;
}

function keyOf({ value }: Cells, { isWhole }: Type, ends: readonly ("low" | "high")[]): Key {
  return (row) => {
    const cell = value(row);
    const key = isInterval(cell) ? (ends.map((end) => cell[end]).find(Number.isFinite) ?? null) : cell;
    return typeof key === "number" && !isWhole ? coarse(key) : key;
  };
}

/** In a sorted list, a limit stands at its bound. */
export function sortKey(cells: Cells, type: Type): Key {
  return keyOf(cells, type, ["low", "high"]);
}

/** In a ranking, a limit takes part at its bound only if it can be no worse than that. */
function rankOrders(input: Rows, keys: readonly CheckedOrdering[]): Order[] {
  return keys.map(({ by, order }) => ({
    key: keyOf(cellsIn(input, by), by, [order === "highest" ? "low" : "high"]),
    isDescending: order === "highest",
  }));
}

/** Below zero where the first is better. A missing key is the worst. */
function compareBy({ key, isDescending }: Order, first: number, second: number): number {
  const [a, b] = [key(first), key(second)];
  if (a === b) return 0;
  return a === null ? 1 : b === null ? -1 : a < b === isDescending ? 1 : -1;
}

function comparer(orders: readonly Order[]): (a: number, b: number) => number {
  return (a, b) => {
    for (const order of orders) {
      const found = compareBy(order, a, b);
      if (found !== 0) return found;
    }
    return 0;
  };
}

export function sorted(rows: readonly number[], orders: readonly Order[]): number[] {
  return rows.toSorted(comparer(orders));
}

export function sortedRows(input: Rows, keys: readonly CheckedOrdering[]): number[] {
  const orders = keys.map(({ by, order }) => ({
    key: sortKey(cellsIn(input, by), by),
    isDescending: order === "highest",
  }));
  return sorted(input.rows, orders);
}

export function topRows(input: Rows, { keys, count, from, per }: StepOf<"top">): number[] {
  const orders = rankOrders(input, keys);
  const compare = comparer(orders);
  const groupKeys = per.map((node) => identityOf(cellsIn(input, node), node));
  const ranked = input.rows.filter(
    (row) => orders[0]?.key(row) !== null && groupKeys.every((key) => key(row) !== null),
  );
  const last = from + count - 1;
  const kept = (per.length > 0 ? groupsOf(ranked, groupKeys) : [ranked]).flatMap((rows) => {
    if (rows.length < from) return [];
    const places =
      last === 1 ? [rows.reduce((best, row) => (compare(row, best) < 0 ? row : best))] : sorted(rows, orders);
    const [best = 0, worst = 0] = [places[from - 1], places[last - 1] ?? places.at(-1)];
    return rows.filter((row) => compare(row, best) >= 0 && compare(row, worst) <= 0);
  });
  const groupOrders = per.map((node) => ({ key: sortKey(cellsIn(input, node), node), isDescending: false }));
  const chosen = new Set(kept);
  return sorted(per.length > 0 ? ranked.filter((row) => chosen.has(row)) : kept, [...groupOrders, ...orders]);
}

/** Whether a limit that does not reach a ranking's last place could yet be better than it. */
export function hasRivalLimit(input: Rows, { keys, count, from, per }: StepOf<"top">): boolean {
  const [[first], [order]] = [keys, rankOrders(input, keys)];
  if (!first || !order || per.length > 0 || first.by.type !== "number") return false;
  const { value } = cellsIn(input, first.by);
  const limits = input.rows.filter((row) => isInterval(value(row)) && !isWord(value(row)));
  if (limits.length === 0) return false;
  const last = sorted(
    input.rows.filter((row) => order.key(row) !== null),
    [order],
  )
    .slice(0, from + count - 1)
    .at(-1);
  if (last === undefined) return false;
  const [low, high] = equalRange(Number(order.key(last)), 2 * VALUE_TOLERANCE);
  return limits.some((row) => {
    const limit = value(row) as Interval;
    return compareBy(order, row, last) > 0 && (order.isDescending ? limit.high > high : limit.low < low);
  });
}

export function paretoRows(input: Rows, keys: readonly CheckedOrdering[]): number[] {
  const orders = rankOrders(input, keys);
  const beats = (a: number, b: number): boolean =>
    orders.every((order) => compareBy(order, a, b) <= 0) && orders.some((order) => compareBy(order, a, b) < 0);
  const front: number[] = [];
  const ranked = input.rows.filter((row) => orders.every(({ key }) => key(row) !== null));
  for (const row of sorted(ranked, orders)) if (!front.some((other) => beats(other, row))) front.push(row);
  return front;
}
