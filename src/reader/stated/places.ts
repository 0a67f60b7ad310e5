import { conversion } from "../../notation/units.ts";
import type { ColumnLink } from "../lattice/column-links.ts";
import type { Lattice } from "../lattice/lattice.ts";
import { gapCosts } from "../lattice/runs.ts";
import type { Span } from "../mentions/tokens.ts";
import { asks, statisticsOf } from "./asked.ts";
import type { Blank, Wording } from "./wording.ts";

/** How well the words at one place name each column. A whole name right beside it gives 1. */
export type Fits = ReadonlyMap<string, number>;

/** How far a link is from a place, by the cost of the words between. */
export type Place = (link: ColumnLink) => number;

/** A name counts a third as much for each word of content between it and its place. */
const FADE = 2;
const UNIT_FIT = 0.5;
export function placesIn({ lattice, blanks, freeCues }: Wording): { blanks: Place[]; asked: Place } {
  const { tokens } = lattice;
  // "A and B of 1 and 2, respectively" puts no name beside its value.
  if (tokens.some(({ lower }) => lower === "respectively"))
    return { blanks: blanks.map(() => () => Infinity), asked: () => Infinity };
  const costs = gapCosts(lattice);
  for (const blank of blanks) if (blank) costs[blank.core.from] = Infinity;
  const gap = (from: number, to: number): number => costs.slice(from, to).reduce((sum, cost) => sum + cost, 0);
  const leads = (link: Span, blank: Blank): number =>
    blank && link.to <= blank.core.from ? gap(link.to, blank.from) : Infinity;
  const distance = (link: Span, blank: Blank): number => {
    if (!blank) return Infinity;
    // In "Pt as the promoter", the words after the value are about it.
    const isNamedAfter = tokens[blank.to]?.lower === "as";
    if (link.from < blank.core.to) return leads(link, blank) + (isNamedAfter ? 0.6 : 0);
    if (isNamedAfter) return gap(blank.to, link.from);
    const leadsAnother = blanks.some((other) => leads(link, other) < 0.3);
    return gap(blank.to, link.from) + (link.from > blank.to ? 0.4 : 0) + (leadsAnother ? 0.6 : 0);
  };
  const anchors = [
    ...tokens.flatMap(({ kind }, at) => (asks(tokens, at) || (at === 0 && kind === "filler") ? at + 1 : [])),
    ...freeCues.filter((cue) => statisticsOf(cue, freeCues).length > 0).map(({ to }) => to),
  ];
  return {
    blanks: blanks.map((blank) => (link) => distance(link, blank)),
    asked: (link) => Math.min(...anchors.map((at) => (at <= link.to ? gap(at, link.from) : Infinity))),
  };
}

export function fitsAt(place: Place, links: readonly ColumnLink[]): Map<string, number> {
  const fits = new Map<string, number>();
  for (const link of links) {
    const [name = ""] = link.field.names;
    const isGuess = [...link.words.values()].every(({ how }) => how === "guess");
    const fit = (isGuess ? 0.5 : 1) * Math.sqrt(link.cover) * Math.exp(-FADE * (place(link) + link.gaps / 2));
    fits.set(name, Math.max(fit, fits.get(name) ?? 0));
  }
  return fits;
}

/** A unit after a value points to the columns that it can measure. */
export function withUnit(fits: Map<string, number>, unit: string | undefined, { fields }: Lattice): Fits {
  for (const { column, names } of fields) {
    if (unit && names.length === 1 && conversion(unit, column.annotation.unit ?? ""))
      fits.set(column.name, (fits.get(column.name) ?? 0) + UNIT_FIT);
  }
  return fits;
}
