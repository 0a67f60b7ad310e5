import { withoutMarks } from "./footnotes.ts";
import type { PaperCell } from "./paper.ts";

/** The text to take for a cell's value, with a second reading where the document cannot tell. */
export interface CellValue {
  text: string;
  doubt?: { why: string; other: string };
}

const RAISED_DIGITS = "[⁰¹²³⁴-⁹]+";
const AFTER_NUMBER = new RegExp(
  String.raw`^([^\p{L}\d]{0,3}\d[\d .,±%()–-]*?) ?(${RAISED_DIGITS}(?:[,⁻] ?${RAISED_DIGITS})*)$`,
  "u",
);
const ENDS_IN_TEN = /(?<![\d.,])10$/;
const FRACTION = /^([-−+]?)(?:(\d+) )?(\d+)⁄([1-9]\d*)$/;

/** A cell of the body without its footnote marks and citations, and with a fraction worked out. */
export function cellValue({ text, bare = text, marks = [] }: PaperCell, known: readonly string[]): CellValue {
  const plain = (marks.length > 0 && withoutMarks(bare, marks)) || bare;
  const [, number, digits = ""] = AFTER_NUMBER.exec(plain) ?? [];
  if (number === undefined) return { text: decimalOf(plain) ?? plain };
  if (!ENDS_IN_TEN.test(number)) {
    const why = "A raised number after a value was taken for a citation or a footnote's mark, but may be a power.";
    const power = Number(number) ** Number(digits.normalize("NFKC"));
    return { text: number, doubt: { why, other: Number.isFinite(power) ? String(power) : "" } };
  }
  const why = "A raised number after 10 was taken for a power, but a footnote has that mark too.";
  const mayBeMark = known.includes(digits.normalize("NFKC")) && !marks.includes(digits.normalize("NFKC"));
  return mayBeMark ? { text: plain, doubt: { why, other: number } } : { text: plain };
}

/** 1½, 1 1⁄2 and 1¹/₂ are 1.5. A plain 1/2 may be a ratio or a date, and stays. */
function decimalOf(text: string): string | undefined {
  const spelled = text.replace(/ ?([¼-¾⅐-⅞]|[⁰¹²³⁴-⁹]+[/⁄][₀-₉]+)$/, (_, part: string, at: number) => {
    return (/\d/.test(text[at - 1] ?? "") ? " " : "") + part.normalize("NFKC").replace("/", "⁄");
  });
  const [, sign, whole = 0, top, bottom] = FRACTION.exec(spelled) ?? [];
  return top && `${sign}${Number(whole) + Number(top) / Number(bottom)}`;
}
