import { inferHolds } from "../notation/holds.ts";
import { unitInHeader, unitInMeaning } from "../notation/stated-unit.ts";
import type { Column, Origin } from "./table.ts";

const TRUST: readonly Origin[] = ["inferred", "model", "imported", "reviewed"];

/** Whether an annotation of one origin may take the place of another. */
export function mayOverwrite(next: Origin, stored: Origin): boolean {
  return TRUST.indexOf(next) >= TRUST.indexOf(stored);
}

/** Fills in the unit and what the column holds, where its name, meaning and cells tell and nobody has said. */
export function withInferences(column: Column, examples = column.profile?.examples ?? []): Column {
  const { name, type, annotation, profile } = column;
  if (annotation.origin === "reviewed") return column;
  const { meaning } = annotation;
  const isQuantity = type === "number" || type === "unknown";
  const unit = annotation.unit ?? (isQuantity ? (unitInHeader(name) ?? unitInMeaning(meaning ?? "")) : undefined);
  const holds = annotation.holds ?? inferHolds({ ...profile, name, meaning, unit, type, examples });
  return { ...column, annotation: { ...annotation, unit, holds } };
}
