import { conversion, convert } from "../../notation/units.ts";
import { significantDigits } from "../../support/digits.ts";
import type { SampledColumn, TableSample, Value } from "../columns/table-sample.ts";
import type { Slot } from "./slots.ts";

export interface Cut {
  value: Value;
  rows: number[];
}

/** How much of some rows a bound should keep: a share of them, or about so many rows of the whole table. */
export type Keep = { share: number } | { rows: number };

const SHORT_NUMBER = 5;
/** Sorting is quicker than a pass over the column for fewer than one row in so many. */
const FEW_ROWS = 20;

/** A bound for an order slot that keeps some of these rows and leaves some out: a real cell, unless that is long. */
export function cutRows(
  sample: TableSample,
  column: SampledColumn,
  slot: Slot,
  among: number[] | undefined,
  keep: Keep,
): Cut | undefined {
  const ordered = inOrder(sample, column, among);
  const isDescending = slot.op.startsWith(">");
  const rowAt = (at: number): number => ordered[isDescending ? ordered.length - 1 - at : at] ?? 0;
  const rankAt = (at: number): number | undefined => column.ranks[rowAt(at)];
  const cellAt = (at: number): Value => column.cells[rowAt(at)] as Value;
  let count = "share" in keep ? Math.ceil(keep.share * ordered.length) : 0;
  let weight = 0;
  while ("rows" in keep && count < ordered.length && weight < keep.rows) weight += sample.weightOf(rowAt(count++));
  count = Math.min(count, ordered.length - 1);
  // Equal cells stay on one side: the nearer end of their run becomes the edge.
  let [start, end] = [count, count];
  while (start > 0 && rankAt(start - 1) === rankAt(count)) start--;
  while (start === 0 && end < ordered.length && rankAt(end) === rankAt(count)) end++;
  count = start > 0 ? start : end;
  if (count <= 0 || count >= ordered.length) return undefined;

  const rows = isDescending ? ordered.slice(-count).reverse() : ordered.slice(0, count);
  const [inside, outside] = [cellAt(count - 1), cellAt(count)];
  const cell = slot.op.endsWith("=") ? inside : outside;
  if (typeof inside !== "number" || typeof outside !== "number") return { value: cell, rows };
  // One sampled row of a long table stands for too many, so the bound goes only a part of the way to the next.
  const reach = "rows" in keep && count === 1 ? Math.min(1, keep.rows / sample.weightOf(rows[0] ?? 0)) : 1;
  const isPlain = column.isQuotable.has(cell) && significantDigits(cell as number) <= SHORT_NUMBER;
  if (isPlain && !slot.unit && reach === 1) return { value: cell, rows };
  const change = conversion(column.column.annotation.unit ?? "", slot.unit ?? column.column.annotation.unit ?? "");
  const [from, to] = [inside, inside + (outside - inside) * reach].map((end) => (change ? convert(end, change) : end));
  const value = roundestBetween(from as number, to as number);
  return value === undefined ? undefined : { value, rows };
}

function inOrder(sample: TableSample, { ascending, ranks }: SampledColumn, among: number[] | undefined): number[] {
  if (!among) return ascending;
  if (among.length < sample.size / FEW_ROWS)
    return among
      .filter((row) => ranks[row] !== -1)
      .sort((a, b) => (ranks[a] as number) - (ranks[b] as number) || a - b);
  const isAmong = new Uint8Array(sample.size);
  for (const row of among) isAmong[row] = 1;
  return ascending.filter((row) => isAmong[row] === 1);
}

/** The number with the fewest digits that lies clearly between two others. */
function roundestBetween(a: number, b: number): number | undefined {
  const [low, high] = [Math.min(a, b), Math.max(a, b)];
  const margin = Math.max(1e-9 * Math.max(-low, high), 1e-12);
  for (let digits = 1; digits <= 8; digits++) {
    const value = Number(((low + high) / 2).toPrecision(digits));
    if (value > low + margin && value < high - margin) return value;
  }
  return undefined;
}
