import type { Expression } from "../../plan/tree.ts";
import { aggregate, column } from "../../plan/tree.ts";
import type { Field } from "../lexicon/fields.ts";
import type { Cue } from "../mentions/cues.ts";
import type { Span } from "../mentions/tokens.ts";
import type { UnitMention } from "../mentions/units.ts";
import type { ValueMention } from "../mentions/value.ts";
import type { CueKind } from "../vocabulary/cues.ts";
import { keyOf } from "./expressions.ts";

/** Something that has a value in each row, or in each group of rows. */
export interface Measure {
  value: Expression;
  type: "number" | "text" | "date";
  isAggregate: boolean;
  /** The one field that it is, or is a statistic of. */
  field?: Field;
  /** How much of the field's name the question gives. It is 0 for a field that the question does not name. */
  cover: number;
}

/** One value or a list of them, not yet tied to a column. */
export interface Values {
  members: ValueMention[];
  joiner: "and" | "or" | "range";
  /** They follow "contains". */
  isContained?: boolean;
}

export interface Condition {
  /** Where several columns are held against one value: the test of the last, and the word that joins them. */
  shared?: { last: Condition; joiner: "and" | "or" };
  test: Expression;
  /** It holds for groups, not for rows. */
  isAggregate: boolean;
  /** What it tests, where that is one thing, and against what. */
  measure?: Measure;
  values?: Values;
  /** The test for each of a list of values. */
  members?: Expression[];
  /** Its denial, where that is more exact than `not`: it leaves out rows with no value. */
  opposite?: Expression;
  sort: "is" | "list" | "compares" | "has" | "lacks" | "denied" | "refers" | "mixed";
}

export type Order = "highest" | "lowest";

/** What a phrase adds to a request. A sentence is a row of these. */
export type Part =
  | { role: "measure" | "key" | "mention"; measure: Measure }
  | { role: "condition"; condition: Condition }
  | { role: "statistic" | "relation"; name: string; parameter?: number }
  /** Without `by`, it ranks by a measure that is named elsewhere. */
  | { role: "rank" | "sort"; name: string; by?: Expression; shows?: Measure }
  | { role: "amount" | "place"; count: number }
  | { role: "unit"; name: string }
  | { role: Marker; name: string };

/** Roles that only say how the other parts go together. */
export type Marker =
  | "each"
  | "distinct"
  | "share"
  | "quantifier"
  | "deny"
  | "or"
  | "comparative"
  | "likeness"
  | "gap"
  | "than"
  | "rest"
  | "pareto"
  | "level"
  | "any"
  | "those"
  | "reverse"
  | "also";
export type Role = Part["role"];

/** The categories of phrase, and what each means. */
export type Meanings = {
  measure: Measure;
  /** A column that a word such as "undoped" says is empty. */
  absence: Measure;
  values: Values;
  /** The "more than twice" of "more than twice the mean". */
  factor: ValueMention;
  unit: UnitMention;
  /** A noun that may stand for the rows. */
  rows: string;
  /** The 2 of "second" and the 90 of "90th". */
  place: number;
  condition: Condition;
  /** What a measure is held against: other rows, a statistic of them, or both. */
  reference: { statistic?: string; measure?: Measure; condition?: Condition };
  parts: Part[];
} & Record<CueKind, Cue>;
export type Category = keyof Meanings;

export type Placed<T> = T & Span;

export function measureOf(field: Field, cover: number): Measure {
  const [name = ""] = field.names;
  const type = field.column.type === "unknown" ? "number" : field.column.type;
  return { value: column(name), type, isAggregate: false, field, cover };
}

export const ROW_COUNT: Measure = { value: aggregate("count"), type: "number", isAggregate: true, cover: 1 };

export function statisticOf(name: string, measure: Measure, ...more: Expression[]): Measure {
  const type = name.startsWith("count") ? "number" : measure.type;
  return { ...measure, value: aggregate(name, measure.value, ...more), type, isAggregate: true };
}

/** Whether it is one column or a calculation, and not a family of columns. */
export function isSingle({ field }: Measure): boolean {
  return (field?.names.length ?? 1) === 1;
}

/** The sort of thing that a measure is, as features name it. */
export function sortOf({ type, isAggregate, field, value }: Measure): string {
  if (isAggregate) return value.kind === "aggregate" && value.name.startsWith("count") ? "count" : "aggregate";
  if (value.kind === "call" && /^(year|month|day)$/.test(value.name)) return "period";
  if (!field || value.kind !== "column") return "formula";
  if (field.column.type === "unknown") return "unseen";
  if (field.flag && !field.flag.isAmount) return "flag";
  if (type !== "number") return type;
  const { annotation, profile } = field.column;
  if (annotation.holds || field.isIndex) return "id";
  return profile?.isInteger && !annotation.unit && Number(profile.min) > 1500 && Number(profile.max) < 2100
    ? "year"
    : "number";
}

export function keyOfMeasure({ value, field }: Measure): string {
  return keyOf(value) + (field?.names.length ?? 1);
}
