import { memoized } from "../support/memo.ts";
import { asBytes, fromBytes, SortedLines } from "./sorted-lines.ts";
import type { Column, Table } from "./table.ts";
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
const REMEMBERED_KEYS = 1000;
export const WORD_END = /[\p{L}\p{N}]+|[^\s\p{L}\p{N}]/gu;
const NEXT_WORD = new RegExp(WORD_END);
const KEYED_START = new RegExp(`^.{${KEY_LENGTH}}`, "su");

/** A line of the index. */
interface Entry {
  column: Column;
  rows: number;
  size: number;
  /** Text in its own case, cut short at `KEY_LENGTH`. */
  start: string;
}

/** The keys that a probe could have, shortest first. Most searches stop at the first, so each is made when needed. */
export class ProbeKeys {
  readonly #keys: string[] = [];
  readonly #start: string = "";
  #end = 0;

  constructor(readonly probe: Probe) {
    if (typeof probe === "number") this.#keys.push(numberKey(probe));
    else this.#start = keyedStart(probe);
  }

  at(index: number): string | undefined {
    while (this.#keys.length <= index && this.#end < this.#start.length) {
      NEXT_WORD.lastIndex = this.#end;
      this.#end = NEXT_WORD.test(this.#start) ? NEXT_WORD.lastIndex : this.#start.length;
      this.#keys.push(textKey(this.#start.slice(0, this.#end)));
    }
    return this.#keys[index];
  }
}

/** One table's value index, which stays on disk. */
export class ValueIndex {
  readonly #lines: SortedLines;
  /** A key's entries, or undefined where no key even starts with it. Common words are probed for in every question. */
  readonly #entriesAt = memoized((key): Entry[] | undefined => {
    const [first] = this.#lines.startingWith(key, 1);
    if (first === undefined) return undefined;
    return first[key.length] === "\t" ? this.#entries(this.#lines.startingWith(`${key}\t`, MOST_HITS)) : [];
  }, REMEMBERED_KEYS);

  constructor(
    private readonly table: Table,
    path: string,
  ) {
    this.#lines = new SortedLines(path);
  }

  /** Adds each probe's hits to its list in `hits`. */
  collect(probes: readonly ProbeKeys[], hits: readonly ValueHit[][]): void {
    this.#lines.session(() =>
      probes.forEach((keys, at) => {
        for (let index = 0, key = keys.at(0); key !== undefined; key = keys.at(++index)) {
          const entries = this.#entriesAt(key);
          if (!entries) break;
          if (entries.length > 0) hits[at]?.push(...this.#hits(entries, keys.probe));
        }
      }),
    );
  }

  /** Text values that could be the whole of `text`, whatever their case. */
  matching(text: string): ValueHit[] {
    return this.#hits(this.#lines.session(() => this.#entriesAt(textKey(keyedStart(text)))) ?? [], text);
  }

  /** Text values that start with `prefix`, whatever their case. Long ones are cut short. */
  startingWith(prefix: string, most: number): ValueHit[] {
    return this.#hits(this.#entries(this.#lines.session(() => this.#lines.startingWith(textKey(prefix), most))));
  }

  /** Text values, up to `most` for each first character. Numbers, whose keys start with "#", are passed by. */
  texts(most: number): ValueHit[] {
    const starts = [..."(0123456789[abcdefghijklmnopqrstuvwxyz-+\xc3\xce"];
    return this.#hits(
      this.#entries(this.#lines.session(() => starts.flatMap((start) => this.#lines.startingWith(start, most)))),
    );
  }

  #entries(lines: readonly string[]): Entry[] {
    return lines.flatMap((line) => {
      const [key = "", position, rows, size, spelling] = fromBytes(line).split("\t");
      const column = this.table.columns[Number(position)];
      return column ? [{ column, rows: Number(rows), size: Number(size), start: spelling || key }] : [];
    });
  }

  #hits(entries: readonly Entry[], probe?: Probe): ValueHit[] {
    const hits: ValueHit[] = [];
    for (const { column, rows, size, start } of entries) {
      if ((column.type === "number") !== (typeof probe === "number")) continue;
      let value = typeof probe === "number" ? probe : start;
      if (typeof probe === "string" && size > KEY_LENGTH) {
        // Only the start of long text is stored, so the rest is taken from the probe.
        const rest = [...probe].slice(KEY_LENGTH, size);
        if (rest.length < size - KEY_LENGTH) continue;
        value += rest.join("");
      }
      hits.push({ table: this.table.name, column: column.name, value, rows });
    }
    return hits;
  }
}

function keyedStart(text: string): string {
  return text.length <= KEY_LENGTH ? text : (KEYED_START.exec(text)?.[0] ?? text);
}

function textKey(text: string): string {
  return asBytes(text.toLowerCase());
}
