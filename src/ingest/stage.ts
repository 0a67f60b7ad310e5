import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { cleanCell, plainKind } from "./columns/cells.ts";
import type { Reading, Surveyed } from "./columns/decide.ts";
import { type Derived, derive, MISSING } from "./columns/derive.ts";
import { Survey } from "./columns/survey.ts";
import { BodyFilter } from "./layout/body.ts";
import type { Layout } from "./layout/layout.ts";
import type { Heading } from "./layout/names.ts";
import { LIMITS, MB, pastLimit } from "./limits.ts";
import type { ReadOptions } from "./options.ts";
import { isBlank, type Row, type Run } from "./sources/grid.ts";
import { StagedLines } from "./staged-lines.ts";

/** The position of the column that is made of section markers. */
export const SECTION = -1;

export interface StagedColumn extends Surveyed {
  derived: Derived;
}

export interface Staged {
  rows: number;
  columns: StagedColumn[];
  notes: string[];
  separator: string;
  longestLine: number;
  /** How many of the rows came as regular lines, and so are in no survey. */
  regularRows: number;
}

/** What one pass over a table's body needs. */
export interface Pass {
  layout: Layout;
  headings: readonly Heading[];
  options: ReadOptions;
  separator: string;
  batches: AsyncIterable<Row[]> | Iterable<Row[]>;
}

/**
 * Surveys the body of a table. Given readings, it also writes it as regular CSV for DuckDB:
 * the source row, the cells as typed, and then each cell's second field (see derive.ts).
 */
export async function stage(pass: Pass, output?: { path: string; readings: readonly Reading[] }): Promise<Staged> {
  const writer = new LineWriter(pass, output?.readings);
  const filter = new BodyFilter(pass.layout, pass.options, (row, section) =>
    row.run ? writer.addRun(row.number, row.run) : writer.add(row, section),
  );
  let notes: string[] = [];
  async function* chunks(): AsyncGenerator<Buffer> {
    for await (const batch of pass.batches) {
      for (const row of batch) filter.push(row);
      yield writer.lines.take();
    }
    notes = filter.end();
    yield writer.lines.take();
  }
  if (output) await pipeline(chunks, createWriteStream(output.path, { highWaterMark: 4 * MB }));
  else for await (const _ of chunks());
  const { rows, regularRows, columns, lines } = writer;
  return { rows, regularRows, columns, notes, separator: pass.separator, longestLine: lines.longest };
}

class LineWriter {
  rows = 0;
  regularRows = 0;
  readonly lines = new StagedLines();
  readonly columns: StagedColumn[];
  readonly #marks: Set<string>;
  readonly #fillDown: number[];
  readonly #noSecondFields: string;
  /** Whether a whole source line has just the table's columns. */
  readonly #takesLines: boolean;
  #above: string[] = [];

  constructor(
    private readonly pass: Pass,
    private readonly readings: readonly Reading[] | undefined,
  ) {
    const { headings, options, separator } = pass;
    this.columns = headings.map((heading) => ({
      heading,
      survey: new Survey(heading.name, options.number?.includes(heading.name)),
      derived: { hasAny: false, hasSigns: false, hasUncertainty: false },
    }));
    this.#marks = new Set(options.missing?.map((mark) => markKey(cleanCell(mark))));
    this.#fillDown = headings.flatMap(({ name, at }) => (options.fillDown?.includes(name) ? [at] : []));
    this.#noSecondFields = separator.repeat(headings.length);
    this.#takesLines = this.#fillDown.length === 0 && headings.every(({ at }, index) => at === index);
  }

  add(row: Row, section: string): void {
    const { columns, readings } = this;
    const { separator } = this.pass;
    const cells = this.#fillDown.length > 0 ? this.#filledDown(row.cells) : row.cells;
    let [seconds, written] = ["", 0];
    for (let index = 0; index < columns.length; index++) {
      const { heading, survey, derived } = columns[index] as StagedColumn;
      const cell = heading.at === SECTION ? section : cells[heading.at];
      if (!cell) continue;
      if (cell.length > LIMITS.cellLength) {
        throw pastLimit(
          `A cell in row ${row.number}`,
          LIMITS.cellLength,
          "characters",
          "Shorten it, or give --skip-rows",
        );
      }
      const [plain, isNative] = [plainKind(cell), row.native?.has(heading.at) === true];
      const isMarked = this.#marks.size > 0 && this.#marks.has(markKey(cleanCell(cell)));
      if (isMarked) survey.missing.add(row.number, cell);
      else if (plain) survey.addPlain(cell, plain, isNative);
      else survey.add(cell, row.number, isNative);
      const reading = readings?.[index];
      const second = !reading ? "" : isMarked ? MISSING : derive(cell, plain, isNative, reading);
      if (second === "") continue;
      derived.hasAny = true;
      if (reading?.type === "number") {
        derived.hasSigns ||= second.startsWith("=|");
        derived.hasUncertainty ||= /\|\|\|./.test(second);
      }
      seconds += separator.repeat(index + 1 - written) + this.#field(second);
      written = index + 1;
    }
    this.rows++;
    if (!readings) return;
    const typed =
      this.#takesLines && row.line !== undefined && cells.length === columns.length
        ? row.line
        : columns
            .map(({ heading: { at } }) => this.#field(at === SECTION ? section : (cells[at] ?? "")))
            .join(separator);
    this.lines.add(`${row.number}${separator}${typed}${seconds}${this.#noSecondFields.slice(written)}
`);
  }

  addRun(first: number, run: Run): void {
    this.lines.addRun(first, run, this.pass.separator, this.columns.length);
    this.rows += run.lines;
    this.regularRows += run.lines;
  }

  #filledDown(source: readonly string[]): string[] {
    const cells = [...source];
    for (const at of this.#fillDown) if (isBlank(cells[at])) cells[at] = this.#above[at] ?? "";
    this.#above = cells;
    return cells;
  }

  #field(text: string): string {
    return /["\r\n]/.test(text) || text.includes(this.pass.separator) ? `"${text.replaceAll('"', '""')}"` : text;
  }
}

/** The mark -999 also stands for -999.0. */
function markKey(text: string): string {
  return plainKind(text) ? String(Number(text)) : text;
}
