import { significantDigits } from "../../support/digits.ts";
import { labelOf } from "./labels.ts";
import { hasLimits, type Role } from "./roles.ts";
import type { SampledColumn, TableSample } from "./table-sample.ts";

/** A sampled column, with what makes it more or less worth asking about. */
export interface Traits extends SampledColumn {
  /** Distinct values for each row that has one: 1 in a key. */
  variety: number;
  /** Low where most cells are empty or alike, and where the column's name says little or takes long to say. */
  interest: number;
  /** Whether its values are short enough to say in full. */
  isShort: boolean;
  isQuoted: boolean;
}

/** How much a question would want a column. Zero rules it out. */
export type Appeal = (traits: Traits) => number;

const RUNS_INTO_SENTENCE = /[,;?]|\.$| (and|or|is|with|as) |^[a-z]{1,2}$|(\S+ ){3}/;
const BOOKKEEPING = /\b(row|line|record) number\b|^(index|number)$|^unnamed/i;
const LONG_SERIES = 8;

const byRole =
  (weights: Partial<Record<Role, number>>, other: number): Appeal =>
  ({ role }) =>
    weights[role] ?? other;
const sayable: Appeal = ({ column, isShort }) => (isShort ? 1 : 0.03) * (column.type === "number" ? 1 : 2.5);
const spread: Appeal = ({ rowsWith }) => (rowsWith.size > 2 ? Math.min(1, rowsWith.size / 20) : 0);

export const APPEALS = {
  identifying: (one) => (0.15 + one.variety) * sayable(one) * byRole({ flag: 0.1, category: 1.5 }, 1)(one),
  describing: (one) => sayable(one) * byRole({ flag: 0.15, id: 0.1 }, 1)(one),
  grouping(one) {
    if (one.variety > 0.6 || !one.isShort) return 0;
    return byRole({ category: 4, measure: one.quotable.length > 30 ? 0.1 : 0.5 }, 0.5)(one);
  },
  bounding: (one) => spread(one) * byRole({ measure: 1, ordinal: 1 }, 0)(one),
  reporting: byRole({ flag: 0, measure: 2, category: 1 }, 0.15),
  listing: (one) => (one.column.type === "number" ? byRole({ flag: 0, id: 1 }, 0.3)(one) : 1 + 6 * one.variety),
  calculating: (one) => (one.role === "measure" && !hasLimits(one.column) ? Math.min(1, one.rowsWith.size / 20) : 0),
} satisfies Record<string, Appeal>;

const known = new WeakMap<TableSample, Traits[]>();

export function traitsOf(sample: TableSample): Traits[] {
  const traits = known.get(sample) ?? sample.featured.map((one) => describe(sample, one));
  known.set(sample, traits);
  return traits;
}

function describe(sample: TableSample, one: SampledColumn): Traits {
  const filled = one.ascending.length;
  const commonest = [...one.rowsWith.values()].reduce((most, rows) => Math.max(most, rows.length), 0);
  const long = one.quotable.filter((value) =>
    typeof value === "number" ? significantDigits(value) > 6 : value.length > 40,
  );
  const nounOf = ({ column }: SampledColumn): string => labelOf(sample.table, column.name).noun;
  const noun = nounOf(one);
  // Forty numbered descriptors together are about as interesting as a few named columns.
  const series = sample.featured.filter(
    (other) => nounOf(other).replace(/\d+/g, "") === noun.replace(/\d+/g, ""),
  ).length;
  const dullness =
    (series > LONG_SERIES ? series / 2 : 1) * (noun.split(" ").length > 8 ? 8 : 1) * (BOOKKEEPING.test(noun) ? 30 : 1);
  return {
    ...one,
    variety: one.rowsWith.size / Math.max(1, filled),
    interest: ((filled - commonest) / Math.max(1, sample.size)) ** 2 / dullness,
    isShort: long.length <= one.quotable.length / 2,
    isQuoted: one.quotable.some((value) => typeof value === "string" && RUNS_INTO_SENTENCE.test(value)),
  };
}
