import type { Box } from "../paper.ts";

/** A stretch of one axis. */
export type Span = readonly [from: number, to: number];

export const widthOf = (box: Box): number => box.right - box.left;
export const heightOf = (box: Box): number => box.bottom - box.top;
export const middleX = (box: Box): number => (box.left + box.right) / 2;
export const middleY = (box: Box): number => (box.top + box.bottom) / 2;

/** Negative where the two are apart. */
export const overlapX = (a: Box, b: Box): number => Math.min(a.right, b.right) - Math.max(a.left, b.left);
export const overlapY = (a: Box, b: Box): number => Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);

export function touches(a: Box, b: Box, margin = 0): boolean {
  return overlapX(a, b) >= -margin && overlapY(a, b) >= -margin;
}

/** Whether the middle of `inner` lies in `outer`. */
export function holds(outer: Box, inner: Box): boolean {
  const x = middleX(inner);
  const y = middleY(inner);
  return x >= outer.left && x <= outer.right && y >= outer.top && y <= outer.bottom;
}

export function around(boxes: readonly Box[]): Box {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const one of boxes) extend(box, one);
  return box;
}

export function extend(box: Box, other: Box): void {
  box.left = Math.min(box.left, other.left);
  box.top = Math.min(box.top, other.top);
  box.right = Math.max(box.right, other.right);
  box.bottom = Math.max(box.bottom, other.bottom);
}

/** A box as it lies once the page is turned anticlockwise about its corner, by quarter turns. */
export function turned({ left, top, right, bottom }: Box, quarters: number): Box {
  const box = { left, top, right, bottom };
  return quarters % 4 === 0 ? box : turned({ left: top, top: -right, right: bottom, bottom: -left }, quarters - 1);
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0;
}

export function share<T>(items: readonly T[], test: (item: T) => boolean): number {
  let count = 0;
  for (const item of items) if (test(item)) count++;
  return count / (items.length || 1);
}

/** Sorts items by a position, and groups those that follow each other within `tolerance`. */
export function clusters<T>(items: readonly T[], position: (item: T) => number, tolerance: number): T[][] {
  const sorted = items.toSorted((a, b) => position(a) - position(b));
  return runsOf(sorted, (before, item) => position(item) - position(before) <= tolerance);
}

/** Groups neighbours for as long as each goes on from the one before. */
export function runsOf<T>(items: readonly T[], goesOn: (before: T, item: T, run: T[]) => boolean): T[][] {
  const runs: T[][] = [];
  for (const item of items) {
    const run = runs.at(-1);
    if (run && goesOn(run.at(-1) as T, item, run)) run.push(item);
    else runs.push([item]);
  }
  return runs;
}
