import { asBytes, fromBytes, SortedLines } from "./sorted-lines.ts";
import type { Table } from "./table.ts";
import { KEY_LENGTH, numberKey } from "./value-index-writer.ts";

/** A value that a column holds. */
export interface ValueHit {
  table: string;
  column: string;
  /** The stored value, in its own case. */
  value: string | number;
  rows: number;
}

/** A number to find, or cleaned text whose leading words may be a value, whatever their case. */
export type Probe = string | number;

/** Finds values for a batch of probes, giving the hits of each in turn. */
export type FindValues = (probes: readonly Probe[]) => Promise<ValueHit[][]>;

const MOST_HITS = 200;
export const WORD_END = /[\p{L}\p{N}]+|[^\s\p{L}\p{N}]/gu;

/** The keys that a probe could have, shortest first, so that a search stops at the first that nothing starts with. */
export function keysOf(probe: Probe): string[] {
  if (typeof probe === "number") return [numberKey(probe)];
  const start = [...probe.slice(0, 2 * KEY_LENGTH)].slice(0, KEY_LENGTH).join("");
  const ends = [...start.matchAll(WORD_END)].map((word) => word.index + word[0].length);
  return [...new Set([...ends, start.length])].map((end) => asBytes(start.slice(0, end).toLowerCase()));
}

/** One table's value index, which stays on disk. */
export class ValueIndex {
  readonly #lines: SortedLines;

  constructor(
    private readonly table: Table,
    path: string,
  ) {
    this.#lines = new SortedLines(path);
  }

  find(probes: readonly { probe: Probe; keys: string[] }[]): ValueHit[][] {
    return this.#lines.session(() =>
      probes.map(({ probe, keys }) => {
        const hits: ValueHit[] = [];
        for (const key of keys) {
          const [first] = this.#lines.startingWith(key, 1);
          if (first === undefined) break;
          if (first[key.length] !== "\t") continue;
          for (const line of this.#lines.startingWith(`${key}\t`, MOST_HITS)) hits.push(...this.#hit(line, probe));
        }
        return hits;
      }),
    );
  }

  /** Text values that start with `prefix`, whatever their case. Long ones are cut short. */
  startingWith(prefix: string, most: number): ValueHit[] {
    const lines = this.#lines.session(() => this.#lines.startingWith(asBytes(prefix.toLowerCase()), most));
    return lines.flatMap((line) => this.#hit(line));
  }

  #hit(line: string, probe?: Probe): ValueHit[] {
    const [key = "", position, rows, size, spelling] = fromBytes(line).split("\t");
    const column = this.table.columns[Number(position)];
    if (!column || (column.type === "number") !== (typeof probe === "number")) return [];
    let value = typeof probe === "number" ? probe : spelling || key;
    if (typeof probe === "string" && Number(size) > KEY_LENGTH) {
      // Only the start of long text is stored, so the rest is taken from the probe.
      const rest = [...probe].slice(KEY_LENGTH, Number(size));
      if (rest.length < Number(size) - KEY_LENGTH) return [];
      value += rest.join("");
    }
    return [{ table: this.table.name, column: column.name, value, rows: Number(rows) }];
  }
}
