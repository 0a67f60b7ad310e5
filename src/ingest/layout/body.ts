import { hint } from "../../support/command-hints.ts";
import { counted } from "../../support/words.ts";
import type { Findings } from "../findings.ts";
import { unreadable } from "../limits.ts";
import { RowTally } from "../notes.ts";
import type { ReadOptions } from "../options.ts";
import { isBlank, type Row } from "../sources/grid.ts";
import { Asides } from "./asides.ts";
import type { Layout } from "./layout.ts";
import { type Screen, screensFor } from "./screens.ts";
import { isEmptyRow, kindOf, sameCells } from "./shape.ts";
import { type Claim, Summaries } from "./summary-rows.ts";

const KINDS = {
  skipped: `Skipped as asked ${hint("--skip-rows")}`,
  comment: "Set aside as comments",
  struck: "Set aside as struck through",
  hidden: "Set aside as hidden",
  header: "Set aside as repeats of the header",
  section: "Set aside as section markers",
  summary: "Set aside as summaries",
  footer: "Set aside below the table",
  outside: "Cells beside the table were set aside",
} as const;

type Kind = keyof typeof KINDS;

/** A row whose fate depends on what follows it. */
interface Held {
  row: Row;
  label: string;
  isAfterGap: boolean;
  /** It is nearly empty, or a name and a value. */
  isSlight: boolean;
  /** It is no row of data if the header comes again after it. */
  mayBeBanner: boolean;
  claim?: Claim;
  /** Its count of fields, where that is more than the table's. */
  excess?: number;
}

const MOST_HELD_ROWS = 1000;
const MOST_PROSE_LINES = 200;

/** Passes on the rows of data as they stream by, and keeps count of whatever else the body holds. */
export class BodyFilter {
  /** The text that stands between, beside and below the rows. */
  readonly prose: string[] = [];
  readonly #tallies = new Map<Kind | "blank", RowTally>();
  readonly #asides: Asides;
  readonly #summaries: Summaries;
  readonly #screens: Screen[];
  readonly #columns: [first: number, last: number];
  readonly #isDoubleSpaced: boolean;
  #held: Held[] = [];
  #hasData = false;
  #previous: number;
  #section: string;

  constructor(
    private readonly layout: Layout,
    private readonly options: ReadOptions,
    private readonly findings: Findings,
    private readonly keep: (row: Row, section: string) => void,
  ) {
    const { headings, shape, bodyAfter } = layout;
    this.#asides = new Asides(layout);
    this.#summaries = new Summaries(shape, findings);
    this.#screens = screensFor(layout, options, findings);
    this.#columns = [headings[0]?.at ?? 0, headings.at(-1)?.at ?? 0];
    this.#previous = bodyAfter;
    this.#section = options.keepRows ? "" : this.#asides.firstSection;
    this.#isDoubleSpaced = shape.rows.every((row, at) => row.number - 1 !== shape.rows[at - 1]?.number);
  }

  get hasSummaries(): boolean {
    return this.#tallies.has("summary");
  }

  push(source: Row): void {
    if (source.number <= this.layout.bodyAfter) return;
    if (source.run) {
      this.#keepRun(source, source.run.lines);
      return;
    }
    let row = source;
    for (const screen of this.#screens) {
      const passed = screen(row);
      if (typeof passed === "string") {
        this.#setAside(passed, row);
        return;
      }
      row = passed;
    }
    this.#sort(this.#asides.rejoined(row));
  }

  /** Settles the last rows, and notes what was set aside. */
  end(): void {
    this.#settle(true);
    for (const [kind, { rows, example, count }] of this.#tallies) {
      this.findings.notes.push(
        kind === "blank"
          ? `Empty rows among the data were left out, in ${counted(count, "place")}.`
          : `${KINDS[kind]}: ${rows}, such as ${example}.`,
      );
    }
  }

  #keepRun(row: Row, length: number): void {
    if (row.number > this.#previous + 1 && !this.#isDoubleSpaced) this.#tally("blank").add(row.number - 1);
    if (this.#held.length > 0) this.#settle(false);
    this.#previous = row.number + length - 1;
    this.#keep(row);
  }

  #sort(source: Row): void {
    const { keepRows } = this.options;
    const excess = this.#excessOf(source);
    const row = excess ? source : this.#withinTable(source);
    const label = row.cells.find((cell) => !isBlank(cell));
    if (label === undefined || (!keepRows && /^\s*[-=_`:]{3}/.test(label) && isEmptyRow(row))) return;
    const isAfterGap = row.number > this.#previous + 1 && !this.#isDoubleSpaced;
    if (isAfterGap) this.#tally("blank").add(row.number - 1);
    this.#previous = row.number;
    if (this.#asides.isCutShort(row, isAfterGap)) {
      const problem = `The file ends in the middle of row ${row.number}, so it seems to be cut off`;
      throw unreadable(
        `${problem}. Copy it again, or skip that row ${hint("--skip-rows", row.number)} to read the rows before.`,
      );
    }
    if (keepRows) this.#keep(row, excess);
    else if (this.#repeatsHeader(row, label) || this.#changesUnits(row, label)) this.#startPage(row);
    else {
      const claim = this.#summaries.claimOf(row);
      const isApart = isAfterGap || this.#held.length > 0;
      const isSlight = this.#asides.isSparse(row) || (isApart && this.#asides.isResult(row));
      const mayBeBanner = excess !== undefined || this.#asides.mayBeBanner(row);
      if (!claim && !isSlight && !mayBeBanner) {
        if (this.#held.length > 0) this.#settle(false);
        if (isAfterGap) this.#summaries.endGroup();
        this.#keep(row);
      } else if (this.#held.push({ row, label, isAfterGap, isSlight, mayBeBanner, claim, excess }) > MOST_HELD_ROWS) {
        this.#settle(false);
      }
    }
  }

  #excessOf({ cells }: Row): number | undefined {
    if (cells.length <= this.layout.mostFields) return undefined;
    const fields = cells.findLastIndex((cell) => !isBlank(cell)) + 1;
    return fields > this.layout.mostFields && cells.some((cell) => kindOf(cell) === "value") ? fields : undefined;
  }

  #withinTable(row: Row): Row {
    const [first, last] = this.#columns;
    if (first === 0 && row.cells.length <= last + 1) return row;
    const outside = row.cells.filter((cell, at) => (at < first || at > last) && !isBlank(cell));
    if (outside.length === 0) return row;
    this.#tally("outside").add(row.number, ...outside);
    this.#addProse(outside);
    return { ...row, line: undefined, cells: row.cells.slice(0, last + 1).map((cell, at) => (at < first ? "" : cell)) };
  }

  #repeatsHeader(row: Row, label: string): boolean {
    const { names, units, descriptions } = this.layout.header;
    const repeats = (other?: Row): boolean =>
      other?.cells.some((cell) => cell.length <= label.length + 20 && label.includes(cell.trim() || "\0")) === true &&
      sameCells(other, row);
    const isRepeat = names.some(repeats) || repeats(units) || descriptions.some(repeats);
    return isRepeat && this.#columns[1] > 0 && (!this.layout.shape.isDataRow(row) || kindOf(label) === "word");
  }

  /** The header again with other units leaves those columns in doubt, since their numbers no longer compare. */
  #changesUnits(row: Row, label: string): boolean {
    const { header, headings, shape } = this.layout;
    const [names] = header.names;
    if (!names?.cells.includes(label) || !shape.isLabelRow(row)) return false;
    const stemOf = (cell = ""): string => cell.replace(/[([/,].*/, "").trim();
    if (headings.some(({ at }) => stemOf(row.cells[at]) !== stemOf(names.cells[at]))) return false;
    for (const { at, name } of headings.filter(({ at }) => row.cells[at]?.trim() !== names.cells[at]?.trim())) {
      const why = `Row ${row.number} repeats the header with "${row.cells[at]}" for "${name}". Add the two blocks apart.`;
      this.findings.choose({
        id: `units:${name}`,
        column: name,
        why,
        readings: [["first", "All rows are in the first unit"]],
      });
    }
    return true;
  }

  /** The lines right above a repeat of the header belong to it, unless they name the block below. */
  #startPage(header: Row): void {
    const start = this.#held.findLastIndex(({ mayBeBanner, claim }) => !mayBeBanner || claim?.statistic) + 1;
    const banner = this.#held.splice(start);
    this.#settle(false);
    for (const { row, label } of banner) {
      const isSection = this.#asides.namesBlock(row);
      if (isSection) this.#section = label.trim();
      this.#setAside(isSection ? "section" : "header", row);
    }
    this.#setAside("header", header);
  }

  #settle(isLast: boolean): void {
    const held = this.#held.splice(0);
    const hasCompany = held.filter(({ claim }) => claim?.statistic).length > 1;
    let [isPastEnd, isAfterSummary] = [false, false];
    for (const [at, { row, label, isAfterGap, isSlight, claim, excess }] of held.entries()) {
      const isLastOfKind = isLast && (claim?.statistic !== undefined || held.length - at < 6);
      const setting = { isLast: isLastOfKind, isAfterGap, isAfterSummary, hasCompany };
      if (claim && this.#summaries.isSummary(row, claim, setting)) {
        this.#setAside("summary", row);
        isAfterSummary = true;
      } else if (this.#asides.repeatsPreamble(row) && this.#hasData) this.#setAside("header", row);
      else if (isLast && this.#hasData && this.#asides.isFooter(row, isSlight, isAfterGap || isPastEnd)) {
        this.#setAside("footer", row);
        isPastEnd = true;
      } else if (!isLast && isSlight && this.#asides.isSection(row, isAfterGap)) {
        this.#setAside("section", row);
        if (!/^\s*(#|\/\/)/.test(label)) this.#section = label.trim();
      } else {
        this.#keep(row, excess);
        isAfterSummary = false;
      }
    }
  }

  #keep(row: Row, excess?: number): void {
    if (excess) {
      const problem = `Row ${row.number} has ${excess} fields where the table has ${this.layout.mostFields}`;
      throw unreadable(
        `${problem}. Quote the cell that holds a separator, or skip that row ${hint("--skip-rows", row.number)}.`,
      );
    }
    this.#hasData = true;
    this.#summaries.add(row);
    this.keep(row, this.#section);
  }

  #setAside(kind: Kind, row: Row): void {
    this.#tally(kind).add(row.number, ...row.cells.slice(0, 20));
    if (kind === "comment" || kind === "footer" || kind === "section") this.#addProse(row.cells);
    if (kind === "summary" || kind === "section" || kind === "header") this.#summaries.endGroup();
    this.#previous = Math.max(this.#previous, row.number);
  }

  #addProse(cells: readonly string[]): void {
    if (this.prose.push(cells.join(" ").trim()) > MOST_PROSE_LINES) this.prose.splice(MOST_PROSE_LINES / 2, 1);
  }

  #tally(kind: Kind | "blank"): RowTally {
    const tally = this.#tallies.get(kind) ?? new RowTally();
    this.#tallies.set(kind, tally);
    return tally;
  }
}
