import type { Feature } from "./features.ts";

/** Whether a feature's total reaches a level, away from zero. */
export type Test = readonly [feature: string, level: number];

/** Each level of the tree asks one test, so the outcomes of the tests, as bits, number the leaf. */
export interface Tree {
  tests: Test[];
  leaves: number[];
}

export function totalsOf(features: readonly Feature[]): Map<string, number> {
  const totals = new Map<string, number>();
  for (const feature of features) {
    if (typeof feature === "string") totals.set(feature, (totals.get(feature) ?? 0) + 1);
    else if (feature) totals.set(feature[0], (totals.get(feature[0]) ?? 0) + feature[1]);
  }
  return totals;
}

export function passes(totals: ReadonlyMap<string, number>, [feature, level]: Test): boolean {
  return (totals.get(feature) ?? 0) / level >= 1;
}

export function scoreOfTrees(trees: readonly Tree[], features: readonly Feature[]): number {
  const totals = totalsOf(features);
  return trees.reduce((sum, { tests, leaves }) => {
    const leaf = tests.reduce((bits, test) => 2 * bits + Number(passes(totals, test)), 0);
    return sum + (leaves[leaf] ?? 0);
  }, 0);
}
