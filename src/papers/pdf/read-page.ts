import { labelOf } from "../captions.ts";
import type { Box, Region } from "../paper.ts";
import { type Drawings, readDrawings, turnedDrawings } from "./drawings.ts";
import { findTables } from "./find-tables.ts";
import { heightOf, holds, median, overlapX, share, turned, widthOf } from "./geometry.ts";
import { type Glyph, readGlyphs, type TextPage } from "./glyphs.ts";
import type { Found } from "./grid.ts";
import { type Part, partOf } from "./parts.ts";
import { type Sheet, sheetOf } from "./sheet.ts";
import { decodeSymbolFont, isUnknown, readSymbols } from "./symbols.ts";

export interface PageReading {
  parts: Part[];
  /** The labels of captions with no table found. */
  missed: string[];
  /** Why the page could not be read. */
  trouble?: "scanned" | "garbled";
  sheets: Sheet[];
}

const FEWEST_GLYPHS = 12;
const INVISIBLE = 3;
const RECOGNIZED = "Its text was recognized from a scan, so digits may be wrong.";

export function readPage(source: TextPage, number: number, regions: readonly Region[]): PageReading {
  const { pdf, page, shown } = source;
  const { drawings, hidden } = readDrawings(pdf, page, shown);
  const glyphs = readGlyphs(source, hidden);
  decodeSymbolFont(glyphs);
  const reading: PageReading = { parts: [], missed: [], sheets: [], trouble: troubleOf(source, glyphs, drawings) };
  for (const turns of reading.trouble ? [] : [0, 1, 2, 3]) {
    const own = glyphs.filter((glyph) => glyph.turns === turns);
    if (own.length < FEWEST_GLYPHS) continue;
    const chosen = regions.filter((region) => mainTurns(region, glyphs) === turns).map((one) => turned(one, turns));
    let sheet = sheetOf(glyphs, turns, turnedDrawings(drawings, turns));
    let found = findTables(sheet, chosen);
    // Telling symbols by their shapes takes time, so only those in and about tables are told.
    const near = found.map(({ box }) => ({ ...box, top: box.top - 60, bottom: box.bottom + 60 }));
    if (readSymbols(source, own, (glyph) => near.some((box) => holds(box, baseOf(glyph))))) {
      sheet = sheetOf(glyphs, turns, sheet.drawings);
      found = findTables(sheet, chosen);
    }
    if (isRecognized(source, own)) for (const { doubts } of found) doubts.push(RECOGNIZED);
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
  if (share(glyphs, isUnknown) > 0.3) return "garbled";
  const isGuessed = share(glyphs, ({ isUnmapped }) => isUnmapped) > 0.5;
  return isGuessed &&
    share(glyphs, ({ text }) => /[aeiou]/.test(text)) < 0.05 &&
    share(glyphs, ({ text }) => /\d/.test(text)) < 0.3
    ? "garbled"
    : undefined;
}

/** Text recognition lays invisible text over the picture of a page. */
function isRecognized({ pdf: { library }, text }: TextPage, glyphs: readonly Glyph[]): boolean {
  const object = library.FPDFText_GetTextObject(text, glyphs[glyphs.length >> 1]?.index ?? 0);
  return library.FPDFTextObj_GetTextRenderMode(object) === INVISIBLE;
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
