import { hasShortYear, offsetOf, readDate } from "../../notation/cell-date.ts";
import { type CellNumber, isMissingMark, readNumber } from "../../notation/cell-number.ts";
import { RowTally } from "../notes.ts";
import { cleanCell, couldBeValue, type PlainKind, withoutTerminalCodes } from "./cells.ts";
import { SinglePrecision } from "./single-precision.ts";

/** After this many words, and more words than values, nothing can make a column numeric. */
const WORDS_THAT_SETTLE = 5000;
const MOST_UNITS = 10;

/** What the cells of one column have shown so far. `decide.ts` turns it into a reading. */
export class Survey {
  numbers = 0;
  /** Numbers that only a measurement would have: with a fraction, a limit or an uncertainty. */
  measured = 0;
  /** Numbers that can only be read with this decimal mark. */
  readonly needs = { ".": 0, ",": 0 };
  /** Numbers that the decimal mark would change, such as 1.234 and 1,234. */
  readonly twoWays = { ".": "", ",": "" };
  /** A whole number such as 850, beside which 1,234 is no small fraction. */
  hasHundreds = false;
  /** Numbers that are more likely labels: 011, 2E3, and integers that a double would round. */
  readonly labelLike = { padded: 0, exponent: 0, oddExponent: 0, long: 0 };
  readonly units = new Map<string, number>();
  limits = 0;
  uncertain = 0;
  /** The sign between a plain number and its uncertainty, where cells are written so. */
  plusMinus = "";
  readonly precision = new SinglePrecision();
  readonly marked = new RowTally();

  dates = 0;
  shortYears = 0;
  readonly needsOrder = { dmy: 0, mdy: 0 };
  twoWayDate = "";
  /** The offsets from UTC that times have, in minutes. */
  readonly offsets = new Set<number>();
  /** The first and second numbers seen in dates that have a time of day. */
  readonly loggedFields = [new Set<string>(), new Set<string>()] as const;

  readonly missing = new RowTally();
  readonly words = new RowTally();

  /** Whether it is named as a date, and every number so far could be a spreadsheet's count of days. */
  mayBeSerials: boolean;

  constructor(
    name: string,
    private readonly isForcedNumber = false,
  ) {
    this.mayBeSerials = /(^|[^a-z])(date|datum|datetime|timestamp)($|[^a-z])/i.test(name);
  }

  get isEmpty(): boolean {
    return this.numbers + this.dates + this.words.count + this.missing.count === 0;
  }

  get isSettledAsText(): boolean {
    const { count } = this.words;
    return count > WORDS_THAT_SETTLE && count > this.numbers + this.dates && !this.isForcedNumber;
  }

  /** Counts the cells of regular lines, which are like those of the first rows, `times` over. */
  addLike(head: Survey, type: "number" | "date" | "text", times: number): void {
    if (type === "text") this.words.count += Math.round(head.words.count * times);
    else if (type === "date") this.dates += Math.round(head.dates * times);
    else {
      this.numbers += Math.round(head.numbers * times);
      this.measured += Math.round(head.measured * times);
    }
  }

  addPlain(cell: string, kind: PlainKind, isNative: boolean): void {
    this.numbers++;
    this.mayBeSerials &&= /^[2-6]\d{4}(\.|$)/.test(cell);
    if (kind === "integer") {
      this.hasHundreds ||= /^\d{3}$/.test(cell);
      return;
    }
    this.measured++;
    if (cell.length > 8) this.precision.add(cell);
    if (isNative) return;
    if (kind === "grouped") this.twoWays["."] ||= cell;
    else this.needs["."]++;
  }

  add(cell: string, row: number, isNative: boolean): void {
    if (this.isSettledAsText) {
      this.words.count++;
      return;
    }
    const text = cleanCell(cell);
    if (text === "") return;
    if (isMissingMark(text)) this.missing.add(row, text);
    else if (!couldBeValue(text) || !(this.#addDate(text) || this.#addNumber(cell, text, isNative))) {
      this.words.add(row, cell);
    }
  }

  #addDate(text: string): boolean {
    const dayFirst = readDate(text, "dmy");
    const monthFirst = /^\d\d?[/-]\d/.test(text) ? readDate(text, "mdy") : dayFirst;
    if (!dayFirst && !monthFirst) return false;
    this.dates++;
    const logged = /^(\d\d?)[/-](\d\d?)[/-].*:(?!00$|00:00$)/.exec(text);
    if (logged) for (const [at, fields] of this.loggedFields.entries()) fields.add(String(logged[at + 1]));
    const offset = text.length > 16 && !/T[\d:]+$/.test(text) ? offsetOf(text) : undefined;
    if (offset !== undefined) this.offsets.add(offset);
    if (hasShortYear(text)) this.shortYears++;
    if (!dayFirst || !monthFirst) this.needsOrder[dayFirst ? "dmy" : "mdy"]++;
    else if (dayFirst !== monthFirst) this.twoWayDate ||= text;
    return true;
  }

  #addNumber(cell: string, text: string, isNative: boolean): boolean {
    const typed = withoutTerminalCodes(cell);
    const byPoint = readNumber(typed, ".");
    const byComma = isNative || !/[.,]/.test(text) ? byPoint : readNumber(typed, ",");
    const number = byPoint ?? byComma;
    if (!number) return false;
    this.mayBeSerials = false;
    this.numbers++;
    if (!byPoint || !byComma) this.needs[byPoint ? "." : ","]++;
    else if (byPoint.value !== byComma.value || byPoint.upper !== byComma.upper)
      this.twoWays[text.includes(",") ? "," : "."] ||= text;
    if (/^[+-]?0\d/.test(text)) this.labelLike.padded++;
    else if (/^\d+e\d+$/i.test(text)) {
      this.labelLike.exponent++;
      if (!/^[1-9]e/.test(text)) this.labelLike.oddExponent++;
    } else if (/^-?\d{16,}$/.test(text)) {
      if (!Number.isSafeInteger(number.value) && /^-?\d{15,}[1-9]0*$/.test(text)) this.labelLike.long++;
    } else if (
      !Number.isInteger(number.value) ||
      number.sign ||
      number.upper ||
      number.uncertainty ||
      /[.,]/.test(text)
    )
      this.measured++;
    if (byComma && !byPoint && /^-?\d+,\d{7,}$/.test(text)) this.precision.add(text.replace(",", "."));
    this.#addDetails(number, cell);
    return true;
  }

  #addDetails({ sign, uncertainty, unit, isMarked }: CellNumber, cell: string): void {
    if (sign) this.limits++;
    if (uncertainty !== undefined) {
      this.uncertain++;
      this.plusMinus ||= /^-?[\d.,]+ ?(±|\+\/-) ?[\d.,]+$/.exec(cell)?.[1] ?? "";
    }
    if (isMarked) this.marked.add(0, cell);
    if (unit && (this.units.has(unit) || this.units.size <= MOST_UNITS)) {
      this.units.set(unit, (this.units.get(unit) ?? 0) + 1);
    }
  }
}
