import { inferHolds } from "../notation/holds.ts";
import { unitInHeader, unitInMeaning } from "../notation/stated-unit.ts";
import { conversion } from "../notation/units.ts";
import { type Entry, originOf, statedUnitOf, withEntries, withEntriesOf } from "./origins.ts";
import type { Column, ColumnAnnotation } from "./table.ts";

/** Fills in the unit and what the column holds, where its name, meaning and cells tell and nobody has said. */
export function withInferences(column: Column, examples = column.profile?.examples ?? []): Column {
  const { name, type, profile } = column;
  let { annotation } = column;
  const { meaning } = annotation;
  if (annotation.unit === undefined && (type === "number" || type === "unknown")) {
    const stated = unitInHeader(name);
    // A unit that is read from somebody's words is not the file's, and nobody has reviewed it.
    const teller = stated ? "inferred" : originOf(annotation, "meaning");
    const unit = stated ?? unitInMeaning(meaning ?? "");
    annotation = withEntries(annotation, { unit }, teller === "reviewed" ? "imported" : teller);
  }
  if (annotation.holds === undefined) {
    const holds = inferHolds({ ...profile, name, meaning, unit: annotation.unit, type, examples });
    annotation = withEntries(annotation, { holds }, "inferred");
  }
  return { ...column, annotation };
}

/** A column with what was said of it elsewhere: of its table's earlier file, or in another catalog. */
export function withAnnotation(column: Column, said: ColumnAnnotation, entries: readonly Entry[]): Column {
  const taken = entries.filter((entry) => entry !== "unit" || unitVerdict(column, said) === "said");
  return withInferences({ ...column, annotation: withEntriesOf(column.annotation, said, taken) });
}

/**
 * Which unit holds: the one that was said, or the one that the column's file states.
 * Only a person who saw the file's unit overrules it. Where they gave another without seeing it, the two conflict.
 */
export function unitVerdict({ name, annotation }: Column, said: ColumnAnnotation): "said" | "stated" | "conflict" {
  const stated = statedUnitOf(annotation);
  if (stated === undefined || isSameUnit(said.unit, stated)) return "said";
  if (originOf(said, "unit") !== "reviewed") return "stated";
  const seen = said.statedUnit ?? unitInHeader(name);
  if (isSameUnit(seen, stated)) return "said";
  return said.unit === undefined || isSameUnit(said.unit, seen) ? "stated" : "conflict";
}

export function isSameUnit(a: string | undefined, b: string | undefined): boolean {
  const change = a && b ? conversion(a, b) : undefined;
  return a === b || (change?.factor === 1 && change.offset === 0);
}
