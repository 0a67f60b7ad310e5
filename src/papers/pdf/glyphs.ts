import type { Box } from "../paper.ts";
import {
  appliedToCorners,
  composed,
  floats,
  type Matrix,
  memoryOf,
  type Pdf,
  SCRATCH_BYTES,
  shownMatrix,
} from "./pdfium.ts";

export interface Font {
  handle: number;
  name: string;
  isBold: boolean;
}

/** One character, placed on the page as turned so that it stands upright. */
export interface Glyph {
  text: string;
  left: number;
  right: number;
  baseline: number;
  size: number;
  font: Font;
  /** The quarter turns that set it upright. */
  turns: number;
  followsSpace: boolean;
  /** The PDF does not say which character it is. */
  isUnmapped: boolean;
  /** Its place in the library's list of the page's characters. */
  index: number;
}

interface Style {
  size: number;
  font: Font;
  /** Absent from slanting text, such as a watermark. */
  turns?: number;
}

/** A page's text as the library holds it. */
export interface TextPage {
  pdf: Pdf;
  page: number;
  text: number;
  shown: Matrix;
}

const QUARTER_TURNS: Matrix[] = [
  [1, 0, 0, 1, 0, 0],
  [0, -1, 1, 0, 0, 0],
  [-1, 0, 0, -1, 0, 0],
  [0, 1, -1, 0, 0, 0],
];

export function withTextPage<T>(pdf: Pdf, page: number, work: (source: TextPage) => T): T {
  const text = pdf.library.FPDFText_LoadPage(page);
  try {
    return work({ pdf, page, text, shown: shownMatrix(pdf, page) });
  } finally {
    pdf.library.FPDFText_ClosePage(text);
  }
}

export function readGlyphs(source: TextPage, hidden?: ReadonlySet<number>): Glyph[] {
  const { pdf, text, shown } = source;
  const { library, scratch } = pdf;
  const fonts = new Map<number, Font>();
  const glyphs: Glyph[] = [];
  const upright = QUARTER_TURNS.map((turn) => composed(shown, turn));
  let [object, style] = [0, undefined as Style | undefined];
  let isSpace = false;
  for (let index = 0, count = library.FPDFText_CountChars(text); index < count; index++) {
    const code = library.FPDFText_GetUnicode(text, index);
    const followsSpace = isSpace;
    isSpace = code === 32 || code === 0xa0;
    if (isSpace || (code < 32 && library.FPDFText_IsGenerated(text, index) === 1)) continue;
    const own = library.FPDFText_GetTextObject(text, index);
    if (!own || hidden?.has(own)) continue;
    if (own !== object) [object, style] = [own, styleOf(source, index, own, fonts)];
    if (style?.turns === undefined) continue;
    const { turns, font } = style;
    const [a, b, c, d, e, f] = upright[turns] as Matrix;
    library.FPDFText_GetLooseCharBox(text, index, scratch);
    library.FPDFText_GetCharOrigin(text, index, scratch + 16, scratch + 24);
    const { HEAPF32: box, HEAPF64: origin } = memoryOf(library);
    const x = origin[scratch / 8 + 2] ?? 0;
    const y = origin[scratch / 8 + 3] ?? 0;
    const x0 = box[scratch / 4] ?? 0;
    const y0 = box[scratch / 4 + 1] ?? 0;
    const x1 = box[scratch / 4 + 2] ?? 0;
    const y1 = box[scratch / 4 + 3] ?? 0;
    const left = a * x + c * y + e;
    // Bitmap fonts state a size in units of their own.
    const size = style.size < 2 ? Math.max(style.size, Math.abs(b * (x1 - x0) + d * (y1 - y0))) : style.size;
    if (!(size > 0.5)) continue;
    const last = glyphs.at(-1);
    // A character beyond 16 bits comes in two halves, and some programs map one hyphen to three.
    if (last && code >> 10 === 0x37) last.text += String.fromCharCode(code);
    const right = Math.max(left, a * x0 + c * y0 + e, a * x1 + c * y1 + e);
    const isRepeat = last?.text === "-" && (code === 0xad || code === 0x2010) && left - last.left < 0.1 * size;
    if (code >> 10 === 0x37 || isRepeat || (code === 0xad && right - left < 0.05 * size)) continue;
    const isHyphen = code === 2 && library.FPDFText_IsHyphen(text, index) === 1;
    glyphs.push({
      // A soft hyphen that is drawn is a hyphen or a minus.
      text: isHyphen || code === 0xad ? "-" : String.fromCodePoint(Math.min(code, 0x10ffff)),
      left,
      right,
      baseline: b * x + d * y + f,
      size,
      font,
      turns,
      followsSpace,
      isUnmapped: !isHyphen && library.FPDFText_HasUnicodeMapError(text, index) === 1,
      index,
    });
  }
  return glyphs;
}

/** The box of a glyph's ink, on the page as shown. */
export function inkOf({ pdf: { library, scratch }, text, shown }: TextPage, glyph: Glyph): Box {
  library.FPDFText_GetCharBox(text, glyph.index, scratch, scratch + 8, scratch + 16, scratch + 24);
  const [left = 0, right = 0, bottom = 0, top = 0] = memoryOf(library).HEAPF64.subarray(scratch / 8, scratch / 8 + 4);
  return appliedToCorners(shown, left, top, right, bottom);
}

function styleOf({ pdf, text, shown }: TextPage, index: number, object: number, fonts: Map<number, Font>): Style {
  const { library, scratch } = pdf;
  library.FPDFText_GetMatrix(text, index, scratch);
  const [a, b, c, d] = composed(floats(pdf, 6) as never, shown);
  const stated = library.FPDFText_GetFontSize(text, index);
  const quarters = Math.atan2(b, a) / (Math.PI / 2) + (stated < 0 ? 2 : 0);
  const handle = library.FPDFTextObj_GetFont(object);
  const font = fonts.get(handle) ?? fontOf(pdf, handle);
  fonts.set(handle, font);
  return {
    size: Math.abs((stated * (a * d - b * c)) / Math.hypot(a, b)),
    font,
    turns: Math.abs(quarters - Math.round(quarters)) < 0.05 ? (Math.round(quarters) + 4) % 4 : undefined,
  };
}

function fontOf({ library, scratch }: Pdf, handle: number): Font {
  const length = library.FPDFFont_GetBaseFontName(handle, scratch, SCRATCH_BYTES);
  const name = length > 0 && length <= SCRATCH_BYTES ? library.pdfium.UTF8ToString(scratch) : "";
  return { handle, name, isBold: /bold|black|heavy|demi|cmbx|[.-]B[dI]?\b/i.test(name) };
}
