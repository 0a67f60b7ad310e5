import type { FindValues, ValueHit } from "../../catalog/value-index.ts";
import { elementWithSymbol } from "../../notation/elements.ts";
import { compositionKey, parseFormula } from "../../notation/formula.ts";
import { sameText } from "../../notation/text.ts";
import { opensClause } from "./cues.ts";
import { formulaSpellings, namedSubstanceAt, namesOf } from "./substances.ts";
import type { Token } from "./tokens.ts";
import { type ValueMention, valueMention } from "./value.ts";

const QUOTED = /(?<![\p{L}\d])(["'])(.+?)\1(?![\p{L}\d])/gu;
// Text without spaces that mixes letters or brackets with digits, such as mp-149, [S30] or a DOI.
const CODE = /^(?=.*\d)(?=.*[\p{L}[/])(?!.*[=:]\S{0,12}$)[\p{L}\d[].*[\p{L}\d\])]$/u;

// A plain number, or a phrase such as CO2-to-methanol.
const NO_CODE = /^\d+(\.\d+)?([eE]-?\d+)?$|-[a-z]{4,}$/;

/** The text of a question that may be a cell's value: what the index finds, formulas, codes and quotations. */
export async function findLabels(
  text: string,
  tokens: readonly Token[],
  findValues: FindValues,
): Promise<ValueMention[]> {
  const labels = new Map<string, ValueMention>();
  const label = (from: number, to: number): ValueMention => {
    const written = text.slice(tokens[from]?.start, tokens[to - 1]?.end);
    const found = labels.get(`${from} ${to}`) ?? valueMention("text", written, from, to);
    labels.set(`${from} ${to}`, found);
    return found;
  };
  const tokenEndingAt = new Map(tokens.map(({ end }, at) => [end, at + 1]));
  const tokenStartingAt = new Map(tokens.map(({ start }, at) => [start, at]));

  tokens.forEach((token, at) => {
    const named = namedSubstanceAt(tokens, at);
    if (named) describeFormula(label(at, named.to), named.formula);
    if (token.kind === "content" && looksLikeFormula(token.text)) describeFormula(label(at, at + 1), token.text);
  });
  for (const chunk of text.matchAll(/[^\s,;?!"]+/g)) {
    const written = chunk[0].replace(/('s)?[.:]*$/, "").replace(/^\((.*)\)$/, "$1");
    const start = text.indexOf(written, chunk.index);
    const [from, to] = [tokenStartingAt.get(start), tokenEndingAt.get(start + written.length)];
    if (from === undefined || to === undefined) continue;
    if (to > from + 1 && looksLikeFormula(written)) describeFormula(label(from, to), written);
    else if (CODE.test(written) && !NO_CODE.test(written)) label(from, to).isLiteral = true;
  }
  for (const quoted of text.matchAll(QUOTED)) {
    const [from, to] = [tokenStartingAt.get(quoted.index + 1), tokenEndingAt.get(quoted.index + quoted[0].length - 1)];
    if (from !== undefined && to !== undefined) label(from, to).isLiteral = true;
  }

  const respelt = [...labels.values()].flatMap((one) => {
    const spellings = one.formula
      ? [...formulaSpellings(one.formula), ...(one.element ? [one.element.name] : namesOf(one.formula))]
      : [];
    return spellings.filter((spelling) => spelling !== one.text).map((spelling) => ({ one, spelling }));
  });
  const hits = await findValues([
    ...tokens.map(({ start }) => text.slice(start)),
    ...respelt.map(({ spelling }) => spelling),
  ]);
  tokens.forEach(({ start, kind }, from) => {
    for (const hit of hits[from] ?? []) {
      const to = tokenEndingAt.get(start + String(hit.value).length);
      const isOpeningWord =
        kind === "function" && to === from + 1 && opensClause(tokens, from) && tokens[from - 1]?.text !== ":";
      if (to !== undefined && !isOpeningWord && isWrittenAs(hit, text.slice(start, tokens[to - 1]?.end)))
        label(from, to).hits.push(hit);
    }
  });
  respelt.forEach(({ one, spelling }, at) => {
    const isSame = ({ value }: ValueHit): boolean =>
      sameText(String(value), spelling) &&
      (!parseFormula(spelling) || compositionKey(String(value)) === compositionKey(spelling));
    one.hits.push(...(hits[tokens.length + at] ?? []).filter(isSame));
  });
  return [...labels.values()];
}

/** Acronyms such as HOMO or PCB can parse as formulas, so one in capitals needs a count, or to be very short. */
function looksLikeFormula(text: string): boolean {
  return (
    parseFormula(text) !== undefined && text !== "IDs" && (text.length <= 3 || /[\d(a-z]/.test(text.replace(/s$/, "")))
  );
}

function describeFormula(label: ValueMention, formula: string): void {
  Object.assign(label, { formula, element: elementWithSymbol(formula), isLiteral: true });
}

/** Short text keeps its case, since Co is not CO and "in" is not In. Longer text may be typed carelessly. */
function isWrittenAs({ value }: ValueHit, written: string): boolean {
  const stored = String(value);
  if (stored === written) return /[\p{L}\d]/u.test(stored);
  if (parseFormula(stored) && parseFormula(written)) return false;
  return stored.length > 3 || (stored.length === 3 && (/\d/.test(stored) || sameText(stored, written)));
}
