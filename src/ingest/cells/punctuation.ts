import { foldedText, withoutFullStop } from "../../notation/text.ts";
import { cleanCell } from "../columns/cells.ts";
import { isLabelName } from "../layout/names.ts";
import { kindOf, wordCount } from "../layout/shape.ts";
import { quoted } from "../notes.ts";
import type { CellDetector } from "./detector.ts";

const LONGEST_LABEL_WORDS = 4;
const IN_BRACKETS = /^\s*\((\d[\d.,]*%?)\)\s*$/;

/** "Silica." is the label "Silica", where the column has that too. */
export const fullStops: CellDetector = ({ heading, cells }, { findings }) => {
  const stopped = cells.filter((cell) => /\p{L}\.\s*$/u.test(cell) && wordCount(cell) <= LONGEST_LABEL_WORDS);
  if (stopped.length === 0) return undefined;
  const labels = new Set(cells.map((cell) => foldedText(cleanCell(cell))));
  const read = (cell: string): string => {
    const bare = withoutFullStop(cleanCell(cell));
    return bare !== cleanCell(cell) && labels.has(foldedText(bare)) ? bare : cell;
  };
  const example = stopped.find((cell) => read(cell) !== cell);
  if (example === undefined) return undefined;
  findings.notes.push(`In "${heading.name}", labels such as ${quoted(example)} were read without their full stop.`);
  return { kind: "means", read };
};

/** Among numbers, accountants put a negative one in brackets, and scientists an uncertain one. */
export const bracketedNumbers: CellDetector = ({ heading, cells }, { findings, options }) => {
  const { name } = heading;
  const bracketed = cells.filter((cell) => IN_BRACKETS.test(cell));
  const [example] = bracketed;
  if (example === undefined || isLabelName(heading) || options.text?.includes(name)) return undefined;
  const kinds = cells.map((cell) => kindOf(cell));
  const values = kinds.filter((kind) => kind === "value").length;
  const words = kinds.filter((kind) => kind === "word").length - bracketed.length;
  // (111) is a facet.
  const isFacets = !heading.unit && bracketed.every((cell) => /\([0-4]{3,4}\)/.test(cell));
  if (values === 0 || 2 * words > values || isFacets) return undefined;
  const reading = findings.choose({
    id: `brackets:${name}`,
    column: name,
    why: `In "${name}", ${quoted(example)} may be a negative number or an uncertain one.`,
    readings: [
      ["positive", "Brackets leave a number as it is"],
      ["negative", "Brackets make a number negative"],
    ],
  });
  const read = (cell: string): string => cell.replace(IN_BRACKETS, reading === "negative" ? "-$1" : "$1");
  return { kind: "measures", read, changes: [] };
};

/** In "88 (82)", the second number is another measure of the first, such as the isolated yield. */
export const pairedNumbers: CellDetector = ({ heading, cells }, { findings, options }) => {
  const { name, unit } = heading;
  const pair = /^\s*(\d[\d.]*) ?\((\d[\d.]*)\) ?[a-fᵃ-ᶠ]?\s*$/u;
  const isPair = (cell: string): boolean => pair.test(cell) && kindOf(cell) === "word";
  const example = unit === "%" && !options.text?.includes(name) ? cells.find(isPair) : undefined;
  if (example === undefined) return undefined;
  const reading = findings.choose({
    id: `pairs:${name}`,
    column: name,
    why: `In "${name}", ${quoted(example)} gives two numbers.`,
    readings: [
      ["outer", "The first number counts"],
      ["inner", "The number in brackets counts"],
    ],
  });
  const read = (cell: string): string => (isPair(cell) ? cell.replace(pair, reading === "outer" ? "$1" : "$2") : cell);
  return { kind: "measures", read, changes: [] };
};
