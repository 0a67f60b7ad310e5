import type { Table } from "../../catalog/table.ts";
import { memoizedFor } from "../../support/memo.ts";
import { type Description, type Field, familiesOf, fieldOf, markNamesakes } from "./fields.ts";
import { TableWords, tableWordsOf } from "./table-words.ts";

/** The fields of a table, or of a table and one joined to it. Only a table that is searched needs them. */
export class Lexicon {
  readonly words: TableWords;
  readonly fields: Field[];
  readonly fieldsByTerm = new Map<string, Field[]>();

  constructor(
    readonly table: Table,
    readonly joined?: Table,
    /** The columns that pair their rows. */
    readonly key?: { column: string; equals: string },
  ) {
    this.words = joined ? new TableWords(table, joined) : tableWordsOf(table);
    const own = table.columns.map((column) => fieldOf(table, column));
    const added = joined?.columns.map((column) => fieldOf(joined, column, `${joined.name}.${column.name}`)) ?? [];
    this.fields = [...own, ...familiesOf(own), ...added];
    for (const field of this.fields) {
      for (const term of field.terms.keys()) {
        const fields = this.fieldsByTerm.get(term);
        if (fields) fields.push(field);
        else this.fieldsByTerm.set(term, [field]);
      }
    }
    markNamesakes(own);
    for (const { descriptions } of this.fields) for (const description of descriptions) this.#weigh(description);
  }

  /** A term that many columns share says less about which is meant. The shares add up to 1. */
  #weigh(description: Description): void {
    let total = 0;
    description.forEach((weight, term) => {
      const holders = this.fieldsByTerm.get(term)?.length ?? 1;
      // A prefix that most headers have, such as "PROPERTY:", is no part of any one's name.
      const isPrefix = holders > 4 && holders > this.fields.length / 2 && description.size > 1;
      const share = weight * (isPrefix ? 0.1 : 0.5 + 0.5 / Math.sqrt(holders));
      description.set(term, share);
      total += share;
    });
    description.forEach((share, term) => {
      description.set(term, share / total);
    });
  }
}

const lexiconsOf = memoizedFor((_: Table) => new Map<Table | undefined, Map<string | undefined, Lexicon>>());

export function lexiconOf(table: Table, joined?: Table, key?: Lexicon["key"]): Lexicon {
  const byKey = lexiconsOf(table).get(joined) ?? new Map();
  const lexicon = byKey.get(key?.column) ?? new Lexicon(table, joined, key);
  lexiconsOf(table).set(joined, byKey.set(key?.column, lexicon));
  return lexicon;
}
