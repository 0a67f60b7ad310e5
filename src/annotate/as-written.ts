import { createHash } from "node:crypto";
import { type Annotation, type Entry, type EntryValue, originOf, weakestOrigin } from "../catalog/origins.ts";
import { type Origin, originSchema } from "../catalog/table.ts";

/** A table's own annotation, or one column's. */
export type Place = [table: string, column?: string];

const MARK_LENGTH = 8;

/** A short hash that stands for one value at one place, and does not give the value away. */
export function markOf(place: Place, key: string, value: EntryValue): string {
  const tidy = [value ?? []]
    .flat()
    .map((text) => text.trim())
    .filter(Boolean);
  return createHash("sha256")
    .update(JSON.stringify([place, key, tidy]))
    .digest("base64url")
    .slice(0, MARK_LENGTH);
}

/** The marks that a file carries for one annotation, from which a later edit of the file can be told. */
export function marksOf(place: Place, annotation: Annotation, entries: readonly Entry[]): string[] {
  const authored = entries.filter((entry) => originOf(annotation, entry) !== "inferred");
  return [
    markOf(place, "origin", weakestOrigin(annotation)),
    ...entries.map((entry) => markOf(place, entry, annotation[entry])),
    ...authored.map((entry) => markOf(place, `origin of ${entry}`, originOf(annotation, entry))),
  ];
}

/** What an annotation file said when it was written. */
export class AsWritten {
  readonly #marks: Set<string>;

  constructor(marks: string) {
    this.#marks = new Set(marks.match(new RegExp(`\\S{${MARK_LENGTH}}`, "g")));
  }

  had(place: Place, key: Entry | "origin", value: EntryValue): boolean {
    return this.#marks.has(markOf(place, key, value));
  }

  originOf(place: Place, entry: Entry): Origin {
    return (
      originSchema.options.find((origin) => this.#marks.has(markOf(place, `origin of ${entry}`, origin))) ?? "inferred"
    );
  }
}
