import type { Box } from "../paper.ts";
import { around, clusters, heightOf, median, middleX, overlapX, overlapY, runsOf, share, widthOf } from "./geometry.ts";
import { isNumeric, type Line, type Phrase, phraseOf } from "./phrases.ts";

/** The stretch that a column's text takes, and where the column ends. */
export interface Column extends Box {
  end: number;
  /** A drawn rule ends it. */
  isRuled: boolean;
}

/** A phrase in its columns, ends included. */
export interface Placed extends Phrase {
  first: number;
  last: number;
}

interface Slice {
  left: number;
  right: number;
  /** How many lines have text here, and how many have text on both sides only. */
  covered: number;
  skipped: number;
}

const BULLET = /^[•▪●◦·■□➢►\uf0b7\uf0a7$€£]$/;

/** Columns are parted by channels of white space that few lines of the body cross, and by drawn rules. */
export function findColumns(header: readonly Line[], body: readonly Line[], walls: readonly Box[]): Column[] {
  const [lines, whole] = [[...header, ...body], around(body)];
  const all = around(lines);
  const ruled = clusters(walls, middleX, 3)
    .filter((pieces) => pieces.reduce((sum, one) => sum + Math.max(0, overlapY(one, all)), 0) > 0.25 * heightOf(all))
    .map((pieces) => middleX(around(pieces)))
    .filter((x) => x > all.left + 1 && x < all.right - 1);
  const cuts = [-Infinity, ...[...channels(slicesOf(body)), ...ruled].sort((a, b) => a - b), Infinity];
  const phrases = body.flatMap((line) => line.phrases);
  const filled = cuts.slice(1).flatMap((end, at) => {
    const own = phrases.filter(({ left, right }) => left >= (cuts[at] ?? 0) - 1 && right <= end + 1);
    return own.length > 0 ? [around(own)] : [];
  });
  const stretches = withHeadersAlone(filled.length > 0 ? filled : [whole], header);
  const wallBetween = (a: Box, b: Box): number | undefined =>
    ruled.find((x) => x >= a.right - 1.5 && x <= b.left + 1.5);
  const isMostlyRuled = ruled.length >= 0.5 * (stretches.length - 1);
  const merged = [...stretches];
  for (;;) {
    const pairs = merged.slice(1).map((next, at) => ({ at, a: merged[at] as Box, b: next }));
    const [closest] = pairs
      .filter(({ a, b }) => wallBetween(a, b) === undefined && areOneColumn(a, b, header, body, isMostlyRuled))
      .sort((one, other) => overlapX(other.a, other.b) - overlapX(one.a, one.b));
    if (!closest) break;
    merged.splice(closest.at, 2, around([closest.a, closest.b]));
  }
  return merged.map((column, at) => {
    const next = merged[at + 1];
    const wall = next && wallBetween(column, next);
    return { ...column, end: wall ?? (next ? (column.right + next.left) / 2 : Infinity), isRuled: wall !== undefined };
  });
}

function slicesOf(lines: readonly Line[]): Slice[] {
  const events = lines.flatMap((line) => {
    // A line of one phrase is often a heading, which may run across any columns.
    const weight = line.phrases.length > 1 ? 1 : 0.2;
    return [
      { x: line.left, covered: 0, skipped: weight },
      { x: line.right, covered: 0, skipped: -weight },
      ...line.phrases.flatMap(({ left, right }) => [
        { x: left, covered: weight, skipped: -weight },
        { x: right, covered: -weight, skipped: weight },
      ]),
    ];
  });
  events.sort((a, b) => a.x - b.x);
  let [covered, skipped] = [0, 0];
  return events.flatMap((event, at) => {
    [covered, skipped] = [covered + event.covered, skipped + event.skipped];
    const right = events[at + 1]?.x ?? event.x;
    return right - event.x > 0.05 ? [{ left: event.x, right, covered: Math.round(covered * 10) / 10, skipped }] : [];
  });
}

/** Cuts at the deepest valley of the cover, and goes on at each side of it. */
function channels(slices: readonly Slice[]): number[] {
  const peaks = (list: readonly Slice[]): number[] => {
    let peak = 0;
    return list.map(({ covered }) => {
      peak = Math.max(peak, covered);
      return peak;
    });
  };
  const [before, after] = [peaks(slices), peaks(slices.toReversed()).reverse()];
  let [best, least] = [-1, 0.51];
  for (const [at, { left, right, covered, skipped }] of slices.entries()) {
    const depth = covered / Math.min(before[at] ?? 0, after[at] ?? 0) + 0.001 / (1 + right - left);
    if (depth < least && (covered === 0 || skipped > covered)) [best, least] = [at, depth];
  }
  const valley = slices[best];
  if (!valley) return [];
  return [...channels(slices.slice(0, best)), (valley.left + valley.right) / 2, ...channels(slices.slice(best + 1))];
}

/** A name with no cell under it may be that of an empty column. */
function withHeadersAlone(columns: readonly Box[], header: readonly Line[]): Box[] {
  const all = [...columns];
  for (const [at, line] of [...header.entries()].reverse()) {
    const lower = header.slice(at + 1).flatMap(({ phrases }) => phrases);
    for (const phrase of line.phrases) {
      if (all.some((column) => overlapX(column, phrase) > 0)) continue;
      const isOverNames =
        lower.some(({ right }) => right < phrase.right) && lower.some(({ left }) => left > phrase.left);
      if (!isOverNames) all.push(around([phrase]));
    }
  }
  return all.sort((a, b) => a.left - b.left);
}

function areOneColumn(a: Box, b: Box, header: readonly Line[], body: readonly Line[], isMostlyRuled: boolean): boolean {
  const only = (line: Line, own: Box, other: Box): Phrase[] =>
    line.phrases.filter((phrase) => overlapX(phrase, own) > 0 && overlapX(phrase, other) <= 0);
  const within = (lines: readonly Line[], own: Box, other: Box): Phrase[] =>
    lines.flatMap((line) => only(line, own, other));
  const [lefts, rights] = [within(body, a, b), within(body, b, a)];
  if (share(lefts, ({ text }) => BULLET.test(text) || text.endsWith("±")) > 0.7) return true;
  if (share(rights, ({ text }) => text.startsWith("±")) > 0.7) return true;
  if (within(header, a, b).length > 0 && within(header, b, a).length > 0) return false;
  const both = lefts.filter((left) => rights.some((right) => overlapY(left, right) > 0)).length;
  if (both === 0) return true;
  const areNumbers = share([...lefts, ...rights], ({ text }) => isNumeric(text)) > 0.7;
  if (isMostlyRuled) return !(areNumbers && both >= 3);
  return both <= 0.15 * body.length && b.left - a.right < 1.2 * median(body.map(({ size }) => size));
}

/** Gives each phrase of a line its columns. */
export function place(line: Line, columns: readonly Column[]): Placed[] {
  const placed = line.phrases
    .flatMap((phrase) => (line.phrases.length > 1 ? splitAtChannels(phrase, columns) : [phrase]))
    .map((phrase): Placed => {
      const isIn = (column: Column): boolean =>
        overlapX(column, phrase) > Math.min(0.3 * phrase.size, 0.5 * widthOf(phrase), 0.5 * widthOf(column));
      const first = columns.findIndex(isIn);
      const nearest = columns.findIndex(({ end }) => middleX(phrase) < end);
      return { ...phrase, first: first < 0 ? nearest : first, last: first < 0 ? nearest : columns.findLastIndex(isIn) };
    });
  // Long text may reach into a column that another phrase of the line holds.
  for (const [at, phrase] of placed.entries()) {
    const next = placed[at + 1];
    if (!next || phrase.last < next.first) continue;
    if (phrase.first < next.first) phrase.last = next.first - 1;
    else if (next.last > phrase.last) next.first = phrase.last + 1;
  }
  return placed;
}

/** Two cells may stand as close as two words. */
function splitAtChannels(phrase: Phrase, columns: readonly Column[]): Phrase[] {
  if (columns.every(({ end }) => end < phrase.left || end > phrase.right)) return [phrase];
  const spaces = phrase.words.slice(1).map((word, at) => word.left - (phrase.words[at]?.right ?? 0));
  const usual = median(spaces.filter((space) => space > 0.14 * phrase.size));
  const parts = runsOf(phrase.words, (before, word) => {
    const space = word.left - before.right;
    const next = columns.find(
      (column, at) => before.right < column.left + 1 && word.left > (columns[at - 1]?.right ?? Infinity) - 1,
    );
    if (!next || space < 0.14 * phrase.size) return true;
    const isAligned = Math.abs(word.left - next.left) < 0.3;
    const isWide = space > 0.42 * phrase.size && (space > 1.3 * usual || spaces.length === 1);
    return !(isAligned || isWide || (isNumeric(word.text) && isNumeric(before.text)));
  });
  return parts.length === 1 ? [phrase] : parts.map(phraseOf);
}
