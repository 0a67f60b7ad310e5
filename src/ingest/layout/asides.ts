import { isBlank, type Row } from "../sources/grid.ts";
import type { Layout } from "./layout.ts";
import { filledColumns, kindOf, wordCount } from "./shape.ts";

const FOOTNOTE =
  /^\s*([*†‡§#©]|\/\/|\^[a-z]|[ʰ-ʸᵃ-ᵛᶜᶠ¹²³]|[[(]?[a-e][\])] |(notes?|sources?|abbreviations?|(reaction )?conditions?|注)\s*[:：.])/iu;

/** Tells section markers and footnotes from rows of data that happen to be nearly empty. */
export class Asides {
  readonly #first: number;
  readonly #width: number;
  readonly #hasLongLabels: boolean;
  readonly #hasFullLines: boolean;
  readonly #hasTightFields: boolean;
  readonly #startsWithSection: boolean;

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

  /** For a sparse row with no data after it. */
  isFooter(row: Row, isAfterGap: boolean): boolean {
    const { shape } = this.layout;
    const text = row.cells.find((cell) => !isBlank(cell)) ?? "";
    if (kindOf(text) !== "word") return false;
    const isSetApart = isAfterGap && (shape.valueColumns.size > 0 || wordCount(text) > 3);
    if (this.isSection(row, isAfterGap) || isSetApart || /[:=]\s*$/.test(text)) return true;
    if (shape.valueColumns.has(this.#first) && kindOf(row.cells[this.#first]) === "word") return !shape.isDataRow(row);
    const isSentence = wordCount(text) >= 6 && !this.#hasLongLabels && shape.valueColumns.size > 0;
    return this.#isLone(row) && (isSentence || (FOOTNOTE.test(text) && wordCount(text) > 1));
  }

  #isLone(row: Row): boolean {
    const [only, second] = filledColumns(row);
    return only !== undefined && second === undefined && only <= this.#first && kindOf(row.cells[only]) === "word";
  }
}
