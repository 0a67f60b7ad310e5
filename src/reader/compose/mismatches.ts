import { isLabel } from "../lexicon/fields.ts";
import type { Draft } from "./draft.ts";

/** Doubts a draft that uses one column where the question plainly names another. */
export function reviewMismatches(draft: Draft): void {
  const { tokens, phrases } = draft.context;
  // In "a gap above 3 K", the unit must not carry the number off to a column of temperatures.
  for (const { field, cover, to } of draft.freePhrases) {
    const strayed = draft.bindings.find(
      ({ phrase, value }) =>
        !phrase && value.kind === "number" && value.from >= to && draft.distance(to, value.from) < 0.25,
    )?.value;
    if (!strayed || cover <= 0.6 || isLabel(field)) continue;
    draft.doubts.push(
      `${field.column.name} cannot be compared with ${draft.textOf({ from: strayed.core.from, to: strayed.to })}.`,
    );
  }
  // "Thermal conductivity" names one column outright, so its last word alone cannot stand for another.
  const used = draft.usedPhrases;
  for (const named of phrases) {
    if (named.cover < 0.85 || named.gaps > 0.1) continue;
    const isLeftOver = named.positions.some((at) => !draft.explained.has(at) && tokens[at]?.kind === "content");
    if (!isLeftOver) continue;
    const partial = used.find(
      ({ field, cover, positions }) =>
        field !== named.field && cover < 0.7 && positions.every((at) => named.words.has(at)),
    );
    if (partial)
      draft.doubts.push(`The question names ${named.field.column.name}, and not ${partial.field.column.name}.`);
  }
}
