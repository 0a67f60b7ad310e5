import { significantDigits } from "../../support/digits.ts";
import { labelOf } from "./labels.ts";
import { type Purpose, purposeOf } from "./purposes.ts";
import { fameOf, quantityNamed } from "./quantities.ts";
import { hasLimits, type Role } from "./roles.ts";
import type { SampledColumn, TableSample } from "./table-sample.ts";

/** A sampled column, with what makes it more or less worth asking about. */
export interface Traits extends SampledColumn {
  purpose: Purpose;
  /** Distinct values for each row that has one: 1 in a key. */
  variety: number;
  /** The share of rows that have a value other than the commonest. */
  fullness: number;
  /** Low where most cells are empty or alike, and where the column's name says little or takes long to say. */
  interest: number;
  /** Whether its values are short enough to say in full. */
  isShort: boolean;
  isQuoted: boolean;
}

/** How much a question would want a column. Zero rules it out. */
export type Appeal = (traits: Traits) => number;

const RUNS_INTO_SENTENCE = /[,;?]|\.$| (and|or|is|with|as) |^[a-z]{1,2}$|(\S+ ){3}/;
const LONG_SERIES = 8;
/** What people seldom put in a question: when and where it was reported, notations, and a later place in a list. */
const ASIDE =
  /\b(date|journal|source|reference|SMILES|InChI|atomic number of|structure of|second|third)\b|(?<!run|cycle) [2-9]$|\belement \p{Lu}\d?\b|^amount of .* \d$/u;

const byRole =
  (weights: Partial<Record<Role, number>>, other: number): Appeal =>
  ({ role }) =>
    weights[role] ?? other;
const sayable: Appeal = ({ column, isShort }) => (isShort ? 1 : 0.03) * (column.type === "number" ? 1 : 2.5);
const spread: Appeal = ({ rowsWith }) => (rowsWith.size > 2 ? Math.min(1, rowsWith.size / 20) : 0);

const byPurpose =
  (weights: Partial<Record<Purpose, number>>): Appeal =>
  ({ purpose }) =>
    weights[purpose] ?? 0;
const unlessCoded = byRole({ flag: 0.1, code: 0.05, ordinal: 0.2 }, 1);

export const APPEALS = {
  identifying: (one) =>
    (0.15 + one.variety) * sayable(one) * unlessCoded(one) * byPurpose({ identifies: 3, set: 1 })(one),
  describing: (one) => sayable(one) * unlessCoded(one) * byRole({ id: 0.1 }, 1)(one) * byPurpose({ set: 1 })(one),
  claiming: (one) => sayable(one) * unlessCoded(one) * byPurpose({ measured: 1, set: 0.01 })(one),
  grouping(one) {
    if (one.variety > 0.6 || !one.isShort || one.purpose !== "set") return 0;
    return byRole({ category: 4, measure: one.quotable.length > 30 ? 0.1 : 0.5 }, 0.1)(one);
  },
  bounding: (one) =>
    spread(one) * byRole({ measure: 1, ordinal: 1 }, 0)(one) * byPurpose({ set: 1, measured: 0.3 })(one),
  reporting: (one) =>
    byRole({ flag: 0, measure: 1, category: 1 }, 0.15)(one) *
    byPurpose({ measured: 1, set: 0.002, identifies: 0.002 })(one),
  listing: (one) =>
    byRole({ flag: 0, code: 0 }, 1)(one) *
    byPurpose({ identifies: 4, measured: 0.5, set: one.role === "category" ? 0.5 : 0 })(one),
  calculating: (one) =>
    one.purpose === "measured" && !hasLimits(one.column) ? Math.min(1, one.rowsWith.size / 20) : 0,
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
    (series > LONG_SERIES ? series / 2 : 1) *
    Math.max(1, noun.split(" ").length - 4) ** 2 *
    (ASIDE.test(noun) ? 30 : 1);
  const fullness = (filled - commonest) / Math.max(1, sample.size);
  const purpose = purposeOf(sample.table, one.column.name);
  return {
    ...one,
    purpose,
    fullness,
    variety: one.rowsWith.size / Math.max(1, filled),
    interest: (fullness ** 2 * (purpose === "measured" ? fameOf(quantityNamed(noun)) / 4 : 1)) / dullness,
    isShort: long.length <= one.quotable.length / 2,
    isQuoted: one.quotable.some((value) => typeof value === "string" && RUNS_INTO_SENTENCE.test(value)),
  };
}
