import { stemmer } from "stemmer";
import { meaningFromName } from "../../annotate/describe.ts";
import type { Column, Table } from "../../catalog/table.ts";
import { parseFormula } from "../../notation/formula.ts";
import { unitInHeader } from "../../notation/stated-unit.ts";
import { withoutTex } from "../../notation/tex.ts";
import { spelledOut } from "./shorthand.ts";

/** What a question calls a column. */
export interface Label {
  /** A singular noun phrase without its article. */
  noun: string;
  /** A name such as M1 or pH, which takes no article. */
  isSymbol: boolean;
}

const LONGEST_MEANING = 14;
const NO_NOUN_PHRASE = /^(how|whether|which|what|when|where|if|is|has|true|yes|indicates?|shows?|\d+\s|['"])/i;
const FLAG = /^(1|true) (if|when|where|for)\b|\b(1 or 0|0 or 1)\b/i;
const PREPOSITION = / (?:of|in|on|for|from|at|to|by|with|per|as|over|above|below|between|used|such) /;
const PLURAL = /[a-z]{2}(?<![sui]|ic|ga|ia|erie|pecie)s$/;
const PROPER =
  /^(Fermi|Pauling|Gibbs|Young|Poisson|Debye|Wyckoff|Miller|Mendeleev|Curie|Tafel|Seebeck|Bader|Mulliken|Shannon|Lewis|Henry|Langmuir|Arrhenius|Raman|Hall|Coulomb|Faradaic|Goldschmidt|Vickers|Reynolds)\b/;
// How a value is written or used is no part of its name.
const AFTERTHOUGHT = / (as|used (for|to|in)|at (that|this)|in the source) (?!well )(?![^"]*" value$).*$/;
// Neither the comma of a list nor the stop of an abbreviation ends a phrase.
const PHRASE_END = /[;:]\s|,\s(?![\w-]+(, [\w-]+)*,? (and|or) )|(?<=\p{Ll}{4})\.\s+(?=\p{Lu})|\.$/u;
const NUMBERED = /^\p{Ll}+ \d+( of |$)/u;
const FILLER = new Set("the a an of in on for from at to by with as and or its per value".split(" "));

const cache = new WeakMap<Table, Map<string, Label>>();

/** A column's label, from its meaning where that reads as a name and else from its header. Unique in its table. */
export function labelOf(table: Table, column: string): Label {
  if (!cache.has(table)) cache.set(table, labelsOf(table));
  return cache.get(table)?.get(column) ?? { noun: column, isSymbol: false };
}

function labelsOf({ columns }: Table): Map<string, Label> {
  const meanings = columns.flatMap(({ annotation }) => annotation.meaning ?? []);
  // Where few meanings start with a capital, those that do start with a proper name.
  const isSentenceCase = meanings.filter((meaning) => /^\p{Lu}/u.test(meaning)).length > 0.7 * meanings.length;
  const full = columns.map((column) => meaningLabel(column, isSentenceCase) ?? headerLabel(column));
  const brief = full.map((label) => ({ ...label, noun: label.noun.replace(AFTERTHOUGHT, "") }));
  const briefUses = usesOf(brief);
  const labels = brief.map((label, at) => (briefUses.get(label.noun) === 1 ? label : (full[at] as Label)));
  const uses = usesOf(labels);
  return new Map(
    columns.map((column, at) => {
      const label = labels[at] as Label;
      return [column.name, uses.get(label.noun) === 1 ? label : { noun: `"${column.name}" value`, isSymbol: false }];
    }),
  );
}

function usesOf(labels: readonly Label[]): Map<string, number> {
  const uses = new Map<string, number>();
  for (const { noun } of labels) uses.set(noun, (uses.get(noun) ?? 0) + 1);
  return uses;
}

function meaningLabel(column: Column, isSentenceCase: boolean): Label | undefined {
  const { meaning, origin } = column.annotation;
  if (!meaning || origin === "inferred") return undefined;
  if (FLAG.test(meaning)) return { noun: `${headerWords(column)} flag`, isSymbol: false };
  const phrase = meaning
    .replace(/\s+\((?:[^()]|\([^()]*\))*\)(?=[\s,;.]|$)(?!')/g, "")
    .split(PHRASE_END, 1)[0]
    ?.replace(/^(the|an?) (?!site\b)/i, "")
    .replace(/^(symbol|name) of (the )?(?=\S+ \S)/i, "")
    .replace(/\s+/g, " ")
    .trim();
  if (!phrase || NO_NOUN_PHRASE.test(phrase) || phrase.split(" ").length > LONGEST_MEANING) return undefined;
  const bare = withoutUnit(phrase, column);
  const [, substance] = /^(\S+) in /.exec(bare) ?? [];
  if (substance && column.type === "number" && parseFormula(substance))
    return { noun: `amount of ${bare}`, isSymbol: false };
  const noun = singular(isSentenceCase ? uncapitalized(bare) : bare, column);
  return { noun, isSymbol: NUMBERED.test(noun) };
}

function headerLabel(column: Column): Label {
  const words = headerWords(column);
  if (!/\p{L}/u.test(words)) return { noun: `column "${column.name}"`, isSymbol: true };
  if (/^(is|has|was) /i.test(words)) return { noun: `"${words}" flag`, isSymbol: false };
  if (/^(id|doi|no|nr)\.?$/i.test(words))
    return {
      noun: words.replace(/^(id|doi)$/i, (word) => word.toUpperCase()).replace(/^n[or]\.?$/i, "number"),
      isSymbol: false,
    };
  if (!/(^|[\s-])\p{L}\p{Ll}{2,}\b/u.test(words)) return { noun: words, isSymbol: true };
  const lowered = words.replace(/(?<=^|\s)\p{Lu}\p{Ll}{2,}(?=\s|\.|$)/gu, (word) =>
    PROPER.test(word) ? word : word.toLowerCase(),
  );
  return { noun: singular(lowered, column), isSymbol: NUMBERED.test(lowered) };
}

function headerWords(column: Column): string {
  // A heading in capitals, as in "INPUT: Flow", groups columns and is no part of their names.
  const header = column.name
    .replace(/\s+/g, " ")
    .trim()
    .replace(/^\p{Lu}{4,}: (?=\S)/u, "");
  const name = withoutTex(withoutUnit(header, column)).replace(/(?<=\p{Ll}{4})\(/u, " (");
  if (name === column.annotation.unit) return name;
  return spelledOut(meaningFromName({ ...column, name, annotation: { origin: "inferred" } }), column.annotation.unit);
}

function withoutUnit(text: string, { annotation: { unit } }: Column): string {
  if (!unit) return text;
  const endings = [
    `(${unit})`,
    `[${unit}]`,
    `, ${unit}`,
    ` in ${unit}`,
    `/ ${unit}`,
    `/${unit}`,
    ` ${unit}`,
    `_${unit}`,
  ];
  const ending = endings.find((one) => text.normalize("NFKC").endsWith(one.normalize("NFKC")));
  if (ending) return text.normalize("NFKC").slice(0, -ending.normalize("NFKC").length).trim() || text;
  // An ending may spell the unit in its own way, as those of `yield_pct` and `k(W/mK)` do. "temp" stands for any stem.
  const spelt = [...text.matchAll(/(?<=\S)(_| ?[([])/g)].findLast(
    ({ index }) => unitInHeader(`temp${text.slice(index)}`) === unit,
  );
  return text.slice(0, spelt?.index);
}

function singular(phrase: string, { profile }: Column): string {
  if (!PLURAL.test(phrase.split(PREPOSITION)[0] ?? "")) return phrase;
  return profile?.isInteger ? `number of ${phrase}`.replace("number of total", "total number of") : `"${phrase}" value`;
}

/** Lowers a leading capital that only starts the phrase. */
export function uncapitalized(phrase: string): string {
  const isPlainWord = /^\p{Lu}\p{Ll}{2,}(?![\p{L}\d]|[ -]\p{Lu}\p{Ll}{2})/u.test(phrase) && !PROPER.test(phrase);
  return isPlainWord ? phrase.charAt(0).toLowerCase() + phrase.slice(1) : phrase;
}

/** The stems of a phrase's content words. */
export function stemsOf(phrase: string): string[] {
  const words = phrase.normalize("NFKC").match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.filter((word) => word === "A" || !FILLER.has(word.toLowerCase())).map((word) => stemmer(word));
}

/** A unit as a sentence would spell it. */
export function unitWords(unit: string): string {
  return /^(℃|o?C|deg\.? ?C)$/.test(unit)
    ? "°C"
    : withoutTex(unit)
        .replace(/^angstroms?$/i, "Å")
        .replace(/^hrs?$/, "h");
}
