import { elementNamed, elementWithSymbol } from "../../notation/elements.ts";
import { parseFormula } from "../../notation/formula.ts";
import { conversion } from "../../notation/units.ts";
import { memoizedFor } from "../../support/memo.ts";
import { columnWordsOf } from "../lexicon/column-words.ts";
import { fitsUnit } from "../lexicon/dimensions.ts";
import { type Field, foldedName } from "../lexicon/fields.ts";
import type { Lexicon } from "../lexicon/lexicon.ts";
import type { Mentions } from "../mentions/mentions.ts";
import type { Sense } from "../mentions/senses.ts";
import { termsOf } from "../mentions/terms.ts";
import { isRowNoun, type Token } from "../mentions/tokens.ts";
import { ASKING_WORDS, DETERMINERS } from "../vocabulary/english.ts";
import { looseSenses } from "./loose-words.ts";
import { gapCosts, type Match, type Run, runsOf } from "./runs.ts";
import { symbolMatches } from "./symbols.ts";
import { quotedHeaders, reorderedCodes, spacedCodes } from "./written-headers.ts";

/** Words of the question that may name a field. */
export interface ColumnLink extends Run {
  field: Field;
  /** The share of the field's name or meaning that it gives, from 0 to 1. */
  cover: number;
  /** The same, with what the table's topic and the words and units nearby supply. */
  coverInContext: number;
}

/** A term in more columns than this, as in a table of 800 numbered features, names only the first few by itself. */
const COMMON_TERM_FIELDS = 40;
const MOST_RIVALS = 8;
const NEARBY = 5;

export function findColumnLinks(mentions: Mentions, lexicon: Lexicon, allows: (field: Field) => boolean): ColumnLink[] {
  const costs = gapCosts(mentions);
  const foldedText = foldedName(mentions.text);
  // Many fields are matched by the same few words, and so share their runs.
  const runsByKey = new Map<string, Run[]>();
  const superlatives = new Set(mentions.cues.flatMap(({ kind, from }) => (kind === "superlative" ? from : [])));
  const bySpan = new Map<number, ColumnLink[]>();
  for (const [field, { key, matches }] of matchesByField(mentions, lexicon, allows)) {
    const quoted = quotedHeaders(mentions, foldedText, field);
    const shared = quoted.length === 0 ? runsByKey.get(key) : undefined;
    const runs = shared ?? runsOf(mentions.tokens, costs, [...matches, ...quoted]);
    if (quoted.length === 0) runsByKey.set(key, runs);
    for (const run of runs) {
      // "Highest" belongs to "highest occupied orbital" only with more of that name.
      if (
        run.words.get(run.from)?.how === "meaning" &&
        superlatives.has(run.from) &&
        run.words.get(run.from + 1)?.how !== "meaning"
      )
        continue;
      const lead = run.words.get(run.from);
      const isExtreme = lead?.terms.some(
        (term) => /^(max|min|high|low|larg|small|peak|top|best)/.test(term) && field.terms.get(term) === 1,
      );
      if (superlatives.has(run.from) && run.quotes > 0 && lead?.how !== "same" && !isExtreme) continue;
      const [word = "", next = ""] = mentions.tokens.slice(run.from, run.from + 2).map(({ lower }) => lower);
      // "Maximum" is close to every amount, and "list the ..." is a command.
      if (
        run.words.size === 1 &&
        (lead?.how === "vector"
          ? /^m(ax|in)/.test(word)
          : run.from === 0 && ASKING_WORDS.includes(word) && DETERMINERS.includes(next))
      )
        continue;
      // "Thick" is no temperature, whatever the letters of its name.
      if (run.words.size === 1 && /short|vector|thesaurus/.test(lead?.how ?? "") && fitsUnit(word, field) === false)
        continue;
      if (namesOnlyItsOwner(mentions.tokens, field, run) || isOtherThanItsElement(lexicon, field, run, word)) continue;
      if (isHalfARatio(field, run) && !/\bratios?\b/i.test(mentions.text)) continue;
      const span = run.from * mentions.tokens.length + run.to;
      const coverInContext = coverOf(field, termsInContext(mentions, lexicon, field, run, matches));
      const link = { ...run, field, cover: coverOf(field, run.covered), coverInContext };
      const rivals = bySpan.get(span);
      if (rivals) rivals.push(link);
      else bySpan.set(span, [link]);
    }
  }
  const worth = (link: ColumnLink): number => link.cover + link.coverInContext + link.quotes + link.words.size / 2;
  return [...bySpan.values()].flatMap((rivals) =>
    ofTheThingNamed(rivals, mentions, lexicon)
      .sort((a, b) => worth(b) - worth(a))
      .slice(0, MOST_RIVALS),
  );
}

/** "The CAS number of XPhos" is the ligand's and not the base's, since XPhos is a ligand. */
function ofTheThingNamed(rivals: ColumnLink[], { values }: Mentions, { fieldsByTerm }: Lexicon): ColumnLink[] {
  if (rivals.length < 2) return rivals;
  const owners = rivals.map(({ field, covered }) => {
    const [lacking, more] = field.nameWords.filter(({ term }) => !covered.has(term));
    const named = lacking && !more ? fieldsByTerm.get(lacking.term) : undefined;
    return named?.find(
      ({ nameWords, column }) =>
        nameWords.length === 1 && nameWords[0]?.term === lacking?.term && column.type === "text",
    );
  });
  const isGiven = (owner: Field | undefined): boolean =>
    values.some(
      ({ kind, hits }) =>
        kind === "text" && hits.some(({ table, column }) => table === owner?.table && column === owner.column.name),
    );
  return owners.some(isGiven) ? rivals.filter((_, at) => !owners[at] || isGiven(owners[at])) : rivals;
}

/** "Which sample" does not ask for the numbers under Sample mass. */
function namesOnlyItsOwner(tokens: readonly Token[], field: Field, { from, words, covered }: Run): boolean {
  const isAsked = words.size === 1 && tokens[from - 1]?.lower === "which" && isRowNoun(tokens[from]);
  const isQuantity = field.column.type === "number" && field.column.annotation.unit !== undefined;
  return isAsked && isQuantity && words.get(from)?.how === "same" && !covered.has(field.head);
}

/** Re, Pr and Sc may be numbers of fluid flow, but so many long symbols are an analysis. */
const LEAST_ELEMENTS = 5;
const analysedIn = memoizedFor(({ fields }: Lexicon): Map<Field, string> => {
  const names = fields.flatMap((field): [Field, string][] => {
    const { type, annotation } = field.column;
    const element = elementWithSymbol(columnWordsOf(field.column).bareName);
    const isContent = type === "number" && !annotation.meaning && !annotation.aliases?.length;
    return element && isContent && /^$|pp[mb]|\/k?g|\w ?%/.test(annotation.unit ?? "") ? [[field, element.symbol]] : [];
  });
  return new Map(names.filter(([, symbol]) => symbol.length === 2).length >= LEAST_ELEMENTS ? names : []);
});

/** Among the elements of an analysis, Y is yttrium and no yield, and P is no pressure. */
function isOtherThanItsElement(lexicon: Lexicon, field: Field, { words, quotes }: Run, word: string): boolean {
  const symbol = analysedIn(lexicon).get(field);
  if (symbol?.length !== 1 || quotes > 0 || words.size > 1) return false;
  return word !== symbol.toLowerCase() && elementNamed(word)?.symbol !== symbol;
}

/** "H2 yield" does not name H2/CO. */
function isHalfARatio({ header }: Field, { covered }: Run): boolean {
  const sides = /^(\w+) ?[/:] ?(\w+)(?: |$)/.exec(header)?.slice(1);
  if (!sides?.every((side) => parseFormula(side.replace(/^\d+/, "")))) return false;
  return sides.filter((side) => termsOf(side).every((term) => covered.has(term))).length === 1;
}

function coverOf({ descriptions }: Field, covered: ReadonlyMap<string, number>): number {
  let cover = 0;
  for (const shares of descriptions) {
    let sum = 0;
    for (const [term, quality] of covered) sum += quality * (shares.get(term) ?? 0);
    cover = Math.max(cover, sum);
  }
  return cover;
}

/** "Calcined at 500 °C" gives all of "calcination temperature", and "longest fibre" all of "fibre length". */
function termsInContext(
  { values }: Mentions,
  { words }: Lexicon,
  field: Field,
  run: Run,
  matches: Match[],
): Map<string, number> {
  const covered = new Map(run.covered);
  const supply = (term: string, quality: number): void => {
    covered.set(term, Math.max(covered.get(term) ?? 0, quality));
  };
  const isNear = (at: number): boolean => at >= run.from - NEARBY && at < run.to + NEARBY;
  for (const { tokens, terms, quality } of matches) {
    for (const term of terms) supply(term, quality * (isNear(tokens[0] ?? 0) ? 1 : 0.5));
  }
  const { unit } = field.column.annotation;
  if (unit && values.some((value) => value.unit && isNear(value.core.from) && conversion(value.unit, unit)))
    for (const term of columnWordsOf(field.column).quantityTerms) supply(term, 1);
  for (const { term } of field.nameWords) if (words.topic.has(term)) supply(term, 0.6);
  return covered;
}

function matchesByField(
  mentions: Mentions,
  lexicon: Lexicon,
  allows: (field: Field) => boolean,
): Map<Field, { key: string; matches: Match[] }> {
  const spelt: (Sense & { fields: Field[] })[] = [];
  const cues = new Set(
    mentions.cues.flatMap(({ from, kind, isDecisive }) =>
      isDecisive && !/superlative|comparative/.test(kind) ? from : [],
    ),
  );
  const add = (sense: Sense): void => {
    const fields = lexicon.fieldsByTerm.get(sense.terms[0] ?? "");
    // "Sum" is no loose likeness of a column's word, though it may be the very word.
    const isCue =
      !/same|synonym|guess|case/.test(sense.how) && sense.tokens.length === 1 && cues.has(sense.tokens[0] ?? 0);
    if (fields && !isCue) spelt.push({ ...sense, fields });
  };
  for (const sense of mentions.senses) {
    for (const { terms, quality, how } of lexicon.words.spellingsOf(sense))
      add({ tokens: sense.tokens, terms, quality: quality * sense.quality, how: how ?? sense.how });
  }
  const isName = ({ how, fields, terms }: (typeof spelt)[number]): boolean =>
    how === "same" && fields.some((field) => field.terms.get(terms[0] ?? "") === 1);
  const exact = new Set(spelt.filter(isName).flatMap(({ tokens }) => tokens));
  looseSenses(mentions.tokens, lexicon, (at) => exact.has(at)).forEach(add);

  const byField = new Map<Field, { key: string; matches: Match[] }>();
  for (const [field, match] of [
    ...reorderedCodes(mentions, lexicon),
    ...spacedCodes(mentions, lexicon),
    ...symbolMatches(mentions.tokens, lexicon),
  ])
    if (allows(field))
      byField.set(field, { key: `${field.header} `, matches: [...(byField.get(field)?.matches ?? []), match] });
  spelt.sort((a, b) => a.fields.length - b.fields.length);
  spelt.forEach(({ tokens, terms, quality, how, fields }, index) => {
    fields.forEach((field, rank) => {
      const earlier = byField.get(field);
      if (!earlier && ((fields.length > COMMON_TERM_FIELDS && rank > 2) || !allows(field))) return;
      const strength = terms.reduce((least, term) => Math.min(least, field.terms.get(term) ?? 0), 1);
      if (strength === 0 || (strength < 1 && (quality < 0.7 || (tokens.length === 1 && cues.has(tokens[0] ?? 0)))))
        return;
      const found = earlier ?? { key: "", matches: [] };
      found.key += `${index}:${strength} `;
      found.matches.push({
        tokens,
        terms,
        quality: quality * strength,
        how: strength < 1 ? "meaning" : how,
        quotes: 0,
      });
      if (!earlier) byField.set(field, found);
    });
  });
  return byField;
}
