import { plainKind } from "../columns/cells.ts";
import { isBlank, type Row } from "../sources/grid.ts";
import type { Layout } from "./layout.ts";
import { filledColumns, kindOf, sameCells, wordCount } from "./shape.ts";

const FOOTNOTE =
  /^\s*([*†‡§#©]|\/\/|\^[a-z]|[ʰ-ʸᵃ-ᵛᶜᶠ¹²³]|[[(]?[a-e][\])] |\d\) |(notes?|sources?|abbreviations?|(reaction )?conditions?|注)\s*[:：.])/iu;

/** A note whose letter lost its formatting: "a Isolated yield". */
const LETTERED_NOTE = /^\s*[[(]?[a-h](?:[\]).:]? +\S+ +\S|[\]).:]? +\p{L}{4}|\p{Lu}\p{Ll}{2}\S* \S)/u;
const PAGE = /\b(page|seite|sheet|continued|restart\w*|printed)\b|\d:\d\d|\d[-/.]\d+[-/.]\d/i;

/** A line without its numbers, which differ from page to page. */
function outlineOf({ cells }: Row): string {
  return cells.slice(0, 20).join(" ").replace(/\d+/g, "0").replace(/\s+/g, " ").trim();
}

/** Tells section markers and footnotes from rows of data that happen to be nearly empty. */
export class Asides {
  readonly #first: number;
  readonly #width: number;
  readonly #hasLongLabels: boolean;
  readonly #hasFullLines: boolean;
  readonly #hasTightFields: boolean;
  readonly #startsWithSection: boolean;
  readonly #firstValue: number | undefined;
  /** The outline of each line above the header, and its text. */
  readonly #preamble: Map<string, string>;
  /** The name of the first block, where later blocks have theirs above their repeats of the header. */
  readonly firstSection: string;

  constructor(private readonly layout: Layout) {
    const { shape, headings, bodyAfter, mostFields } = layout;
    this.#first = headings.find(({ typed }) => typed !== "")?.at ?? headings[0]?.at ?? 0;
    this.#width = headings.length;
    this.#hasLongLabels = shape.bodySample.some(({ cells }) => wordCount(cells[this.#first]) > 4);
    this.#hasFullLines = shape.bodySample.every(({ cells }) => cells.length >= mostFields);
    this.#hasTightFields = layout.header.names.some(({ cells }) => !cells[1]?.startsWith(" "));
    const body = shape.rows.filter((row) => row.number > bodyAfter);
    const lone = body.flatMap((row, at) => (this.#isLone(row) ? [at] : []));
    const isDense = body.every((row) => this.#isLone(row) || filledColumns(row).length >= 0.8 * this.#width);
    const leadsRows = lone.every((at) => !lone.includes(at + 1) && !lone.includes(at + 2) && at + 2 < body.length);
    this.#startsWithSection = lone[0] === 0 && lone.length > 1 && isDense && leadsRows && shape.valueColumns.size > 1;
    this.#firstValue = [...shape.valueColumns].sort((a, b) => a - b)[0];
    const worded = layout.above.filter((row) => row.cells.some((cell) => kindOf(cell) === "word"));
    this.#preamble = new Map(worded.map((row) => [outlineOf(row), row.cells.join("").trim()]));
    const [names] = layout.header.names;
    const second = body.findIndex((row) => names && sameCells(row, names));
    const [own, next] = [layout.above.at(-1), body[second - 1]];
    this.firstSection = own && next && this.#isLone(own) && this.namesBlock(next) ? own.cells.join("").trim() : "";
  }

  /** Whether a row could be a line of a page's banner: it has no value where values start, or it is like the preamble. */
  mayBeBanner(row: Row): boolean {
    if (this.#firstValue === undefined) return false;
    const kind = kindOf(row.cells[this.#firstValue]);
    if (this.#preamble.size > 0 && !plainKind(row.cells[this.#first] ?? "") && this.#preamble.has(outlineOf(row)))
      return true;
    return (kind === "word" || kind === "blank") && !this.layout.shape.isDataRow(row);
  }

  /** Whether a line is one from above the header again, or the like of one that only numbers the page. */
  repeatsPreamble(row: Row): boolean {
    const [text, first] = [row.cells.join("").trim(), this.#preamble.get(outlineOf(row))];
    return first !== undefined && !this.layout.shape.isDataRow(row) && (first === text || PAGE.test(text));
  }

  /** For a line above a repeat of the header. */
  namesBlock(row: Row): boolean {
    const text = row.cells.join("").trim();
    return this.#isLone(row) && !PAGE.test(text) && !/^\W/.test(text) && this.#preamble.get(outlineOf(row)) !== text;
  }

  /** Whether a text file stops short within what began as a row of data. */
  isCutShort(row: Row, isAfterGap: boolean): boolean {
    if (!row.isCutOff || row.cells.length >= this.layout.mostFields || isAfterGap) return false;
    const { shape, bodyAfter, mostFields } = this.layout;
    const rows = shape.rows.filter((other) => other.number > bodyAfter && other.number < row.number);
    const [first = ""] = row.cells;
    if (rows.length === 0 || rows.some(({ cells }) => cells.length < mostFields && shape.isDataRow({ ...row, cells })))
      return false;
    if (shape.valueColumns.has(0)) return /^\s*[-+]?[\d.]/.test(first) && wordCount(first) < 3;
    const isProse = wordCount(first) > 2 && !this.#hasLongLabels;
    return (
      !isProse &&
      !FOOTNOTE.test(first) &&
      !LETTERED_NOTE.test(first) &&
      !/^\W|[:=]|^(end|eof|total|sum|mean|average)\b/i.test(first)
    );
  }

  /** A line of prose as one cell, where its commas had split it. */
  rejoined(row: Row): Row {
    const [first = "", second] = row.cells;
    if (!second?.startsWith(" ") || !this.#hasTightFields || wordCount(first) < 2) return row;
    const isProse = row.cells.slice(1).every((cell) => cell.startsWith(" ") && kindOf(cell) !== "blank");
    const isOdd = row.cells.length !== this.layout.mostFields || FOOTNOTE.test(first);
    return isProse && isOdd && row.line !== undefined ? { number: row.number, cells: [row.line] } : row;
  }

  /** Whether a row has so few cells that it needs a closer look. */
  isSparse(row: Row): boolean {
    let filled = 0;
    for (const cell of row.cells) if (!isBlank(cell) && ++filled > 3) return false;
    return this.#width > 1 && (filled === 1 || filled * 2 < this.#width);
  }

  /** Whether a row is a name and a value, where the table starts with numbers. */
  isResult(row: Row): boolean {
    const isMisfit = this.layout.shape.valueColumns.has(this.#first) && kindOf(row.cells[this.#first]) === "word";
    return isMisfit && filledColumns(row).length === 2;
  }

  isSection(row: Row, isAfterGap: boolean): boolean {
    if (!this.#isLone(row)) return false;
    const { shape } = this.layout;
    const isShortLine = this.#hasFullLines && row.cells.length === 1 && this.#width > 2;
    const isSpanning = shape.spansFrom(row).length > 0;
    const isSetApart = isAfterGap && shape.valueColumns.size > 1;
    return shape.valueColumns.has(this.#first) || isSpanning || isShortLine || isSetApart || this.#startsWithSection;
  }

  /** For a row with no data after it. */
  isFooter(row: Row, isSlight: boolean, isAfterGap: boolean): boolean {
    const { shape } = this.layout;
    const [text = "", note, third] = row.cells.filter((cell) => !isBlank(cell));
    // A note's mark may stand in a cell of its own, and its commas may have split it.
    const isMark = /^\s*[[(^]?([a-h]|[*†‡§]+)[\])]?\s*$/.test(text) && third === undefined && wordCount(note) > 1;
    const isOfLetters =
      isMark && shape.rows.some((other) => shape.isDataRow(other) && /^[a-h]$/.test(other.cells[0] ?? ""));
    if (
      ((isMark && !isOfLetters && /^\s*\p{L}/u.test(note ?? "")) || LETTERED_NOTE.test(text)) &&
      shape.valueColumns.size > 0 &&
      !shape.isDataRow(row)
    )
      return true;
    if (!isSlight || (kindOf(text) !== "word" && !/^\s*[-\d.]+ ?[=:]/.test(text))) return false;
    if (/\S ?= ?\S|\S: \S/.test(text) && wordCount(text) > 1 && this.#isLone(row) && shape.valueColumns.size > 0)
      return true;
    const isSetApart = isAfterGap && (shape.valueColumns.size > 0 || wordCount(text) > 3);
    if (this.isSection(row, isAfterGap) || isSetApart || /[:=]\s*$/.test(text)) return true;
    if (shape.valueColumns.has(this.#first) && kindOf(row.cells[this.#first]) === "word") return !shape.isDataRow(row);
    if (this.#isLone(row) && /^\s*([-–] ?\d+ ?[-–]|(page|seite) \d+( ?(of|von|\/) ?\d+)?)\s*$/i.test(text)) return true;
    const isSentence =
      wordCount(text) >= 6 && !this.#hasLongLabels && (shape.valueColumns.size > 0 || /\.\s*$/.test(text));
    return this.#isLone(row) && (isSentence || (FOOTNOTE.test(text) && wordCount(text) > 1));
  }

  #isLone(row: Row): boolean {
    const [only, second] = filledColumns(row);
    return only !== undefined && second === undefined && only <= this.#first && kindOf(row.cells[only]) === "word";
  }
}
