import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { hint } from "../support/command-hints.ts";
import type { CellRule } from "./cells/detector.ts";
import { plainKind } from "./columns/cells.ts";
import type { Reading, Surveyed } from "./columns/decide.ts";
import { Derived, derive } from "./columns/derive.ts";
import { Survey } from "./columns/survey.ts";
import { Findings, type Settled } from "./findings.ts";
import { BodyFilter } from "./layout/body.ts";
import type { Layout } from "./layout/layout.ts";
import type { Heading } from "./layout/names.ts";
import { raiseDoubts } from "./layout/source-doubts.ts";
import { LIMITS, MB, pastLimit } from "./limits.ts";
import type { ReadOptions } from "./options.ts";
import { isBlank, type Row, type Run } from "./sources/grid.ts";
import { StagedLines } from "./staged-lines.ts";

/** The position of the column that is made of section markers. */
export const SECTION = -1;

export interface StagedColumn extends Surveyed {
  derived: Derived;
  rules?: readonly CellRule[];
}

export interface Staged {
  rows: number;
  columns: StagedColumn[];
  findings: Findings;
  separator: string;
  longestLine: number;
  /** How many of the rows came as regular lines, and so are in no survey. */
  regularRows: number;
}

/** What one pass over a table's body needs. */
export interface Pass {
  layout: Layout;
  headings: readonly Heading[];
  /** By each column's position in the source. */
  rules: ReadonlyMap<number, CellRule[]>;
  options: ReadOptions;
  settled: Settled;
  separator: string;
  batches: AsyncIterable<Row[]> | Iterable<Row[]>;
}

/**
 * Surveys the body of a table. Given readings, it also writes it as regular CSV for DuckDB:
 * the source row, the cells as typed, and then each cell's second field (see derive.ts).
 */
export async function stage(pass: Pass, output?: { path?: string; readings: readonly Reading[] }): Promise<Staged> {
  const [writer, findings] = [new LineWriter(pass, output?.readings), new Findings(pass.settled)];
  const filter = new BodyFilter(pass.layout, pass.options, findings, (row, section) => {
    if (row.doubts) raiseDoubts(row, pass.headings, findings);
    if (row.run) writer.addRun(row.number, row.run);
    else writer.add(row, section);
  });
  async function* chunks(): AsyncGenerator<Buffer> {
    for await (const batch of pass.batches) {
      for (const row of batch) filter.push(row);
      yield writer.lines.take();
    }
    filter.end();
    yield writer.lines.take();
  }
  if (output?.path) await pipeline(chunks, createWriteStream(output.path, { highWaterMark: 4 * MB }));
  else for await (const _ of chunks());
  const { rows, regularRows, columns, lines } = writer;
  return { rows, regularRows, columns, findings, separator: pass.separator, longestLine: lines.longest };
}

class LineWriter {
  rows = 0;
  regularRows = 0;
  readonly lines = new StagedLines();
  readonly columns: StagedColumn[];
  readonly #fills: [at: number, rule: CellRule][];
  readonly #noSecondFields: string;
  /** Whether a whole source line has just the table's columns. */
  readonly #takesLines: boolean;
  #above: string[] = [];

  constructor(
    private readonly pass: Pass,
    private readonly readings: readonly Reading[] | undefined,
  ) {
    const { headings, rules, options, separator } = pass;
    this.columns = headings.map((heading) => ({
      heading,
      survey: new Survey(heading.name, options.number?.includes(heading.name)),
      derived: new Derived(),
      rules: rules.get(heading.at),
    }));
    this.#fills = [...rules].flatMap(([at, own]) =>
      own.filter(({ kind }) => kind === "fills").map((rule): [number, CellRule] => [at, rule]),
    );
    this.#noSecondFields = separator.repeat(headings.length);
    this.#takesLines = this.#fills.length === 0 && headings.every(({ at }, index) => at === index);
  }

  add(row: Row, section: string): void {
    const { columns, readings } = this;
    const { separator } = this.pass;
    const cells = this.#fills.length > 0 ? this.#filled(row.cells) : row.cells;
    let [seconds, written] = ["", 0];
    for (let index = 0; index < columns.length; index++) {
      const column = columns[index] as StagedColumn;
      const cell = column.heading.at === SECTION ? section : cells[column.heading.at];
      const second = cell ? this.#take(cell, row, column, readings?.[index]) : "";
      if (second === "") continue;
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
    this.lines.add(`${row.number}${separator}${typed}${seconds}${this.#noSecondFields.slice(written)}\n`);
  }

  /** Surveys a cell, and gives its second field. */
  #take(cell: string, row: Row, { heading, survey, derived, rules = [] }: StagedColumn, reading?: Reading): string {
    if (cell.length > LIMITS.cellLength) {
      const remedy = `Shorten it, or skip that row ${hint("--skip-rows", row.number)}`;
      throw pastLimit(`A cell in row ${row.number}`, LIMITS.cellLength, "characters", remedy);
    }
    let [label, measure, isNative] = [cell, cell, row.native?.has(heading.at) === true];
    for (const { kind, read } of rules) {
      const next = kind === "fills" || isBlank(measure) ? measure : read(measure, "");
      if (kind === "means") label = next;
      isNative ||= kind === "computes" && next !== measure;
      measure = next;
    }
    const plain = plainKind(measure);
    if (measure === "") survey.missing.add(row.number, cell);
    else if (plain) survey.addPlain(measure, plain, isNative);
    else survey.add(measure, row.number, isNative);
    if (!reading) return "";
    const second = derive(cell, reading.type === "text" ? label : measure, plain, isNative, reading);
    if (second !== "") derived.add(second, reading);
    return second;
  }

  addRun(first: number, run: Run): void {
    this.lines.addRun(first, run, this.pass.separator, this.columns.length);
    this.rows += run.lines;
    this.regularRows += run.lines;
  }

  #filled(source: readonly string[]): string[] {
    const cells = [...source];
    for (const [at, rule] of this.#fills) cells[at] = rule.read(cells[at] ?? "", this.#above[at] ?? "");
    this.#above = cells;
    return cells;
  }

  #field(text: string): string {
    return /["\r\n]/.test(text) || text.includes(this.pass.separator) ? `"${text.replaceAll('"', '""')}"` : text;
  }
}
