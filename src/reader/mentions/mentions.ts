import type { FindValues } from "../../catalog/value-index.ts";
import { type Cue, findCues, openingOf } from "./cues.ts";
import { findLabels } from "./labels.ts";
import { findQuantities } from "./quantities.ts";
import { findSenses, type Sense } from "./senses.ts";
import { type Slip, withoutSlips } from "./slips.ts";
import { cleanQuestion, overlaps, type Span, type Token, tokenize } from "./tokens.ts";
import { findBareUnits, type UnitMention } from "./units.ts";
import type { ValueMention } from "./value.ts";

/** What a question's words may be, before any table is chosen. The spans overlap, and a plan picks among them. */
export interface Mentions {
  text: string;
  tokens: Token[];
  senses: Sense[];
  cues: Cue[];
  values: ValueMention[];
  /** Units that follow no number. */
  units: UnitMention[];
  /** The words that say what kind of answer is wanted. */
  opening: string;
  /** The slips of the keyboard that `text` has put right. */
  slips: Slip[];
}

/** A stored value of at least this many tokens is taken as quoted, so its words are nothing else. */
const QUOTATION_TOKENS = 7;

export async function findMentions(
  question: string,
  knownUnits: ReadonlySet<string>,
  findValues: FindValues,
  isKnown: (term: string) => boolean,
): Promise<Mentions> {
  const typed = await mentionsIn(cleanQuestion(question), knownUnits, findValues);
  const { text, slips } = withoutSlips(typed, isKnown);
  return slips.length === 0 ? typed : { ...(await mentionsIn(text, knownUnits, findValues)), slips };
}

async function mentionsIn(text: string, knownUnits: ReadonlySet<string>, findValues: FindValues): Promise<Mentions> {
  const tokens = tokenize(text);
  const quantities = findQuantities(text, tokens, knownUnits);
  const numbers = quantities.filter(({ kind }) => kind === "number");
  const [labels, hits] = await Promise.all([
    findLabels(text, tokens, findValues),
    findValues(numbers.map(({ number }) => number ?? 0)),
  ]);
  for (const [at, quantity] of numbers.entries()) quantity.hits = hits[at] ?? [];

  const quotations = labels.filter(({ from, to, hits }) => to - from >= QUOTATION_TOKENS && hits.length > 0);
  const isQuoted = (span: Span): boolean =>
    quotations.some(({ from, to }) => from <= span.from && span.to <= to && span.to - span.from < to - from);
  const isFree = (span: Span): boolean => !isQuoted(span);
  const values = [...quantities.filter(({ core }) => isFree(core))];
  for (const label of labels.filter(isFree)) {
    // Digits that a text column holds, such as the id 007, are one mention with the number.
    const same = values.find(({ kind, core }) => kind !== "text" && core.from === label.from && core.to === label.to);
    const isQuantity = quantities.some(
      ({ core, to }) => core.from <= label.from && label.to <= to && label.to > core.to,
    );
    const isInDate = quantities.some(
      ({ kind, core }) => kind === "date" && core.from <= label.from && label.to <= core.to,
    );
    if (same) same.hits = [...same.hits, ...label.hits];
    else if (!isInDate && (!isQuantity || (label.hits.length > 0 && tokens[label.from - 1]?.text !== "°")))
      values.push(label);
  }
  const units = findBareUnits(text, tokens, knownUnits).filter(
    (unit) => isFree(unit) && !quantities.some((quantity) => overlaps(quantity, unit)),
  );
  const isUnitGloss = (value: ValueMention): boolean =>
    units.some(
      (unit) =>
        (tokens[unit.from]?.isInBrackets ||
          (value.kind === "text" && !value.formula && value.hits.length === 0) ||
          unit.to > unit.from + 1) &&
        overlaps(unit, value) &&
        value.to > unit.from &&
        value.from >= unit.from - 1,
    );
  return {
    text,
    tokens,
    senses: findSenses(tokens).filter(({ tokens: [from = 0] }) => isFree({ from, to: from + 1 })),
    cues: findCues(tokens).filter(isFree),
    values: values.filter((value) => !isUnitGloss(value)).sort((a, b) => a.core.from - b.core.from || b.to - a.to),
    units,
    opening: openingOf(tokens, (from) => isQuoted({ from, to: from + 1 })),
    slips: [],
  };
}
