import type { Catalog } from "../../catalog/catalog.ts";
import { type Column, columnOf, type Table } from "../../catalog/table.ts";
import { sampleTable } from "../../engine/sample-table.ts";
import { spellingsOf } from "../../notation/text.ts";
import type { Cell } from "../../plan/answer.ts";
import { significantDigits } from "../../support/digits.ts";
import { seededRandom } from "../../support/random.ts";
import { purposeOf } from "./purposes.ts";
import { LONGEST_VALUE, type Role, roleOf } from "./roles.ts";

export type Value = string | number;

/** One column of the sampled rows. */
export interface SampledColumn {
  column: Column;
  role: Role;
  cells: Cell[];
  rowsWith: Map<Value, number[]>;
  /** The rows that have a value, lowest value first. */
  ascending: number[];
  /** The distinct values in order, and each row's place among them, or -1. Places are far quicker to compare than cells. */
  values: Value[];
  ranks: Int32Array;
  /** For each row, 2 if its value may be quoted, 1 if it may still be an answer, and otherwise 0. */
  clarity: Uint8Array;
  /** The values that a question may quote, in order, and as a set. */
  quotable: Value[];
  isQuotable: Set<Cell>;
}

/** Sampled rows of a table. They only suggest questions: the engine settles each against the whole table. */
export interface TableSample {
  table: Table;
  size: number;
  columns: Map<string, SampledColumn>;
  /** The columns that built-in templates draw on. */
  featured: SampledColumn[];
  /** How many of the table's rows a sampled row stands for. */
  weightOf(row: number): number;
}

export interface SampleOptions {
  seed: number;
  /** Columns to sample beside the featured ones. */
  columns?: readonly string[];
  /** About how many questions of one type the table should give. */
  demand?: number;
  signal?: AbortSignal;
}

const MOST_FEATURED = 48;
const MOST_EXTREMES = 8;
export const FEWEST_ROWS = 5000;
const MOST_ROWS = 50_000;
// "Na" is sodium and "NO" a gas, so case matters.
const LOOKS_MISSING =
  /^([Nn]one|NONE|[Nn]ull|NULL|[Nn]a[Nn]|NAN|NA|na|[Nn]\/[Aa]|[Nn]\.[AaDd]\.?|[Uu]nknown|[-–—?.]+)$/;

export function looksMissing(cell: Cell): boolean {
  return cell === null || (typeof cell === "string" && (cell === "" || LOOKS_MISSING.test(cell)));
}

export async function loadSample(catalog: Catalog, table: Table, options: SampleOptions): Promise<TableSample> {
  const featured = featuredColumns(table);
  const names = [...new Set([...featured, ...(options.columns ?? [])])];
  const roles = new Map(names.map((name) => [name, roleOf(table, columnOf(table, name))]));
  const { even, extreme } = await sampleTable(catalog, {
    table: table.name,
    columns: names,
    size: Math.min(MOST_ROWS, Math.max(FEWEST_ROWS, options.demand ?? 0)),
    salt: seededRandom(options.seed, table.name).int(2 ** 30),
    extremesOf: featured.filter((name) => roles.get(name) === "measure").slice(0, MOST_EXTREMES),
    signal: options.signal,
  });
  const rows = [...even, ...extreme];
  const weight = Math.max(1, (table.rows - extreme.length) / Math.max(1, even.length));
  const columns = new Map(
    names.map((name, at) => {
      const cells = rows.map((row) => row[at] ?? null);
      return [name, indexed(columnOf(table, name), roles.get(name) as Role, cells)];
    }),
  );
  return {
    table,
    size: rows.length,
    columns,
    featured: featured.flatMap((name) => columns.get(name) ?? []),
    weightOf: (row) => (row < even.length ? weight : 1),
  };
}

/** The columns worth asking about. A very wide table gives its text, its most varied settings, and a spread of results. */
function featuredColumns(table: Table): string[] {
  const distinctIn = ({ profile }: Column): number => profile?.distinct ?? 10;
  const usable = table.columns.filter((column) => distinctIn(column) > 1 && purposeOf(table, column.name) !== "none");
  if (usable.length <= MOST_FEATURED) return usable.map(({ name }) => name);
  const texts = usable.filter(({ type }) => type !== "number").slice(0, MOST_FEATURED / 3);
  const numbers = usable.filter(({ type }) => type === "number");
  const measured = numbers.filter(({ name }) => purposeOf(table, name) === "measured");
  const settings = numbers
    .filter((column) => !measured.includes(column))
    .sort((a, b) => distinctIn(b) - distinctIn(a))
    .slice(0, Math.max(MOST_FEATURED / 6, MOST_FEATURED - texts.length - measured.length));
  const room = Math.min(measured.length, MOST_FEATURED - texts.length - settings.length);
  const spread = Array.from(
    { length: room },
    (_, at) => measured[Math.round((at * (measured.length - 1)) / Math.max(1, room - 1))],
  );
  const chosen = new Set([...texts, ...settings, ...spread]);
  return usable.filter((column) => chosen.has(column)).map(({ name }) => name);
}

function indexed(column: Column, role: Role, cells: Cell[]): SampledColumn {
  const rowsWith = new Map<Value, number[]>();
  cells.forEach((cell, row) => {
    if (cell === null || (column.type === "number" && typeof cell !== "number")) return;
    const rows = rowsWith.get(cell);
    if (rows) rows.push(row);
    else rowsWith.set(cell, [row]);
  });
  const values = [...rowsWith.keys()].sort((a, b) => (a < b ? -1 : 1));
  const twins = new Map<string, number>();
  const likeness = (value: Value): string =>
    typeof value === "number" ? value.toPrecision(10) : value.normalize("NFKC").toLowerCase();
  const keys = values.map(likeness);
  for (const key of keys) twins.set(key, (twins.get(key) ?? 0) + 1);
  // Values that differ only by rounding noise, or by the case of plain words, would make a question arguable.
  const isClear = (value: Value, at: number): boolean =>
    twins.get(keys[at] ?? "") === 1 ||
    (typeof value === "string"
      ? spellingsOf(value).length === 1 && /^[!-~]+$/.test(value)
      : Number.isInteger(value) && Math.abs(value) > 1e9);
  const clear = values.filter((value, at) => isClear(value, at) && readsWell(value));
  // Nobody quotes sixteen digits where most of a column gets by with a few.
  const brief = clear.filter(
    (value) => typeof value === "string" || Number.isInteger(value) || significantDigits(value) <= 8,
  );
  const quotable = brief.length > clear.length / 2 ? brief : clear;
  const ascending = values.flatMap((value) => rowsWith.get(value) ?? []);
  const isQuotable = new Set<Cell>(quotable);
  const [ranks, clarity] = [new Int32Array(cells.length).fill(-1), new Uint8Array(cells.length)];
  for (const [rank, value] of values.entries()) {
    const level = isQuotable.has(value) ? 2 : Number(!looksMissing(value));
    for (const row of rowsWith.get(value) ?? []) [ranks[row], clarity[row]] = [rank, level];
  }
  return { column, role, cells, rowsWith, ascending, values, ranks, clarity, quotable, isQuotable };
}

/** A value's place among a column's values. One that is not there falls halfway between two. */
export function rankOf({ values }: Pick<SampledColumn, "values">, value: Value): number {
  let [low, high] = [0, values.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((values[middle] as Value) < value) low = middle + 1;
    else high = middle;
  }
  return values[low] === value ? low : low - 0.5;
}

function readsWell(value: Value): boolean {
  if (typeof value === "string")
    return value.length <= LONGEST_VALUE && !looksMissing(value) && !/["{}\p{C}]|\s\s/u.test(value);
  if (Number.isSafeInteger(value)) return true;
  const isNoise =
    significantDigits(value) > 12 && (significantDigits(Number(value.toPrecision(12))) <= 9 || Math.abs(value) < 1e-12);
  return !isNoise;
}
