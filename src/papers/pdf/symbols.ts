import { symbolCharacter } from "../symbol-font.ts";
import { runsOf } from "./geometry.ts";
import type { Font, Glyph, TextPage } from "./glyphs.ts";
import { type Shape, shapeOf, specimensOf, unlikeness } from "./shapes.ts";

/** What symbol fonts mostly hold, in papers. */
const SYMBOLS = [..."−±×<>≤≥°μ=+~≈·•→′*†‡()[]/%‰Åαβγδεηθκλνπρστφχψω", ..."ΔΣΦΩ∞"];
const UNKNOWN = /(?![\t\n\r])[\p{Cc}\p{Co}\ufffd-\uffff]/u;
/** Italic letters often stand alone, as variables, and some look Greek. */
const ITALIC = /ital|oblique|cmmi|[-.]It?\b/i;
const ALIKE = 0.15;
/** TeX's prime is a short slash, which is set raised. */
const TALLEST_PRIME = 0.6;
const CLEAR_LEAD = 0.02;

export function isUnknown({ text }: Glyph): boolean {
  return (text < " " || text > "~") && UNKNOWN.test(text);
}

/** Gives their characters to the glyphs that Word sets in the Symbol font. */
export function decodeSymbolFont(glyphs: readonly Glyph[]): void {
  for (const glyph of glyphs) {
    const code = glyph.text.charCodeAt(0);
    const text = code >> 8 === 0xf0 && /symbol/i.test(glyph.font.name) && symbolCharacter(code);
    if (text) Object.assign(glyph, { text, isUnmapped: false });
  }
}

/**
 * Many journals' symbol fonts claim that × is "9" or that a minus is "2", or claim nothing. Such glyphs are told by
 * their shapes, or else marked as unmapped. Says whether any of those that are `wanted` changed.
 */
export function readSymbols(source: TextPage, glyphs: readonly Glyph[], isWanted: (glyph: Glyph) => boolean): boolean {
  const wanted = glyphs.filter(isWanted);
  if (wanted.length === 0) return false;
  const textFonts = fontsWithWords(glyphs);
  const isSuspect = (glyph: Glyph): boolean =>
    isUnknown(glyph) ||
    glyph.isUnmapped ||
    (!textFonts.has(glyph.font) && !ITALIC.test(glyph.font.name) && /^[!-\xff]$/.test(glyph.text));
  const readings = new Map<string, Partial<Glyph>>();
  for (const glyph of wanted.filter(isSuspect)) {
    const key = `${glyph.font.handle} ${glyph.text}`;
    if (!readings.has(key)) readings.set(key, readingOf(source, glyph, textFonts.has(glyph.font)));
    Object.assign(glyph, readings.get(key));
  }
  return [...readings.values()].some((reading) => Object.keys(reading).length > 0);
}

function fontsWithWords(glyphs: readonly Glyph[]): Set<Font> {
  const isPlain = ({ text }: Glyph): boolean => /^[a-zA-Z\d.]$/.test(text);
  const runs = runsOf(
    glyphs,
    (a, b) => a.font === b.font && isPlain(a) && isPlain(b) && Math.abs(b.left - a.right) < 0.1 * a.size,
  );
  return new Set(runs.flatMap((run) => (new Set(run.map(({ text }) => text)).size >= 3 ? (run[0]?.font ?? []) : [])));
}

function readingOf(source: TextPage, glyph: Glyph, isInWords: boolean): Partial<Glyph> {
  const shape = shapeOf(source, glyph);
  if (!shape)
    return isUnknown(glyph) && glyph.right - glyph.left < 0.35 * glyph.size && glyph.right > glyph.left
      ? { text: " ", isUnmapped: false }
      : unknown(glyph);
  const distanceTo = (text: string, own: Shape): number =>
    Math.min(...specimensOf(source.pdf, text).map((one) => unlikeness(own, one)));
  const claimed = isUnknown(glyph) ? Infinity : distanceTo(glyph.text, shape);
  if (claimed < (isInWords ? 1.5 : 0.5) * ALIKE) return glyph.isUnmapped ? { isUnmapped: false } : {};
  const [best, second] = SYMBOLS.map((text) => ({ text, distance: distanceTo(text, shape) })).sort(
    (a, b) => a.distance - b.distance,
  );
  if (!best || !second || best.text === glyph.text.normalize("NFKC")) return {};
  if (best.distance < Math.min(ALIKE, 0.72 * claimed) && second.distance - best.distance > CLEAR_LEAD)
    return { text: best.text === "/" && shape.height < TALLEST_PRIME ? "′" : best.text, isUnmapped: false };
  // A digit that looks like none would change a number.
  return /\d/.test(glyph.text) && claimed > 2 * ALIKE ? { isUnmapped: true } : unknown(glyph);
}

function unknown(glyph: Glyph): Partial<Glyph> {
  return isUnknown(glyph) ? { text: "\ufffd", isUnmapped: true } : {};
}
