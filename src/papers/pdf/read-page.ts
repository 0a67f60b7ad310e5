import { labelOf } from "../captions.ts";
import { footnotesIn } from "../footnotes.ts";
import type { Box, PaperCell, PaperTable, Region } from "../paper.ts";
import { type Drawings, readDrawings, turnedDrawings } from "./drawings.ts";
import { findTables, gridOf } from "./find-tables.ts";
import { around, heightOf, holds, median, overlapX, share, turned, widthOf } from "./geometry.ts";
import { type Glyph, readGlyphs, type TextPage } from "./glyphs.ts";
import type { Found, FoundGrid } from "./grid.ts";
import { isPlainlyTable } from "./is-table.ts";
import { notesUnder } from "./notes.ts";
import { wrappedText } from "./phrases.ts";
import { type Sheet, sheetOf } from "./sheet.ts";
import { decodeSymbolFont, isUnknown, readSymbols } from "./symbols.ts";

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

export interface PageReading {
  parts: Part[];
  /** The labels of captions with no table found. */
  missed: string[];
  /** Why the page could not be read. */
  trouble?: "scanned" | "garbled";
  sheets: Sheet[];
}

const FEWEST_GLYPHS = 12;

export function readPage(source: TextPage, number: number, regions: readonly Region[]): PageReading {
  const { pdf, page, shown } = source;
  const [glyphs, drawings] = [readGlyphs(source), readDrawings(pdf, page, shown)];
  decodeSymbolFont(glyphs);
  const reading: PageReading = { parts: [], missed: [], sheets: [], trouble: troubleOf(source, glyphs, drawings) };
  for (const turns of reading.trouble ? [] : [0, 1, 2, 3]) {
    const own = glyphs.filter((glyph) => glyph.turns === turns);
    if (own.length < FEWEST_GLYPHS) continue;
    const chosen = regions.filter((region) => mainTurns(region, glyphs) === turns).map((one) => turned(one, turns));
    let sheet = sheetOf(own, turnedDrawings(drawings, turns));
    let found = findTables(sheet, chosen);
    // Telling symbols by their shapes takes time, so only those in and about tables are told.
    const near = found.map(({ box }) => ({ ...box, top: box.top - 60, bottom: box.bottom + 60 }));
    if (readSymbols(source, own, (glyph) => near.some((box) => holds(box, baseOf(glyph))))) {
      sheet = sheetOf(own, sheet.drawings);
      found = findTables(sheet, chosen);
    }
    const placed = (box: Box): Region => ({ page: number, ...rounded(turned(box, 4 - turns)) });
    reading.parts.push(...found.sort(inReadingOrder).map((table) => partOf(table, found, sheet, placed)));
    const lone = sheet.captions.filter((start) => !found.some(({ caption }) => caption?.[0] === start));
    reading.missed.push(...lone.flatMap(({ text }) => labelOf(text) ?? []));
    reading.sheets.push(sheet);
  }
  return reading;
}

function troubleOf(
  { pdf, page }: TextPage,
  glyphs: readonly Glyph[],
  { images, curves }: Drawings,
): PageReading["trouble"] {
  const area = pdf.library.FPDF_GetPageWidthF(page) * pdf.library.FPDF_GetPageHeightF(page);
  const isPicture = images.some((image) => widthOf(image) * heightOf(image) > 0.7 * area);
  // A scan may be stamped with a line of text.
  if (isPicture ? glyphs.length < 100 : glyphs.length === 0 && images.length + curves.length > 0) return "scanned";
  return share(glyphs, isUnknown) > 0.3 ? "garbled" : undefined;
}

function baseOf({ left, right, baseline }: Glyph): Box {
  return { left, right, top: baseline, bottom: baseline };
}

function mainTurns(region: Box, glyphs: readonly Glyph[]): number {
  return median(glyphs.filter((glyph) => holds(turned(region, glyph.turns), baseOf(glyph))).map(({ turns }) => turns));
}

function inReadingOrder({ box: a }: Found, { box: b }: Found): number {
  return overlapX(a, b) > 0 ? a.top - b.top : a.left - b.left;
}

function rounded({ left, top, right, bottom }: Box): Box {
  const round = (value: number): number => Math.round(value * 10) / 10;
  return { left: round(left), top: round(top), right: round(right), bottom: round(bottom) };
}

function partOf(found: Found, all: readonly Found[], sheet: Sheet, shown: (box: Box) => Region): Part {
  const caption = found.caption && wrappedText(found.caption);
  const notes = notesUnder(found, all, sheet);
  const region = shown(found.box);
  const tableOf = ({ blocks, headerRows, doubts }: FoundGrid): PaperTable => ({
    label: caption && labelOf(caption),
    page: region.page,
    caption,
    headerRows,
    cells: blocks.map(({ firstRow, lastRow, first, last, phrases }): PaperCell => {
      const isUnsure = phrases.some(({ words }) =>
        words.some(({ glyphs }) => glyphs.some((glyph) => glyph.isUnmapped)),
      );
      return {
        row: firstRow,
        column: first,
        rows: lastRow - firstRow + 1,
        columns: last - first + 1,
        text: wrappedText(phrases),
        ...(isUnsure && { doubt: "The PDF does not say which character one of its glyphs is." }),
        place: shown(around(phrases)),
      };
    }),
    footnotes: footnotesIn(notes),
    doubts,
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
