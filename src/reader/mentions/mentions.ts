import type { FindValues } from "../../catalog/value-index.ts";
import { asksYesOrNo, type Cue, findCues, SUPERLATIVES } from "./cues.ts";
import { findLabels } from "./labels.ts";
import { findQuantities } from "./quantities.ts";
import { findSenses, type Sense } from "./senses.ts";
import { cleanQuestion, isPlural, overlaps, type Span, type Token, tokenize } from "./tokens.ts";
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
  /** The 3 of "top 3" or "the three largest". */
  top?: ValueMention;
  isYesOrNo: boolean;
}

/** A stored value of at least this many tokens is taken as quoted, so its words are nothing else. */
const QUOTATION_TOKENS = 7;

export async function findMentions(
  question: string,
  knownUnits: ReadonlySet<string>,
  findValues: FindValues,
): Promise<Mentions> {
  const text = cleanQuestion(question);
  const tokens = tokenize(text);
  const quantities = findQuantities(text, tokens, knownUnits);
  const numbers = quantities.filter(({ number }) => number !== undefined);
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
    if (same) same.hits = [...same.hits, ...label.hits];
    else if (!isQuantity || label.hits.length > 0) values.push(label);
  }
  const isOperator = (span: Span): boolean =>
    values.some(
      (value) =>
        value.kind !== "text" &&
        value.isLiteral &&
        (overlaps(value, span) || (value.trailer && overlaps(value.trailer, span))) &&
        tokens[value.to]?.text !== "/",
    );
  const cues = findCues(tokens).filter((cue) => isFree(cue) && !isOperator(cue));
  const units = findBareUnits(text, tokens, knownUnits).filter((unit) => isFree(unit) && !isOperator(unit));
  const isInUnit = (cue: Span): boolean => units.some((unit) => overlaps(unit, cue));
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
  const top = quantities.find((quantity) => countsTheBest(quantity, tokens, cues));
  return {
    text,
    top,
    tokens,
    senses: findSenses(tokens).filter(({ tokens: [from = 0] }) => isFree({ from, to: from + 1 })),
    cues: cues.filter((cue) => !isInUnit(cue)),
    values: values
      .filter((value) => value !== top && !isUnitGloss(value))
      .sort((a, b) => a.core.from - b.core.from || b.to - a.to),
    units,
    isYesOrNo: asksYesOrNo(tokens, cues, (from) => isQuoted({ from, to: from + 1 })),
  };
}

function countsTheBest({ number = 0, unit, op, from, to }: ValueMention, tokens: Token[], cues: Cue[]): boolean {
  if (!Number.isInteger(number) || number < 1 || unit || op !== "=" || tokens[to]?.isGlued) return false;
  const superlatives = cues.filter(
    ({ kind }) => SUPERLATIVES.includes(kind) || kind === "commonest" || kind === "rarest",
  );
  const before = tokens[from - 1]?.lower ?? "";
  if (/^(top|bottom|best|worst)$/.test(before) || (before === "-" && tokens[from - 2]?.lower === "top")) return true;
  if (from > 0 && !/^(the|which|what|me|list|give|show|name|find)$/.test(before)) return false;
  return superlatives.some((cue) => cue.from === to || (cue.from > to && tokens.slice(to, to + 4).some(isPlural)));
}
