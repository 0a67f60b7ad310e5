import { StringDecoder } from "node:string_decoder";
import { unguarded } from "../../support/table-formats.ts";
import { detectEncoding, readAsBytes, readDecoded } from "./encoding.ts";
import type { Grid, RegularLines, Row, Source } from "./grid.ts";
import { ipacLines, markdownLines } from "./piped-lines.ts";
import { type LineFormat, RecordSplitter, USUAL_SEPARATORS } from "./records.ts";
import { spacedLines, spacingOf } from "./spaced-lines.ts";

const SAMPLE_LENGTH = 200_000;
const MOST_ROWS = 1000;
const SINGLE_COLUMN = "\x1f";

export async function openDelimited(source: Source): Promise<Grid> {
  const { encoding, notes } = await detectEncoding(source);
  let sample = "";
  for await (const text of readDecoded({ path: source.path }, encoding)) {
    sample += text;
    if (sample.length >= SAMPLE_LENGTH && sample.split("\n", 5).length === 5) break;
    if (sample.length >= 20 * SAMPLE_LENGTH) break;
  }
  const lines = sample.split("\n", MOST_ROWS + 1).slice(0, sample.length < SAMPLE_LENGTH ? MOST_ROWS : -1);
  const given = source.options.separator ?? /^"?sep=(.)"?\n/.exec(sample)?.[1];
  const piped = (given ?? "|") === "|" ? (markdownLines(lines) ?? ipacLines(lines)) : undefined;
  const separator = piped?.separator ?? given ?? detectSeparator(sample);
  const format = piped ?? (separator.startsWith(" ") ? spacedLines(lines, separator) : unquotedLines(lines, separator));
  return {
    settings: { format: "text", encoding, separator: separator === SINGLE_COLUMN ? undefined : separator },
    notes,
    headerRows: format?.headerRows,
    unitsRow: format?.unitsRow,
    async *rows(regular) {
      const batches =
        regular && !format && USUAL_SEPARATORS.includes(separator)
          ? readRuns(readAsBytes(source, encoding), separator, regular)
          : readRecords(readDecoded(source, encoding), separator, format);
      for await (const rows of batches) yield rows.map(withoutGuards);
    },
  };
}

function withoutGuards(row: Row): Row {
  const isGuarded = row.line?.includes("'") ?? row.cells.some((cell) => cell.startsWith("'"));
  return isGuarded ? { ...row, line: undefined, cells: row.cells.map(unguarded) } : row;
}

export async function* readRecords(
  texts: AsyncIterable<string>,
  separator: string,
  format?: LineFormat,
): AsyncGenerator<Row[]> {
  const splitter = new RecordSplitter(separator, format);
  for await (const text of texts) yield splitter.push(text);
  yield splitter.push("", true);
}

/** The same rows from `asBytes` text, except that regular lines come in runs. Only the other lines are decoded. */
export async function* readRuns(
  chunks: AsyncIterable<string>,
  separator: string,
  regular: RegularLines,
): AsyncGenerator<Row[]> {
  const [splitter, decoder] = [new RecordSplitter(separator), new StringDecoder("utf8")];
  let isAtLineStart = true;
  for await (const bytes of chunks) {
    const rows: Row[] = [];
    for (let start = 0, misses = 0; start < bytes.length; misses++) {
      const mayRun = isAtLineStart && splitter.unfinished === 0 && splitter.count >= regular.after;
      const run = mayRun ? regular.runAt(bytes, start) : undefined;
      if (run?.lines) {
        rows.push(splitter.pushRun(run));
        [start, misses] = [start + run.bytes.length, 0];
      }
      // The step grows while lines are irregular, and while a quote is open, which is read again at each step.
      const end: number = bytes.indexOf("\n", start + splitter.unfinished + misses ** 2) + 1 || bytes.length;
      for (const row of splitter.push(decoder.write(Buffer.from(bytes.slice(start, end), "latin1")))) rows.push(row);
      [start, isAtLineStart] = [end, bytes[end - 1] === "\n"];
    }
    yield rows;
  }
  yield splitter.push(decoder.end(), true);
}

/** The separator that gives the most rows of one width. */
function detectSeparator(sample: string): string {
  const whole = sample.length < SAMPLE_LENGTH ? `${sample}\n` : sample;
  // One column of decimal commas would otherwise pass for two columns under a title.
  if (/^[^,\n]*\p{L}[^,\n]*\n(-?\d+(,\d+)?\n+)+[-\d,]*$/u.test(whole.slice(0, 5000))) return SINGLE_COLUMN;
  const present = USUAL_SEPARATORS.filter((separator) => whole.includes(separator));
  const [best] = present.map((separator) => fitOf(whole, separator)).sort((a, b) => b.score - a.score);
  // Commas that all stand between digits, in lines with spaces, are decimal or thousands marks.
  const isInNumbers =
    best?.separator === "," &&
    !/^[^#\n]*(\D,|,\D)/m.test(whole) &&
    /\d,\d+ +[-\d]|\d +-?\d+,\d/.test(whole) &&
    !/\d:\d\d,/.test(whole);
  if (best && !isInNumbers && 1.5 * best.score >= Math.min(MOST_ROWS, whole.split("\n").length - 2) && best.score > 0)
    return best.separator;
  const spaced = spacingOf(whole.split("\n", MOST_ROWS + 1).slice(0, -1));
  if (spaced && (isInNumbers || spaced.score > 1.5 * (best?.score ?? 0))) return spaced.separator;
  return best?.score ? best.separator : SINGLE_COLUMN;
}

/** For text whose quotes only ever stand alone in cells, as ditto marks do, in lines that are as wide as the others. */
function unquotedLines(lines: readonly string[], separator: string): LineFormat | undefined {
  if (!lines.some((line) => line.includes('"'))) return undefined;
  const rows = lines.map((line) => line.split(separator)).filter(({ length }) => length > 1);
  const quoted = rows.filter((cells) => cells.some((cell) => cell.includes('"')));
  const isBare = (cell: string): boolean => !cell.includes('"') || /^[\s-]*"[\s-]*$/.test(cell);
  const widths = new Set(rows.filter((cells) => !quoted.includes(cells)).map(({ length }) => length));
  const isAlone = lines.every((line) => line.includes(separator) || !line.includes('"'));
  const isUnquoted = isAlone && quoted.every((cells) => cells.every(isBare) && widths.has(cells.length));
  return isUnquoted ? { separator, split: (line) => ({ cells: line.split(separator) }) } : undefined;
}

function fitOf(sample: string, separator: string): { separator: string; score: number } {
  const lines = sample.split("\n", MOST_ROWS + 1).slice(0, -1);
  const rows = new RecordSplitter(separator, unquotedLines(lines, separator))
    .push(`${lines.join("\n")}\n`)
    .map(({ cells }) => cells)
    .filter((cells) => cells.join("").trim() !== "")
    .slice(0, MOST_ROWS);
  const widths = new Map<number, number>();
  for (const { length } of rows) if (length > 1) widths.set(length, (widths.get(length) ?? 0) + 1);
  const [width = 0, count = 0] = [...widths].sort((a, b) => b[1] * b[0] - a[1] * a[0])[0] ?? [];
  const fitting = rows.filter((cells) => cells.length === width);
  // A cell with a lone quote at its edge was cut out of a quoted one, and "5;275" out of 250,5;275,5.
  const torn = fitting.filter((cells) => cells.some((cell) => /^"[^"]+$|^[^"]*[^\d"]"$|^\d+[;\t]-?\d+$/.test(cell)));
  const parted = rows.filter((cells) => cells.length > 1).length;
  const isIncidental =
    rows[0]?.length === 1 && rows.at(-1)?.length === 1 && parted < rows.length / 2 && count * width < rows.length;
  return { separator, score: isIncidental ? 0 : count - torn.length / 2 };
}
