import { singleSpaced } from "../../notation/text.ts";
import type { Box } from "../paper.ts";
import { lowered, raised } from "../scripts.ts";
import { around, clusters, median, middleY, overlapX, overlapY, runsOf, widthOf } from "./geometry.ts";
import type { Glyph } from "./glyphs.ts";

/** Glyphs of one size on one baseline, with no space among them. */
export interface Word extends Box {
  text: string;
  baseline: number;
  size: number;
  glyphs: Glyph[];
}

/** Words that follow each other at the distance of a space, with their superscripts and subscripts. */
export interface Phrase extends Box {
  text: string;
  baseline: number;
  size: number;
  isBold: boolean;
  words: Word[];
}

/** Phrases side by side, from left to right. */
export interface Line extends Box {
  baseline: number;
  size: number;
  phrases: Phrase[];
  /** It has several phrases, or one that stands beside those of another line, as a cell centred in its row does. */
  hasCells: boolean;
}

// Distances are in ems.
const SPACE = 0.14;
const WIDEST_SPACE = 0.62;
const [ASCENT, DESCENT] = [0.72, 0.18];

const BARE_NUMBER = /^[-−–+<>$]?\d+(,\d+)*(\.\d+)?%?$/;
const ACCENTS: Record<string, string> = {
  "´": "\u0301",
  "`": "\u0300",
  "¨": "\u0308",
  ˆ: "\u0302",
  "˜": "\u0303",
  "˚": "\u030a",
  ˇ: "\u030c",
  "¯": "\u0304",
  "¸": "\u0327",
};

export function wordsOf(glyphs: readonly Glyph[]): Word[] {
  const follows = (before: Glyph, glyph: Glyph): boolean =>
    Math.abs(glyph.baseline - before.baseline) < 0.08 * glyph.size &&
    Math.abs(glyph.size - before.size) < 0.08 * glyph.size &&
    !isSpaced(before.right, glyph, glyph.size) &&
    glyph.left > before.left - 0.3 * glyph.size &&
    (glyph.text === ".") === (before.text === ".");
  const pieces = runsOf(withAccentsJoined(glyphs.filter(({ text }) => text.trim() !== "")), follows);
  return withoutLeaders(pieces.map(wordOf));
}

/** The box of a letter such as f may reach over the space after it. */
function isSpaced(from: number, glyph: Glyph, size: number): boolean {
  return glyph.left - from >= (glyph.followsSpace ? 0.01 : SPACE) * size;
}

function wordOf(glyphs: Glyph[]): Word {
  const { baseline, size, left } = glyphs[0] as Glyph;
  const right = glyphs.reduce((most, glyph) => Math.max(most, glyph.right), left);
  const text = glyphs.map((glyph) => glyph.text).join("");
  return {
    left,
    right,
    top: baseline - ASCENT * size,
    bottom: baseline + DESCENT * size,
    text,
    baseline,
    size,
    glyphs,
  };
}

/** Drops the dots that lead the eye from a label to its numbers, and gives every other stop back to its word. */
function withoutLeaders(pieces: readonly Word[]): Word[] {
  const isDots = ({ text }: Word): boolean => /^[.…]+$/.test(text);
  const isNext = (before: Word, word: Word, gap: number): boolean =>
    word.left >= before.left &&
    word.left - before.right < gap * word.size &&
    Math.abs(word.baseline - before.baseline) < 0.08 * word.size &&
    Math.abs(word.size - before.size) < 0.08 * word.size;
  const kept = runsOf(pieces, (before, word) => isDots(before) && isDots(word) && isNext(before, word, 0.8))
    .filter((run) => !isDots(run[0] as Word) || run.reduce((sum, { text }) => sum + text.length, 0) < 4)
    .flat();
  return runsOf(
    kept,
    (before, word) => isNext(before, word, SPACE) && !isSpaced(before.right, word.glyphs[0] as Glyph, word.size),
  ).map((run) => (run.length === 1 ? (run[0] as Word) : wordOf(run.flatMap(({ glyphs }) => glyphs))));
}

/** TeX and some typesetters draw an accent as a glyph of its own, over the letter before or after it. */
function withAccentsJoined(glyphs: readonly Glyph[]): Glyph[] {
  const joined: (Glyph | undefined)[] = [...glyphs];
  for (let at = 0; at < glyphs.length; at++) {
    const glyph = glyphs[at] as Glyph;
    const accent = ACCENTS[glyph.text];
    if (!accent) continue;
    const middle = (glyph.left + glyph.right) / 2;
    for (const near of [at + 1, at - 1]) {
      const letter = joined[near];
      if (!letter || letter.left > middle || letter.right < middle || !/[\p{L}\d]/u.test(letter.text)) continue;
      joined[near] = { ...letter, text: (letter.text.replace("ı", "i") + accent).normalize("NFC") };
      joined[at] = undefined;
      break;
    }
  }
  return joined.filter((glyph) => glyph !== undefined);
}

/** Joins words from left to right. No phrase passes through one of the `walls`. */
export function phrasesOf(words: readonly Word[], walls: readonly Box[]): Phrase[] {
  const all: { words: Word[]; main: Word; right: number }[] = [];
  let open: typeof all = [];
  for (const [at, word] of words.toSorted((a, b) => a.left - b.left).entries()) {
    if (at % 16 === 0) open = open.filter(({ right, main }) => word.left - right < 2 * main.size);
    let [best, least] = [undefined as (typeof all)[number] | undefined, Infinity];
    for (const phrase of open) {
      const offset = Math.abs(word.baseline - phrase.main.baseline);
      if (offset >= least || offset > 0.65 * Math.max(word.size, phrase.main.size)) continue;
      if (goesOn(phrase.main, phrase.words.at(-1) as Word, phrase.right, word, walls)) [best, least] = [phrase, offset];
    }
    if (!best) {
      best = { words: [], main: word, right: word.right };
      all.push(best);
      open.push(best);
    }
    best.words.push(word);
    best.right = Math.max(best.right, word.right);
    if (word.size > 1.1 * best.main.size) best.main = word;
  }
  return withJustifiedLinesJoined(
    all.map(({ words }) => phraseOf(words)),
    walls,
  );
}

function goesOn(main: Word, last: Word, right: number, word: Word, walls: readonly Box[]): boolean {
  const size = Math.max(main.size, word.size);
  const gap = (word.left - right) / size;
  const isScript = Math.min(main.size, word.size) < 0.9 * size;
  const isLevel = Math.abs(word.baseline - main.baseline) < 0.25 * size;
  if (
    !isLevel &&
    !(isScript ? gap < (word.size > main.size ? WIDEST_SPACE : 0.45) : gap < 0.1 && gap > -0.2 && word.text.length <= 3)
  )
    return false;
  if (size > 2.2 * Math.min(main.size, word.size) || (gap < -0.6 && !isScript)) return false;
  if (gap < SPACE) return true;
  // A value and its uncertainty are often aligned on the sign between them.
  const widest = word.text.startsWith("±") || last.text.endsWith("±") ? 1.6 : isMonospaced(last) ? 0.9 : WIDEST_SPACE;
  if (gap > widest || isWalled(right, word, walls)) return false;
  const isThousands = /^[-−]?\d{1,3}$/.test(last.text) && /^\d{3}([.,]\d+)?$/.test(word.text) && gap < 0.4;
  const isThousandths = /\.\d{3}$/.test(last.text) && /^\d{1,3}$/.test(word.text) && gap < 0.3;
  return isScript || isThousands || isThousandths || !(BARE_NUMBER.test(last.text) && BARE_NUMBER.test(word.text));
}

function isMonospaced({ glyphs }: Word): boolean {
  return /courier|mono|cmtt|consol/i.test(glyphs[0]?.font.name ?? "");
}

function isWalled(from: number, to: Box, walls: readonly Box[]): boolean {
  const y = middleY(to);
  return walls.some((wall) => wall.left > from - 1 && wall.left < to.left + 1 && wall.top < y && wall.bottom > y);
}

/** In a justified line every space is stretched alike, and may then be as wide as the gap between two columns. */
function withJustifiedLinesJoined(phrases: Phrase[], walls: readonly Box[]): Phrase[] {
  return clusters(phrases, ({ baseline }) => baseline, 0.5).flatMap((line) =>
    runsOf(
      line.sort((a, b) => a.left - b.left),
      (before, phrase, [first, second]) => {
        const gap = phrase.left - before.right;
        const isAlike = !first || !second || Math.abs(second.left - first.right - gap) < 0.12 * phrase.size;
        return gap > 0 && gap < 1.6 * phrase.size && isAlike && !isWalled(before.right, phrase, walls);
      },
    ).flatMap((run) => {
      const plain = run.filter(({ text }) => /^[a-z]{2,}[,.;]?$/.test(text)).length;
      return run.length >= 3 && plain >= 0.4 * run.length ? [phraseOf(run.flatMap(({ words }) => words))] : run;
    }),
  );
}

export function phraseOf(words: Word[]): Phrase {
  const legible = words.filter(({ text }) => /[\p{L}\p{N}]/u.test(text));
  const { size, baseline } = (legible.length > 0 ? legible : words).reduce((main, word) =>
    word.size > 1.1 * main.size ? word : main,
  );
  const { left, right } = around(words);
  const isBold = words.every(({ glyphs }) => glyphs[0]?.font.isBold);
  const [top, bottom] = [baseline - ASCENT * size, baseline + DESCENT * size];
  return { left, right, top, bottom, baseline, size, isBold, words, text: textOf(words, baseline, size) };
}

function textOf(words: readonly Word[], baseline: number, size: number): string {
  const levelOf = (word: Word): number => {
    const rise = (baseline - word.baseline) / size;
    const isSmall = word.size < 0.92 * size;
    return rise > (isSmall ? 0.14 : 0.24) ? 1 : rise < (isSmall ? -0.05 : -0.16) ? -1 : 0;
  };
  let right = Infinity;
  const parts = runsOf(words, (before, word) => levelOf(before) === levelOf(word)).map((run) => {
    const spaced = run.map((word) => {
      const isApart = isSpaced(right, word.glyphs[0] as Glyph, size);
      right = right === Infinity ? word.right : Math.max(right, word.right);
      return (isApart ? " " : "") + word.text;
    });
    const level = levelOf(run[0] as Word);
    return level > 0 ? raised(spaced.join("")) : level < 0 ? lowered(spaced.join("")) : spaced.join("");
  });
  return singleSpaced(parts.join(""));
}

/** Groups phrases by baseline, from the top down. */
export function linesOf(phrases: readonly Phrase[]): Line[] {
  const sorted = phrases.toSorted((a, b) => a.baseline - b.baseline);
  const isBeside = (_: Phrase, phrase: Phrase, run: Phrase[]): boolean =>
    phrase.baseline - (run[0] as Phrase).baseline < 0.36 * phrase.size &&
    run.every(
      (other) =>
        overlapX(other, phrase) < 0.5 * Math.min(widthOf(other), widthOf(phrase)) || other.baseline === phrase.baseline,
    );
  const lines = runsOf(sorted, isBeside).map(lineOf);
  for (const [at, line] of lines.entries()) {
    line.hasCells ||= [lines[at - 1], lines[at + 1]].some(
      (other) => other && overlapY(line, other) > 0 && overlapX(line, other) < 0,
    );
  }
  return lines;
}

function lineOf(phrases: Phrase[]): Line {
  return {
    ...around(phrases),
    baseline: median(phrases.map(({ baseline }) => baseline)),
    size: median(phrases.map(({ size }) => size)),
    hasCells: phrases.length > 1,
    phrases: phrases.toSorted((a, b) => a.left - b.left),
  };
}

export function lineText({ phrases }: Line): string {
  return phrases.map(({ text }) => text).join(" ");
}

/** The text of phrases that wrap. A hyphen at a line's end goes only where `words` has the word without it. */
export function wrappedText(phrases: readonly Phrase[], words?: ReadonlySet<string>): string {
  return linesOf(phrases)
    .map(lineText)
    .reduce((text, line) => {
      const [start, end] = [/\p{L}+(?=-$)/u.exec(text.slice(-40))?.[0], /^\p{Ll}+/u.exec(line)?.[0]];
      if (start && end && words?.has((start + end).toLowerCase())) return text.slice(0, -1) + line;
      return text === "" || /[\p{L}\p{N})][-‐/]$/u.test(text) ? text + line : `${text} ${line}`;
    }, "");
}

/** A number with whatever may go with it, such as a limit's sign, an uncertainty or a mark. */
export function isNumeric(text: string): boolean {
  return /^[^\p{L}\d]{0,4}\d/u.test(text) && !/[a-zA-Z]{3}|[a-zA-Z].*[a-zA-Z].*[a-zA-Z]/.test(text);
}
