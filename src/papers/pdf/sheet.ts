import { isFigureCaption, labelOf } from "../captions.ts";
import type { Box } from "../paper.ts";
import { type Drawings, type Rules, rulesOf, shadeEdges } from "./drawings.ts";
import { around, middleY, overlapX, turned, widthOf } from "./geometry.ts";
import type { Glyph } from "./glyphs.ts";
import { type Phrase, phraseOf, phrasesOf, wordsOf } from "./phrases.ts";

/** The text of a page that runs one way, turned upright, with what is drawn around it. */
export interface Sheet {
  phrases: Phrase[];
  /** Phrases that run up or down the sheet, as the names of narrow columns may. */
  sideways: Phrase[];
  /** Lines of running text. */
  prose: Set<Phrase>;
  /** The first lines of the captions of tables, and of figures. */
  captions: Phrase[];
  figureCaptions: Phrase[];
  rules: Rules;
  /** The edges of shaded areas. */
  edges: Box[];
  drawings: Drawings;
}

const TYPED_RULE = /^[-_=─—–]{12,}$/;

const OVERLEAF = /^\((table \S+ )?continue[ds] (on|overleaf|from)[\w ]*\)$|^continued( on next page)?$/i;

export function sheetOf(glyphs: readonly Glyph[], turns: number, drawings: Drawings): Sheet {
  const words = wordsOf(glyphs.filter((glyph) => glyph.turns === turns));
  const typed = words.filter(({ text }) => TYPED_RULE.test(text));
  const rules = rulesOf([
    ...drawings.lines,
    ...typed.map((word) => ({ ...word, top: middleY(word), bottom: middleY(word) })),
  ]);
  const phrases = withCaptionsJoined(
    phrasesOf(
      words.filter((word) => !typed.includes(word)),
      rules.vertical,
    ),
  ).filter(({ text }) => !OVERLEAF.test(text));
  const startsParagraph = (phrase: Phrase): boolean => !phrases.some((upper) => runsInto(upper, phrase));
  return {
    phrases,
    sideways: [1, 3].flatMap((step) =>
      sidewaysPhrases(
        glyphs.filter((glyph) => glyph.turns === (turns + step) % 4),
        step,
      ),
    ),
    prose: proseAmong(phrases),
    captions: phrases.filter((phrase) => labelOf(phrase.text) !== undefined && startsParagraph(phrase)),
    figureCaptions: phrases.filter((phrase) => isFigureCaption(phrase.text) && startsParagraph(phrase)),
    rules,
    edges: shadeEdges(drawings.shades),
    drawings,
  };
}

function sidewaysPhrases(glyphs: readonly Glyph[], step: number): Phrase[] {
  // More than a few names are a table or a page that is turned as a whole.
  return (glyphs.length > 600 ? [] : phrasesOf(wordsOf(glyphs), [])).map((phrase) => {
    const box = turned(phrase, 4 - step);
    const [top, bottom] = [middleY(box) - phrase.size / 2, middleY(box) + phrase.size / 2];
    return { ...phrase, ...box, top, bottom, baseline: bottom };
  });
}

/** "Table 2" may stand well apart from its title, and its letters may be spaced. */
function withCaptionsJoined(phrases: Phrase[]): Phrase[] {
  const all = new Set(phrases);
  for (const start of phrases.filter(
    ({ text }) => text.length < 28 && (labelOf(text) || /^table$/i.test(text) || isFigureCaption(text)),
  )) {
    const [next] = phrases
      .filter(
        (one) => all.has(one) && one.left > start.left && Math.abs(one.baseline - start.baseline) < 0.3 * start.size,
      )
      .sort((a, b) => a.left - b.left);
    if (!next || next.left - start.right > 4 * start.size || !all.delete(start)) continue;
    all.delete(next);
    all.add(phraseOf([...start.words, ...next.words]));
  }
  return [...all];
}

/** Whether `lower` is the next line of the paragraph of `upper`, by their places alone. */
export function isNextLine(upper: Phrase, lower: Phrase): boolean {
  const pitch = (lower.baseline - upper.baseline) / upper.size;
  return (
    pitch > 0.8 && pitch < 1.65 && Math.abs(upper.size - lower.size) < 0.06 * upper.size && overlapX(upper, lower) > 0
  );
}

/** A sentence that names a table may happen to wrap just before the name. */
function runsInto(upper: Phrase, lower: Phrase): boolean {
  const isLikeText = lower.words[0]?.glyphs[0]?.font === upper.words.at(-1)?.glyphs[0]?.font;
  return isNextLine(upper, lower) && isLong(upper) && isLikeText && /( [a-z]+|[,(])$/.test(upper.text);
}

function isLong(phrase: Phrase): boolean {
  return widthOf(phrase) > 13 * phrase.size && (phrase.text.match(/\p{L}{2,}/gu)?.length ?? 0) >= 5;
}

/** Long lines that follow each other, and the short lines that end their paragraphs. */
function proseAmong(phrases: readonly Phrase[]): Set<Phrase> {
  const long = phrases.filter(isLong);
  const isAligned = (a: Phrase, b: Phrase): boolean => Math.abs(a.left - b.left) < 3 * a.size;
  const isDoubleSpaced = (a: Phrase, b: Phrase): boolean =>
    widthOf(a) > 30 * a.size && b.baseline > a.baseline && b.baseline - a.baseline < 2.6 * a.size;
  const prose = new Set<Phrase>();
  for (const upper of long) {
    const lower = long.find((one) => (isNextLine(upper, one) || isDoubleSpaced(upper, one)) && isAligned(upper, one));
    if (lower) prose.add(upper).add(lower);
    else if (widthOf(upper) > 32 * upper.size) prose.add(upper);
  }
  for (const upper of [...prose].filter(({ text }) => !labelOf(text))) {
    const under = phrases.filter((one) => isNextLine(upper, one));
    if (under.length === 1 && under[0] && isAligned(upper, under[0])) prose.add(under[0]);
  }
  return prose;
}

/** The phrases of a paragraph, from its first line on, as far as `limit`. */
export function paragraphFrom(
  start: Phrase,
  { phrases, rules, captions }: Sheet,
  isTaken: (phrase: Phrase) => boolean,
): Phrase[] {
  const lines = [start];
  for (let last = start; lines.length < 12; ) {
    const box = around(lines);
    const under = phrases.filter(
      (one) =>
        one.baseline > last.baseline + 0.8 * one.size &&
        one.top - last.bottom < 0.75 * last.size &&
        overlapX(one, box) > 0,
    );
    const [next] = under;
    if (!next || under.length > 1 || isTaken(next) || captions.includes(next)) break;
    if (rules.horizontal.some((rule) => rule.top > last.bottom && rule.top < middleY(next) && overlapX(rule, next) > 0))
      break;
    lines.push(next);
    last = next;
  }
  return lines;
}
