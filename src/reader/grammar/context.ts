import { conversion } from "../../notation/units.ts";
import type { Relation } from "../../plan/tree.ts";
import type { Lattice } from "../lattice/lattice.ts";
import { termsOf } from "../mentions/terms.ts";
import { indicesOf, type Span } from "../mentions/tokens.ts";
import type { Feature } from "../ranker/features.ts";
import { BETTER_WHEN_LOW, propertiesOf } from "../vocabulary/cues.ts";
import { type Measure, type Order, type Placed, sortOf } from "./meanings.ts";

const lowTerms = BETTER_WHEN_LOW.flatMap(termsOf);

const stabilityTerms = termsOf("formation form adsorption ads binding");

/** The rows that a question is about: its table's, with the joined table's columns if it has one. */
export function sourceOf({ lexicon: { table, joined, key } }: Lattice): Relation {
  const input: Relation = { kind: "scan", table: table.name };
  return joined && key
    ? { kind: "join", input, other: { kind: "scan", table: joined.name }, on: [key], type: "inner" }
    : input;
}

/** Which end "best", "worst", "oldest" and "youngest" mean for a measure. */
export function orderFor(name: string, measure: Measure | undefined): Order {
  if (name === "highest" || name === "lowest") return name;
  const says = (terms: string[]): boolean => terms.some((term) => measure?.field?.terms.get(term) === 1);
  // Older is an earlier date, but a higher age.
  if (name === "oldest" || name === "youngest")
    return (name === "oldest") === (measure !== undefined && !/date|year|period/.test(sortOf(measure)))
      ? "highest"
      : "lowest";
  const isIn = (unit: string): boolean => conversion(measure?.field?.column.annotation.unit ?? "", unit) !== undefined;
  // η is an overpotential in volts, and an efficiency otherwise. What is formed or bound with less energy is more stable.
  const isLowBetter =
    says(lowTerms) || (says(["eta", "η"]) && isIn("V")) || (says(stabilityTerms) && (isIn("eV") || isIn("kJ/mol")));
  return (name === "worst") === isLowBetter ? "highest" : "lowest";
}

/** Whether an adjective with a property of its own, such as "lightest", fits the measure that it is put on. */
export function adjectiveFeature({ tokens, linksAt }: Lattice, cue: Span, { field, from }: Placed<Measure>): Feature {
  const at = indicesOf(cue).find((one) => propertiesOf(tokens[one]?.lower).length > 0);
  if (at === undefined) return undefined;
  const fits = linksAt[at]?.some((link) => link.field === field);
  return `adjective ${fits ? "fits" : "does not fit"} ${from <= cue.to && from >= cue.from ? "next" : "far"} measure`;
}

/** The measure that ends here only describes a noun, as in "the lowest-melting element" and "the most conductive film". */
export function describesNoun({ tokens }: Lattice, end: number): boolean {
  const [last, next] = [tokens[end - 1], tokens[end]];
  return (
    /(ing|ive|ble|ous|ient|ile|lived)$/.test(last?.lower ?? "") &&
    /content|filler/.test(next?.kind ?? "") &&
    !/^(value|report|record|point|temp)/.test(next?.lower ?? "")
  );
}

export function operatorFor(name: string, measure: Measure): ">" | "<" {
  return orderFor(name, measure) === "highest" ? ">" : "<";
}
