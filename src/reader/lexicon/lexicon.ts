import { distance } from "fastest-levenshtein";
import type { Table } from "../../catalog/table.ts";
import { memoized } from "../../support/memo.ts";
import type { Sense } from "../mentions/senses.ts";
import { termOf, termsOf, wordsOf } from "../mentions/terms.ts";
import { isDecisive } from "../mentions/tokens.ts";
import { type Field, familiesOf, fieldOf, markNamesakes } from "./fields.ts";

interface Spelling {
  terms: string[];
  quality: number;
}

const NONE: Spelling[] = [];
const MOST_CACHED_TERMS = 5000;

/** The words of a table, or of a table and one joined to it, arranged for matching. */
export class Lexicon {
  readonly fields: Field[];
  readonly fieldsByTerm = new Map<string, Field[]>();
  /** The terms of the table's name, description and research field. */
  readonly topic: Set<string>;
  /** Terms that a joined-up word or initials stand for. */
  readonly #contractions = new Map<string, string[][]>();
  /** Terms of headers that may be cut short or run together, such as "latt" or "calctime". */
  readonly #abbreviations = new Set<string>();
  readonly #spellings = memoized((term) => this.#spell(term), MOST_CACHED_TERMS);
  #longTerms: string[] | undefined;

  constructor(
    readonly table: Table,
    readonly joined?: Table,
  ) {
    const own = table.columns.map((column) => fieldOf(table.name, column));
    const added = joined?.columns.map((column) => fieldOf(joined.name, column, `${joined.name}.${column.name}`)) ?? [];
    this.fields = [...own, ...familiesOf(own), ...added];
    const about = [table, ...(joined ? [joined] : [])].flatMap(({ name, annotation }) => [
      name,
      annotation.description ?? "",
      annotation.field ?? "",
    ]);
    // Ids such as hMOF-3476 say what the rows are.
    const prefixes = table.columns.flatMap(({ annotation, profile }) =>
      annotation.holds === "id" ? (/^\p{L}{3,}/u.exec(String(profile?.examples[0])) ?? []) : [],
    );
    this.topic = new Set(
      [
        ...about,
        ...prefixes,
        ...table.columns.flatMap(({ annotation }) => (annotation.holds === "id" ? (annotation.meaning ?? []) : [])),
      ].flatMap(termsOf),
    );
    // A dataset called HOPV15 is also called HOPV.
    for (const [name] of about.join(" ").matchAll(/\b\p{Lu}{3,}(?=\d)/gu)) this.topic.add(termOf(name));
    for (const text of about) this.#learnContractions(text);
    for (const field of this.fields) {
      for (const term of field.terms.keys()) {
        const fields = this.fieldsByTerm.get(term) ?? [];
        this.fieldsByTerm.set(term, fields);
        fields.push(field);
      }
      this.#learnName(field);
    }
    markNamesakes(own);
    for (const { descriptions } of this.fields) for (const description of descriptions) this.#weigh(description);
  }

  /** The ways that this table spells a sense. */
  spellingsOf({ terms, quality }: Sense): Spelling[] {
    const [term] = terms;
    if (term === undefined) return [];
    if (terms.length > 1) return terms.every((one) => this.#knows(one)) ? [{ terms, quality: 1 }] : NONE;
    // A synonym is already a step away from what was written, so it must be spelt exactly.
    return quality === 1 ? this.#spellings(term) : this.#exactly(term);
  }

  #exactly(term: string): Spelling[] {
    const contracted = this.#contractions.get(term)?.map((terms) => ({ terms, quality: 1 })) ?? NONE;
    return this.#knows(term) ? [...contracted, { terms: [term], quality: 1 }] : contracted;
  }

  #knows(term: string): boolean {
    return this.fieldsByTerm.has(term) || this.topic.has(term);
  }

  #spell(term: string): Spelling[] {
    const found = [...this.#exactly(term)];
    if (!/^\p{Ll}{4,}$/u.test(term)) return found;
    for (const short of this.#abbreviations) {
      if (short === term) continue;
      const isRunTogether = short.length >= term.length + 3 && (short.endsWith(term) || short.startsWith(term));
      const isCutShort = term.startsWith(short);
      if (isCutShort || isRunTogether) found.push({ terms: [short], quality: 0.75 });
    }
    if (found.length > 0 || term.length < 6) return found;
    // A slip of the keyboard keeps the first letters, which sets it apart from another word: absorb and adsorb.
    const isSlip = (other: string): boolean =>
      other.startsWith(term.slice(0, 3)) && distance(other, term) <= (term.length > 9 ? 2 : 1);
    this.#longTerms ??= [...new Set([...this.fieldsByTerm.keys(), ...this.topic])].filter((other) => other.length >= 6);
    return this.#longTerms.filter(isSlip).map((other) => ({ terms: [other], quality: 0.75 }));
  }

  #learnName({ nameWords, header, column }: Field): void {
    for (const { word, term, isFiller } of nameWords) {
      const isInitials =
        word.length > 2 || (word === word.toUpperCase() && word !== "ID" && !column.annotation.meaning);
      if (isInitials && word.length <= 5) this.#contract(`initials:${word.toLowerCase()}`, [term]);
      const isEnglish = isFiller || isDecisive({ kind: "content", lower: word.toLowerCase() });
      if (!isEnglish && /^\p{Ll}{3,}$/u.test(term)) this.#abbreviations.add(term);
    }
    if (/\p{L}/u.test(header))
      for (const text of [header, column.annotation.meaning ?? ""]) this.#learnContractions(text);
  }

  #learnContractions(text: string): void {
    const words = wordsOf(text);
    words.forEach((_, at) => {
      for (let length = 2; length <= Math.min(5, words.length - at); length++) {
        const run = words.slice(at, at + length);
        if (!run.every(({ word, term }) => word.length > 2 && word !== term.toUpperCase())) break;
        const terms = run.map(({ term }) => term);
        if (length === 2) this.#contract(termOf(run.map(({ word }) => word.toLowerCase()).join("")), terms);
        else this.#contract(`acronym:${run.map(({ word }) => word.charAt(0).toLowerCase()).join("")}`, terms);
      }
    });
  }

  #contract(key: string, terms: string[]): void {
    const known = this.#contractions.get(key) ?? [];
    if (!known.some((other) => other.join() === terms.join())) this.#contractions.set(key, [...known, terms]);
  }

  /** A term that many columns share says less about which is meant. The shares add up to 1. */
  #weigh(description: Map<string, number>): void {
    for (const [term, weight] of description) {
      description.set(term, weight * (0.5 + 0.5 / Math.sqrt(this.fieldsByTerm.get(term)?.length ?? 1)));
    }
    const total = [...description.values()].reduce((sum, weight) => sum + weight, 0);
    for (const [term, weight] of description) description.set(term, weight / total);
  }
}

const lexicons = new WeakMap<Table, Map<Table | undefined, Lexicon>>();

export function lexiconOf(table: Table, joined?: Table): Lexicon {
  const byJoined = lexicons.get(table) ?? new Map<Table | undefined, Lexicon>();
  const lexicon = byJoined.get(joined) ?? new Lexicon(table, joined);
  lexicons.set(table, byJoined.set(joined, lexicon));
  return lexicon;
}
