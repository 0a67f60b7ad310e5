import { elementNamed, elementWithSymbol } from "../../notation/elements.ts";
import { parseFormula } from "../../notation/formula.ts";
import { ANIONS, SUBSTANCES } from "../vocabulary/chemistry.ts";
import { ADJECTIVES } from "../vocabulary/cues.ts";
import { NUMBER_WORDS } from "../vocabulary/english.ts";
import { RELATED, SYNONYMS } from "../vocabulary/synonyms.ts";
import { lookUp } from "../words/dictionary.ts";
import { namedSubstanceAt } from "./substances.ts";
import { termOf, termsOf, termsOfToken } from "./terms.ts";
import { isPlural, type Token } from "./tokens.ts";

/** What some tokens may mean. It matches a description that has all of its terms. */
export interface Sense {
  tokens: number[];
  terms: string[];
  /** 1 for the words as written, and less for a synonym or a guess. */
  quality: number;
  how: Likeness;
}

/** How a word of the question came to match a word of the table. The ranker learns what each way is worth. */
export type Likeness =
  | "same"
  | "synonym"
  | "guess"
  | "initials"
  | "short"
  | "symbol"
  | "slip"
  | "case"
  | "derived"
  | "thesaurus"
  | "vector"
  /** "Undoped" names the column Dopant, and says that a row has none. */
  | "opposite";

interface Rewrite {
  from: string[];
  to: string[];
  quality: number;
}

const JOINED = 0.99;
const SYNONYM = 0.9;
const GUESS = 0.7;
const DERIVED = 0.8;
const THESAURUS = 0.6;

let rewritesByTerm: Map<string, Rewrite[]> | undefined;

function rewrites(): Map<string, Rewrite[]> {
  if (rewritesByTerm) return rewritesByTerm;
  const byTerm = new Map<string, Rewrite[]>();
  const add = (from: string[], others: string[][], quality: number): void => {
    const added = others.filter((to) => to !== from).map((to) => ({ from, to, quality }));
    byTerm.set(from[0] ?? "", [...(byTerm.get(from[0] ?? "") ?? []), ...added]);
  };
  for (const group of [...SYNONYMS, ...SUBSTANCES].map((phrases) => phrases.map(termsOf))) {
    // Headers in lower case write BP as bp.
    const lower = group.flatMap(([term = "", more]) =>
      !more && /^[A-Z]{2}$/.test(term) ? [[term.toLowerCase()]] : [],
    );
    // A lone letter is too often something else to stand for a word, though a word may stand for it.
    for (const from of group) if (!/^[A-Za-z]$/.test(from.join(" "))) add(from, [...group, ...lower], SYNONYM);
  }
  for (const [name, { formula }] of ANIONS) add(termsOf(name), [[formula]], SYNONYM);
  for (const [from = [], ...others] of RELATED.map((phrases) => phrases.map(termsOf))) add(from, others, GUESS);
  for (const { comparative, superlative, plain, properties } of ADJECTIVES) {
    const spelt = properties.flatMap((name) => SYNONYMS.find((group) => group[0] === name) ?? [name]).map(termsOf);
    for (const form of [comparative, superlative, plain]) add([termOf(form)], spelt, GUESS);
  }
  rewritesByTerm = byTerm;
  return byTerm;
}

/** Every sense of a question's words: as written, as synonyms, joined up, and as initials. */
export function findSenses(tokens: readonly Token[]): Sense[] {
  const words = tokens
    .map((token, at) => ({ token, at, terms: termsOfToken(token) }))
    .filter(
      ({ token, terms }) =>
        terms.length > 0 && (token.kind !== "function" || /^(who|when|where|many)$/.test(token.lower)),
    );
  const senses: Omit<Sense, "how">[] = [];
  const relatives: Sense[] = [];
  words.forEach(({ token, at, terms }, index) => {
    senses.push({ tokens: [at], terms, quality: 1 });
    for (const [term, quality] of respellings(token, terms)) senses.push({ tokens: [at], terms: [term], quality });
    relatives.push(...relativesOf(token, at));
    const salt = namedSubstanceAt(tokens, at);
    if (salt?.to === at + 2) senses.push({ tokens: [at, at + 1], terms: termsOf(salt.formula), quality: SYNONYM });
    const next = words[index + 1];
    if (/\d/.test(token.text) && token.text !== token.lower)
      senses.push({ tokens: [at], terms: termsOf(token.lower), quality: SYNONYM });
    // Headers in capitals write Al2O3 as AL2O3.
    if (token.text.length > 2 && /[a-z].*[A-Z]/.test(token.text) && parseFormula(token.text))
      senses.push({ tokens: [at], terms: termsOf(token.text.toUpperCase()), quality: SYNONYM });
    if (next?.at === at + 1 && /^(id|identifier)s?$/.test(next.token.lower) && token.text.length > 2) {
      senses.push({ tokens: [at, at + 1], terms: [termOf(`${token.lower.charAt(0)}id`)], quality: SYNONYM });
    }
    if (NUMBER_WORDS.includes(token.lower) && !isPlural(next?.token)) {
      senses.push({ tokens: [at], terms: [String(NUMBER_WORDS.indexOf(token.lower))], quality: GUESS });
    }
    if (next?.at === at + 1 && next.token.kind === "number" && token.text.length > 3) {
      senses.push({ tokens: [at, at + 1], terms: [token.text.charAt(0).toUpperCase(), ...next.terms], quality: GUESS });
    }
    const run = words.slice(index, index + 6);
    const end = run.findIndex((word, offset) => offset > 0 && isBroken(tokens, run[offset - 1]?.at ?? 0, word.at));
    const phrase = end < 0 ? run : run.slice(0, end);
    for (const sense of rewritten(phrase)) senses.push(sense);
    for (let length = 2; length <= phrase.length; length++) {
      const some = phrase.slice(0, length);
      if (some.some((word) => word.token.kind === "number")) break;
      const positions = some.map((word) => word.at);
      const initials = some.map((word) => word.token.lower[0]).join("");
      const isSpelledOut =
        some.every((word) => word.token.text.length > 2) && some.some((word) => word.token.kind === "content");
      const joined = termOf(some.map((word) => word.token.lower).join(""));
      // The stemmer would take the Al of "point of Al" for an ending.
      const isKept = joined.length > some.slice(0, -1).reduce((sum, word) => sum + word.token.lower.length, 0);
      if (length <= 3 && isKept) senses.push({ tokens: positions, terms: [joined], quality: JOINED });
      if (isSpelledOut)
        senses.push({ tokens: positions, terms: [`initials:${initials}`], quality: length > 2 ? SYNONYM : GUESS });
    }
  });
  return [...senses.map((sense) => ({ ...sense, how: likenessOf(sense) })), ...relatives];
}

function likenessOf({ terms: [term = ""], quality }: Omit<Sense, "how">): Likeness {
  if (/^(initials|acronym):/.test(term)) return "initials";
  return quality >= JOINED ? "same" : quality === SYNONYM ? "synonym" : "guess";
}

/** What the dictionary gives for a word. A derived form brings its own synonyms: weigh, weight, mass. */
function relativesOf(token: Token, at: number): Sense[] {
  if (token.kind === "function" || token.text.length < 3) return [];
  const { derived = [], synonyms = [] } = lookUp(token.lower) ?? {};
  const sense = (terms: string[], quality: number, how: Likeness): Sense => ({ tokens: [at], terms, quality, how });
  const [, denied] = /^(?:un|non)(\p{L}{4,})$/u.exec(token.lower) ?? [];
  const opposites = denied
    ? [[termOf(denied)], ...rewritten([{ at, terms: [termOf(denied)] }]).map(({ terms }) => terms)]
    : [];
  return [
    ...opposites.map((terms) => sense(terms, GUESS, "opposite")),
    ...derived
      .map(termOf)
      .flatMap((term) => [
        sense([term], DERIVED, "derived"),
        ...rewritten([{ at, terms: [term] }]).flatMap(({ terms, quality }) =>
          quality === SYNONYM ? sense(terms, GUESS, "derived") : [],
        ),
      ]),
    ...synonyms.map((word) => sense([termOf(word)], THESAURUS, "thesaurus")),
  ];
}

/** The synonyms of the words that start a phrase. */
function rewritten(phrase: readonly { at: number; terms: string[] }[]): Omit<Sense, "how">[] {
  const known = rewrites().get(phrase[0]?.terms[0] ?? "");
  if (!known) return [];
  const flat = phrase.flatMap(({ terms, at }) => terms.map((term) => ({ term, at })));
  const isWhole = ({ from }: Rewrite): boolean =>
    from.every((term, offset) => flat[offset]?.term === term) && flat[from.length]?.at !== flat[from.length - 1]?.at;
  return known.filter(isWhole).map(({ from, to, quality }) => ({
    tokens: [...new Set(flat.slice(0, from.length).map(({ at }) => at))],
    terms: to,
    quality,
  }));
}

function isBroken(tokens: readonly Token[], before: number, after: number): boolean {
  return tokens.slice(before + 1, after).some(({ lower }) => !/^(of|the|per|at|to|-|_|'|s|\.)$/.test(lower));
}

function respellings({ text, lower }: Token, terms: string[]): [term: string, quality: number][] {
  const found: [string, number][] = [];
  const [named, symbol] = [elementNamed(lower), elementWithSymbol(text)];
  if (named) found.push([named.symbol, SYNONYM]);
  // Headers in capitals write As as AS.
  if (named?.symbol.length === 2 && !parseFormula(named.symbol.toUpperCase()))
    found.push([named.symbol.toUpperCase(), GUESS]);
  if (symbol && text.length > 1) found.push([termOf(symbol.name), SYNONYM]);
  if (/^\p{Lu}{2,5}s?$/u.test(text)) found.push([`acronym:${text.replace(/s$/, "").toLowerCase()}`, SYNONYM]);
  if (lower === "many") found.push([termOf("number"), GUESS], ["count", GUESS]);
  if (terms.length > 1) found.push([termOf(lower), 1]);

  if (/^(ids|IDs)$/.test(text)) found.push(["id", 1], ["ID", 1]);
  if (/^\p{L}[\p{L}\d]$/u.test(text)) {
    const cases = new Set([
      lower,
      text.toUpperCase(),
      lower.charAt(0) + text.slice(1).toUpperCase(),
      text.charAt(0).toUpperCase() + lower.slice(1),
    ]);
    for (const other of cases)
      if (other !== text && !(parseFormula(text) && parseFormula(other))) found.push([other, SYNONYM]);
  }
  return found;
}
