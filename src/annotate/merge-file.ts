import {
  type Annotation,
  type Entries,
  type Entry,
  type EntryValue,
  mayOverwrite,
  originOf,
  statedUnitOf,
  withEntries,
} from "../catalog/origins.ts";
import type { Origin } from "../catalog/table.ts";
import { type AsWritten, markOf, type Place } from "./as-written.ts";

/** An entry on which the file and the catalog have both changed. The catalog's value stays. */
export interface Conflict {
  table: string;
  column?: string;
  entry: Entry;
  inFile: EntryValue;
  inCatalog: EntryValue;
}

/** One annotation in a file. A block that a person typed from nothing has no `origin`. */
export type Block = Entries & { origin?: Origin };

/** Merges the blocks of one table's part of a file into the catalog's annotations. */
export class FileMerge {
  readonly conflicts: Conflict[] = [];
  /** Marks of the entries that now stand as the file has them, by its edits. */
  readonly edits: string[] = [];

  constructor(
    /** Absent in a file that does not record it. */
    private readonly asWritten: AsWritten | undefined,
    /** The `edits` of the last time that this same file was applied. */
    private readonly earlierEdits: readonly string[],
    private readonly force: boolean,
  ) {}

  /** Whether a person changed anything in a block, as far as can be told. */
  isEdited(place: Place, block: Block): boolean {
    return Object.entries(block).some(([key, value]) => !this.asWritten?.had(place, key as Entry, value));
  }

  merge<T extends Annotation>(place: Place, stored: T, block: Block, entries: readonly Entry[]): T {
    let merged = stored;
    for (const entry of entries) {
      const isGiven = block[entry] !== undefined;
      if (!isGiven && !this.#isApproved(place, block)) continue;
      const value = (isGiven ? block[entry] : stored[entry]) ?? null;
      const outcome = this.#outcome(place, stored, block, entry, value);
      if (outcome === "conflict" && !this.force) {
        this.conflicts.push({
          table: place[0],
          column: place[1],
          entry,
          inFile: value,
          inCatalog: stored[entry] ?? null,
        });
      } else if (outcome)
        merged = withEntries(merged, { [entry]: value }, outcome === "conflict" ? "reviewed" : outcome);
      const mark = markOf(place, entry, value);
      if (!this.asWritten?.had(place, entry, value) && mark === markOf(place, entry, merged[entry]))
        this.edits.push(mark);
    }
    return merged;
  }

  #isApproved(place: Place, { origin }: Block): boolean {
    return origin === "reviewed" && !this.asWritten?.had(place, "origin", origin);
  }

  /** The origin with which the file's value is taken, or undefined where the catalog's stays without a word. */
  #outcome(
    place: Place,
    stored: Annotation,
    block: Block,
    entry: Entry,
    value: EntryValue,
  ): Origin | "conflict" | undefined {
    const { asWritten } = this;
    const storedMark = markOf(place, entry, stored[entry]);
    const isSame = storedMark === markOf(place, entry, value);
    const isApproved = this.#isApproved(place, block);
    const storedOrigin = originOf(stored, entry);
    // A review, or a unit that the table's file states, gives way only to someone who has seen it.
    const isFirm = storedOrigin === "reviewed" || (entry === "unit" && statedUnitOf(stored) !== undefined);
    if (isSame && isApproved) return "reviewed";
    if (!asWritten) return isSame ? undefined : isFirm && block.origin ? "conflict" : "reviewed";

    const isOwnEdit = this.earlierEdits.includes(storedMark);
    const wasSeen = isOwnEdit || asWritten.had(place, entry, stored[entry]);
    if (isOwnEdit || isApproved || !asWritten.had(place, entry, value))
      return isSame || wasSeen || !isFirm ? "reviewed" : "conflict";
    // What was not edited still carries over to a catalog that knows less.
    const origin = asWritten.originOf(place, entry);
    if (mayOverwrite(storedOrigin, origin)) return undefined;
    return isSame || !isFirm ? origin : origin === "reviewed" ? "conflict" : undefined;
  }
}
