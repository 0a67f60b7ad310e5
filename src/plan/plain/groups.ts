import type { Checked, CheckedNamed, NodeOf, StepOf } from "../checked.ts";
import {
  between,
  ENDLESS,
  FAILS,
  FALSE,
  HOLDS,
  type Interval,
  isInterval,
  isWord,
  MAY_FAIL,
  MAY_HOLD,
  NEAR_ENDLESS,
  NUDGE,
  OPEN,
  TRUE,
  type Value,
} from "../values.ts";
import { type Cells, cellsOf, endsOf, type Reader, truthOf } from "./expressions.ts";
import { sorted, sortKey } from "./orders.ts";
import { cellsIn, coarse, groupsOf, identityOf, leavesOf, type Rows } from "./rows.ts";

/** A group shows the spelling that is its value if it has one, and otherwise the least. */
function keyCells(cells: Cells, groups: readonly number[][]): Cells {
  const value: Reader = (group) => cells.value(groups[group]?.[0] ?? 0);
  const typed: Reader<string | null> = (group) => {
    const spellings = (groups[group] ?? []).map((row) => cells.typed?.(row) ?? null);
    const least = spellings.reduce((a, b) => (a === null || (b !== null && b < a) ? b : a), null);
    return spellings.find((text) => text === value(group)) ?? least;
  };
  return { value, typed: cells.typed && typed, labels: cells.labels };
}

function grouped(groups: readonly unknown[], columns: ReadonlyMap<string, Cells>, input: Rows): Rows {
  return {
    ...input,
    rows: groups.map((_, at) => at),
    column: (name) => columns.get(name) as Cells,
    sources: [(row) => row],
  };
}

function groupBy(
  input: Rows,
  keys: readonly CheckedNamed[],
  needs: "every" | "some",
): [number[][], Map<string, Cells>] {
  const parts = keys.map(({ name, value }) => ({ name, type: value, cells: cellsIn(input, value) }));
  const identities = parts.map(({ cells, type }) => identityOf(cells, type));
  const groups = groupsOf(input.rows, identities).filter(([row = 0]) => identities[needs]((key) => key(row) !== null));
  return [groups, new Map(parts.map(({ name, cells }) => [name, keyCells(cells, groups)]))];
}

export function distinctRows(input: Rows, columns: readonly CheckedNamed[]): Rows {
  return grouped(...groupBy(input, columns, "some"), input);
}

export function aggregated(input: Rows, { keys, results }: StepOf<"aggregate">): Rows {
  const [groups, columns] = keys.length > 0 ? groupBy(input, keys, "every") : [[input.rows], new Map<string, Cells>()];
  const leaves = (node: Checked): Cells => {
    if (node.kind !== "aggregate") return columns.get(node.kind === "column" ? node.name : "") as Cells;
    const values = groups.map(aggregator(node, input));
    return {
      value: (group) => values[group] as Value,
      labels: node.origin && node.of[0] && cellsIn(input, node.of[0]).labels,
    };
  };
  const made = results.map(({ name, value }) => [name, cellsOf(value, leaves)] as const);
  const all = grouped(groups, new Map([...columns, ...made]), input);
  const order = keys.flatMap(({ name, value }) => {
    const cells = all.column(name);
    // 1, <1 and <=1 all stand at 1.
    const end =
      (part: (ends: Interval) => number): Reader<number> =>
      (group) => {
        const cell = cells.value(group);
        return typeof cell === "string" || cell === null ? 0 : part(endsOf(cell));
      };
    const ties = [end(({ low }) => low), end(({ high }) => high), end(({ isStrict }) => Number(!isStrict))];
    return [sortKey(cells, value), ...ties].map((key) => ({ key, isDescending: false }));
  });
  return { ...all, rows: sorted(all.rows, order) };
}

function aggregator(node: NodeOf<"aggregate">, input: Rows): (rows: readonly number[]) => Value {
  const { row: about, percent, once } = node;
  const plain = about.plain as (...of: unknown[]) => number | string | boolean | null;
  const where = node.where && truthOf(node.where, leavesOf(input));
  const readers = node.of.map((part) => cellsIn(input, part).value);
  const result = (...lists: unknown[]): Value => {
    const found = plain(...lists, percent);
    if (node.type === "truth") return found === null ? OPEN : found ? TRUE : FALSE;
    return typeof found === "boolean" || (typeof found === "number" && !Number.isFinite(found)) ? null : found;
  };
  const isTaken = (value: Value): boolean =>
    isInterval(value) ? about.limits === "all" || (about.limits !== undefined && !isWord(value)) : value !== null;
  // Those that count equal values must not tell two apart by noise.
  const isCoarse = (part: number): boolean =>
    node.of[part]?.digits !== undefined && (about.windows !== undefined || node.name === "count_distinct");

  return (all) => {
    let rows = where ? all.filter((row) => where(row) & HOLDS) : all;
    const [first] = readers;
    if (!first) return rows.length;
    if (about.takes[0] === "truth") {
      const truths = rows.map(first) as number[];
      return result(
        ...[HOLDS, MAY_HOLD, FAILS, MAY_FAIL].map((bit) =>
          truths.reduce((count, truth) => count + (truth & bit ? 1 : 0), 0),
        ),
      );
    }
    for (const read of readers) rows = rows.filter((row) => isTaken(read(row)));
    if (once)
      rows = groupsOf(
        rows,
        input.sources.filter((_, at) => once.includes(at)),
      ).map(([row = 0]) => row);
    const lists = readers.map((read, at) => rows.map(isCoarse(at) ? (row) => coarse(read(row) as number) : read));
    const [values = []] = lists;
    return about.limits === "bounded" && values.some(isInterval)
      ? bounded(values as (number | Interval)[], result)
      : result(...lists);
  };
}

function bounded(values: (number | Interval)[], result: (list: number[]) => Value): Value {
  const [low, high] = (
    [
      ["low", 1],
      ["high", -1],
    ] as const
  ).map(([side, inwards]) => {
    const ends = (nudge: number): number[] =>
      values.map((one) => {
        if (typeof one === "number") return one;
        if (!Number.isFinite(one[side])) return -inwards * ENDLESS;
        return one.isStrict ? one[side] + inwards * nudge * (Math.abs(one[side]) || 1) : one[side];
      });
    const end = Number(result(ends(0)));
    return Math.abs(end) > NEAR_ENDLESS
      ? { end: end * Infinity, isStrict: true }
      : { end, isStrict: result(ends(NUDGE)) !== end };
  });
  return low && high ? between(low.end, high.end, low.isStrict && high.isStrict) : null;
}
