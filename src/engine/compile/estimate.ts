import type { Profile } from "../../catalog/table.ts";
import type { Checked } from "../../plan/checked.ts";

/** A guess from the column profiles at the share of rows that meet a condition. */
export function shareMeeting(condition: Checked): number {
  if (condition.kind !== "call") return 1;
  const { name, of } = condition;
  if (name === "and") return of.reduce((share, part) => share * shareMeeting(part), 1);
  if (name === "or")
    return Math.min(
      1,
      of.reduce((share, part) => share + shareMeeting(part), 0),
    );
  const [cell, fixed] = of;
  if (fixed?.kind !== "value") return 1;
  const { distinct = 1, min, max }: Partial<Profile> = cell?.origin?.column.profile ?? {};
  if (name === "=" || name === "same_formula") return 1 / Math.max(1, distinct);
  const { value } = fixed;
  if (typeof value !== "number" || typeof min !== "number" || typeof max !== "number" || min === max) return 1;
  const below = Math.min(1, Math.max(0, (value - min) / (max - min)));
  return name.startsWith("<") ? below : name.startsWith(">") ? 1 - below : 1;
}
