// Which measures say when, and so which superlatives can rank by them.
import type { Lattice } from "../lattice/lattice.ts";
import { fitsUnit } from "../lexicon/dimensions.ts";
import type { Span } from "../mentions/tokens.ts";
import { propertiesOf } from "../vocabulary/cues.ts";
import { type Measure, measureOf, sortOf } from "./meanings.ts";

const TIMES = /\b(time|date|day|week|month|year|hour|season|cycle|age|m?jd)s?\b|^t$/;

function isTime(measure: Measure): boolean {
  const { field } = measure;
  return (
    /date|year|period/.test(sortOf(measure)) ||
    (field !== undefined && (fitsUnit("time", field) || TIMES.test(field.foldedHeader)))
  );
}

/** "The most recent voltage" need not be the highest, nor "the sunniest day" the last. */
export function mayRank({ tokens, cues, linksAt }: Lattice, { from, to }: Span, measure: Measure): boolean {
  const isOrdinal = isTime(measure) || sortOf(measure) === "id";
  if (tokens.slice(from, to).some(({ lower }) => /^(recent|latest|newest|earliest|oldest|youngest)/.test(lower)))
    return isOrdinal;
  // "The widest sepal" is not by the sepal's length.
  const named = propertiesOf(tokens[from]?.lower).length > 0 ? (linksAt[from] ?? []).map(({ field }) => field) : [];
  const { field } = measure;
  if (
    field &&
    !named.includes(field) &&
    measure.cover < 0.9 &&
    named.some(({ nameWords }) => nameWords.some(({ term }) => field.terms.get(term) === 1))
  )
    return false;
  const isOfOtherThings = (phrase: string): boolean =>
    phrase === "-est" ||
    (propertiesOf(phrase).length > 0 && !propertiesOf(phrase).some((name) => /date|time|rate/.test(name)));
  return !isOrdinal || !cues.some((cue) => cue.from === from && isOfOtherThings(cue.phrase));
}

/** The column that says when, if the table has one. */
export function timesOf({ fields }: Lattice): Measure[] {
  return fields
    .map((field) => measureOf(field, 0))
    .filter((one) => /date|year/.test(sortOf(one)))
    .slice(0, 1);
}
