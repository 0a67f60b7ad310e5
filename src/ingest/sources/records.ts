import { LIMITS, pastLimit, unreadable } from "../limits.ts";
import type { Grid, Row, Run } from "./grid.ts";

/** In order of preference, since a comma turns up inside cells more often than the others do. */
export const USUAL_SEPARATORS = ["\t", ";", ",", "|"];
/** The separator of columns that are aligned with two or more spaces, and whose cells may hold single ones. */
export const WIDE_GAP = "  ";

export type SplitLine = Pick<Row, "cells" | "doubts" | "struck">;

/** A kind of text in which each line is a row, and no one character parts the cells. */
export interface LineFormat extends Pick<Grid, "headerRows" | "unitsRow"> {
  /** What is shown as its separator. */
  separator: string;
  split(line: string, number: number): SplitLine;
}

/**
 * Splits delimited text into rows as it arrives. It is written here because csv-parse is several times too slow
 * for large files, and DuckDB's reader neither takes ragged rows in parallel nor counts blank ones.
 */
export class RecordSplitter {
  #rest = "";
  #count = 0;

  readonly #keepsLines: boolean;

  constructor(
    private readonly separator: string,
    private readonly format?: LineFormat,
  ) {
    this.#keepsLines = USUAL_SEPARATORS.includes(separator);
  }

  /** The rows given so far. */
  get count(): number {
    return this.#count;
  }

  /** The length of the text that does not yet make a row. */
  get unfinished(): number {
    return this.#rest.length;
  }

  /** Numbers lines that need no splitting. */
  pushRun(run: Run): Row {
    const number = this.#count + 1;
    this.#count += run.lines;
    return { number, cells: [], run };
  }

  /** The rows that this text completes. */
  push(chunk: string, isLast = false): Row[] {
    const rows: Row[] = [];
    const isCutOff = isLast && this.#rest + chunk !== "" && !(this.#rest + chunk).endsWith("\n");
    // Text that ends no line is only gathered, or a long line would be searched again with each chunk.
    const text = this.#rest + chunk + (isCutOff ? "\n" : "");
    let start = 0;
    for (
      let end = isLast || chunk.includes("\n") ? text.indexOf("\n") : -1;
      end >= 0;
      end = text.indexOf("\n", start)
    ) {
      const line = text.slice(start, end);
      if (this.format) {
        rows.push({ number: ++this.#count, ...this.format.split(line, this.#count) });
      } else if (!line.includes('"')) {
        const kept = this.#keepsLines ? line : undefined;
        rows.push({ number: ++this.#count, cells: line.split(this.separator), line: kept });
      } else {
        const cells: string[] = [];
        end = this.#readQuotedRow(text, start, cells);
        if (end < 0) break;
        rows.push({ number: ++this.#count, cells });
      }
      start = end + 1;
    }
    this.#rest = start > 0 ? text.slice(start) : text;
    const last = rows.at(-1);
    if (isCutOff && last) last.isCutOff = true;
    const place = `Row ${this.#count + 1}`;
    if (isLast && this.#rest !== "")
      throw unreadable(
        `${place} opens a quote that never closes. Close or remove it, or copy the file again if it was cut off.`,
      );
    if (this.#rest.length > LIMITS.rowLength) {
      throw pastLimit(place, LIMITS.rowLength, "characters", "Look for a quote that never closes");
    }
    return rows;
  }

  /** Fills `cells` and gives the place of the row's line end, or -1 where the text stops short of it. */
  #readQuotedRow(text: string, start: number, cells: string[]): number {
    let lineEnd = text.indexOf("\n", start);
    for (let at = start; ; at++) {
      const opening = afterSpaces(text, at);
      const closing = text[opening] === '"' ? this.#closingQuote(text, opening) : undefined;
      if (closing === -1) return -1;
      if (closing === undefined) {
        const next = text.indexOf(this.separator, at);
        const end = next >= 0 && next < lineEnd ? next : lineEnd;
        cells.push(text.slice(at, end));
        at = end;
      } else {
        cells.push(text.slice(opening + 1, closing).replaceAll('""', '"'));
        at = afterSpaces(text, closing + 1);
        if (at > lineEnd) lineEnd = text.indexOf("\n", at);
        if (lineEnd < 0) return -1;
      }
      if (at === lineEnd) return at;
    }
  }

  /** Undefined where the quote is a part of the text, as in `"Best" sample`; -1 where more text is needed. */
  #closingQuote(text: string, opening: number): number | undefined {
    for (let at = text.indexOf('"', opening + 1); at >= 0; at = text.indexOf('"', at + 1)) {
      const next = text[afterSpaces(text, at + 1)];
      if (next === undefined) break;
      if (text[at + 1] === '"') at++;
      else if (next === this.separator || next === "\n") return at;
      else if (text[at - 1] !== "\\") return undefined;
    }
    return -1;
  }
}

function afterSpaces(text: string, start: number): number {
  let at = start;
  while (text.charCodeAt(at) === 32) at++;
  return at;
}
