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

/** A bound for an order slot that keeps some of these rows and leaves some out: a real cell, unless that is long. */
export function cutRows(
  sample: TableSample,
  column: SampledColumn,
  slot: Slot,
  among: number[] | undefined,
  keep: Keep,
): Cut | undefined {
  const ordered = inOrder(sample, column, among, slot.op.startsWith(">"));
  const cellAt = (at: number): Value => column.cells[ordered[at] ?? -1] as Value;
  let count = "share" in keep ? Math.ceil(keep.share * ordered.length) : 0;
  let weight = 0;
  while ("rows" in keep && count < ordered.length && weight < keep.rows)
    weight += sample.weightOf(ordered[count++] ?? 0);
  count = Math.min(count, ordered.length - 1);
  // Equal cells stay on one side: the nearer end of their run becomes the edge.
  let [start, end] = [count, count];
  while (start > 0 && cellAt(start - 1) === cellAt(count)) start--;
  while (end < ordered.length && cellAt(end) === cellAt(count)) end++;
  count = start > 0 ? start : end;
  if (count <= 0 || count >= ordered.length) return undefined;

  const rows = ordered.slice(0, count);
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

function inOrder(
  sample: TableSample,
  { ascending }: SampledColumn,
  among: number[] | undefined,
  isDescending: boolean,
): number[] {
  let rows = ascending;
  if (among) {
    const isAmong = new Uint8Array(sample.size);
    for (const row of among) isAmong[row] = 1;
    rows = ascending.filter((row) => isAmong[row]);
  }
  return isDescending ? rows.toReversed() : rows;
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
