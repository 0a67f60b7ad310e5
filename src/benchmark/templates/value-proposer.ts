import { conversion, convert } from "../../notation/units.ts";
import type { Random } from "../../support/random.ts";
import { looksMissing, type SampledColumn, type TableSample, type Value } from "../columns/table-sample.ts";
import { isOrder, type Slot, slotsOf } from "./slots.ts";
import type { TemplateBody } from "./template.ts";
import { cutRows, type Keep } from "./thresholds.ts";

/** The most rows in the answer to a filter. */
export const MOST_ANSWER_ROWS = 20;

const NEAR_VALUES = 12;
const FEW_VALUES = 20;

interface Place {
  slot: Slot;
  column: SampledColumn;
}

/** Suggests values for a template's slots that are likely to make a good question, judging by the sampled rows. */
export class ValueProposer {
  readonly #places: Place[];
  readonly #asked: SampledColumn[];
  readonly #step: number;
  #row: number;

  constructor(
    private readonly sample: TableSample,
    private readonly template: TemplateBody,
    private readonly random: Random,
    /** For a cross-table question: the keys that the joined table is known to hold. */
    private readonly keys?: ReadonlySet<unknown>,
    /** Whether every condition must change the answer. */
    private readonly isStrict = true,
  ) {
    const columnOf = (name: string): SampledColumn => sample.columns.get(name) as SampledColumn;
    const { text, answer, join, unanswerable } = template;
    this.#places = slotsOf(text).map((slot) => ({ slot, column: columnOf(slot.column) }));
    this.#asked = (join ? [join.column] : unanswerable === "no_column" ? [] : answer).map(columnOf);
    this.#row = random.int(Math.max(1, sample.size));
    // A prime above any sample's size steps through every row before it repeats one.
    this.#step = random.pick([1_000_003, 15_485_863, 32_452_843, 49_979_687, 67_867_967, 86_028_121]);
  }

  /** Values that some rows meet, as many as the question's type wants. */
  matching(): Value[] | undefined {
    const anchor = this.#nextAnchor();
    if (anchor === undefined) return undefined;
    const values = this.#places.map(({ slot, column }) =>
      slot.op === "!=" ? this.#anyValue(column) : (column.cells[anchor] as Value),
    );
    let rows = this.#rowsMeeting(values, ({ slot }) => !isOrder(slot));
    const bounds = this.#places.filter(({ slot }) => isOrder(slot));
    for (const place of bounds) {
      const cut = cutRows(this.sample, place.column, place.slot, rows, this.#keep(place === bounds.at(-1)));
      if (!cut) return undefined;
      values[this.#places.indexOf(place)] = cut.value;
      rows = cut.rows;
    }
    if (!rows || !this.#isPromising(rows) || values.some((value) => value === undefined)) return undefined;
    const isPoint = bounds.some((place) =>
      bounds.some(
        (other) =>
          other !== place &&
          other.column === place.column &&
          this.#valueOf(other, values) === this.#valueOf(place, values),
      ),
    );
    return isPoint || (this.isStrict && !this.#needsEveryCondition(values, rows)) ? undefined : values;
  }

  #valueOf(place: Place, values: readonly Value[]): Value {
    const [{ slot, column }, value] = [place, values[this.#places.indexOf(place)] as Value];
    const change = slot.unit && conversion(slot.unit, column.column.annotation.unit ?? "");
    return change ? convert(Number(value), change) : value;
  }

  /** Whether each condition keeps out a sampled row that the others let in, and that would change the answer. */
  #needsEveryCondition(values: readonly Value[], rows: readonly number[]): boolean {
    const { tool, aggregate, unanswerable } = this.template;
    // No condition changes a true claim, nor a question with no answer.
    if (tool === "making_judge" || unanswerable) return true;
    const own = this.#places.map((place) => this.#valueOf(place, values));
    const cellsOf = (row: number): string => JSON.stringify(this.#asked.map(({ cells }) => cells[row]));
    const answers = new Set(aggregate ? [] : rows.map(cellsOf));
    const numbers = this.#asked[0]?.cells ?? [];
    const sign = aggregate === "min" ? -1 : 1;
    const extreme = rows.reduce(
      (most, row) => (numbers[row] === null ? most : Math.max(most, sign * Number(numbers[row]))),
      -Infinity,
    );
    const changes = (row: number): boolean => {
      if (this.#asked.some(({ cells }) => cells[row] === null)) return false;
      return aggregate === "min" || aggregate === "max"
        ? sign * Number(numbers[row]) > extreme
        : aggregate !== undefined || !answers.has(cellsOf(row));
    };
    return this.#places.every((dropped) => {
      const equal = this.#places.findIndex((place) => place !== dropped && place.slot.op === "=");
      const candidates = this.#places[equal]?.column.rowsWith.get(own[equal] as Value) ?? dropped.column.ascending;
      return candidates.some(
        (row) =>
          this.#places.every(
            (place, at) => meets(place.column.cells[row] ?? null, place.slot, own[at] as Value) !== (place === dropped),
          ) && changes(row),
      );
    });
  }

  /** Values that no sampled row meets: those of a real row, with one changed to another from its column. */
  failing(): Value[] | undefined {
    const values = this.matching();
    if (!values) return undefined;
    const last = this.#places.length - 1;
    const at = this.random.int(2) === 0 ? last : this.random.int(last + 1);
    const changed = this.#places[at] as Place;
    const { slot, column } = changed;
    const rows = this.#rowsMeeting(values, (place) => place !== changed && !place.slot.unit) ?? column.ascending;
    const isMet = (value: Value): boolean => rows.some((row) => meets(column.cells[row] ?? null, slot, value));
    for (let attempt = 0; attempt < 6 && !slot.unit; attempt++) {
      const value = isOrder(slot) ? this.#anyValue(column) : this.#valueNear(column, values[at] as Value);
      if (value !== undefined && column.isQuotable.has(value) && !isMet(value)) return values.with(at, value);
    }
    return undefined;
  }

  #nextAnchor(): number | undefined {
    const wantsGap = this.template.unanswerable === "empty_cell";
    const fits = (row: number): boolean =>
      this.#places.every(({ slot, column }) =>
        slot.op === "=" ? column.isQuotable.has(column.cells[row] ?? null) : column.cells[row] !== null,
      ) &&
      this.#asked.every(({ cells }) =>
        wantsGap ? cells[row] === null : !looksMissing(cells[row] ?? null) && (this.keys?.has(cells[row]) ?? true),
      );
    for (let tried = 0; tried < this.sample.size; tried++) {
      this.#row = (this.#row + this.#step) % this.sample.size;
      if (fits(this.#row)) return this.#row;
    }
    return undefined;
  }

  /** The rows that meet some of the slots, or undefined for all rows. */
  #rowsMeeting(values: readonly Value[], counts: (place: Place) => boolean): number[] | undefined {
    const tests = this.#places.flatMap((place, at) =>
      counts(place) ? [{ ...place, value: values[at] as Value }] : [],
    );
    const starts = tests.map(({ slot, column, value }) =>
      slot.op === "=" ? (column.rowsWith.get(value) ?? []) : column.ascending,
    );
    const [fewest] = starts.sort((a, b) => a.length - b.length);
    return fewest?.filter((row) =>
      tests.every(({ slot, column, value }) => meets(column.cells[row] ?? null, slot, value)),
    );
  }

  #keep(isLast: boolean): Keep {
    const { tool } = this.template;
    if (isLast && tool === "search_value") return { rows: 1 };
    if (isLast && tool === "data_filtering") return { rows: 2 + this.random.int(MOST_ANSWER_ROWS - 5) };
    return { share: 0.1 + 0.75 * this.random.fraction() };
  }

  #isPromising(rows: readonly number[]): boolean {
    const { tool, aggregate } = this.template;
    if (tool === "making_judge") return rows.length > 0;
    if (tool === "search_value") return rows.length === 1;
    if (tool === "calculate_data") {
      const cells = this.#asked[0]?.cells ?? [];
      const first = rows.map((row) => cells[row] ?? null).find((cell) => cell !== null);
      return aggregate === "count" ? rows.length > 1 : rows.some((row) => cells[row] !== null && cells[row] !== first);
    }
    // The first row was chosen, not drawn, so it stands only for itself.
    const estimate = rows.slice(1, MOST_ANSWER_ROWS + 1).reduce((sum, row) => sum + this.sample.weightOf(row), 1);
    const isLikelyAlone = rows.length === 1 && this.sample.weightOf(rows[0] ?? 0) === 1;
    if (rows.length === 0 || estimate > MOST_ANSWER_ROWS || (isLikelyAlone && this.sample.size > MOST_ANSWER_ROWS))
      return false;
    return this.#asked.every(({ cells }) => rows.every((row) => !looksMissing(cells[row] ?? null)));
  }

  /** The value of a random row, so that common values come up as often as they do in true claims. */
  #anyValue({ ascending, cells, isQuotable }: SampledColumn): Value {
    const value = ascending.length > 0 ? cells[this.random.pick(ascending)] : undefined;
    return (isQuotable.has(value ?? null) ? value : undefined) as Value;
  }

  /** A plausible stand-in: for a number, a neighbour that no rounding would confuse with it. */
  #valueNear(column: SampledColumn, value: Value): Value | undefined {
    const { quotable, role } = column;
    if (typeof value !== "number" || quotable.length <= FEW_VALUES) return this.#anyValue(column);
    const reach = Math.max(NEAR_VALUES, Math.floor(quotable.length / 8));
    const other = quotable[quotable.indexOf(value) + this.random.int(2 * reach + 1) - reach];
    const isDistinct = role !== "measure" || Math.abs(Number(other) - value) > 0.01 * Math.abs(value);
    return isDistinct ? other : undefined;
  }
}

function meets(cell: Value | null, { op }: Slot, value: Value): boolean {
  if (cell === null) return false;
  if (cell === value) return op === "=" || op === ">=" || op === "<=";
  return op === "!=" || (op !== "=" && cell > value === op.startsWith(">"));
}
