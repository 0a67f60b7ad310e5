import { stemmer } from "stemmer";
import type { Column } from "../../../catalog/table.ts";
import { elementWithSymbol } from "../../../notation/elements.ts";
import { cleanText } from "../../../notation/text.ts";
import { FILLERS } from "./cues.ts";

const TOKEN = /°[CF]|\p{L}+\d*|\d+|%/gu;
const MEANING_WEIGHT = 0.6;
const QUOTATION_WEIGHT = 2;
const PREFIX_WEIGHT = 0.7;
const SAME_WORDS: Record<string, string> = {
  identifier: "id",
  identified: "id",
  hour: "h",
  hours: "h",
  oc: "°c",
  percent: "%",
  percentage: "%",
};

/** A text's words as they are compared. A single letter keeps its case, since "A" may name a site. */
export function wordsOf(text: string): string[] {
  const words =
    cleanText(text)
      .replace(/(\p{Ll}{3})(\p{Lu})/gu, "$1 $2")
      .match(TOKEN) ?? [];
  return words.flatMap((word) => {
    const lower = word.toLowerCase();
    if (FILLERS.has(lower) || word === "a" || lower === "an") return [];
    return Object.hasOwn(SAME_WORDS, lower) ? (SAME_WORDS[lower] ?? []) : word.length === 1 ? word : stemmer(lower);
  });
}

/** How strongly each word points to each of a few columns. A word that they share points to none. */
export class Mentions {
  readonly #words = new Map<string, Map<string, number>>();
  readonly #phrases: { marker: string; words: string[] }[] = [];

  constructor(names: readonly string[], columns: readonly Column[]) {
    for (const [at, name] of names.entries()) {
      const {
        meaning = "",
        unit = "",
        aliases = [],
      } = columns.find((column) => column.name === name)?.annotation ?? {};
      const own = wordsOf([name, unit, ...aliases, elementWithSymbol(name)?.name ?? ""].join(" "));
      const meant = wordsOf(meaning).map((word) => [word, MEANING_WEIGHT] as const);
      const marker = `ǂ${at}`;
      this.#words.set(name, new Map([...meant, ...own.map((word) => [word, 1] as const), [marker, QUOTATION_WEIGHT]]));
      for (const phrase of [name, meaning, ...aliases]) {
        this.#phrases.push({ marker, words: cleanText(phrase).toLowerCase().match(TOKEN) ?? [] });
      }
    }
  }

  /** Makes one word of each quotation of a column's name or meaning, whose "and" or "with" then divides nothing. */
  marked(text: string): string {
    const tokens = [...text.matchAll(TOKEN)];
    let [result, from] = ["", 0];
    for (let at = 0; at < tokens.length; at++) {
      const found = this.#quotationAt(tokens.slice(at, at + 60).map(([word]) => word.toLowerCase()));
      const [first, last] = [tokens[at], tokens[at + (found?.length ?? 0) - 1]];
      if (!found || !first || !last) continue;
      result += text.slice(from, first.index) + found.marker;
      from = last.index + last[0].length;
      at += found.length - 1;
    }
    return result + text.slice(from);
  }

  /** The one column whose phrase shares the longest start, of two words or more, with these. */
  #quotationAt(words: readonly string[]): { marker: string; length: number } | undefined {
    const [best, ...others] = this.#phrases
      .map(({ marker, words: own }) => {
        let length = 0;
        while (length < own.length && own[length] === words[length]) length++;
        while (FILLERS.has(own[length - 1] ?? "")) length--;
        return { marker, length };
      })
      .sort((a, b) => b.length - a.length);
    const isTied = others.some(({ marker, length }) => length === best?.length && marker !== best.marker);
    return best && best.length >= 2 && !isTied ? best : undefined;
  }

  /** How well a word fits a column, from 0 to 1. Headers shorten words, so the start of one fits too. */
  fit(word: string, column: string): number {
    let best = 0;
    for (const [own, weight] of this.#words.get(column) ?? []) {
      const isStart =
        Math.min(own.length, word.length) >= 3 &&
        !/\d/.test(own + word) &&
        (word.startsWith(own) || own.startsWith(word));
      best = Math.max(best, own === word ? weight : isStart ? weight * PREFIX_WEIGHT : 0);
    }
    return best;
  }

  fitsAny(word: string): boolean {
    return [...this.#words.keys()].some((column) => this.fit(word, column) > 0);
  }

  /** How strongly some words name a column, the first counting most. */
  strength(words: readonly string[], column: string, decay: number): number {
    return words.reduce((sum, word, at) => sum + this.fit(word, column) * decay ** at, 0);
  }
}
