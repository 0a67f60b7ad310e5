import { elementWithSymbol } from "./elements.ts";
import { parseFormula } from "./formula.ts";

/** What is known of a column when guessing what its cells name. */
export interface ColumnClues {
  name: string;
  meaning?: string;
  unit?: string;
  type: "number" | "text" | "date" | "unknown";
  /** Some of its distinct values. */
  examples: readonly (string | number)[];
  min?: string | number;
  max?: string | number;
  isInteger?: boolean;
}

type Held = "element_symbol" | "atomic_number" | "formula" | "doi" | "id" | "reference";

const NO_ELEMENT = /^(none|nan|null|n\/a|n\.a\.?|-+|0|vacancy)$/i;
const ELEMENT_WORDS = /element|site|symbol|metal|cation|anion|dopant|promot|halide|halogen/i;
const ATOMIC_NUMBER =
  /atomic[ _]?(number|num|no)|\bat\. ?(#|no)|atom_?n(um)?\b|(metal|element|dopant|promot[eo]r|cation) \(Z\)/i;
const ELEMENT_SLOT = /^(cation|anion|element|metal|dopant|promot[eo]r|support)[ _-]?\d?$/i;
const REFERENCE = /^(refs?\.?|references?|citations?|literature|journal[ _-]ref)( ?(no\.?|#|\d))?$/i;
const ID_NAME = /(^|[ _.-])(id|ID|Id|uid|uuid|identifier)$|[a-z]I[Dd]$|^(id|ID)[ _-]|^(j|mp|c)id$/;
const COUNTER_NAME = /^(no\.?|nr\.?|#|index|entry|row|(run|sample|entry|exp(eriment)?\.?) ?(no\.?|number|#))$/i;
const ID_MEANING = /\bidentifier\b|\b(row|record|line|entry|serial) number\b/i;

/** Guesses what a column's cells name, from the cells where it can and from the words about them where it must. */
export function inferHolds(column: ColumnClues): Held | undefined {
  const { name, meaning = "", type } = column;
  if (type === "date" || column.unit) return undefined;
  const named = type === "text" ? heldByText(column) : undefined;
  if (named === "doi" || (type === "unknown" && /\bdoi\b/i.test(name))) return "doi";
  if (REFERENCE.test(name) || /^citation\b|\bsource (article|paper)\b/i.test(meaning)) return "reference";
  if (type === "number" && !column.isInteger) return undefined;
  if (type !== "text" && holdsAtomicNumbers(column)) return "atomic_number";
  if (ID_NAME.test(name) || COUNTER_NAME.test(name)) return "id";
  if (type === "unknown" && /formula$/i.test(name)) return "formula";
  return named ?? (ID_MEANING.test(meaning) ? "id" : undefined);
}

function holdsAtomicNumbers({ name, meaning = "", min = 0, max = 0 }: ColumnClues): boolean {
  const words = `${name} ${meaning}`;
  if (Number(min) < 0 || Number(max) > 118 || /diff|avg|average|mean|sum\b|ratio/i.test(words)) return false;
  // Small whole numbers under such a header are as likely to be codes.
  return ATOMIC_NUMBER.test(words) || (ELEMENT_SLOT.test(name) && Number(max) > 20 && meaning === "");
}

function heldByText({ name, meaning = "", examples }: ColumnClues): Held | undefined {
  const words = `${name} ${meaning}`;
  const texts = examples.map(String).filter((text) => !NO_ELEMENT.test(text));
  const share = (test: (text: string) => unknown): number => texts.filter(test).length / Math.max(1, texts.length);
  if (share((text) => /^\S*(doi:? ?)?10\.\d{4,9}\//i.test(text)) >= 0.7) return "doi";
  const symbols = share(elementWithSymbol);
  // Y and N, or grades B and C, are symbols too.
  const isTelling = texts.some((text) => text.length === 2 && text !== "No" && elementWithSymbol(text));
  if (ELEMENT_WORDS.test(words) ? symbols >= 0.6 : symbols >= 0.8 && isTelling) return "element_symbol";
  if (/smiles|inchi|space ?group/i.test(words)) return undefined;
  // S1, F2 and P3 are sample labels that happen to parse.
  const hasCompound = texts.some((text) => (parseFormula(text)?.size ?? 0) > 1 && /[a-z\d]/.test(text));
  const needed = /formula|composition|compound/i.test(words) ? 0.3 : 0.7;
  return hasCompound && share(parseFormula) >= needed ? "formula" : undefined;
}
