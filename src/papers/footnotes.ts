import type { Footnote, PaperTable } from "./paper.ts";
import { RAISED_CHARACTER } from "./scripts.ts";

const SYMBOL = "[*∗⁎†‡§¶#]{1,3}";
const MARK = String.raw`\[[a-z]\]|${RAISED_CHARACTER}{1,3}|\^[A-Za-z]|${SYMBOL}`;
// Inside a note, a mark starts another only after a stop or a space, since cm⁻¹ and R² are no marks.
const NOTE_START = new RegExp(
  String.raw`(?:^|(?<=[.;,] ?|\s))(${MARK}|^\(?[a-z]\)|^[a-z](?= [A-Z]))[:.]? ?(?=\S)`,
  "gu",
);
const CELL_MARKS = new RegExp(String.raw`\[[a-z](?:, ?[a-z])*\]|${RAISED_CHARACTER}+|\^[A-Za-z]|${SYMBOL}`, "gu");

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

export function withoutMarks(text: string): string {
  return text.replace(CELL_MARKS, "");
}

/** Tells each cell which of the table's footnotes it carries. */
export function withMarks(table: PaperTable): PaperTable {
  const known = new Set(table.footnotes.flatMap(({ mark }) => mark ?? []));
  if (known.size === 0) return table;
  const cells = table.cells.map((cell) => {
    const marks = [...cell.text.matchAll(CELL_MARKS)].flatMap(({ 0: found, index }) => {
      const mark = plainMark(found);
      const isPower = /^\d/.test(mark) && /([×x·*] ?10|\b[cmnμµkd]?m|\bR)$/.test(cell.text.slice(0, index));
      if (isPower || /[−+]/.test(mark)) return [];
      return known.has(mark) ? [mark] : /^[a-z, ]+$/i.test(mark) ? [...mark].filter((one) => known.has(one)) : [];
    });
    return marks.length > 0 ? { ...cell, marks: [...new Set(marks)] } : cell;
  });
  return { ...table, cells };
}
