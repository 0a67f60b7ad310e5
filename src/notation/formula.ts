import { elementWithSymbol } from "./elements.ts";
import { cleanText } from "./text.ts";

/** Element symbols and their amounts, in the order written. */
export type Composition = Map<string, number>;

const LONGEST_FORMULA = 200;

/** Reads formulas such as `TiO₂`, `La0.6Sr0.4CoO3` and `Ca(OH)2`. Case matters: `CO` is not `Co`. */
export function parseFormula(text: string): Composition | undefined {
  if (text.length > LONGEST_FORMULA) return undefined;
  const formula = cleanText(text).replaceAll(" ", "");
  const part = /(?:([A-Z][a-z]?)|([)\]]))(\d+(?:\.\d+)?|\.\d+)?|[([]/y;
  const open: Composition[] = [new Map()];
  while (part.lastIndex < formula.length) {
    const match = part.exec(formula);
    if (!match) return undefined;
    const [, symbol, closing, amount = "1"] = match;
    if (!symbol && !closing) {
      open.push(new Map());
      continue;
    }
    const added = symbol ? new Map([[symbol, 1]]) : open.pop();
    const into = open.at(-1);
    if (!added || !into || (symbol && !elementWithSymbol(symbol))) return undefined;
    for (const [element, count] of added) into.set(element, (into.get(element) ?? 0) + count * Number(amount));
  }
  return open.length === 1 && open[0]?.size ? open[0] : undefined;
}

/** The same text for every way of writing one composition: `TiO2`, `O2Ti` and `Ti1O2`. */
export function compositionKey(text: string): string | undefined {
  const composition = parseFormula(text);
  if (!composition) return undefined;
  return [...composition]
    .filter(([, amount]) => amount > 0)
    .map(([symbol, amount]) => `${symbol}${Number(amount.toPrecision(9))}`)
    .sort()
    .join("");
}

/** A regular expression, portable across SQL engines, for text that holds this element: C is not in Ca. */
export function elementPattern(symbol: string): string {
  // A lone capital before "A" is an organic cation's abbreviation, as in FAPbI3, unless the A starts Al, Ag and so on.
  return symbol.length === 1 ? `${symbol}([^a-zA]|A[a-z]|$)` : `${symbol}([^a-z]|x|$)`;
}
