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
    }
  | { kind: "project"; input: Relation; columns: Named[]; distinct?: boolean }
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
  { kind: "rows"; relation: Relation } | { kind: "number"; value: Expression } | { kind: "truth"; value: Expression };
