// What the sampled rows say of a draft, which saves the engine most of those that it would turn down.
import { type End, quantile, valuesOf } from "./bounds.ts";
import { type Composer, need } from "./composer.ts";
import type { Filter } from "./draft.ts";
import type { Variable } from "./variables.ts";

/** The rows that meet every filter but one, which keeps them out. */
export function keptOutBy(dropped: Filter, filters: readonly Filter[]): (row: number) => boolean {
  return (row) => filters.every((one) => one.holds(row) !== (one === dropped));
}

/** Needs the first few places to be untied, and each filter to keep out a row that would take one. */
export function needRecord(composer: Composer, outcome: Variable, end: End, filters: readonly Filter[], top = 1): void {
  const best = end === "highest" ? outcome.ascending.toReversed() : outcome.ascending;
  const places: number[] = [];
  for (let at = 0; at < best.length && places.length <= top; at++)
    if (filters.every(({ holds }) => holds(best[at] as number))) places.push(at);
  need(new Set(places.map((at) => outcome.ranks[best[at] as number])).size > top);
  const ahead = best.slice(0, places[top - 1]);
  need(
    composer.subject.sample.size < composer.subject.table.rows ||
      filters.every((one) => ahead.some(keptOutBy(one, filters))),
  );
}

/** Two groups, the one with the higher figure first. */
export function higherFirst(
  composer: Composer,
  outcome: Variable,
  figure: string,
  groups: [Filter, Filter],
): [Filter, Filter] {
  const [first = 0, second = 0] = groups.map(({ holds }) => {
    const values = valuesOf({ rows: composer.rows.filter(holds) }, outcome);
    return figure === "mean"
      ? values.reduce((sum, value) => sum + value) / values.length
      : quantile(values, figure === "max" ? 1 : 0.5);
  });
  return first >= second ? groups : [groups[1], groups[0]];
}
