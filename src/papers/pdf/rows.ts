import type { Box } from "../paper.ts";
import type { Column, Placed } from "./columns.ts";
import { median, middleY, overlapX, share, widthOf } from "./geometry.ts";
import { isNumeric } from "./phrases.ts";

/** The phrases of one line, in their columns. */
export type PlacedLine = readonly Placed[];

/** What the whole body says about how its cells are set. */
interface Habits {
  columns: readonly Column[];
  /** For each column, whether it mostly holds numbers, and whether its cells mostly start with a capital. */
  numeric: boolean[];
  capitalized: boolean[];
  /** How many cells a line with all its cells has. */
  fullCount: number;
  /** The distance between rows of one line each, and that within a wrapped cell where it is less. */
  rowPitch?: number;
  wrapPitch?: number;
}

const LEAVES_OPEN = /([\p{L}\p{N})][-‐/]|[,;&±×+([]|\d–| (and|or|of|the|in|for|with|to|by|on|at|from|a|an))$/u;
const CARRIES_ON = /^[(±[]/;
/** A score at or under this parts two lines whatever the rules say. */
const SURELY_APART = -4;

const baselineOf = (line: PlacedLine): number => median(line.map(({ baseline }) => baseline));
const sizeOf = (line: PlacedLine): number => median(line.map(({ size }) => size));
const pitchOf = (above: PlacedLine, below: PlacedLine): number => baselineOf(below) - baselineOf(above);

export interface Rows {
  rows: PlacedLine[][];
  /** Rules part all the rows. */
  areRuled: boolean;
  /** How many of the joins and cuts rest on weak evidence. */
  unsure: number;
  /** A line that was taken for the end of a label may be a heading. */
  mayHideHeading: boolean;
}

/** Groups the lines of a table's body into rows. Each pair of neighbours is scored for being one row. */
export function findRows(lines: readonly PlacedLine[], columns: readonly Column[], rules: readonly Box[]): Rows {
  const habits = habitsOf(lines, columns);
  const scores = lines.map((_, at) => (at === 0 ? -Infinity : joinScore(lines, at, habits)));
  for (const [upper, lower] of linesApart(lines, habits)) {
    const between = scores.slice(upper + 1, lower + 1);
    const weakest = Math.min(...between);
    scores[upper + 1 + between.lastIndexOf(weakest)] = Math.min(weakest, -2);
  }
  const isRuled = lines.map((line, at) => at === 0 || isRuleBetween(lines[at - 1] ?? [], line, rules));
  const bands = isRuled.filter(Boolean).length;
  const followsValues = (at: number): boolean => {
    const start = isRuled.lastIndexOf(true, at);
    return lines.slice(start, at).some((line) => holdsValues(line, habits) && line.every(isClosed));
  };
  const hidden = lines.filter((line, at) => {
    const isSure =
      ((scores[at] ?? 0) <= SURELY_APART && line[0]?.first === 0) ||
      (line.length > 1 && holdsValues(line, habits) && followsValues(at));
    return !isRuled[at] && isSure;
  }).length;
  const isBoxed = columns.some((column) => column.isRuled);
  const areRuled = bands >= (isBoxed ? 2 : 3) ? hidden <= 0.2 * bands : hidden === 0 && isBoxed && lines.length < 3;
  const rows: PlacedLine[][] = [];
  for (const [at, line] of lines.entries()) {
    if (isRuled[at] || (!areRuled && (scores[at] ?? 0) <= 0)) rows.push([]);
    rows.at(-1)?.push(line);
  }
  const unsure = areRuled ? 0 : scores.filter((score, at) => !isRuled[at] && Math.abs(score) < 0.6).length;
  const mayBeHeading = ([label, ...rest]: PlacedLine, at: number): boolean => {
    const [score = 0, upper] = [scores[at], lines[at - 1]?.[0]];
    const isWeakJoin = !areRuled && !isRuled[at] && score > 0 && score < 0.6 && at < lines.length - 1;
    if (!isWeakJoin || !label || !upper || rest.length > 0 || label.first > 0) return false;
    return /^\p{Lu}\p{Ll}/u.test(label.text) && widthOf(label) > 1.5 * widthOf(upper);
  };
  return { rows, areRuled, unsure, mayHideHeading: lines.some(mayBeHeading) };
}

/** Pairs of lines that cannot be one row: two lines of values, or two between which a column's text breaks off. */
function* linesApart(lines: readonly PlacedLine[], habits: Habits): Generator<[upper: number, lower: number]> {
  const latest: { at: number; phrase: Placed }[] = [];
  let values = -1;
  for (const [at, line] of lines.entries()) {
    for (const phrase of line) {
      const upper = latest[phrase.first];
      const hasSkipped = upper && upper.at < at - 1 && phrase.baseline - upper.phrase.baseline > 2 * phrase.size;
      if (hasSkipped && !habits.columns.some(({ isRuled }) => isRuled)) yield [upper.at, at];
      latest[phrase.first] = { at, phrase };
    }
    if (!holdsValues(line, habits)) continue;
    if (line.some((one) => isNumeric(one.text) && isClosed(above(one, lines[values] ?? [])))) yield [values, at];
    values = at;
  }
}

/** A rule that passes only some columns leaves cells of the others whole. */
function isRuleBetween(upper: PlacedLine, lower: PlacedLine, rules: readonly Box[]): boolean {
  const [top, bottom] = [median(upper.map(middleY)), median(lower.map(middleY))];
  const between = rules.filter((rule) => rule.top > top && rule.top < bottom);
  return share([...upper, ...lower], (phrase) => between.some((rule) => overlapX(rule, phrase) > 0)) >= 0.5;
}

function isClosed(phrase: Placed | undefined): boolean {
  return phrase !== undefined && !/[±×]$/.test(phrase.text);
}

function above(phrase: Placed, line: PlacedLine): Placed | undefined {
  return line.findLast(({ first, last }) => first <= phrase.last && last >= phrase.first);
}

function habitsOf(lines: readonly PlacedLine[], columns: readonly Column[]): Habits {
  const byColumn = columns.map((_, at) => lines.flatMap((line) => line.filter(({ first }) => first === at)));
  const counts = lines.map((line) => new Set(line.map(({ first }) => first)).size).sort((a, b) => a - b);
  const habits: Habits = {
    columns,
    numeric: byColumn.map((phrases) => share(phrases, ({ text }) => isNumeric(text)) >= 0.5),
    capitalized: byColumn.map(
      (phrases) => /^\P{Ll}/u.test(phrases[0]?.text ?? "") && share(phrases, ({ text }) => /^\p{Lu}/u.test(text)) > 0.2,
    ),
    fullCount: counts[Math.floor(0.85 * counts.length)] ?? 1,
  };
  const pairs = lines
    .slice(1)
    .map((line, at) => ({ line, before: lines[at] ?? [], pitch: pitchOf(lines[at] ?? [], line) }));
  const isWhole = (line: PlacedLine): boolean => holdsValues(line, habits) && line.every(isClosed);
  const sure = pairs.filter(({ line, before }) => isWhole(line) && isWhole(before)).map(({ pitch }) => pitch);
  const size = median(lines.map(sizeOf));
  const stacked = pairs.filter(({ line, before }) => line.some((one) => above(one, before))).map(({ pitch }) => pitch);
  const tightest = Math.min(...stacked.filter((pitch) => pitch > 0.85 * size));
  // With no rows of values to go by, the spacing tells only where it is of two kinds.
  const loose = stacked.filter((pitch) => pitch > 1.15 * tightest);
  habits.rowPitch =
    sure.length > 0
      ? median(sure)
      : loose.length >= Math.max(2, 0.12 * stacked.length)
        ? Math.min(...loose)
        : undefined;
  if (habits.rowPitch && tightest < 0.9 * habits.rowPitch) habits.wrapPitch = tightest;
  return habits;
}

function holdsValues(line: PlacedLine, { numeric }: Habits): boolean {
  const values = line.filter(({ text, first }) => numeric[first] && isNumeric(text) && !CARRIES_ON.test(text));
  return values.length >= Math.max(1, 0.4 * numeric.filter(Boolean).length);
}

/** Above 0 where a line seems to belong to the row of the line before. */
function joinScore(lines: readonly PlacedLine[], at: number, habits: Habits): number {
  const [before = [], line = []] = [lines[at - 1], lines[at]];
  const [pitch, size] = [pitchOf(before, line), Math.max(sizeOf(before), sizeOf(line))];
  const { rowPitch, wrapPitch, fullCount } = habits;
  const stacked = line.flatMap((phrase) => {
    const upper = above(phrase, before);
    return upper ? [wrapScore(upper, phrase, habits)] : [];
  });
  // Cells centred in their row stand between the lines of their neighbours.
  if (stacked.length === 0 && pitch < Math.max(0.85 * size, 0.6 * (rowPitch ?? 0))) return 4 - pitch / size;
  let score =
    stacked.length === 0 ? -1.2 : (Math.min(...stacked) + stacked.reduce((a, b) => a + b) / stacked.length) / 2;
  if (wrapPitch && rowPitch) score += pitch < (wrapPitch + rowPitch) / 2 ? 2.5 : -2.5;
  else if (pitch > 1.7 * size || pitch > 1.15 * (rowPitch ?? Infinity)) score -= 1.5;
  const isFull = (one: PlacedLine): boolean => one[0]?.first === 0 && one.length >= Math.max(2, 0.75 * fullCount);
  // A label that wraps goes on in small letters, so a capital with values starts a row under a heading.
  const isUnderHeading =
    before.length === 1 &&
    before[0]?.first === 0 &&
    line[0]?.first === 0 &&
    /^\p{Lu}/u.test(line[0].text) &&
    line.some(({ text, first }) => habits.numeric[first] && isNumeric(text));
  if (isFull(line) && isFull(before)) score -= 2;
  else if (isUnderHeading) score -= 1;
  else if (isFull(line) || (line[0]?.first === 0 && holdsValues(line, habits)))
    score -= habits.numeric.some(Boolean) ? 0.7 : 1.5;
  else if (line[0]?.first !== 0 && line.length < 0.75 * fullCount) score += 1;
  return score;
}

/** Cells of one column often start alike, as the two lines of one cell do not. */
function patternOf({ text }: Placed): string {
  return text.replace(/\p{N}+/gu, "0").slice(0, 4);
}

/** How much two phrases, one over the other, look like one cell that wraps. */
function wrapScore(upper: Placed, lower: Placed, { columns, capitalized }: Habits): number {
  if (upper.first > 0 && /^[•▪●]/.test(lower.text)) return 0;
  if (LEAVES_OPEN.test(upper.text) || (/\([^)]*$/.test(upper.text) && lower.text.includes(")"))) return 2.5;
  if (CARRIES_ON.test(lower.text) && !CARRIES_ON.test(upper.text)) return 1.5;
  if ((isNumeric(upper.text) && isNumeric(lower.text)) || patternOf(upper) === patternOf(lower)) return -3;
  if (upper.isBold !== lower.isBold || upper.text.endsWith(":") || upper.last !== lower.last) return -2.5;
  if (!/[\p{L}\d]/u.test(upper.text) || !/[\p{L}\d]/u.test(lower.text)) return -2.5;
  const column = columns[upper.first] as Column;
  const hadRoom = widthOf(upper) + widthOf(lower.words[0] ?? lower) + 0.3 * upper.size < widthOf(column);
  const startsSmall = /^\p{Ll}/u.test(lower.text) && capitalized[lower.first];
  const isOutdented =
    lower.left < upper.left - 0.3 * upper.size && Math.abs(lower.left - column.left) < 1 && upper.first === 0;
  return (hadRoom ? -2.2 : 0.3) + (startsSmall ? 2 : 0) - (isOutdented ? 1.5 : 0);
}
