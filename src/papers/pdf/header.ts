import type { Box } from "../paper.ts";
import { type Block, sharesColumn } from "./blocks.ts";
import type { Column, Placed } from "./columns.ts";
import type { Rules } from "./drawings.ts";
import { around, middleX, middleY, overlapX, overlapY, share, widthOf } from "./geometry.ts";
import { isNumeric, type Line } from "./phrases.ts";
import type { PlacedLine } from "./rows.ts";

const MOST_LINES = 10;

/** How many lines the header has: those over the first rule across the table, or else those over the first values. */
export function countHeaderLines(lines: readonly Line[], rules: readonly Box[]): number {
  const whole = around(lines);
  const startsAtEdge = (line: Line): boolean => line.left < whole.left + Math.min(4 * line.size, 0.15 * widthOf(whole));
  const isData = (line: Line): boolean =>
    startsAtEdge(line) && share(line.phrases.slice(1), ({ text }) => isNumeric(text) && !/^\(/.test(text)) >= 0.5;
  const ruled = lines.flatMap((line, at) => {
    const upper = lines[at - 1];
    if (!upper || at > MOST_LINES) return [];
    const between = rules.filter(({ top }) => top > middleY(upper) && top < middleY(line));
    const isUnder = (box: Box): boolean => between.some((rule) => overlapX(rule, box) > 0);
    const isAcross =
      share(
        lines.slice(at, at + 4).flatMap(({ phrases }) => phrases),
        isUnder,
      ) > 0.95;
    return isAcross && between.some(({ left }) => left < whole.left + line.size) ? [at] : [];
  });
  const widest = (part: readonly Line[]): number => Math.max(...part.map(({ phrases }) => phrases.length));
  let [count = 0] = ruled;
  // A rule may also part the names of groups from the names under them.
  for (const next of ruled.slice(1, 3)) {
    const band = lines.slice(count, next);
    if (band.length > 4 || band.some(isData) || widest(band) <= widest(lines.slice(0, count))) break;
    count = next;
  }
  // The names under a group's name may stand under the rule, or outside the shade.
  const [upper, lower] = [lines[count - 1], lines[count]];
  const isGroup = (name: Box): boolean => (lower?.phrases.filter((one) => overlapX(one, name) > 0).length ?? 0) > 1;
  if (lower && !startsAtEdge(lower) && count < lines.length - 1 && upper?.phrases.some(isGroup)) count++;
  if (count > 0 && (count <= 2 || lines.slice(0, count).filter(isData).length <= 1)) return count;
  const firstData = lines.findIndex(isData);
  if (firstData === 0) return lines[0]?.phrases.slice(1).every(({ text }) => /^(19|20)\d\d/.test(text)) ? 1 : 0;
  count = firstData < 0 || firstData > 6 ? 1 : firstData;
  const full = widest(lines);
  const isBody = (line: Line, at: number): boolean =>
    at > 0 &&
    startsAtEdge(line) &&
    ((line.phrases.length === 1 && overlapY(line, lines[at - 1] as Line) <= 0) ||
      (line.phrases.length === full &&
        lines[at - 1]?.phrases.length === full &&
        !line.phrases.some(({ text }) => /^[([]/.test(text))));
  const body = lines.slice(0, count).findIndex(isBody);
  return Math.min(body < 0 ? count : body, lines.length - 1, countBoldLines(lines) ?? Infinity);
}

/** A header in bold ends where the bold does, unless the next line has its units or more names. */
function countBoldLines(lines: readonly Line[]): number | undefined {
  const count = lines.findIndex(({ phrases }) => !phrases.some(({ isBold }) => isBold));
  const [bold, next] = [lines.slice(0, count), lines[count]?.phrases ?? []];
  const isAllBold = bold.every(({ phrases }) => share(phrases, ({ isBold }) => isBold) > 0.6);
  const addsNames =
    bold.every(({ phrases }) => phrases.length < next.length) || next.some(({ text }) => /^[([]/.test(text));
  return count > 0 && isAllBold && !addsNames ? count : undefined;
}

/** The header's cells. A name spans the columns that it is underlined or centred over, and names that stack are one. */
export function headerBlocks(lines: readonly PlacedLine[], columns: readonly Column[], rules: Rules): Block[] {
  const [blocks, all] = [[] as Block[], lines.flat()];
  for (const [at, line] of lines.entries()) {
    const lower = lines.slice(at + 1).flat();
    for (const phrase of line) {
      const beside = all.filter((other) => overlapY(other, phrase) > 0 && !sharesColumn(other, phrase));
      if (lower.length > 0)
        Object.assign(phrase, spanOf(phrase, [...new Set([...line, ...beside])], lower, columns, rules));
      else Object.assign(phrase, overUnnamed(phrase, all, columns));
      const over = blocks.filter((block) => sharesColumn(block, phrase));
      const upper = over.at(-1);
      const last = upper?.phrases.at(-1);
      const isParted =
        last &&
        rules.horizontal.some(
          (rule) => rule.top > middleY(last) && rule.top < middleY(phrase) && overlapX(rule, phrase) > 0,
        );
      const isSame = upper?.first === phrase.first && upper.last === phrase.last;
      if (upper && ((isSame && !isParted) || line.includes(last as Placed))) upper.phrases.push(phrase);
      else {
        const row = Math.max(-1, ...over.map(({ firstRow }) => firstRow)) + 1;
        blocks.push({ firstRow: row, lastRow: row, first: phrase.first, last: phrase.last, phrases: [phrase] });
      }
    }
  }
  const depth = Math.max(...blocks.map(({ firstRow }) => firstRow));
  for (const block of blocks) {
    const under = blocks.filter((other) => other.firstRow > block.firstRow && sharesColumn(block, other));
    block.lastRow = Math.min(depth + 1, ...under.map(({ firstRow }) => firstRow)) - 1;
  }
  return blocks;
}

/** A last name may stand over two columns, such as a mean and its deviation, of which one has no other name. */
function overUnnamed(
  phrase: Placed,
  all: readonly Placed[],
  columns: readonly Column[],
): { first: number; last: number } {
  const isUnnamed = (at: number): boolean =>
    at > 0 &&
    at < columns.length &&
    !all.some((other) => other.first <= at && other.last >= at && (!sharesColumn(other, phrase) || other === phrase));
  const { first, last } = phrase;
  const offCentre = (from: number, to: number): number =>
    Math.abs(middleX(around(columns.slice(from, to + 1))) - middleX(phrase));
  if (isUnnamed(first - 1) && offCentre(first - 1, last) < offCentre(first, last)) return { first: first - 1, last };
  const isFlush = first > 0 && Math.abs((columns[first]?.left ?? 0) - phrase.left) < 1 && offCentre(first, last) > 1;
  return isUnnamed(last + 1) && (isFlush || offCentre(first, last + 1) < offCentre(first, last))
    ? { first, last: last + 1 }
    : { first, last };
}

function spanOf(
  phrase: Placed,
  line: PlacedLine,
  lower: readonly Placed[],
  columns: readonly Column[],
  rules: Rules,
): { first: number; last: number } {
  const others = line.filter((other) => other !== phrase);
  let from = Math.max(0, ...others.filter(({ left }) => left < phrase.left).map(({ last }) => last + 1));
  let to = Math.min(
    columns.length - 1,
    ...others.filter(({ left }) => left > phrase.left).map(({ first }) => first - 1),
  );
  const under = (box: Box): { first: number; last: number } => {
    const isUnder = (column: Column): boolean => overlapX(column, box) > 0.4 * widthOf(column);
    return { first: Math.max(from, columns.findIndex(isUnder)), last: Math.min(to, columns.findLastIndex(isUnder)) };
  };
  const nextTop = Math.min(
    phrase.bottom + 2 * phrase.size,
    ...lower.filter((one) => overlapX(one, phrase) > 0).map(middleY),
  );
  const underline = rules.horizontal
    .filter(
      (rule) => rule.top > phrase.baseline && rule.top < nextTop && overlapX(rule, phrase) > 0.5 * widthOf(phrase),
    )
    .sort((a, b) => a.top - b.top)[0];
  const isAcross = underline && under(underline).first === 0 && under(underline).last === columns.length - 1;
  if (underline && !isAcross && under(underline).first <= under(underline).last) {
    ({ first: from, last: to } = under(underline));
    if (!others.some((other) => overlapX(underline, other) > 0)) return { first: from, last: to };
  }
  const y = middleY(phrase);
  const walls = rules.vertical.filter(({ top, bottom }) => top < y && bottom > y).map(({ left }) => left);
  if (columns.filter(({ isRuled }) => isRuled).length >= 2 && walls.length > 0) {
    const left = Math.max(-Infinity, ...walls.filter((x) => x < middleX(phrase)));
    const box = { ...phrase, left, right: Math.min(Infinity, ...walls.filter((x) => x > middleX(phrase))) };
    if (!others.some((other) => overlapX(box, other) > 0) && under(box).first <= under(box).last) return under(box);
  }
  return centredSpan(phrase, from, to, columns, lower, underline !== undefined);
}

function centredSpan(
  phrase: Placed,
  from: number,
  to: number,
  columns: readonly Column[],
  lower: readonly Placed[],
  isUnderlined: boolean,
): { first: number; last: number } {
  const stretch = (first: number, last: number): Box =>
    around([...columns.slice(first, last + 1), ...lower.filter((one) => one.first >= first && one.last <= last)]);
  const own = stretch(phrase.first, phrase.last);
  const isNamed = (at: number): boolean => lower.some(({ first, last }) => first <= at && last >= at);
  const isFlush = Math.abs(own.left - phrase.left) < 1;
  const fitsOne =
    phrase.first === phrase.last &&
    (isFlush || Math.abs(own.right - phrase.right) < 1 || Math.abs(middleX(own) - middleX(phrase)) < 0.5 * phrase.size);
  let best = { first: phrase.first, last: phrase.last };
  if (!isNamed(phrase.first) || (fitsOne && !isUnderlined)) return best;
  if (isFlush && phrase.first > 0) return { first: phrase.first, last: Math.max(phrase.last, to) };
  for (let first = phrase.first; first >= Math.max(from, Math.min(1, phrase.first)) && isNamed(first); first--) {
    for (let last = phrase.last; last <= to && isNamed(last); last++) {
      const isCentred = Math.abs(middleX(stretch(first, last)) - middleX(phrase)) < 1.1 * phrase.size;
      if (isCentred && last - first > best.last - best.first) best = { first, last };
    }
  }
  return best;
}
