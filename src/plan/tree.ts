/** The algebra. Everything that reads, checks, words or runs a plan works on this tree. */

export interface Named {
  name: string;
  value: Expression;
}

export interface Ordering {
  by: Expression;
  order: "highest" | "lowest";
}

export type Relation =
  | { kind: "scan"; table: string }
  | { kind: "filter"; input: Relation; where: Expression }
  /** After an inner join to a table, that table's columns are named `table.column`. The others only keep or drop rows. */
  | {
      kind: "join";
      input: Relation;
      other: Relation;
      on: { column: string; equals: string }[];
      type: "inner" | "semi" | "anti";
      /** In place of the table's name before its columns. */
      as?: string;
    }
  /** With `keepsOthers`, the columns are added to those of the input. */
  | { kind: "project"; input: Relation; columns: Named[]; distinct?: boolean; keepsOthers?: boolean }
  /** A row for each group, or one row with no keys. A result is any expression over aggregates, keys and values. */
  | { kind: "aggregate"; input: Relation; keys: Named[]; results: Named[] }
  | { kind: "sort"; input: Relation; keys: Ordering[] }
  /** `count` places from place `from` (1 by default), with their ties, best first, and within each `per` group if given. */
  | { kind: "top"; input: Relation; keys: Ordering[]; count: number; from?: number; per?: Expression[] }
  /** The rows that no other row beats on every key. */
  | { kind: "pareto"; input: Relation; keys: Ordering[] };

export type Expression =
  | { kind: "column"; name: string }
  /** A row's place in its table, counted from 1 without gaps. */
  | { kind: "position" }
  | { kind: "value"; value: string | number; unit?: string }
  | { kind: "call"; name: string; of: Expression[] }
  /** Only in the results of an aggregate relation. With `where`, it takes only those of the group's rows. */
  | { kind: "aggregate"; name: string; of: Expression[]; where?: Expression }
  /** The one value of a relation with one column. Rows that agree are one value; rows that differ leave it open. */
  | { kind: "scalar"; relation: Relation }
  | { kind: "exists"; relation: Relation };

export type Query =
  /** A lookup expects one row, and warns of more. */
  | { kind: "rows"; relation: Relation; isLookup?: boolean }
  | { kind: "number"; value: Expression }
  | { kind: "truth"; value: Expression };

export const scan = (table: string): Relation => ({ kind: "scan", table });
export const column = (name: string): Expression => ({ kind: "column", name });
export const call = (name: string, ...of: Expression[]): Expression => ({ kind: "call", name, of });
export const aggregate = (name: string, ...of: Expression[]): Expression => ({ kind: "aggregate", name, of });

export function value(value: string | number, unit?: string): Expression {
  return unit ? { kind: "value", value, unit } : { kind: "value", value };
}

/** Columns under their own names. */
export function namedColumns(names: readonly string[]): Named[] {
  return [...new Set(names)].map((name) => ({ name, value: column(name) }));
}

export function allOf(conditions: readonly Expression[]): Expression {
  return conditions.length === 1 && conditions[0] ? conditions[0] : call("and", ...conditions);
}

/** The conditions that must all hold for this one to, as written or as checked. */
export function conjunctsOf<T extends { kind: string; name?: string; of?: T[] }>(condition: T): T[] {
  return (condition.kind === "call" && condition.name === "and" && condition.of) || [condition];
}

export function filtered(input: Relation, conditions: readonly Expression[]): Relation {
  return conditions.length === 0 ? input : { kind: "filter", input, where: allOf(conditions) };
}

/** One value from all the rows of a relation: `value` is an expression over aggregates. */
export function summaryOf(input: Relation, name: string, value: Expression): Expression {
  return { kind: "scalar", relation: { kind: "aggregate", input, keys: [], results: [{ name, value }] } };
}
