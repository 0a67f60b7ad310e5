import { conversion } from "../../notation/units.ts";
import { memoizedFor } from "../../support/memo.ts";
import type { Context } from "../candidates/context.ts";
import type { Phrase } from "../candidates/phrases.ts";
import { type Field, isQuantity } from "../lexicon/fields.ts";
import { termOf, wordsOf } from "../mentions/terms.ts";
import { cleanQuestion, isParticiple, isRowNoun, type Span, type Token } from "../mentions/tokens.ts";
import { INFIXES, OPERATIONS } from "../vocabulary/calculations.ts";
import type { Draft } from "./draft.ts";

const spellings = new Map(OPERATIONS.flatMap((line) => line.map((word) => [word, line] as const)));

/** Where a question may calculate. Most have no such place. */
const placesIn = memoizedFor(({ tokens }: Context): number[] =>
  tokens.flatMap(({ lower }, at) => (spellings.has(lower) || INFIXES.includes(lower) ? [at] : [])),
);

/** Doubts a draft that leaves out a calculation on its columns: "log yield", "yield / mass", "yield per hour". */
export function reviewArithmetic(draft: Draft): void {
  for (const at of placesIn(draft.context)) {
    if (draft.bindings.some(({ value }) => holds(value, at)) || isLogbook(draft.context, at)) continue;
    const span = operationAt(draft, at) ?? infixAt(draft, at) ?? rateAt(draft, at);
    if (!span) continue;
    draft.refuse(`"${draft.textOf(span)}" asks for arithmetic that a plan cannot do. Add the result as a column.`);
    return;
  }
}

function holds({ from, to }: Span, at: number): boolean {
  return from <= at && at < to;
}

function textAbout({ column: { name, annotation } }: Field): string {
  return cleanQuestion([name, annotation.unit, annotation.meaning, ...(annotation.aliases ?? [])].join(" ; "));
}

function operationAt(draft: Draft, at: number): Span | undefined {
  const { tokens, topic } = draft.context;
  const token = tokens[at] as Token;
  const line = spellings.get(token.lower);
  if (!line) return undefined;
  const { usedPhrases } = draft;
  const isInName =
    // "Weighted" has the stem of "weight", and does not name it.
    (!isParticiple(token) && usedPhrases.some(({ words }) => words.has(at))) ||
    draft.usedFields.some((field) => wordsOf(textAbout(field)).some(({ word }) => line.includes(word.toLowerCase())));
  const isBeside = ({ from, to }: Span): boolean => to === at || (from > at && draft.distance(at + 1, from) < 0.25);
  return isInName || (topic[at] && !usedPhrases.some(isBeside)) ? undefined : { from: at, to: at + 1 };
}

function infixAt(draft: Draft, at: number): Span | undefined {
  const { tokens, phrases } = draft.context;
  const { lower, isGlued } = tokens[at] as Token;
  const isInName = ({ from, to, field }: Phrase): boolean =>
    from < at && at < to && (lower !== "plus" || / (plus|and) |\+/.test(textAbout(field)));
  if (!INFIXES.includes(lower) || (lower === "-" && isGlued) || draft.explained.has(at)) return undefined;
  const terms = phrases.filter(({ field, cover }) => cover >= 0.7 && isQuantity(field));
  const next = at + (tokens[at + 1]?.lower === "the" ? 2 : 1);
  const left = terms.find(({ to }) => to === at);
  const right = terms.find(({ from, field }) => from === next && field !== left?.field);
  if (!left || !right) return undefined;
  const [one, other] = [left, right].map(({ field }) => field.column.annotation.unit ?? "");
  // Things that cannot be added are a list: "the yield plus the temperature".
  if (lower === "plus" && !conversion(one ?? "", other ?? "")) return undefined;
  const isOneName = draft.usedPhrases.some(
    (phrase) => isInName(phrase) && phrase.field !== left.field && phrase.field !== right.field,
  );
  return isOneName ? undefined : { from: left.from, to: right.to };
}

/** "Per hour" needs a column that is already per hour. */
function rateAt(draft: Draft, at: number): Span | undefined {
  const { tokens, units } = draft.context;
  const divisor = tokens[at + 1];
  if (tokens[at]?.lower !== "per" || divisor?.kind !== "content" || isRowNoun(divisor)) return undefined;
  const isPlaced =
    units.some((unit) => holds(unit, at)) ||
    draft.usedPhrases.some(({ words, from, cover }) => words.has(at + 1) && (from < at || cover >= 0.3));
  const isOwn = (own: string): boolean =>
    termOf(own) === termOf(divisor.lower) || conversion(divisor.text, own.replace(/_?cat$/, ""))?.factor === 1;
  return isPlaced || draft.usedFields.flatMap(divisorsOf).some(isOwn) ? undefined : { from: at, to: at + 2 };
}

/** The g and h of "mmol/g/h", "mmol/(g h)", "mmol g-1 h-1" and "per g per h". */
function divisorsOf(field: Field): string[] {
  const found = textAbout(field).matchAll(/\/ ?\(([^)]*)|(?:\/ ?|per[ _])([\p{L}·*]+)|(\p{L}+) ?\^?-\d/gu);
  return [...found].flatMap(([, ...parts]) => parts.join("").match(/\p{L}+/gu) ?? []);
}

/** "The runs in the log" are in a notebook. */
function isLogbook({ tokens }: Context, at: number): boolean {
  const [lead, next] = [tokens.slice(Math.max(0, at - 2), at + 1).map(({ lower }) => lower), tokens[at + 1]];
  return (
    /^(in|from) (the|my|our) log$/.test(lead.join(" ")) &&
    next?.kind !== "content" &&
    !/^(of|\(|10)$/.test(next?.lower ?? "")
  );
}
