import type { ValueHit } from "../../catalog/value-index.ts";
import type { Element } from "../../notation/elements.ts";
import type { OrderOperator } from "../../plan/plan.ts";
import type { Span } from "./tokens.ts";

/** Words that may be the value of a condition. The span takes in any comparison and unit. */
export interface ValueMention extends Span {
  kind: "number" | "date" | "text";
  /** As written; a date is ISO text. */
  text: string;
  op: OrderOperator;
  /** The value's own tokens. */
  core: Span;
  /** A comparison that stands apart from it. */
  trailer?: Span;
  /** Words that make it vague, such as "about" or "just". */
  hedge?: Span;
  /** It ends the range that the value before it starts. */
  isUpperEnd?: boolean;
  /** How the words resemble the labels in `hits`, where they do not spell them. */
  likeness?: { how: string; cover: number };
  number?: number;
  unit?: string;
  element?: Element;
  formula?: string;
  /** The columns that hold it. */
  hits: ValueHit[];
  /** Whether it looks like a value even where no column holds it, so that a plan must account for it. */
  isLiteral: boolean;
}

/** How surely a number picks out one cell: from 0 for "1" to 1 for six digits or more. */
export function specificity({ text }: ValueMention): number {
  const digits = text.replace(/[eE].*|\D/g, "").replace(/^0+|0+$/g, "").length;
  return Math.min(1, Math.max(0, digits - 1) / 5);
}

/** A mention with every property in place, so that all have one shape and the search reads them fast. */
export function valueMention(kind: ValueMention["kind"], text: string, from: number, to: number): ValueMention {
  return {
    kind,
    text,
    op: "=",
    from,
    to,
    core: { from, to },
    trailer: undefined,
    hedge: undefined,
    isUpperEnd: undefined,
    likeness: undefined,
    number: undefined,
    unit: undefined,
    element: undefined,
    formula: undefined,
    hits: [],
    isLiteral: kind !== "text",
  };
}
