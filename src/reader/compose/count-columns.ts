import type { Context } from "../candidates/context.ts";
import type { Phrase } from "../candidates/phrases.ts";
import { isQuantity } from "../lexicon/fields.ts";
import type { Cue } from "../mentions/cues.ts";
import { isPlural, isRowNoun, isWordOf, mayNameRows } from "../mentions/tokens.ts";

/** Before the plural that heads a column of numbers, as in "how many cycles", a count is in the cells already. */
export function countOrCell(
  { tokens, cues }: Context,
  cue: Cue,
  free: readonly Phrase[],
  bound: readonly Phrase[],
): Cue {
  const word = tokens[cue.from]?.lower;
  const isInCells = (word === "total" ? [...free, ...bound] : free).some(({ from, to, field }) => {
    const last = tokens[to - 1];
    return (
      from === cue.to &&
      isQuantity(field) &&
      isPlural(last) &&
      !isRowNoun(last) &&
      !mayNameRows(tokens[to]) &&
      isWordOf(field.header, last)
    );
  });
  if (!isInCells || cues.some(({ kind }) => kind === "present" || kind === "missing")) return cue;
  return { ...cue, kind: word === "how" ? "ask" : word === "total" ? "sum" : "aside" };
}
