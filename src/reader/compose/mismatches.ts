import { conversion } from "../../notation/units.ts";
import { isLabel, isNumeric } from "../lexicon/fields.ts";
import { textSampleOf } from "../lexicon/text-sample.ts";
import { termOf, termsOf } from "../mentions/terms.ts";
import { isRowNoun, overlaps } from "../mentions/tokens.ts";
import { ORDINALS } from "../vocabulary/english.ts";
import type { Draft } from "./draft.ts";

const NUMBERED = new RegExp(`\\b(${ORDINALS.join("|")})( (?!of |in )\\w+){1,3}|\\w+ \\d\\b`);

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
  const doubt = droppedColumn(draft) ?? strayBound(draft) ?? placeOfRow(draft) ?? strayElement(draft);
  if (doubt) draft.doubts.push(doubt);
}

/** In "the sum of reaction time and aging time", the second name shares a word with the first and is another column. */
function droppedColumn(draft: Draft): string | undefined {
  const { tokens, phrases } = draft.context;
  const used = draft.usedPhrases;
  for (const answer of draft.answers) {
    if (!isNumeric(answer.field) || !/^(and|,|plus)$/.test(tokens[answer.to]?.lower ?? "")) continue;
    const start = answer.to + (tokens[answer.to + 1]?.lower === "the" ? 2 : 1);
    const dropped = phrases.find(
      (phrase) =>
        phrase.from === start &&
        phrase.cover > 0.85 &&
        isNumeric(phrase.field) &&
        !used.some((other) => other.field === phrase.field || (other !== answer && overlaps(other, phrase))),
    );
    if (dropped) return `${dropped.field.column.name} has no place beside ${answer.field.column.name}. Ask about one.`;
  }
  return undefined;
}

/** In "the mean yield above 40%", the bound is on the yield, though other columns are in % too. */
function strayBound(draft: Draft): string | undefined {
  for (const { value, phrase, field } of draft.bindings) {
    if (phrase || !value.unit || value.op === "=") continue;
    const owner = draft.answers.find(({ to }) => to === value.from)?.field;
    if (owner && owner !== field && conversion(value.unit, owner.column.annotation.unit ?? ""))
      return `${value.text} stands beside ${owner.column.name}, and not ${field.column.name}.`;
  }
  return undefined;
}

/** "The first catalyst" is a place among the rows, and not the column M1. */
function placeOfRow(draft: Draft): string | undefined {
  const { tokens } = draft.context;
  for (const { positions, words, field } of draft.usedPhrases) {
    const at = positions.find((one) => ORDINALS.includes(tokens[one]?.lower ?? ""));
    const noun = at === undefined ? undefined : tokens[at + 1];
    if (at === undefined || !noun || !isRowNoun(noun) || words.has(at + 2)) continue;
    const { name, annotation } = field.column;
    const terms = words.get(at + 1)?.terms ?? [termOf(noun.lower)];
    // The noun must be what the column numbers: the "second element", and not the catalyst that has one.
    const numbered = NUMBERED.exec(annotation.meaning?.toLowerCase() ?? "")?.[0] ?? "";
    const isItsNoun =
      field.nameWords.some(({ term }) => terms.includes(term)) ||
      termsOf(`${annotation.holds ?? ""} ${numbered}`).some((term) => terms.includes(term));
    if (!isItsNoun)
      return `"${draft.textOf({ from: at, to: at + 2 })}" is a place among the rows, and not ${name}. Name the row.`;
  }
  return undefined;
}

/** An element that no words tie to its column may belong elsewhere: "formulas with Li", "the temperature in K". */
function strayElement(draft: Draft): string | undefined {
  const { tokens, units } = draft.context;
  for (const { value, phrase, field } of draft.bindings) {
    if (phrase || !value.element) continue;
    const { symbol } = value.element;
    const isUnit = units.some((unit) => overlaps(unit, value));
    const owner = draft.answers.find(({ field: { column }, to }) => {
      if (column === field.column) return false;
      if (isUnit && column.annotation.unit) return conversion(value.text, column.annotation.unit) !== undefined;
      const link = tokens.slice(to, Math.max(to, value.from)).map(({ lower }) => lower);
      const { holdsCompounds, elements } = textSampleOf(column);
      return (
        /^(ha[sv]e?|with|without|contains?|lacks?)( (no|neither|either|both))?$/.test(link.join(" ")) &&
        holdsCompounds &&
        elements.has(symbol)
      );
    });
    if (owner) return `${value.text} may go with ${owner.field.column.name} or ${field.column.name}. Name its column.`;
  }
  return undefined;
}
