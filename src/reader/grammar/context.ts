import { conversion } from "../../notation/units.ts";
import type { Relation } from "../../plan/tree.ts";
import type { Lattice } from "../lattice/lattice.ts";
import { termsOf } from "../mentions/terms.ts";
import { BETTER_WHEN_LOW } from "../vocabulary/cues.ts";
import type { Measure, Order } from "./meanings.ts";

const lowTerms = BETTER_WHEN_LOW.flatMap(termsOf);
const stabilityTerms = termsOf("formation form adsorption ads binding");

/** The rows that a question is about: its table's, with the joined table's columns if it has one. */
export function sourceOf({ lexicon: { table, joined, key } }: Lattice): Relation {
  const input: Relation = { kind: "scan", table: table.name };
  return joined && key
    ? { kind: "join", input, other: { kind: "scan", table: joined.name }, on: [key], type: "inner" }
    : input;
}

/** Which end "best" and "worst" mean for a measure. */
export function orderFor(name: string, measure: Measure | undefined): Order {
  if (name === "highest" || name === "lowest") return name;
  const says = (terms: string[]): boolean => terms.some((term) => measure?.field?.terms.get(term) === 1);
  const isIn = (unit: string): boolean => conversion(measure?.field?.column.annotation.unit ?? "", unit) !== undefined;
  // η is an overpotential in volts, and an efficiency otherwise. What is formed or bound with less energy is more stable.
  const isLowBetter =
    says(lowTerms) || (says(["eta", "η"]) && isIn("V")) || (says(stabilityTerms) && (isIn("eV") || isIn("kJ/mol")));
  return (name === "worst") === isLowBetter ? "highest" : "lowest";
}

export function operatorFor(name: string, measure: Measure): ">" | "<" {
  return orderFor(name, measure) === "highest" ? ">" : "<";
}

/** Older is an earlier date, but a higher age. */
export function isOlder(word: string | undefined, { field }: Measure): boolean {
  return /^old(er|est)$/.test(word ?? "") && field?.terms.get("ag") === 1;
}
