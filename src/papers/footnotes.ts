import { looksLikeUnit } from "../notation/stated-unit.ts";
import { singleSpaced } from "../notation/text.ts";
import type { Footnote, PaperTable } from "./paper.ts";
import { RAISED_CHARACTER } from "./scripts.ts";

const SYMBOL = "[*∗⁎†‡§¶#]{1,3}";
const MARK = String.raw`\[[a-z]\]|${RAISED_CHARACTER}{1,3}|\^[A-Za-z]|${SYMBOL}`;
// Inside a note, a mark starts another only after a stop or a space, since cm⁻¹ and R² are no marks.
const NOTE_START = new RegExp(
  String.raw`(?:^|(?<=[.;,] ?|\s))(${MARK}|^\(?[a-z]\)|^[a-z](?= [A-Z]))[:.]? ?(?=\S)`,
  "gu",
);
const CELL_MARKS = new RegExp(
  String.raw`\[[a-z](?:, ?[a-z])*\]|${RAISED_CHARACTER}+(?:, ?${RAISED_CHARACTER}+)*|\^[A-Za-z]|${SYMBOL}`,
  "gu",
);

const plainMark = (mark: string): string =>
  mark
    .normalize("NFKC")
    .replace(/[∗⁎]/g, "*")
    .replace(/[[\]()^]/g, "");

/** Splits the paragraphs under a table into its notes. */
export function footnotesIn(paragraphs: readonly string[]): Footnote[] {
  return paragraphs.flatMap((paragraph) => {
    // A raised number inside a sentence is an isotope or a citation.
    const starts = [...paragraph.matchAll(NOTE_START)].filter(
      ({ index, 1: mark = "" }) => !/\d|−/.test(plainMark(mark)) || /^$|[.;] $/.test(paragraph.slice(0, index)),
    );
    const notes: Footnote[] = starts.map((start, at) => ({
      mark: plainMark(start[1] ?? ""),
      text: paragraph.slice(start.index + start[0].length, starts[at + 1]?.index),
    }));
    return [{ text: paragraph.slice(0, starts[0]?.index) }, ...notes]
      .map((note) => ({ ...note, text: note.text.replace(/[;,]?\s*$/, "") }))
      .filter(({ text }) => text !== "");
  });
}

/** Whether a paragraph starts with a mark, or with a word such as "Note". */
export function startsNote(text: string): boolean {
  return (
    /^(Notes?|Sources?|Abbreviations?|(Reaction )?conditions)\b ?[:.]/i.test(text) ||
    [...text.slice(0, 8).matchAll(NOTE_START)][0]?.index === 0
  );
}

/** Whether raised digits are a power of what stands before them: of ten, of a unit, or of a statistic such as R. */
function isPower(digits: string, before: string): boolean {
  const word = /\p{L}*$/u.exec(before.slice(-20))?.[0] ?? "";
  // Pd/C and sample A do not end in units.
  const isUnit = /^[ÅÅRrχ]$/.test(word) || (/\p{Ll}/u.test(word) && looksLikeUnit(word));
  return /(?<![\d.,])10$/.test(before) || (isUnit && /^[2-4]$/.test(digits));
}

/** Which of the `known` marks some raised text or sign stands for. A power, a charge or an isotope stands for none. */
function marksOf(found: string, at: number, text: string, known: readonly string[]): string[] {
  const mark = plainMark(found);
  const isInWord = /^[\p{Lu}\p{Ll}\d]/u.test(text.slice(at + found.length)) && !(at === 0 && /^[a-h*†‡]$/.test(mark));
  if (isInWord || /[−+]/.test(mark) || (/^\d/.test(mark) && isPower(mark, text.slice(0, at)))) return [];
  if (known.includes(mark)) return [mark];
  const parts = /^[a-z, ]+$/i.test(mark) ? [...mark] : mark.split(/, ?/);
  return parts.filter((one) => known.includes(one));
}

export function marksIn(text: string, known: readonly string[]): string[] {
  const found = [...text.matchAll(CELL_MARKS)];
  return [...new Set(found.flatMap(({ 0: one, index }) => marksOf(one, index, text, known)))];
}

export function withoutMarks(text: string, known: readonly string[]): string {
  const kept = (one: string, index: number): string => (marksOf(one, index, text, known).length > 0 ? "" : one);
  return singleSpaced(text.replace(CELL_MARKS, kept));
}

export function knownMarks({ footnotes }: PaperTable): string[] {
  return footnotes.flatMap(({ mark }) => mark ?? []);
}

/** Tells each cell which of the table's footnotes it carries, besides those that its markup names. */
export function withMarks(table: PaperTable): PaperTable {
  const known = knownMarks(table);
  if (known.length === 0) return table;
  const cells = table.cells.map((cell) => {
    const marks = [...new Set([...(cell.marks ?? []), ...marksIn(cell.bare ?? cell.text, known)])];
    return marks.length > 0 ? { ...cell, marks } : cell;
  });
  return { ...table, cells };
}
