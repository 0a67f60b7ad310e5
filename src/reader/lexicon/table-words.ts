import type { Column, Table } from "../../catalog/table.ts";
import { memoized, memoizedFor } from "../../support/memo.ts";
import type { Likeness, Sense } from "../mentions/senses.ts";
import { termOf, termsOf, type Word, wordsOf } from "../mentions/terms.ts";
import { isDecisive } from "../mentions/tokens.ts";
import { lookUp } from "../words/dictionary.ts";
import { columnWordsOf, forEachTerm } from "./column-words.ts";

interface Spelling {
  terms: string[];
  quality: number;
  how?: Likeness;
}

const NONE: Spelling[] = [];
export const MOST_CACHED_TERMS = 5000;
const LONGEST_ACRONYM = 5;
const LONGEST_LABEL = 50;

/** The words that a table knows, or a table and one joined to it, and the ways that a question may spell them. */
export class TableWords {
  /** The terms of its columns. */
  readonly columnTerms = new Set<string>();
  /** The terms of the table's name, description and research field. */
  readonly topic: Set<string>;
  /** The terms of its commonest labels. */
  readonly labelTerms = new Set<string>();
  /** Terms that a joined-up word or initials stand for. */
  readonly #contractions = new Map<string, Spelling[]>();
  /** Terms of headers that may be cut short or run together, such as "latt" or "calctime", with their words. */
  readonly #abbreviations = new Map<string, string>();
  readonly #spellings = memoized((term) => this.#spell(term), MOST_CACHED_TERMS);

  constructor(table: Table, joined?: Table) {
    const tables = joined ? [table, joined] : [table];
    const about = tables.flatMap(({ name, annotation }) => [
      name,
      annotation.description ?? "",
      annotation.field ?? "",
    ]);
    const ids = table.columns.filter(({ annotation }) => annotation.holds === "id");
    // Ids such as hMOF-3476 say what the rows are.
    const prefixes = ids.flatMap(({ profile }) => /^\p{L}{3,}/u.exec(String(profile?.examples[0])) ?? []);
    this.topic = new Set(
      [...about, ...prefixes, ...ids.map(({ annotation }) => annotation.meaning ?? "")].flatMap(termsOf),
    );
    // A dataset called HOPV15 is also called HOPV.
    for (const [name] of about.join(" ").matchAll(/\b\p{Lu}{3,}(?=\d)/gu)) this.topic.add(termOf(name));
    for (const text of about) this.#learnContractions(wordsOf(text));
    for (const { columns } of tables) for (const column of columns) this.#learnColumn(column);
  }

  /** Every term that a sense can start with, where it is spelt exactly. */
  exactTerms(): string[] {
    return [...this.columnTerms, ...this.topic, ...this.labelTerms, ...this.#contractions.keys()];
  }

  /** The ways that this table spells a sense. */
  spellingsOf(sense: Pick<Sense, "terms" | "quality">): Spelling[] {
    const { terms } = sense;
    const term = terms[0];
    if (term === undefined) return NONE;
    if (terms.length > 1) return terms.every((one) => this.#knows(one)) ? [{ terms, quality: 1 }] : NONE;
    return mayBeShortened(sense) ? this.#spellings(term) : this.#exactly(term);
  }

  #exactly(term: string): Spelling[] {
    const contracted = this.#contractions.get(term) ?? NONE;
    return this.#knows(term) ? [...contracted, { terms: [term], quality: 1 }] : contracted;
  }

  #knows(term: string): boolean {
    return this.columnTerms.has(term) || this.topic.has(term) || this.labelTerms.has(term);
  }

  #spell(term: string): Spelling[] {
    if (!/^\p{Ll}{4,}$/u.test(term)) return this.#exactly(term);
    const found = [...this.#exactly(term)];
    for (const [short, word] of this.#abbreviations) {
      if (short === term) continue;
      // One letter more is a symbol, as in Tliquidus, unless it makes another word, as in "methane".
      const isRunTogether =
        (short.length >= term.length + 3 && (short.endsWith(term) || short.startsWith(term))) ||
        (short.length === term.length + 1 && short.endsWith(term) && !lookUp(word.toLowerCase()));
      const isCutShort = short[0] === term[0] && term.startsWith(short);
      if (isCutShort || isRunTogether) found.push({ terms: [short], quality: 0.75, how: "short" });
    }
    return found;
  }

  #learnColumn(column: Column): void {
    const words = columnWordsOf(column);
    forEachTerm(words, (term) => this.columnTerms.add(term));
    for (const label of column.type === "text" ? (column.profile?.examples ?? []) : []) {
      for (const [word] of String(label)
        .slice(0, LONGEST_LABEL)
        .matchAll(/\p{L}{4,}/gu))
        this.labelTerms.add(termOf(word));
    }
    for (const { word, term, isFiller } of words.nameWords) {
      const isInitials =
        word.length > 2 || (!column.annotation.meaning && word === word.toUpperCase() && word !== "ID");
      if (isInitials && word.length <= LONGEST_ACRONYM) this.#contract(`initials:${word.toLowerCase()}`, [term]);
      if (isFiller || this.#abbreviations.has(term) || !/^\p{Ll}{3,}$/u.test(term)) continue;
      if (!isDecisive({ kind: "content", lower: word.toLowerCase() })) this.#abbreviations.set(term, word);
    }
    if (!/\p{L}/u.test(words.header)) return;
    this.#learnContractions(words.headerWords);
    this.#learnContractions(words.meaningWords);
  }

  /** Two words may be joined up, and more may be cut to their initials. */
  #learnContractions(words: readonly Word[]): void {
    const spelt = words.map(({ word, term }) =>
      word.length > 2 && word !== term.toUpperCase() ? word.toLowerCase() : "",
    );
    const terms = words.map(({ term }) => term);
    spelt.forEach((first, from) => {
      let initials = first.charAt(0);
      for (let last = from + 1; first && spelt[last] && last - from < LONGEST_ACRONYM; last++) {
        initials += spelt[last]?.charAt(0);
        const key = last === from + 1 ? termOf(first + spelt[last]) : `acronym:${initials}`;
        this.#contract(key, terms.slice(from, last + 1));
      }
    });
  }

  #contract(key: string, terms: string[]): void {
    const known = this.#contractions.get(key);
    if (!known) this.#contractions.set(key, [{ terms, quality: 1 }]);
    else if (!known.some((other) => other.terms.every((term, at) => term === terms[at])))
      known.push({ terms, quality: 1 });
  }
}

export const tableWordsOf = memoizedFor((table: Table) => new TableWords(table));

/** A synonym is already a step away from what was written, so it must be spelt in full. */
export function mayBeShortened({ terms, quality }: Pick<Sense, "terms" | "quality">): boolean {
  return quality === 1 && terms.length === 1;
}
