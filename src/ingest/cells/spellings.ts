import { ELEMENTS } from "../../notation/elements.ts";
import { parseFormula } from "../../notation/formula.ts";
import { foldedText } from "../../notation/text.ts";
import { cleanCell } from "../columns/cells.ts";
import { kindOf } from "../layout/shape.ts";
import { quoted } from "../notes.ts";
import type { CellDetector } from "./detector.ts";

const MOST_LABELS = 300;
/** In these, case is notation: c1ccccc1 is benzene and C1CCCCC1 cyclohexane. */
const CASE_MATTERS = /smiles|inchi|geno|allele|sequence|symbol|unit|hash|key|space ?group|wyckoff/i;
const DOI = /^10\.\d{4,}\//;
const HAS_WORD = /(?<![\p{L}\d])(?:\p{Lu}{4,}|\p{L}\p{Ll}{2,})(?!\d)/u;

/** A space between digits parts two numbers. */
const withoutSpaces = (label: string): string => label.replace(/(?<!\d) | (?!\d)/g, "");

/** Whether two labels differ in words that are both chemistry, as Co and CO are, or Tin and TiN. */
function differInChemistry(a: string, b: string): boolean {
  const [own = [], other = []] = [a, b].map((label) => foldedText(label).split(/[^\p{L}\d]+/u));
  const isChemistry = (word = ""): boolean => Boolean(parseFormula(word)) || ELEMENTS.some(({ name }) => name === word);
  return own.some((word, at) => word !== other[at] && isChemistry(word) && isChemistry(other[at]));
}

/** Whether a label has a mixed-case formula of several elements that the other writes in another case, as TiN and Tin. */
function losesFormula(label: string, other: string): boolean {
  return label
    .split(/[^\p{L}\d]+/u)
    .some(
      (word) => /\p{Ll}/u.test(word) && (parseFormula(word)?.size ?? 0) > 1 && !withoutSpaces(other).includes(word),
    );
}

/**
 * Labels that differ by an inner space or hyphen, or by the case of a short word, such as "Pt / C" and "high n", take their
 * commonest spelling. The case of longer words is folded for the whole table, as it is indexed.
 */
export const spellings: CellDetector = ({ heading: { name }, cells }, { findings, options }) => {
  if (CASE_MATTERS.test(name) || options.text?.includes(name)) return undefined;
  const counts = new Map<string, number>();
  for (const cell of cells) {
    const label = cleanCell(cell);
    if (counts.set(label, (counts.get(label) ?? 0) + 1).size > MOST_LABELS) return undefined;
  }
  const shouts = (label: string): number => Number(label === label.toUpperCase() && HAS_WORD.test(label));
  const labels = [...counts.keys()]
    .filter((label) => /\p{L}/u.test(label) && kindOf(label) === "word")
    .sort((a, b) => (counts.get(b) ?? 0) - (counts.get(a) ?? 0) || shouts(a) - shouts(b));
  const isYesOrNo = labels.some((label) => /^yes$/i.test(label));
  const firsts = new Map<string, string>();
  const [sure, unsure] = [new Map<string, string>(), new Map<string, string>()];
  for (const label of labels) {
    const key = withoutSpaces(label.replace(/(?<=\p{L}{2})-(?=\p{L}{3})/gu, "")).toLowerCase();
    const usual = firsts.get(key) ?? label;
    firsts.set(key, usual);
    if (foldedText(usual) === foldedText(label)) continue;
    if (withoutSpaces(usual) === withoutSpaces(label) || (isYesOrNo && key === "no") || DOI.test(key))
      sure.set(label, usual);
    else if (!differInChemistry(usual, label)) {
      const isPlain = HAS_WORD.test(usual) && !losesFormula(usual, label) && !losesFormula(label, usual);
      (isPlain ? sure : unsure).set(label, usual);
    }
  }
  const [[typed, usual] = []] = unsure;
  const isSame =
    typed !== undefined &&
    findings.choose({
      id: `case:${name}`,
      column: name,
      why: `In "${name}", ${quoted(typed)} and ${quoted(usual ?? "")} may be one label or two.`,
      readings: [
        ["apart", "Their case tells them apart"],
        ["same", "They are one label"],
      ],
    }) === "same";
  const respelt = new Map([...sure, ...(isSame ? unsure : [])]);
  const [example] = respelt;
  if (!example) return undefined;
  findings.notes.push(`In "${name}", labels such as ${quoted(example[0])} were read as ${quoted(example[1])}.`);
  return { kind: "means", read: (cell) => respelt.get(cleanCell(cell)) ?? cell };
};
