// A query as the checker leaves it: every name is found, every expression has a type, and every change of unit is a
// node of its own. Whatever runs a plan starts from this, and needs to know nothing of units.
import type { AggregateRow } from "./aggregates.ts";
import type { FunctionRow, Kind } from "./functions.ts";
import type { Expression, Ordering, Relation } from "./tree.ts";
import type { Value } from "./values.ts";

/** What the checker needs to know of a table. A catalog's tables fit. */
export interface TableShape {
  name: string;
  columns: readonly ColumnShape[];
}

export interface ColumnShape {
  name: string;
  type: "number" | "text" | "date" | "unknown";
  annotation: { unit?: string; missing?: string[]; holds?: string };
  profile?: { isInteger?: boolean; examples: (string | number)[] };
  stored?: { limit?: { upper?: string }; noise?: number; typedUnits?: string[] };
}

export interface Type {
  /** `unknown` is a column of a table without data. */
  type: Kind | "unknown";
  /** Empty for a pure number, such as a count, and absent where it is not known. */
  unit?: string;
  /** A `spread` of temperatures converts with no offset, and a `total` cannot take one. */
  scale?: "spread" | "total";
  /** The significant digits that a computed number can be trusted to. */
  digits?: number;
  isWhole?: boolean;
  /** Its cells may be ranges, so a result with two ends can be one of them. */
  hasRanges?: boolean;
  /** The table's column whose cells these are. */
  origin?: { table: string; column: ColumnShape };
  /** A bit for each of the joined tables that it is made from. */
  sources: number;
  /** Its number of nodes, with those of the computed columns that it uses. */
  size: number;
}

export type Checked = Type &
  (
    | { kind: "column"; name: string }
    | { kind: "position" }
    | { kind: "value"; value: Value }
    /** Beside the functions that a plan can name, `is_limit`, `typed_as` and `typed_in` (a unit) find a cell that is no plain number. */
    | { kind: "call"; name: string; row?: FunctionRow; of: Checked[]; source?: Expression }
    | CheckedAggregate
    | { kind: "scalar"; relation: CheckedRelation; source: Expression }
    | { kind: "exists"; relation: CheckedRelation; source: Expression }
  );

export interface CheckedAggregate {
  kind: "aggregate";
  name: string;
  row: AggregateRow;
  of: Checked[];
  /** The value of a `percent` argument. */
  percent?: number;
  where?: Checked;
  /** Where a join may repeat its cells: the tables whose rows it takes once each. */
  once?: number[];
  /** Its arguments in words. */
  subject: string;
}

export interface CheckedNamed {
  name: string;
  value: Checked;
}

export interface CheckedOrdering {
  by: Checked;
  order: Ordering["order"];
  subject: string;
}

export type CheckedStep =
  | { kind: "scan"; table: string }
  | { kind: "filter"; input: CheckedRelation; where: Checked }
  | {
      kind: "join";
      input: CheckedRelation;
      other: CheckedRelation;
      on: { left: Checked; right: Checked; column: string; equals: string }[];
      type: "inner" | "semi" | "anti";
      prefix: string;
    }
  | { kind: "project"; input: CheckedRelation; made: CheckedNamed[]; distinct?: boolean; keepsOthers?: boolean }
  | { kind: "aggregate"; input: CheckedRelation; keys: CheckedNamed[]; results: CheckedNamed[] }
  | { kind: "sort" | "pareto"; input: CheckedRelation; keys: CheckedOrdering[] }
  | { kind: "top"; input: CheckedRelation; keys: CheckedOrdering[]; count: number; from: number; per: Checked[] };

export type CheckedRelation = CheckedStep & {
  columns: ReadonlyMap<string, Type>;
  /** How many tables' rows make up each of its rows. */
  width: number;
  /** Its rows are groups, and no longer rows of a table. */
  isGrouped: boolean;
  source: Relation;
};

export type CheckedQuery =
  { kind: "rows"; relation: CheckedRelation; isLookup?: boolean } | { kind: "value"; value: Checked; name: string };

export type StepOf<K extends CheckedStep["kind"]> = CheckedRelation & { kind: K };
export type NodeOf<K extends Checked["kind"]> = Checked & { kind: K };

export function constant(value: Value, type: Partial<Type> = {}): Checked {
  return { type: typeof value === "string" ? "text" : "number", ...type, sources: 0, size: 1, kind: "value", value };
}

/** A node's type alone. */
export function typeOf({ type, unit, scale, digits, isWhole, hasRanges, origin, sources, size }: Type): Type {
  return { type, unit, scale, digits, isWhole, hasRanges, origin, sources, size };
}

export function callOf(name: string, of: Checked[], type: Partial<Type>, row?: FunctionRow): NodeOf<"call"> {
  let [sources, size, hasRanges] = [0, 1, false];
  for (const part of of) {
    sources |= part.sources;
    size += part.size;
    hasRanges ||= part.hasRanges === true;
  }
  const { unit, scale, digits, isWhole } = type;
  return {
    kind: "call",
    name,
    row,
    of,
    type: type.type ?? "number",
    unit,
    scale,
    digits,
    isWhole,
    hasRanges,
    sources,
    size,
  };
}

/** An expression and all its parts, short of those in inner relations. */
export function nodesOf(node: Checked): Checked[] {
  if (!("of" in node)) return [node];
  return [node, ...node.of.flatMap(nodesOf), ...(node.kind === "aggregate" && node.where ? nodesOf(node.where) : [])];
}

/** The same step with each of its own expressions changed. */
export function withExpressions(step: CheckedRelation, change: (node: Checked) => Checked): CheckedRelation {
  const named = (items: CheckedNamed[]): CheckedNamed[] =>
    items.map(({ name, value }) => ({ name, value: change(value) }));
  switch (step.kind) {
    case "scan":
    case "join":
      return step;
    case "filter":
      return { ...step, where: change(step.where) };
    case "project":
      return { ...step, made: named(step.made) };
    case "aggregate":
      return { ...step, keys: named(step.keys), results: named(step.results) };
    default: {
      const keys = step.keys.map((key) => ({ ...key, by: change(key.by) }));
      return step.kind === "top" ? { ...step, keys, per: step.per.map(change) } : { ...step, keys };
    }
  }
}

/** The expressions of one step, with all their parts. */
export function nodesOfStep(step: CheckedRelation): Checked[] {
  const nodes: Checked[] = [];
  withExpressions(step, (node) => {
    nodes.push(...nodesOf(node));
    return node;
  });
  return nodes;
}

/** Every expression of a query, at any depth. */
export function nodesOfQuery(query: CheckedQuery): Checked[] {
  const inRelation = (step: CheckedRelation): Checked[] => {
    if (step.kind === "scan") return [];
    return [
      ...inRelation(step.input),
      ...(step.kind === "join" ? inRelation(step.other) : nodesOfStep(step).flatMap(withInner)),
    ];
  };
  const withInner = (node: Checked): Checked[] => ("relation" in node ? inRelation(node.relation) : [node]);
  return query.kind === "rows" ? inRelation(query.relation) : nodesOf(query.value).flatMap(withInner);
}
