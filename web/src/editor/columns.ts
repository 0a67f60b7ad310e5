import { createContext } from "react";
import type { ColumnSummary } from "../../../src/catalog/summary.ts";
import { functionNamed } from "../../../src/plan/functions.ts";
import { call, column, type Expression, type Named, type Relation, value } from "../../../src/plan/tree.ts";

/** A column that a step may use. */
export interface Known extends Pick<ColumnSummary, "name" | "type" | "unit" | "profile"> {
  /** Where its cells are stored, if they are. */
  origin?: { table: string; column: string };
}

export interface Tables {
  /** The table that the plan starts from. */
  main: string;
  names: string[];
  columnsOf(table: string): Known[];
}

export const TablesContext = createContext<Tables>({ main: "", names: [], columnsOf: () => [] });

export function knownColumns(table: string, columns: readonly ColumnSummary[]): Known[] {
  return columns.map((one) => ({ ...one, origin: { table, column: one.name } }));
}

/** The columns of a relation's rows. The server has the last word on them: this only fills the menus. */
export function columnsAfter(step: Relation, tables: Tables): Known[] {
  if (step.kind === "scan") return tables.columnsOf(step.table);
  const before = columnsAfter(step.input, tables);
  const made = (items: Named[]): Known[] => items.map(({ name, value }) => ({ ...typeOf(value, before), name }));
  if (step.kind === "aggregate") return made([...step.keys, ...step.results]);
  if (step.kind === "project") return [...(step.keepsOthers ? before : []), ...made(step.columns)];
  if (step.kind !== "join" || step.type !== "inner") return before;
  const prefix = step.as ?? (step.other.kind === "scan" ? step.other.table : undefined);
  const others = columnsAfter(step.other, tables);
  return [...before, ...others.map((one) => ({ ...one, name: prefix ? `${prefix}.${one.name}` : one.name }))];
}

export function typeOf(expression: Expression | undefined, columns: readonly Known[]): Known {
  const own = expression?.kind === "column" && columns.find(({ name }) => name === expression.name);
  const isDate = expression?.kind === "call" && functionNamed(expression.name)?.gives === "date";
  return own || { name: "", type: isDate ? "date" : "number", unit: null };
}

export function namesOf(columns: readonly Known[], ...types: Known["type"][]): string[] {
  return columns.filter(({ type }) => types.length === 0 || types.includes(type)).map(({ name }) => name);
}

/** A value to start from: the column's commonest. */
export function exampleOf({ type, profile }: Known): Expression {
  return value(profile?.examples[0] ?? (type === "number" ? 0 : ""));
}

export function conditionOn(known: Known): Expression {
  return call(known.profile ? "=" : ">", column(known.name), exampleOf(known));
}
