import type { ColumnAnnotation, Origin, TableAnnotation } from "./table.ts";

export const TABLE_ENTRIES = ["description", "field", "source", "licence"] as const;
export const COLUMN_ENTRIES = ["meaning", "unit", "aliases", "holds", "missing"] as const;

export type Entry = (typeof TABLE_ENTRIES)[number] | (typeof COLUMN_ENTRIES)[number];
export type EntryValue = string | string[] | null | undefined;
export type Entries = Partial<Record<Entry, EntryValue>>;
export type Annotation = Entries & Pick<TableAnnotation, "origin" | "origins"> & Pick<ColumnAnnotation, "statedUnit">;

const TRUST: readonly Origin[] = ["inferred", "model", "imported", "reviewed"];

/** Whether an entry of one origin may take the place of another. */
export function mayOverwrite(next: Origin, stored: Origin): boolean {
  return TRUST.indexOf(next) >= TRUST.indexOf(stored);
}

/** Who wrote an entry. An empty one is `reviewed` where a person cleared or approved it. */
export function originOf(annotation: Annotation, entry: Entry): Origin {
  if (annotation.origins) return annotation.origins[entry] ?? "inferred";
  return annotation[entry] !== undefined || annotation.origin === "reviewed" ? annotation.origin : "inferred";
}

/** The unit that the column's file gives, whatever has been said since. */
export function statedUnitOf(annotation: Annotation): string | undefined {
  return originOf(annotation, "unit") === "inferred" ? (annotation.unit as string | undefined) : annotation.statedUnit;
}

/** The least trusted origin among the entries that say something: `reviewed` only where all are. */
export function weakestOrigin(annotation: Annotation): Origin {
  const origins = [...TABLE_ENTRIES, ...COLUMN_ENTRIES].flatMap((entry) =>
    annotation[entry] ? [originOf(annotation, entry)] : [],
  );
  return TRUST.find((origin) => origins.includes(origin)) ?? annotation.origin;
}

/** Sets the given entries, but none that is more trusted. Undefined leaves an entry, and null or an empty value clears it. */
export function withEntries<T extends Annotation>(annotation: T, given: Entries, origin: Origin): T {
  const all: readonly Entry[] = COLUMN_ENTRIES.some((entry) => entry in given) ? COLUMN_ENTRIES : TABLE_ENTRIES;
  const changed = all.filter(
    (entry) => given[entry] !== undefined && mayOverwrite(origin, originOf(annotation, entry)),
  );
  if (changed.length === 0) return annotation;
  const origins = all
    .map((entry) => [entry, changed.includes(entry) ? origin : originOf(annotation, entry)] as const)
    .filter(([, own]) => own !== "inferred");
  return {
    ...annotation,
    ...Object.fromEntries(changed.map((entry) => [entry, given[entry]?.length ? given[entry] : undefined])),
    ...(changed.includes("unit") && origin !== "inferred" && { statedUnit: statedUnitOf(annotation) }),
    origin: TRUST.findLast((one) => origins.some(([, own]) => own === one)) ?? "inferred",
    origins: origins.length > 0 ? Object.fromEntries(origins) : undefined,
  };
}

/** Takes over what another annotation says, each entry with its own origin. A reviewed entry stays as it is. */
export function withEntriesOf<T extends Annotation>(annotation: T, other: Annotation, entries: readonly Entry[]): T {
  return entries.reduce((merged, entry) => {
    const origin = originOf(other, entry);
    const value = other[entry] ?? (origin === "reviewed" ? null : undefined);
    return originOf(merged, entry) === "reviewed" ? merged : withEntries(merged, { [entry]: value }, origin);
  }, annotation);
}
