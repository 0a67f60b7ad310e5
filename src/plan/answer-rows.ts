// From the values that a relation gives to the cells of an answer.
import type { Row } from "./answer.ts";
import type { CheckedRelation, Type } from "./checked.ts";
import { invalidPlan } from "./problems.ts";
import { cellOf, type Value } from "./values.ts";

export function rowOf(values: readonly Value[], columns: CheckedRelation["columns"]): Row {
  return Object.fromEntries([...columns].map(([name, type], at) => [name, answerCell(values[at] ?? null, name, type)]));
}

export function answerCell(value: Value, name: string, type: Type): Row[string] {
  if (typeof value === "number" && !Number.isFinite(value))
    throw invalidPlan(`The result for "${name}" is too large to hold.`);
  return cellOf(value, type);
}
