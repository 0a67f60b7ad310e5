import { conversion, convert } from "../../notation/units.ts";
import type { Random } from "../../support/random.ts";
import { FEWEST_ROWS, rankOf, type SampledColumn, type TableSample, type Value } from "../columns/table-sample.ts";
import { areScoredAlike } from "./guarantees.ts";
import { isOrder, type Slot, slotsOf } from "./slots.ts";
import type { TemplateBody } from "./template.ts";
import { cutRows, type Keep } from "./thresholds.ts";

/** The most rows in the answer to a filter. */
export const MOST_ANSWER_ROWS = 20;

const NEAR_VALUES = 12;
const FEW_VALUES = 20;
/** Well above the tolerance within which two answers are the same. */
const CLEAR_CHANGE = 1e-5;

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
  #hasAnchors = true;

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
    const tests = this.#places.map((place, at) => testOf(place, own[at] as Value));
    const keyOf = (row: number): number =>
      this.#asked.reduce((key, one) => key * (one.values.length + 1) + (one.ranks[row] as number) + 1, 0);
    const answers = new Set(aggregate ? [] : rows.map(keyOf));
    const [asked] = this.#asked;
    const ranks = asked?.ranks;
    const sign = aggregate === "min" ? -1 : aggregate === "max" ? 1 : 0;
    let extreme = Number.NEGATIVE_INFINITY;
    if (ranks && sign !== 0)
      for (const row of rows) if (ranks[row] !== -1) extreme = Math.max(extreme, sign * (ranks[row] as number));
    const changes = (row: number): boolean => {
      if (this.#asked.some((one) => one.ranks[row] === -1)) return false;
      return ranks && sign !== 0
        ? sign * (ranks[row] as number) > extreme
        : aggregate !== undefined || !answers.has(keyOf(row));
    };
    // More rows may leave a mean, a median or a sum as it was. A whole table shows that, and else the engine does.
    const isWhole = this.sample.table.rows <= FEWEST_ROWS;
    const figure =
      asked && isWhole && aggregate && aggregate !== "count" && sign === 0
        ? figureOf(asked, aggregate, rows, [])
        : undefined;
    return this.#places.every((dropped, at) => {
      const others = tests.toSpliced(at, 1);
      const candidates = fewestRows(others) ?? dropped.column.ascending;
      if (!candidates.some((row) => meetsAll(others, row) && !meets(tests[at] as Test, row) && changes(row)))
        return false;
      if (figure === undefined) return true;
      const widened = figureOf(asked as SampledColumn, aggregate, candidates, others);
      const isClear = Math.abs(widened - figure) > CLEAR_CHANGE * Math.max(Math.abs(widened), Math.abs(figure), 1e-3);
      return isClear && !areScoredAlike(widened, figure);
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
    const isMet = (value: Value): boolean => {
      const test = testOf(changed, value);
      return rows.some((row) => meets(test, row));
    };
    for (let attempt = 0; attempt < 6 && !slot.unit; attempt++) {
      const value = isOrder(slot) ? this.#anyValue(column) : this.#valueNear(column, values[at] as Value);
      if (value !== undefined && column.isQuotable.has(value) && !isMet(value)) return values.with(at, value);
    }
    return undefined;
  }

  #nextAnchor(): number | undefined {
    for (let tried = 0; tried < this.sample.size && this.#hasAnchors; tried++) {
      this.#row = (this.#row + this.#step) % this.sample.size;
      if (this.#isAnchor(this.#row)) return this.#row;
    }
    this.#hasAnchors = false;
    return undefined;
  }

  #isAnchor(row: number): boolean {
    for (const { slot, column } of this.#places)
      if (slot.op === "=" ? column.clarity[row] !== 2 : column.ranks[row] === -1) return false;
    const wantsGap = this.template.unanswerable === "empty_cell";
    return this.#asked.every(({ cells, clarity }) =>
      wantsGap ? cells[row] === null : clarity[row] !== 0 && (this.keys?.has(cells[row]) ?? true),
    );
  }

  /** The rows that meet some of the slots, or undefined for all rows. */
  #rowsMeeting(values: readonly Value[], counts: (place: Place) => boolean): number[] | undefined {
    const tests = this.#places.flatMap((place, at) => (counts(place) ? [testOf(place, values[at] as Value)] : []));
    return fewestRows(tests)?.filter((row) => meetsAll(tests, row));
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
    return this.#asked.every(({ clarity }) => rows.every((row) => clarity[row] !== 0));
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
    const other = quotable[Math.ceil(rankOf({ values: quotable }, value)) + this.random.int(2 * reach + 1) - reach];
    const isDistinct = role !== "measure" || Math.abs(Number(other) - value) > 0.01 * Math.abs(value);
    return isDistinct ? other : undefined;
  }
}

/** A condition, as the ranks from `low` to `high` apart from `not`. */
interface Test {
  ranks: Int32Array;
  low: number;
  high: number;
  not: number;
  /** Rows among which are all that meet it. */
  rows: number[];
}

function testOf({ slot: { op }, column }: Place, value: Value): Test {
  const rank = rankOf(column, value);
  const [atLeast, atMost] = [Math.ceil(rank), Math.floor(rank)];
  return {
    ranks: column.ranks,
    low: op === ">" ? atMost + 1 : op === ">=" || op === "=" ? atLeast : 0,
    high: op === "<" ? atLeast - 1 : op === "<=" || op === "=" ? atMost : column.values.length,
    not: op === "!=" && atLeast === atMost ? atMost : -1,
    rows: op === "=" ? (column.rowsWith.get(value) ?? []) : column.ascending,
  };
}

function meets({ ranks, low, high, not }: Test, row: number): boolean {
  const rank = ranks[row] as number;
  return rank >= low && rank <= high && rank !== not;
}

function meetsAll(tests: readonly Test[], row: number): boolean {
  for (const test of tests) if (!meets(test, row)) return false;
  return true;
}

function fewestRows(tests: readonly Test[]): number[] | undefined {
  return tests.map(({ rows }) => rows).sort((a, b) => a.length - b.length)[0];
}

/** The sum, mean or median of a column over the rows that meet the tests. */
function figureOf(
  { ranks, values }: SampledColumn,
  aggregate: TemplateBody["aggregate"],
  rows: readonly number[],
  tests: readonly Test[],
): number {
  const counts = new Int32Array(aggregate === "median" ? values.length : 0);
  let [count, sum] = [0, 0];
  for (const row of rows) {
    const rank = ranks[row] as number;
    if (rank === -1 || !meetsAll(tests, row)) continue;
    count++;
    if (aggregate === "median") (counts[rank] as number)++;
    else sum += values[rank] as number;
  }
  if (aggregate !== "median") return aggregate === "sum" ? sum : sum / count;
  const valueAt = (place: number): number => {
    let rank = 0;
    for (let passed = counts[0] as number; passed <= place; passed += counts[rank] as number) rank++;
    return values[rank] as number;
  };
  return (valueAt((count - 1) >> 1) + valueAt(count >> 1)) / 2;
}
