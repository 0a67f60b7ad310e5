import { looksLikeUnit } from "../../notation/stated-unit.ts";
import { labelOf } from "../../papers/captions.ts";
import { startsNote } from "../../papers/footnotes.ts";
import { bareUnit } from "../layout/header-rows.ts";
import { kindOf } from "../layout/shape.ts";
import { type LineFormat, type SplitLine, WIDE_GAP } from "./records.ts";
import {
  cellsOf,
  fittedHeader,
  fittedRow,
  glued,
  IN_THOUSANDS,
  isValue,
  SURELY_THOUSANDS,
  type Word,
  withLongLabel,
  wordsOf,
} from "./spaced-words.ts";

type Span = Pick<Word, "start" | "end">;

const COMMENT = /^\s*(?:#+|%|!|\/\/|;)\s*(?:(?:columns?|fields?):\s*)?/i;
const RULE = /^[\s#=_+-]*$/;
const MOST_HEADER_LINES = 3;

/** Whether spaces part the columns of some lines, by single ones or by wide gaps, and how many lines bear that out. */
export function spacingOf(lines: readonly string[]): { separator: string; score: number } | undefined {
  const { start, body } = longestBody(lines, wordsOf);
  const rows = lines.filter((line) => !RULE.test(line) && !COMMENT.test(line)).map(wordsOf);
  const valued = rows.filter((words) => words.length > 1 && words.some(({ text }) => isValue(text)));
  const header = wordsOf(linesAbove(lines, start)[0]?.line ?? "");
  const gapped = body.filter((line) => /\S(\s{2,}|\t)\S/.test(line));
  const isWide = gapped.length * 2 > body.length;
  const counts = valued.map((words) => words.filter(({ text }) => isValue(text)).length);
  // "Sample 1" and "300 K" under a header of one word are single cells.
  const isOneColumn =
    !isWide && counts.every((count) => count < 2) && (header.length === 1 || valued.length * 2 < rows.length);
  const isProse = !isWide && counts.reduce((sum, count) => sum + count, 0) * 5 < valued.flat().length;
  if (body.length === 0 || isOneColumn || isProse || body.length * 10 < rows.length - 20) return undefined;
  const hasTightNumbers = (line: string): boolean =>
    /(^|\s)[-+]?[\d.]+(e[-+]?\d+)? [-+]?[\d.]+(e[-+]?\d+)?(\s|$)/i.test(line);
  return { separator: isWide && !body.some(hasTightNumbers) ? WIDE_GAP : " ", score: valued.length + 1 };
}

/** Columns that spaces part. Cells and names may hold spaces too, and in aligned columns a cell may be blank. */
export function spacedLines(lines: readonly string[], separator: string): LineFormat {
  const isWide = separator === WIDE_GAP;
  const tokensOf = (line: string): Word[] => (isWide ? glued(wordsOf(line), () => true) : wordsOf(line));
  const { start, body } = longestBody(lines, tokensOf);
  const above = linesAbove(lines, start);
  const rows = body.map(tokensOf);
  const header = wordsOf(
    above.find(({ line }) => !COMMENT.test(line))?.line ?? above[0]?.line.replace(COMMENT, "") ?? "",
  );
  const hasGaps = body.some((line) => /\S {2,}\S/.test(line));
  const spans = hasGaps ? (alignedSpans(rows, header) ?? alignedSpans(body.map(wordsOf), header)) : undefined;
  const count =
    spans && (isWide || new Set(rows.map(({ length }) => length)).size > 1) ? spans.length : columnCount(rows, header);
  const placed = spans?.length === count ? (words: Word[]): string[] => inSpans(words, spans) : undefined;
  const headers = headerLines(above, count, placed);
  const exact = rows.filter(({ length }) => length === count);
  const [labelAt, secondLabel] = [...Array(count).keys()].filter((at) =>
    exact.some((row) => kindOf(row[at]?.text) === "word"),
  );
  const bodyLines = new Set(body);
  const narrowed = (words: readonly Word[]): Word[] =>
    labelAt !== undefined && secondLabel === undefined ? withLongLabel(words, count, labelAt) : fittedRow(words, count);
  const spacing = isWide ? "no" : spacedThousands(rows, count);
  // A header's names hold spaces, so a line over it that has one word for each column does so by chance.
  const hasLongNames = [...headers.values()].some(({ cells }) => cells.some((name) => name.includes(" ")));
  const isText = (line: string, number: number): boolean =>
    isCaption(line) ||
    (!bodyLines.has(line) && !hasGaps && (number <= start ? hasLongNames : startsNote(line) && !/\d$/.test(line)));

  const split = (line: string, number: number): SplitLine => {
    const named = headers.get(line);
    if (named) return named;
    const words = wordsOf(line);
    const isOff = COMMENT.test(line) && !bodyLines.has(line);
    if (isOff || RULE.test(line)) return { cells: [isOff ? line.trim() : line.trim() && "---"] };
    if (isText(line, number)) return { cells: [line.trim()] };
    const tokens = isWide ? glued(words, () => true) : words;
    if (tokens.length === count) return { cells: cellsOf(tokens) };
    const values = words.filter(({ text }) => isValue(text)).length;
    const isLikeRow =
      bodyLines.has(line) || (number > start && values > 0 && (isWide ? tokens.length > 1 : values * 2 >= count));
    if (!isLikeRow)
      return {
        cells:
          isWide || (values === 0 && number > start && isValue(wordsOf(lines[number] ?? "")[1]?.text ?? ""))
            ? cellsOf(tokens)
            : [line.trim()],
      };
    const source = words.length >= count && tokens.length < count && !placed ? words : tokens;
    const sure = glued(source, SURELY_THOUSANDS, source.length - count);
    const [fitted, grouped] = [narrowed(sure), narrowed(glued(sure, IN_THOUSANDS, sure.length - count))];
    if (!placed && spacing !== "no" && grouped.length === count && cellsOf(grouped).join() !== cellsOf(fitted).join()) {
      const why = 'In rows such as "Pd 1 200", a space may part thousands, or a number may belong to the name.';
      const [likelier, other] = spacing === "yes" || fitted.length > count ? [grouped, fitted] : [fitted, grouped];
      return {
        cells: cellsOf(likelier),
        doubts: other.length === count ? [{ why, other: cellsOf(other) }] : undefined,
      };
    }
    if (placed && (tokens.length < count || fitted.length !== count)) return { cells: placed(words) };
    const why = "Some rows have fewer cells than there are columns, and their spaces do not show which are blank.";
    const first = fitted.findIndex(({ text }) => isValue(text));
    const unsure =
      fitted.length < count && first >= 0 && fitted.length > 1
        ? [...Array(count).keys()].slice(Math.max(1, first))
        : [];
    return { cells: cellsOf(fitted), doubts: unsure.length > 0 ? unsure.map((at) => ({ at, why })) : undefined };
  };
  return { separator, split };
}

/** A table's caption, or a page's banner. */
function isCaption(line: string): boolean {
  if (/\b(page|seite):? +\d+( ?(of|von|\/) ?\d+)?\s*$/i.test(line)) return true;
  return (
    labelOf(line.trim()) !== undefined &&
    /^\D*\d+[a-z]?(?:[.:|] *| +)\p{L}{2}/u.test(line) &&
    !/\S {2}.*\S {2}|\t/.test(line)
  );
}

/** Whether a table parts thousands by spaces. It does not if it writes 1200, or counts its rows as in Run 1 and Run 2. */
function spacedThousands(rows: readonly Word[][], count: number): "yes" | "no" | "perhaps" {
  const long = rows.filter(({ length }) => length > count);
  if (long.some((row) => glued(row, SURELY_THOUSANDS).length < row.length)) return "yes";
  const isCounted =
    long.length > 1 && long.length === rows.length && new Set(long.map(([first]) => first?.text)).size === 1;
  const unyearly = /^(?!(?:19|20)\d\d$)\d{4,}/;
  return isCounted || rows.some((row) => row.slice(1).some(({ text }) => unyearly.test(text))) ? "no" : "perhaps";
}

/** The longest stretch of lines with values, where comments, rules and empty lines do not count. */
function longestBody(lines: readonly string[], tokensOf: (line: string) => Word[]): { start: number; body: string[] } {
  let [best, current] = [
    { start: 0, body: [] as string[] },
    { start: 0, body: [] as string[] },
  ];
  for (const [at, line] of lines.entries()) {
    if (
      RULE.test(line) ||
      (COMMENT.test(line) && !/^\s*#\d+\s/.test(line)) ||
      (/^\s*#/.test(line) && /^\s*[-\d.]/.test(lines[at - 1] ?? ""))
    )
      continue;
    const words = wordsOf(line);
    const values = words.filter(({ text }) => isValue(text)).length;
    const isSetting = words.some(({ text }) => /[:=]$/.test(text));
    const isProse =
      !/\S {2}/.test(line) && values * 3 < words.length && values < 2 && !isValue(words.at(-1)?.text ?? "");
    if (values === 0 || isSetting || isProse || isCaption(line)) current = { start: at + 1, body: [] };
    else if (tokensOf(line).length > 1) {
      if (current.body.push(line) === 1) current.start = at;
      if (current.body.length > best.body.length) best = current;
    }
  }
  return best;
}

/** The lines right above the body, lowest first. */
function linesAbove(lines: readonly string[], start: number): { line: string; isUnits: boolean }[] {
  const above = lines
    .slice(0, start)
    .filter((line) => !RULE.test(line) && !isCaption(line))
    .slice(-MOST_HEADER_LINES)
    .reverse();
  const found = above.map((line) => {
    const words = wordsOf(line.replace(COMMENT, ""));
    const units = words.filter(({ text }) => looksLikeUnit(bareUnit(text)) || /^(-+|[([].*[)\]])$/.test(text));
    return { line, isUnits: units.length >= 0.7 * words.length && above.length > 1 };
  });
  return found[0]?.isUnits && found[1]
    ? [found[1], found[0]]
    : found.filter(
        ({ line }, at) => at === 0 || (COMMENT.test(found[0]?.line ?? "") && at === 1 && !COMMENT.test(line)),
      );
}

function headerLines(
  above: readonly { line: string; isUnits: boolean }[],
  count: number,
  placed: ((words: Word[]) => string[]) | undefined,
): Map<string, SplitLine> {
  const found = new Map<string, SplitLine>();
  // A comment between the names and the data is only a comment.
  const hasPlainNames = above.some(
    ({ line, isUnits }) => !isUnits && !COMMENT.test(line) && wordsOf(line).length >= count,
  );
  for (const { line, isUnits } of above) {
    const mark = COMMENT.exec(line)?.[0] ?? "";
    const words = wordsOf(" ".repeat(mark.length) + line.slice(mark.length));
    if (mark && hasPlainNames && !isUnits) continue;
    const listed = line
      .slice(mark.length)
      .split(/[,;|\t]/)
      .map((name) => name.trim());
    const { names, other } = isUnits ? { names: words, other: undefined } : fittedHeader(words, count);
    const isProse =
      /[:.]$/.test(line.trim()) ||
      (!/[([/]|\S {2}/.test(line.slice(mark.length)) &&
        words.length > count &&
        (mark !== "" || words.length > 2 * count));
    if (listed.length === count) found.set(line, { cells: listed });
    else if (mark.trim() === "#" && names.length === count - 1 && !isUnits)
      found.set(line, { cells: ["#", ...cellsOf(names)] });
    else if (names.length === count && !other && !isProse) found.set(line, { cells: cellsOf(names) });
    else if (placed && /\S {2}|^ {2}/.test(line)) found.set(line, { cells: placed(words) });
    else if (names.length === count && !isProse) {
      const why = `The words of the header can be parted in more than one way. They were read as "${cellsOf(names).join(" | ")}".`;
      found.set(line, { cells: cellsOf(names), doubts: other && [{ why, other: cellsOf(other) }] });
    } else if (!mark && names.length < count && names.length > 1) found.set(line, { cells: cellsOf(names) });
  }
  return found;
}

/** The commonest count of cells, or a lower one that the header or some rows have and that the others can be brought to. */
function columnCount(rows: readonly Word[][], header: readonly Word[]): number {
  const counts = new Map<number, number>();
  for (const { length } of rows) counts.set(length, (counts.get(length) ?? 0) + 1);
  const [usual = 1] = [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0] ?? [];
  const most = header.length > 1 ? fittedHeader(header, 1 + Math.max(...counts.keys())).names.length : usual;
  const named = fittedHeader(header, usual).names.length;
  const fits = (count: number, ways?: number): boolean =>
    rows.every((row) => fittedRow(row, count, ways).length <= count);
  if (named > 1 && named < usual && fits(named, counts.size > 1 || named < usual - 1 ? undefined : 2)) return named;
  const least = Math.min(...counts.keys());
  if (least < usual && fits(least, 4) && fittedHeader(header, least).names.length <= least) return least;
  return counts.has(most) && most > usual && !fits(usual, 4) ? most : usual;
}

/** The stretches that the cells of each column cover, if no row has two cells in one. */
function alignedSpans(rows: readonly Word[][], header: readonly Word[]): Span[] | undefined {
  const merged = (all: readonly Span[]): Span[] => {
    const spans: Span[] = [];
    for (const { start, end } of all.toSorted((a, b) => a.start - b.start)) {
      const last = spans.at(-1);
      if (last && start < last.end) last.end = Math.max(last.end, end);
      else spans.push({ start, end });
    }
    return spans;
  };
  const spans = merged(rows.flat());
  const isAligned = (some: Span[]): boolean =>
    rows.every((row) => new Set(row.map((word) => nearest(word, some))).size === row.length);
  if (spans.length < 2 || !isAligned(spans)) return undefined;
  // The header shows columns that are blank throughout, and joins the ragged parts of one.
  const names = glued(header, () => true);
  const withNames = merged([...spans, ...names]);
  if (names.length !== spans.length && withNames.length === names.length && isAligned(withNames)) return withNames;
  // A few short rows that are not aligned may still miss each other's cells.
  const isFilled =
    rows.some((row) => row.length === spans.length) ||
    (fittedHeader(header, spans.length).names.length === spans.length &&
      rows.some((row) => row.length !== names.length));
  return isFilled ? spans : undefined;
}

function nearest({ start, end }: Span, spans: readonly Span[]): number {
  const overlaps = spans.map((span) => Math.min(end, span.end) - Math.max(start, span.start));
  return overlaps.indexOf(Math.max(...overlaps));
}

function inSpans(words: readonly Word[], spans: readonly Span[]): string[] {
  const cells = spans.map((): Word[] => []);
  const covers = (word: Word): number => spans.filter(({ start, end }) => start < word.end && end > word.start).length;
  for (const phrase of glued(words, () => true)) {
    const parts =
      covers(phrase) > 1 ? words.filter(({ start }) => start >= phrase.start && start < phrase.end) : [phrase];
    for (const part of parts) cells[nearest(part, spans)]?.push(part);
  }
  return cells.map((parts) => cellsOf(parts).join(" "));
}
