import { elementNamed, elementWithSymbol } from "../../notation/elements.ts";
import { parseFormula } from "../../notation/formula.ts";
import { ANIONS, MULTIPLIERS, SUBSTANCES, USUAL_CHARGES } from "../vocabulary/chemistry.ts";
import { PhraseFinder, type Token } from "./tokens.ts";

const commonNames = new PhraseFinder(
  SUBSTANCES.flatMap(([formula = "", ...names]) => names.map((name) => [name, formula] as const)),
);

/** The formula of a substance that is named at a token, such as "alumina" or "cobalt dioxide". */
export function namedSubstanceAt(tokens: readonly Token[], at: number): { formula: string; to: number } | undefined {
  const [common] = commonNames.at(tokens, at);
  if (common) return { formula: common.value, to: common.to };
  const element = elementNamed(tokens[at]?.lower ?? "");
  if (!element) return undefined;
  const formula = saltFormula(element.symbol, tokens[at + 1]?.lower ?? "");
  return formula ? { formula, to: at + 2 } : { formula: element.symbol, to: at + 1 };
}

function saltFormula(symbol: string, name: string): string | undefined {
  const counted = (part: string, count: number): string =>
    count === 1 ? part : `${elementWithSymbol(part) ? part : `(${part})`}${count}`;
  for (const [prefix, count] of MULTIPLIERS) {
    const anion = name.startsWith(prefix) ? ANIONS.get(name.slice(prefix.length)) : undefined;
    if (anion) return symbol + counted(anion.formula, count);
  }
  const [anion, charge] = [ANIONS.get(name), USUAL_CHARGES.get(symbol)];
  if (!anion || !charge) return undefined;
  const divisor = [4, 3, 2, 1].find((factor) => charge % factor === 0 && anion.charge % factor === 0) ?? 1;
  return counted(symbol, anion.charge / divisor) + counted(anion.formula, charge / divisor);
}

/** The other common names of a substance, by which a table may know it. */
export function namesOf(formula: string): string[] {
  return SUBSTANCES.find(([own]) => own === formula)?.slice(1) ?? [];
}

/** Ways that a table may write a formula: in any order if it is short, and with or without counts of 1. */
export function formulaSpellings(formula: string): string[] {
  const parts = [...(parseFormula(formula) ?? [])];
  const orders = parts.length <= 3 ? permutations(parts) : [parts, parts.toSorted(([a], [b]) => (a < b ? -1 : 1))];
  const spellings = orders.flatMap((order) => [
    order.map(([symbol, count]) => symbol + (count === 1 ? "" : count)).join(""),
    order.map(([symbol, count]) => symbol + count).join(""),
    order.map(([symbol, count]) => symbol + count).join(" "),
  ]);
  return [...new Set([formula, ...spellings])];
}

function permutations<T>(items: T[]): T[][] {
  if (items.length <= 1) return [items];
  return items.flatMap((item, at) => permutations(items.toSpliced(at, 1)).map((rest) => [item, ...rest]));
}
