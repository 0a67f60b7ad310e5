import { symbolCharacter } from "../symbol-font.ts";
import { heightOf, turned, widthOf } from "./geometry.ts";
import { type Glyph, inkOf, readGlyphs, type TextPage, withTextPage } from "./glyphs.ts";
import { memoryOf, type Pdf, withPage, withPdf } from "./pdfium.ts";
import { withPixels } from "./pictures.ts";

/** How a glyph looks: its ink stretched over a small square, and the ink's size and height in ems. */
export interface Shape {
  ink: number[];
  width: number;
  height: number;
  middle: number;
}

export interface Specimen extends Shape {
  text: string;
}

const SIDE = 24;
const CELLS = 8;
/** Each pixel is shared among the cells near it, so that a thicker or shifted stroke changes little. */
const SHARES = Array.from({ length: SIDE }, (_, pixel) =>
  Array.from({ length: CELLS }, (_, cell) => ({
    cell,
    share: Math.exp(-1.2 * (((pixel + 0.5) * CELLS) / SIDE - 0.5 - cell) ** 2),
  })).filter(({ share }) => share > 0.03),
);

export function shapeOf(source: TextPage, glyph: Glyph): Shape | undefined {
  const shown = inkOf(source, glyph);
  if (!(widthOf(shown) > 0.05 && heightOf(shown) > 0.05)) return undefined;
  const upright = turned(shown, glyph.turns);
  // A bar keeps some room around it, or it would fill the square as a dot does.
  const [padX, padY] = [widthOf(shown), heightOf(shown)].map((side) => Math.max(0, 0.2 * glyph.size - side) / 2) as [
    number,
    number,
  ];
  const part = {
    left: shown.left - padX,
    right: shown.right + padX,
    top: shown.top - padY,
    bottom: shown.bottom + padY,
  };
  const greys = withPixels(source.pdf, source.page, part, SIDE, SIDE, (address) =>
    memoryOf(source.pdf.library)
      .HEAPU8.slice(address, address + 4 * SIDE * SIDE)
      .filter((_, at) => at % 4 === 1),
  );
  const lightest = Math.max(...greys);
  if (lightest === Math.min(...greys)) return undefined;
  const ink = new Array<number>(CELLS * CELLS).fill(0);
  greys.forEach((grey, at) => {
    if (grey === lightest) return;
    let x = at % SIDE;
    let y = Math.floor(at / SIDE);
    for (let turn = 0; turn < glyph.turns; turn++) [x, y] = [y, SIDE - 1 - x];
    for (const down of SHARES[y] ?? []) {
      for (const across of SHARES[x] ?? []) {
        const cell = down.cell * CELLS + across.cell;
        ink[cell] = (ink[cell] ?? 0) + (lightest - grey) * down.share * across.share;
      }
    }
  });
  const length = Math.hypot(...ink) || 1;
  return {
    ink: ink.map((amount) => amount / length),
    width: widthOf(upright) / glyph.size,
    height: heightOf(upright) / glyph.size,
    middle: (glyph.baseline - (upright.top + upright.bottom) / 2) / glyph.size,
  };
}

/** 0 for equal shapes. The same character in another typeface is mostly within 0.15. */
export function unlikeness(a: Shape, b: Shape): number {
  const inks = 1 - a.ink.reduce((sum, amount, at) => sum + amount * (b.ink[at] ?? 0), 0);
  return inks + 1.2 * (a.height - b.height) ** 2 + 0.6 * (a.width - b.width) ** 2 + 3 * (a.middle - b.middle) ** 2;
}

const range = (from: number, to: number): number[] => Array.from({ length: to - from + 1 }, (_, at) => from + at);
const LATIN_FONTS = ["Times-Roman", "Times-Italic", "Helvetica"];
const specimens = new Map<string, Specimen[]>();

/** Characters as the library's own fonts draw them, upright and slanted. */
export function specimensOf(pdf: Pdf, text: string): Specimen[] {
  const known = specimens.get(text);
  if (known) return known;
  const symbol = range(0x21, 0xe5).find((code) => symbolCharacter(code) === text);
  const latin = text.length === 1 && text <= "\xff" ? text.charCodeAt(0) : { "†": 0x86, "‡": 0x87, "‰": 0x89 }[text];
  const shown = [
    ...(symbol === undefined ? [] : [0, 0.2].map((slant) => ({ font: "Symbol", code: symbol, slant }))),
    ...(latin === undefined ? [] : LATIN_FONTS.map((font) => ({ font, code: latin, slant: 0 }))),
  ];
  const content = shown
    .map(
      ({ font, code, slant }, at) =>
        `BT /${font} 20 Tf 1 0 ${slant} 1 ${20 + 40 * at} 20 Tm <${code.toString(16)}> Tj ET`,
    )
    .join("\n");
  const fonts = ["Symbol", ...LATIN_FONTS].map(
    (name) =>
      `/${name}<</Type/Font/Subtype/Type1/BaseFont/${name}${name === "Symbol" ? "" : "/Encoding/WinAnsiEncoding"}>>`,
  );
  const file = `%PDF-1.4
1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj
2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj
3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 300 60]/Contents 4 0 R/Resources<</Font<<${fonts.join("")}>>>>>>endobj
4 0 obj<</Length ${content.length}>>stream\n${content}\nendstream endobj
trailer<</Root 1 0 R>>`;
  const shapes = withPdf(pdf.library, Buffer.from(file), (sheet) =>
    withPage(sheet, 1, (page) =>
      withTextPage(sheet, page, (source) => readGlyphs(source).flatMap((glyph) => shapeOf(source, glyph) ?? [])),
    ),
  );
  specimens.set(
    text,
    (shapes ?? []).map((shape) => ({ ...shape, text })),
  );
  return specimensOf(pdf, text);
}
