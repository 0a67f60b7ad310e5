import { governorOf, type Lattice, wordAt, wordBefore } from "../lattice/lattice.ts";
import type { Cue } from "../mentions/cues.ts";
import { isPlural, isRowNoun, type Span } from "../mentions/tokens.ts";
import { band, type Feature } from "../ranker/features.ts";
import type { CueKind } from "../vocabulary/cues.ts";
import { type Marker, type Measure, type Part, sortOf } from "./meanings.ts";
import { type Built, made, type Phrase } from "./rule.ts";

const COMPANIONS: Partial<Record<Marker | "amount", CueKind[]>> = {
  level: ["pareto"],
  rest: ["comparative", "gap", "likeness"],
  amount: ["superlative", "frequency", "end", "sort", "nearest"],
};

/** Some markers mean nothing without another cue, or an earlier question. */
export function hasCompany({ cues, isFollowing, opening }: Lattice, role: Marker | "amount"): boolean {
  if (/^(any|those|reverse|also)$/.test(role)) return isFollowing;
  if (role === "deny") return /^(is|whether|statement|none)$/.test(opening);
  const needed = COMPANIONS[role];
  return !needed || cues.some(({ kind }) => needed.includes(kind)) || (role === "amount" && isFollowing);
}

/** A part, with the words around it. */
export function part(
  lattice: Lattice,
  { from, to }: Span,
  name: string,
  parts: Part[],
  ...features: Feature[]
): Built<Part[]> {
  const around = [
    `${name} after ${wordBefore(lattice, from)}`,
    `${name} before ${wordAt(lattice, to)}`,
    `${name} in ${lattice.opening}`,
  ];
  return made(parts, name, ...around, ...features);
}

export function cuePart(lattice: Lattice, cue: Phrase<Cue>, name: string, ...parts: Part[]): Built<Part[]> {
  const isInName = lattice.links.some(
    (link) => link.words.has(cue.from) && link.words.size > cue.to - cue.from && link.gaps < 0.2,
  );
  return part(lattice, cue, name, parts, `${name} "${cue.meaning.phrase}"`, isInName && "cue inside column name");
}

/** How a measure is worded, which says what it is there for. */
export function wording(lattice: Lattice, name: string, { meaning, from, to }: Phrase<Measure>): Feature[] {
  const [sort, last] = [sortOf(meaning), lattice.tokens[to - 1]];
  const governor = governorOf(lattice, from);
  return [
    `${name} ${sort}`,
    `${name} ${sort} under ${governor}`,
    `${name} ${sort} ${isPlural(last) ? "plural" : "singular"}${isRowNoun(last) ? " row noun" : ""}`,
    `${name} ${sort} cover ${band(meaning.cover, 0.45, 0.9)}`,
    governor === "which" && `${name} ${sort} cover ${band(meaning.cover, 0.45, 0.9)} under which`,
  ];
}

export const measurePart = (one: Measure): Part => ({ role: "measure", measure: one });
