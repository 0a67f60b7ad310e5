import { counted } from "../../support/words.ts";
import { unreadable } from "../limits.ts";
import { RowTally, warning } from "../notes.ts";
import type { ReadOptions } from "../options.ts";
import { isBlank, type Row } from "../sources/grid.ts";
import { Asides } from "./asides.ts";
import type { Layout } from "./layout.ts";
import { isEmptyRow, kindOf, sameCells } from "./shape.ts";
import { addsUp, summaryKind } from "./summary-rows.ts";

const KINDS = {
  skipped: "Left out by --skip-rows",
  header: "Set aside as repeats of the header",
  section: "Set aside as section markers",
  summary: "Set aside as summaries",
  footer: "Set aside below the table",
  outside: "Cells beside the table were set aside",
} as const;

/** A row whose fate depends on what follows it. */
interface Held {
  row: Row;
  label: string;
  isAfterGap: boolean;
  summary?: ReturnType<typeof summaryKind>;
}

const MOST_HELD_ROWS = 200;
const MOST_REMEMBERED_CELLS = 20_000;

/** Passes on the rows of data as they stream by, and keeps count of whatever else the body holds. */
export class BodyFilter {
  readonly #tallies = new Map<keyof typeof KINDS | "doubtful" | "blank", RowTally>();
  readonly #asides: Asides;
  readonly #skipped: Set<number>;
  readonly #columns: [first: number, last: number];
  readonly #isDoubleSpaced: boolean;
  #held: Held[] = [];
  /** The kept rows, while they are few enough to check a summary against. */
  readonly #kept: Row[] = [];
  #groupStart = 0;
  #previous: number;
  #section = "";

  constructor(
    private readonly layout: Layout,
    private readonly options: ReadOptions,
    private readonly keep: (row: Row, section: string) => void,
  ) {
    const { headings, shape, bodyAfter } = layout;
    this.#asides = new Asides(layout);
    this.#skipped = new Set(options.skipRows);
    this.#columns = [headings[0]?.at ?? 0, headings.at(-1)?.at ?? 0];
    this.#previous = bodyAfter;
    this.#isDoubleSpaced = shape.rows.every((row, at) => row.number - 1 !== shape.rows[at - 1]?.number);
  }

  push(source: Row): void {
    if (source.number <= this.layout.bodyAfter) return;
    if (source.run) this.#keepRun(source, source.run.lines);
    else if (this.#skipped.has(source.number)) this.#setAside("skipped", source);
    else this.#sort(this.#withinTable(this.#asides.rejoined(source)));
  }

  /** Settles the last rows, and gives the notes. */
  end(): string[] {
    this.#settle(true);
    return [...this.#tallies].map(([kind, { rows, example, count }]) => {
      if (kind === "blank") return `Empty rows among the data were left out, in ${counted(count, "place")}.`;
      if (kind !== "doubtful") return `${KINDS[kind]}: ${rows}, such as ${example}.`;
      return warning(`Kept as data: ${rows}, such as ${example}. If that is a summary or a header, give --skip-rows.`);
    });
  }

  #keepRun(row: Row, length: number): void {
    if (row.number > this.#previous + 1 && !this.#isDoubleSpaced) this.#tally("blank").add(row.number - 1);
    if (this.#held.length > 0) this.#settle(false);
    this.#previous = row.number + length - 1;
    this.keep(row, this.#section);
  }

  #sort(row: Row): void {
    const { keepRows } = this.options;
    const label = row.cells.find((cell) => !isBlank(cell));
    if (label === undefined || (!keepRows && /^\s*[-=_`:]{3}/.test(label) && isEmptyRow(row))) return;
    const isAfterGap = row.number > this.#previous + 1 && !this.#isDoubleSpaced;
    if (isAfterGap) this.#tally("blank").add(row.number - 1);
    this.#previous = row.number;
    const summary = row.isCalculated && kindOf(label) === "value" ? "total" : summaryKind(label);
    if (keepRows) this.#keep(row);
    else if (this.#repeatsHeader(row, label)) this.#setAside("header", row);
    else if (
      summary ||
      this.#asides.isSparse(row) ||
      ((isAfterGap || this.#held.length > 0) && this.#asides.isResult(row))
    ) {
      if (this.#held.push({ row, label, isAfterGap, summary }) > MOST_HELD_ROWS) this.#settle(false);
    } else {
      if (this.#held.length > 0) this.#settle(false);
      this.#keep(row);
    }
  }

  #withinTable(row: Row): Row {
    const [first, last] = this.#columns;
    if (first === 0 && row.cells.length <= last + 1 && row.cells.length <= this.layout.mostFields) return row;
    const outside = row.cells.filter((cell, at) => (at < first || at > last) && !isBlank(cell));
    const fields = row.cells.findLastIndex((cell) => !isBlank(cell)) + 1;
    if (fields > this.layout.mostFields && row.cells.some((cell) => kindOf(cell) === "value")) {
      const problem = `Row ${row.number} has ${fields} fields where the table has ${this.layout.mostFields}`;
      throw unreadable(`${problem}. Quote the cell that holds a separator, or give --skip-rows ${row.number}.`);
    }
    if (outside.length === 0) return row;
    this.#tally("outside").add(row.number, ...outside);
    return { ...row, line: undefined, cells: row.cells.slice(0, last + 1).map((cell, at) => (at < first ? "" : cell)) };
  }

  #repeatsHeader(row: Row, label: string): boolean {
    const { names, units } = this.layout.header;
    const repeats = (other?: Row): boolean => other?.cells.includes(label) === true && sameCells(other, row);
    return this.#columns[1] > 0 && (names.some(repeats) || repeats(units)) && !this.layout.shape.isDataRow(row);
  }

  #settle(isLast: boolean): void {
    const held = this.#held.splice(0);
    const hasSummary = held.some((one) => one.summary && this.#isSummary(one, isLast));
    let isPastEnd = false;
    for (const { row, label, isAfterGap, summary } of held) {
      if (summary && hasSummary) this.#setAside("summary", row);
      else if (summary) {
        if (summary !== "other" && this.layout.shape.valueColumns.size > 0)
          this.#tally("doubtful").add(row.number, ...row.cells.slice(0, 20));
        this.#keep(row);
      } else if (isLast && this.#kept.length > 0 && this.#asides.isFooter(row, isAfterGap || isPastEnd)) {
        this.#setAside("footer", row);
        isPastEnd = true;
      } else if (!isLast && this.#asides.isSection(row, isAfterGap)) {
        this.#setAside("section", row);
        if (!/^\s*(#|\/\/)/.test(label)) this.#section = label.trim();
      } else this.#keep(row);
    }
  }

  #isSummary({ row, label, isAfterGap, summary }: Held, isLast: boolean): boolean {
    const { shape } = this.layout;
    if (this.#kept.length < 2 || (shape.valueColumns.size === 0 && !row.isCalculated)) return false;
    if (row.isCalculated || shape.valueColumns.has(row.cells.indexOf(label)) || (isLast && isAfterGap)) return true;
    if (summary === "other") return false;
    const isUnchecked = this.#kept.length * (this.#columns[1] + 1) >= MOST_REMEMBERED_CELLS;
    if (!isUnchecked && (addsUp(row, this.#kept) || addsUp(row, this.#kept.slice(this.#groupStart)))) return true;
    const hasOtherLabels = [...shape.labelColumns].some(
      (at) => row.cells[at] !== label && kindOf(row.cells[at]) === "word",
    );
    return isLast && !hasOtherLabels && !this.#tallies.has("doubtful") && (summary === "total" || isUnchecked);
  }

  #keep(row: Row): void {
    if (this.#kept.length * (this.#columns[1] + 1) < MOST_REMEMBERED_CELLS) this.#kept.push(row);
    this.keep(row, this.#section);
  }

  #setAside(kind: keyof typeof KINDS, row: Row): void {
    this.#tally(kind).add(row.number, ...row.cells.slice(0, 20));
    this.#groupStart = this.#kept.length;
    this.#previous = Math.max(this.#previous, row.number);
  }

  #tally(kind: keyof typeof KINDS | "doubtful" | "blank"): RowTally {
    const tally = this.#tallies.get(kind) ?? new RowTally();
    this.#tallies.set(kind, tally);
    return tally;
  }
}
