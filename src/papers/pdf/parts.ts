import { labelOf, saysContinued } from "../captions.ts";
import { hasSameColumns, joinParts, repeatedRows } from "../continued.ts";
import { footnotesIn } from "../footnotes.ts";
import { NUMBERS_APART } from "../marked-text.ts";
import type { Box, PaperCell, PaperTable, Region } from "../paper.ts";
import { gridOf } from "./find-tables.ts";
import { around, heightOf, holds, middleY, overlapX, share, touches, widthOf } from "./geometry.ts";
import type { Found, FoundGrid } from "./grid.ts";
import { isPlainlyTable } from "./is-table.ts";
import { notesUnder } from "./notes.ts";
import { isNumeric, type Phrase, type Word, wrappedText } from "./phrases.ts";
import type { Sheet } from "./sheet.ts";

/** As much of a table as one page holds. */
export interface Part {
  table: PaperTable;
  /** The same with no header, as it reads if it goes on from another part. */
  headless(): PaperTable;
  /** It is a table beyond doubt, as a list of abbreviations or a box of keywords is not. */
  isPlain: boolean;
  /** No running text stands over it, or under it, in its column of the page. */
  isAtTop: boolean;
  isAtBottom: boolean;
}

export function partOf(found: Found, all: readonly Found[], sheet: Sheet, shown: (box: Box) => Region): Part {
  const words = new Set(sheet.phrases.flatMap(({ text }) => text.toLowerCase().match(/\p{L}+/gu) ?? []));
  const caption = found.caption && wrappedText(found.caption, words);
  const notes = notesUnder(found, all, sheet);
  const strokes = sheet.drawings.lines.filter((line) => heightOf(line) < 2 && touches(line, found.box));
  const region = shown(found.box);
  const tableOf = ({ blocks, headerRows, doubts }: FoundGrid): PaperTable => ({
    label: caption && labelOf(caption),
    page: region.page,
    caption,
    headerRows,
    cells: blocks.map(({ firstRow, lastRow, first, last, phrases }): PaperCell => {
      const doubt = doubtOf(phrases, firstRow >= headerRows, strokes);
      return {
        row: firstRow,
        column: first,
        rows: lastRow - firstRow + 1,
        columns: last - first + 1,
        text: wrappedText(phrases, words),
        ...(doubt && { doubt }),
        place: shown(around(phrases)),
      };
    }),
    footnotes: footnotesIn(notes),
    doubts: isRowOfNumbers(notes[0], found.columns)
      ? [...doubts, "Numbers stand close under it, so it may have more rows."]
      : doubts,
    regions: [region],
  });
  const text = [...sheet.prose].filter((phrase) => overlapX(phrase, found.box) > 0 && !holds(found.box, phrase));
  const others = all.filter((other) => other !== found && overlapX(other.box, found.box) > 0).map(({ box }) => box);
  const isClear = (isThere: (box: Box) => boolean): boolean =>
    !others.some(isThere) && text.filter(isThere).length <= 2;
  return {
    table: tableOf(found),
    headless: () => tableOf(gridOf(found.lines, sheet, 0)),
    isPlain: found.by === "user" || found.caption !== undefined || isPlainlyTable(found),
    isAtTop: isClear(({ top }) => top < found.box.top),
    isAtBottom: isClear(({ top }) => top > found.box.bottom),
  };
}

function isRowOfNumbers(note: string | undefined, columns: number): boolean {
  const words = note?.split(" ") ?? [];
  return words.length >= columns && share(words, isNumeric) > 0.6;
}

function strikes(line: Box, word: Word): boolean {
  const height = (word.baseline - middleY(line)) / word.size;
  return height > 0.15 && height < 0.45 && overlapX(line, word) > 0.8 * widthOf(word) && /[\p{L}\d]/u.test(word.text);
}

function doubtOf(phrases: readonly Phrase[], isData: boolean, strokes: readonly Box[]): string | undefined {
  if (phrases.some(({ words }) => words.some(({ glyphs }) => glyphs.some((glyph) => glyph.isUnmapped)))) {
    return "The PDF does not say which character one of its glyphs is.";
  }
  if (phrases.some(({ words }) => words.some((word) => strokes.some((line) => strikes(line, word)))))
    return "A line runs through some of its text, which may be struck out.";
  const isValue = ({ text }: Phrase): boolean => isNumeric(text) && !/^[(±[]|[-–±×,;/]$/.test(text);
  const holdsSeveral = isData && phrases.length > 1 && phrases.every(isValue);
  return holdsSeveral ? NUMBERS_APART : undefined;
}

/** The table that two parts make, if the later one goes on from the first. */
export function joined(last: Pick<Part, "table" | "isAtBottom">, part: Part): PaperTable | undefined {
  const [first, { caption, label, page = 0 }] = [last.table, part.table];
  const step = page - (first.regions?.at(-1)?.page ?? 0);
  const isNamed = caption !== undefined && label === first.label;
  const meets = last.isAtBottom && part.isAtTop;
  if (step > 1) return undefined;
  if (repeatedRows(first, part.table) > 0) {
    // A caption that is set under its table comes with the last part.
    const isOne = isNamed || (meets && !(caption && first.caption));
    const named = { ...first, caption: first.caption ?? caption, label: first.label ?? label };
    return isOne && hasSameColumns(first, part.table) ? joinParts(named, part.table) : undefined;
  }
  if (!(isNamed ? meets || saysContinued(caption) : !caption && meets && step === 1)) return undefined;
  const rest = part.headless();
  return hasSameColumns(first, rest) ? joinParts(first, rest) : undefined;
}
