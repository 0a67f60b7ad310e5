import type { Reading, Surveyed } from "./columns/decide.ts";
import { SUMMARY_WORDS } from "./layout/summary-rows.ts";
import { LIMITS } from "./limits.ts";
import type { ReadOptions } from "./options.ts";
import type { RegularLines } from "./sources/grid.ts";
import type { StagedColumn } from "./stage.ts";

const MOST_COLUMNS = 1000;
const INTEGER = String.raw`-?(?:0|[1-9]\d{0,14})`;
const FRACTIONS = {
  ".": String.raw`(?:\.\d{1,18}(?:[eE][+-]?\d\d?)?|[eE][+-]\d\d?)?`,
  ",": String.raw`(?:,\d{1,18}(?:[eE][+-]?\d\d?)?)?`,
};
const DAY = String.raw`(?:19|20)\d\d-(?:(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8])|(?:0[13-9]|1[0-2])-(?:29|30)|(?:0[13578]|1[02])-31)`;
const TIME = String.raw`(?!00:00:00)(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d`;
/** Outside ASCII, the UTF-8 of common letters that `cleanText` leaves alone: °, ±, À to ÿ, Greek, and Chinese. */
const STABLE = [
  String.raw`\xc2[\xb0\xb1]|\xc3[\x80-\xbf]`,
  String.raw`\xce[\x91-\xa9\xb1-\xbf]|\xcf[\x80-\x89]`,
  String.raw`(?:\xe4[\xb8-\xbf]|[\xe5-\xe9][\x80-\xbf])[\x80-\xbf]`,
].join("|");

/**
 * One pattern for the lines of a long file that are like its first rows and need no work: every cell is a plain
 * number, an ISO date or clean text, as its column's reading expects. They go to DuckDB without being split.
 * Any other line takes the ordinary path, so it still counts towards its column's type.
 */
export function regularLines(
  head: { columns: readonly StagedColumn[]; rows: number; lastRow: number },
  readings: readonly Reading[],
  separator: string,
  { skipRows }: ReadOptions,
): RegularLines | undefined {
  const { columns, rows } = head;
  const needsEveryCell = columns.some(({ rules }) => rules?.some(({ kind, changes }) => kind === "fills" || !changes));
  if (needsEveryCell || skipRows || columns.length > MOST_COLUMNS) return undefined;
  if (columns.some(({ heading }, index) => heading.at !== index)) return undefined;
  const isRequired = columns.map((column) => isFilled(column, rows));
  // With too few cells, or with no value, a line could be a footnote or a repeat of the header.
  const required = readings.filter((_, at) => isRequired[at]);
  const isFull = required.length > 3 || (required.length > 1 && required.length * 2 >= columns.length);
  if (!isFull || required.every(({ type }) => type === "text")) return undefined;

  const cells = columns.map(
    (column, at) =>
      `(?:${barredCodes(column)}(?:${cellPattern(column, readings[at], separator)}))${isRequired[at] ? "" : "?"}`,
  );
  const line = new RegExp(
    `${repeated(cells.slice(0, -1).map((cell) => `${cell}[${separator}]`))}${cells.at(-1)}\n`,
    "y",
  );
  const summary = new RegExp(`[${separator}"]*(?:${SUMMARY_WORDS})`, "iy");
  const endOfLine = (bytes: string, start: number): number | undefined => {
    line.lastIndex = start;
    summary.lastIndex = start;
    const isRegular = line.test(bytes) && line.lastIndex - start <= LIMITS.cellLength && !summary.test(bytes);
    return isRegular ? line.lastIndex : undefined;
  };
  return {
    after: head.lastRow,
    runAt(bytes, start) {
      let [end, lines] = [start, 0];
      for (let next = endOfLine(bytes, end); next; next = endOfLine(bytes, end), lines++) end = next;
      return { bytes: bytes.slice(start, end), lines };
    },
  };
}

/** Whether nearly all the first rows have this cell, so that a regular line must have it too. */
export function isFilled({ survey }: Surveyed, rows: number): boolean {
  return survey.numbers + survey.dates + survey.words.count >= 0.98 * rows;
}

/** Counts like neighbours instead of spelling each out, since V8 does not optimize a pattern of over 20,000 characters. */
function repeated(patterns: readonly string[]): string {
  const starts = patterns.flatMap((pattern, at) => (pattern === patterns[at - 1] ? [] : [at]));
  return starts.map((start, at) => `(?:${patterns[start]}){${(starts[at + 1] ?? patterns.length) - start}}`).join("");
}

/** Keeps the codes for no data, and any number that starts as they do, on the ordinary path. */
function barredCodes({ rules = [] }: StagedColumn): string {
  const codes = rules.flatMap(({ changes = [] }) => changes).map((code) => code.replace(".", "[.,]"));
  return codes.length > 0 ? `(?!"?(?:${codes.join("|")})(?![1-9]))` : "";
}

/** It admits only kinds of cell that the first rows had, so that skipping their survey changes no decision. */
function cellPattern({ survey, derived }: StagedColumn, reading: Reading | undefined, separator: string): string {
  if (survey.isEmpty) return "";
  // SQL makes the space before a time a T only in a column that has values of its own.
  if (reading?.type === "date")
    return reading.order === "serial" ? "" : `${DAY}(?:[T${derived.hasAny ? " " : ""}]${TIME})?`;
  if (reading?.type === "number") {
    const { decimal, plusMinus } = reading;
    const hasFractions = survey.needs[decimal] > 0 && decimal !== separator;
    const digits = hasFractions ? String.raw`(?:[${decimal}]\d{1,18})?` : "";
    const sign = plusMinus === "±" ? String.raw`\xc2\xb1` : String.raw`\+/-`;
    const uncertain = plusMinus && derived.hasUncertainty ? String.raw`${digits} ?${sign} ?\d{1,9}${digits}|` : "";
    return survey.numbers === 0 ? "" : `${INTEGER}(?:${uncertain}${hasFractions ? FRACTIONS[decimal] : ""})`;
  }
  const words = (barred: string): string => {
    const letter = String.raw`[^\0- \x7f-\xff${barred}]`;
    const start = survey.isSettledAsText || survey.labelLike.padded > 0 ? "(?![#'])" : "(?=[A-Za-z[{])";
    // Each turn of the loop starts with a space or a byte outside ASCII, so a line that fails is not tried in other ways.
    return `${start}(?:${letter}|${STABLE})${letter}*(?:(?: ${letter}| ?(?:${STABLE}))${letter}*)*`;
  };
  return `${words(`"${separator}`)}|"${words('"')}"`;
}
