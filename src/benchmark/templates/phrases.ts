import type { OrderOperator } from "../../plan/plan.ts";
import type { Random } from "../../support/random.ts";
import { listed } from "../../support/words.ts";
import { type Label, unitWords } from "../columns/labels.ts";
import { escaped, type Slot, slotText } from "./slots.ts";

/** One column's condition. */
export interface Term {
  label: Label;
  slot: Slot;
  isNumber: boolean;
  isDate: boolean;
  /** The column's own unit. */
  unit?: string;
  /** Values that could run into the sentence stand in quotes. */
  isQuoted: boolean;
}

const COMPARISONS: Record<OrderOperator, string[]> = {
  "=": [""],
  "!=": ["other than"],
  ">": ["above", "greater than", "higher than", "over"],
  ">=": ["at least", "no less than"],
  "<": ["below", "less than", "lower than", "under"],
  "<=": ["at most", "no more than"],
};
const DATE_COMPARISONS: Record<OrderOperator, string[]> = {
  "=": [""],
  "!=": ["other than"],
  ">": ["after", "later than"],
  ">=": ["on or after"],
  "<": ["before", "earlier than"],
  "<=": ["on or before"],
};

export function the({ noun, isSymbol }: Label): string {
  return escaped(isSymbol ? noun : `the ${noun}`);
}

export function withArticle(noun: string): string {
  // An abbreviation is spoken letter by letter, so F, H, L, M, N, R, S and X start with a vowel.
  const isVowel = /^["']?([aeio]|u(?!n[iu]|s[ae])|hour|[FHLMNRSX](?![a-z])|[AEIO])/.test(noun);
  return `${isVowel ? "an" : "a"} ${noun}`;
}

export function valueWords({ unit, isQuoted }: Term, slot: Slot): string {
  const shown = unitWords(slot.unit ?? unit ?? "");
  if (isQuoted) return `"${slotText(slot)}"`;
  return slotText(slot) + (shown === "" || shown === "%" ? shown : ` ${escaped(shown)}`);
}

/** "above {T >} K", or the bare value for an equality. */
function bound(term: Term, random: Random): string {
  const { slot } = term;
  return `${random.pick((term.isDate ? DATE_COMPARISONS : COMPARISONS)[slot.op])} ${valueWords(term, slot)}`.trim();
}

function predicate(term: Term, random: Random): string {
  const { slot } = term;
  const verb = term.isNumber && !term.isDate && { ">": "exceeds", "=": "equals" }[slot.op as string];
  return verb && random.int(4) === 0 ? `${verb} ${valueWords(term, slot)}` : `is ${bound(term, random)}`;
}

/** "the support is {…} and the yield is above {…}%". */
export function statements(terms: readonly Term[], random: Random): string {
  return listed(terms.map((term) => `${the(term.label)} ${predicate(term, random)}`));
}

/** Whether "a band gap of 2 eV" would read well for each term, as it does not for "a share of A in the cell of 2". */
export function canPossess(terms: readonly Term[]): boolean {
  return terms.every(({ label: { noun }, isNumber, isDate }) => {
    const size = noun.split(" ").length;
    return isNumber || isDate ? size <= 4 && !/ (of|at|in|to|from|above|below) |\d$|"/.test(noun) : size <= 7;
  });
}

/** "{…} as the support and a yield above {…}%", to follow "with" or "have". */
export function possessions(terms: readonly Term[], random: Random): string {
  return listed(
    terms.map((term) => {
      const { label, slot, isNumber, isDate } = term;
      const limit = bound(term, random);
      const isEquality = slot.op === "=";
      if (isEquality && !isNumber && !isDate) return `${limit} as ${the(label)}`;
      const link = isEquality || /^(at|no) /.test(limit) ? "of " : "";
      if (label.isSymbol) return isEquality ? `${the(label)} equal to ${limit}` : `${the(label)} ${limit}`;
      return `${escaped(withArticle(label.noun))} ${link}${limit}`;
    }),
  );
}

/** A phrase that narrows "the entry" or "entries" to the rows that meet the terms. */
export function qualifier(terms: readonly Term[], random: Random): string {
  const style = random.pick([
    "where",
    "where",
    "whose",
    "in which",
    ...(canPossess(terms) ? ["with", "with", "with"] : []),
  ]);
  if (style === "with") return `with ${possessions(terms, random)}`;
  if (style !== "whose" || terms.length > 2 || terms.some(({ label }) => label.isSymbol))
    return `${style === "whose" ? "for which" : style} ${statements(terms, random)}`;
  return listed(terms.map((term) => `whose ${escaped(term.label.noun)} ${predicate(term, random)}`));
}
