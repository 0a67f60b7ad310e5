import type { Naming } from "../../../reader/stated/stated.ts";

const MOST_PLACES = 6;
/** How much better the words must fit another arrangement. A whole name in its place is worth 1. */
const LEAST_GAIN = 0.7;
/** A smaller change at one place is none. */
const NOTICEABLE = 0.15;

/** A value or the thing asked for: the column that the query has there, and those that the words name. */
export interface Place extends Naming {
  column: string;
}

export interface Move {
  from: string;
  to: string;
}

/** The moves to another arrangement of the columns over the places, if the words clearly fit it better. */
export function swapIn(places: readonly Place[]): Move[] {
  if (places.length > MOST_PLACES) return [];
  let best = { gain: LEAST_GAIN, moves: [] as Move[] };
  for (const order of arrangements(places.map(({ column }) => column))) {
    const moves = places.map(({ column }, at) => ({ from: column, to: order[at] ?? column }));
    const gains = moves.map(({ from, to }, at) => (places[at]?.fits.get(to) ?? 0) - (places[at]?.fits.get(from) ?? 0));
    // One place proves nothing: "the density of Cu" has a name right before another column's value.
    const isClear = gains.every((one) => one > -NOTICEABLE) && gains.filter((one) => one > NOTICEABLE).length > 1;
    const gain = gains.reduce((sum, one) => sum + one, 0);
    if (isClear && gain > best.gain + 1e-9) best = { gain, moves: moves.filter(({ from, to }) => from !== to) };
  }
  return best.moves;
}

function arrangements(items: readonly string[]): string[][] {
  if (items.length === 0) return [[]];
  return items.flatMap((first, at) => arrangements(items.toSpliced(at, 1)).map((rest) => [first, ...rest]));
}
