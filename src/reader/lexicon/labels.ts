import type { Column, Table } from "../../catalog/table.ts";
import { compositionKey } from "../../notation/formula.ts";
import { stemOf, tokenizeName } from "../mentions/tokens.ts";
import { NOTHING } from "../vocabulary/english.ts";

/** A text value of a column, with the words that could name it. */
export interface Label {
  column: Column;
  value: string;
  rows: number;
  words: { text: string; key: string; isFunction: boolean }[];
}

/** Where the author ends in Smith2019 and Smithetal.2019. */
const BEFORE_YEAR = /(?<=\p{L}\p{Ll})(?:et_?al\.?)?(?=(?:19|20)\d\d[a-z]?$)/u;
const LONGEST_LABEL = 70;
/** A column with no more values than this sorts rows into kinds, which people name in many ways. */
const MOST_KINDS = 40;

/** A word whatever its case, accents and ending. */
export function labelKey(word: string): string {
  const lower = word.toLowerCase();
  const plain = /^[ -~]*$/.test(lower) ? lower : lower.normalize("NFKD").replace(/\p{M}/gu, "");
  return /^[a-z]{4,}$/.test(plain) && stemOf(plain).length > 2 ? stemOf(plain) : plain.replace(/^[+-]|,/g, "");
}

/** The labels of one table, by their words. */
export class Labels {
  readonly byKey = new Map<string, Label[]>();
  readonly byComposition = new Map<string, Label[]>();
  /** The labels of columns that have few. */
  readonly kinds: Label[] = [];
  readonly #nothings = new Map<Column, string[]>();

  constructor(table: Table, values: readonly { column: string; value: string | number; rows: number }[]) {
    const columns = new Map(table.columns.map((column) => [column.name, column]));
    const file = <K, V>(map: Map<K, V[]>, key: K, item: V): void => {
      const known = map.get(key);
      if (!known) map.set(key, [item]);
      else if (known.at(-1) !== item) known.push(item);
    };
    for (const { column: name, value, rows } of values) {
      const column = columns.get(name);
      if (column?.type !== "text" || typeof value !== "string" || value.length > LONGEST_LABEL) continue;
      if (column.annotation.holds === "doi") continue;
      // Among many elements, No is nobelium.
      const isNobelium =
        value === "No" && column.annotation.holds === "element_symbol" && (column.profile?.distinct ?? 0) > MOST_KINDS;
      if (NOTHING.test(value) && value !== "NO" && !isNobelium) file(this.#nothings, column, value);
      const words = tokenizeName(value.replace(BEFORE_YEAR, " "))
        .filter(({ kind }) => kind !== "mark")
        .map(({ text, kind }) => ({ text, key: labelKey(text), isFunction: kind === "function" }));
      const label = { column, value, rows, words };
      for (const { key } of words) file(this.byKey, key, label);
      if ((column.profile?.distinct ?? 0) <= MOST_KINDS && words.length > 0) this.kinds.push(label);
      const composition = column.annotation.holds === "formula" ? compositionKey(value) : undefined;
      if (composition) file(this.byComposition, composition, label);
    }
  }

  /** The label that a column's initial and a number make, as B2 is for "block 2". */
  numbered(column: Column, number: string): string | undefined {
    const initial = column.name.charAt(0).toLowerCase();
    const keys = ["", "0", "00"].flatMap((zeros) => [initial + zeros + number, zeros + number]);
    const isIt = ({ column: own, value }: Label): boolean =>
      own === column && value.toLowerCase().replace(/[-_ ]?0*(?=\d)/, "") === initial + number;
    return keys.flatMap((key) => this.byKey.get(key) ?? []).find(isIt)?.value;
  }

  /** A column's labels that say that there is none, such as "No promoter". */
  nothingsIn(column: Column): string[] {
    return this.#nothings.get(column) ?? [];
  }
}
