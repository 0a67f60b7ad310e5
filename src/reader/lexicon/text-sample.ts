import type { Column } from "../../catalog/table.ts";
import { parseFormula } from "../../notation/formula.ts";
import { memoizedFor } from "../../support/memo.ts";

/** What a column's commonest values say about the text that it holds. */
export interface TextSample {
  examples: string[];
  /** The pieces of values such as Pt/Al2O3. */
  parts: Set<string>;
  /** The elements of those pieces that are formulas. */
  elements: Set<string>;
  shapes: Set<string>;
  holdsCompounds: boolean;
}

export const textSampleOf = memoizedFor(({ profile, annotation: { holds } }: Column): TextSample => {
  const examples = (profile?.examples ?? []).map(String);
  const parts = examples.flatMap((example) => example.split(/[/@ -]/));
  return {
    examples,
    parts: new Set(parts),
    elements: new Set(parts.flatMap((part) => [...(parseFormula(part)?.keys() ?? [])])),
    shapes: new Set(examples.map(shapeOf)),
    holdsCompounds:
      holds === "formula" || (holds !== "element_symbol" && examples.filter(isCompound).length > examples.length / 2),
  };
});

/** The same for codes of one series, such as mp-149 and MP-2. */
export function shapeOf(text: string): string {
  return text.toLowerCase().replace(/\d+/g, "0");
}

/** Text such as Pt/Al2O3 or Ni-Fe, in which a capital letter starts an element. */
function isCompound(text: string): boolean {
  const parts = text
    .split(/[/@:\s-]+/)
    .map((part) => part.replace(/^[\d.]+(wt)?%?/, ""))
    .filter(Boolean);
  const elements = parts.map((part) => parseFormula(part)?.size ?? Number.NEGATIVE_INFINITY);
  return elements.reduce((sum, count) => sum + count, 0) > 1;
}
