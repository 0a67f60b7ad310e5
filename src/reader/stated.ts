// What the words around some blanks state. It uses no cell and no fitted weight, since values would hide a swap.
import type { Table } from "../catalog/table.ts";
import { conversion } from "../notation/units.ts";
import { OPPOSITE } from "../plan/parts.ts";
import type { Operator } from "../plan/plan.ts";
import { memoizedFor } from "../support/memo.ts";
import type { ColumnLink } from "./lattice/column-links.ts";
import { type Lattice, latticeOf } from "./lattice/lattice.ts";
import { isKey, lossOf, namesRows, namesTable } from "./lattice/losses.ts";
import { gapCosts } from "./lattice/runs.ts";
import { Labels } from "./lexicon/labels.ts";
import { lexiconOf } from "./lexicon/lexicon.ts";
import { overlapOf } from "./lexicon/overlap.ts";
import { tableWordsOf } from "./lexicon/table-words.ts";
import { type Cue, opensClause } from "./mentions/cues.ts";
import { findMentions, type Mentions } from "./mentions/mentions.ts";
import { indicesOf, isLogical, isPropertyWord, isRowNoun, overlaps, type Span, type Token } from "./mentions/tokens.ts";
import type { ValueMention } from "./mentions/value.ts";
import { ADJECTIVES, SETTINGS } from "./vocabulary/cues.ts";
import { ASKING_WORDS, AUXILIARIES, BREAKS } from "./vocabulary/english.ts";
import { lookUp } from "./words/dictionary.ts";

/** How well the words at one place name each column. A whole name right beside it gives 1. */
export type Fits = ReadonlyMap<string, number>;

/** What the words name at a blank, or where they say what is asked for. */
export interface Naming {
  fits: Fits;
  /** Another column of the table, whose whole name stands there. */
  other?: string;
}

export interface Stated {
  /** The `operator` is absent where the words leave it open. */
  blanks: (Naming & { operator?: Operator; followsOr: boolean })[];
  asked: Naming;
  /** Every statistic that a word may stand for, and those whose word can be nothing else. */
  statistics: { possible: string[]; sure: string[] };
  /** It asks for yes or no. */
  isClaim: boolean;
  /** The columns of which some word is spelt. */
  named: string[];
  /** Comparisons with a number that is written out. */
  tests: string[];
  /** Qualities that belong to no column, such as "stable". */
  qualities: string[];
  /** Other words that change what is asked, such as "never" and "per site". */
  rest: string[];
}

/** A lattice over the columns that a wording is meant to be about, and what they account for. */
interface Wording {
  lattice: Lattice;
  blanks: Blank[];
  links: ColumnLink[];
  /** The tokens that belong to no blank, and to no name of those columns or of the table. */
  free: number[];
  freeCues: Cue[];
}

/** Absent where its stand-in is read as part of something else, such as a date. */
type Blank = ValueMention | undefined;
/** How far a link is from a place, by the cost of the words between. */
type Place = (link: ColumnLink) => number;

/** A name counts a third as much for each word of content between it and its place. */
const FADE = 2;
/** Shares of a column's name. */
const [SOME, WHOLE] = [0.3, 0.9];
const BESIDE = 0.7;
const UNIT_FIT = 0.5;
const SPELT = new Set<string | undefined>(["same", "case", "synonym", "meaning"]);

const unitsOf = memoizedFor(
  ({ columns }: Table) => new Set(columns.flatMap(({ annotation }) => annotation.unit ?? [])),
);
const noLabels = memoizedFor((table: Table) => new Labels(table, []));

const holds = ({ from, to }: Span, at: number): boolean => from <= at && at < to;
const isSpelt = ({ words }: ColumnLink, at: number): boolean => SPELT.has(words.get(at)?.how);
const startsCue = ({ cues }: Lattice, at: number): boolean => cues.some(({ from }) => from === at);
const isSmall = ({ kind, lower }: Token): boolean =>
  (kind === "function" || kind === "mark") && (BREAKS[lower] ?? 0) < 0.4;

/** Reads a wording that has a blank between each two `pieces`, and is meant to be about these `columns`. */
export async function statedIn(table: Table, pieces: readonly string[], columns: readonly string[]): Promise<Stated> {
  const { mentions, blanks } = await withStandIns(table, pieces);
  const wording = wordingOf(latticeOver(mentions, table, columns), blanks);
  const { lattice, links, free, freeCues } = wording;
  const { tokens, cues } = lattice;
  const named = links.flatMap((link) => (link.positions.some((at) => isSpelt(link, at)) ? link.field.names : []));
  // Most wordings leave no word that the table knows, and so need no search of all its columns.
  const isAllNamed = columns.every((name) => named.includes(name));
  const open = (isAllNamed ? free.filter((at) => tokens[at]?.kind === "content") : [...tokens.keys()]).filter(
    (at) => (lattice.known[at] ?? 0) > WHOLE && !links.some((link) => link.cover > SOME && isSpelt(link, at)),
  );
  const whole = open.length > 0 ? latticeOver(mentions, table) : lattice;
  const others = fullest(whole.links, blanks).filter(
    (link) =>
      !columns.includes(link.field.column.name) &&
      link.positions.some((at) => open.includes(at)) &&
      isWholeName(wording, link),
  );
  const otherAt = (place: Place, some: ColumnLink[]): string | undefined =>
    [...fitsAt(place, some)].find(([, fit]) => fit > BESIDE)?.[0];
  // In "a barley pot", the name after the value only says what the rows are.
  const before = (blank: Blank): ColumnLink[] =>
    others.filter(({ from, to }) => to <= (blank?.from ?? 0) && !namesRows(whole, from));
  const places = placesIn(wording);
  const textOf = (at: number): string => tokens[at]?.text ?? "";
  return {
    blanks: places.blanks.map((place, at) => ({
      fits: withUnit(fitsAt(place, links), blanks[at]?.unit, lattice),
      other: otherAt(place, before(blanks[at])),
      operator: blanks[at] && operatorOf(wording, blanks[at]),
      followsOr: isEither(wording, blanks[at - 1], blanks[at]),
    })),
    asked: { fits: fitsAt(places.asked, links), other: otherAt(places.asked, others) },
    statistics: {
      possible: cues.flatMap((cue) => statisticsOf(cue, cues)),
      sure: freeCues
        .filter((cue) => cue.isDecisive || cue.kind === "count" || cue.to > cue.from + 1)
        .filter((cue) => !lattice.links.some((link) => isInName(cue, link)))
        .flatMap((cue) => statisticsOf(cue, cues)),
    },
    isClaim: isClaim(lattice),
    named,
    tests: testsIn(wording),
    qualities: free.filter((at) => isQuality(wording, at)).map(textOf),
    // The numbers and marks of "(g/cm^3)" and "t1/2" ask for nothing.
    rest: free
      .filter((at) => !tokens[at]?.isInBrackets && !tokens[at]?.isGlued)
      .filter((at) => others.some(({ words }) => words.has(at)) || changesRequest(whole, at))
      .map(textOf),
  };
}

/** Each blank is read as a number that the wording does not hold, whatever fills it. */
async function withStandIns(table: Table, pieces: readonly string[]): Promise<{ mentions: Mentions; blanks: Blank[] }> {
  let first = 7001;
  while (pieces.some((piece) => piece.includes(String(first).slice(0, -2)))) first += 100;
  const text = pieces.reduce(
    (before, piece, at) =>
      `${before.replace(/["'“‘]$/, "")} ${first + at - 1}${piece.replace(/^["'”’]/, "").replace(/^(?![+%])/, " ")}`,
  );
  const mentions = await findMentions(
    text,
    unitsOf(table),
    async (probes) => probes.map(() => []),
    (term) => tableWordsOf(table).columnTerms.has(term),
  );
  return {
    mentions,
    blanks: pieces
      .slice(1)
      .map((_, at) =>
        mentions.values.find(
          ({ kind, core }) => kind === "number" && mentions.tokens[core.from]?.text === String(first + at),
        ),
      ),
  };
}

function latticeOver(mentions: Mentions, table: Table, columns?: readonly string[]): Lattice {
  const lexicon = lexiconOf(table);
  const { tokens } = mentions;
  const context = {
    rarity: tokens.map(() => 1),
    topicality: tokens.map(() => 0),
    namesAnotherTable: tokens.map(() => false),
  };
  return latticeOf(
    mentions,
    lexicon,
    noLabels(table),
    { ...overlapOf(mentions, lexicon.words), ...context },
    { columns },
  );
}

function wordingOf(lattice: Lattice, blanks: Blank[]): Wording {
  const { tokens, cues } = lattice;
  const links = fullest(lattice.links, blanks);
  const isTaken = (at: number): boolean =>
    links.some((link) => link.cover > SOME && link.words.has(at) && (isSpelt(link, at) || !startsCue(lattice, at))) ||
    blanks.some((blank) => [blank, blank?.trailer].some((span) => span && holds(span, at))) ||
    namesTable(lattice, at);
  const free = [...tokens.keys()].filter((at) => !isTaken(at));
  const freeCues = cues.filter((cue) => indicesOf(cue).some((at) => free.includes(at) && tokens[at]?.kind !== "mark"));
  return { lattice, blanks, links, free, freeCues };
}

/** The links to single columns, less the loosest and those inside a fuller name, as "formula" is in "formula weight". */
function fullest(links: readonly ColumnLink[], blanks: Blank[]): ColumnLink[] {
  const single = links.filter(
    (link) =>
      link.field.names.length === 1 &&
      ![...link.words.values()].some(({ how }) => how === "vector" || how === "thesaurus") &&
      !blanks.some((blank) => blank && overlaps(link, blank.core)),
  );
  const isInside = (link: ColumnLink, other: ColumnLink): boolean =>
    other.field !== link.field &&
    other.words.size > link.words.size &&
    other.gaps < 0.3 &&
    other.cover > 0.7 * link.cover &&
    link.positions.every((at) => isSpelt(other, at));
  return single.filter((link) => !single.some((other) => isInside(link, other)));
}

/** A column's whole name, which is no part of a longer one. */
function isWholeName({ lattice, blanks }: Wording, { from, to, cover }: ColumnLink): boolean {
  const { tokens } = lattice;
  const starts = tokens[from - 1]?.kind !== "content" || startsCue(lattice, from - 1);
  const ends = !/content|filler/.test(tokens[to]?.kind ?? "") || blanks.some((blank) => blank?.from === to);
  return cover > WHOLE && starts && ends;
}

function placesIn({ lattice, blanks, freeCues }: Wording): { blanks: Place[]; asked: Place } {
  const { tokens } = lattice;
  // "A and B of 1 and 2, respectively" puts no name beside its value.
  if (tokens.some(({ lower }) => lower === "respectively"))
    return { blanks: blanks.map(() => () => Infinity), asked: () => Infinity };
  const costs = gapCosts(lattice);
  for (const blank of blanks) if (blank) costs[blank.core.from] = Infinity;
  const gap = (from: number, to: number): number => costs.slice(from, to).reduce((sum, cost) => sum + cost, 0);
  const leads = (link: Span, blank: Blank): number =>
    blank && link.to <= blank.core.from ? gap(link.to, blank.from) : Infinity;
  const distance = (link: Span, blank: Blank): number => {
    if (!blank) return Infinity;
    // In "Pt as the promoter", the words after the value are about it.
    const isNamedAfter = tokens[blank.to]?.lower === "as";
    if (link.from < blank.core.to) return leads(link, blank) + (isNamedAfter ? 0.6 : 0);
    if (isNamedAfter) return gap(blank.to, link.from);
    const leadsAnother = blanks.some((other) => leads(link, other) < 0.3);
    return gap(blank.to, link.from) + (link.from > blank.to ? 0.4 : 0) + (leadsAnother ? 0.6 : 0);
  };
  const anchors = [
    ...tokens.flatMap(({ kind }, at) => (asks(tokens, at) || (at === 0 && kind === "filler") ? at + 1 : [])),
    ...freeCues.filter((cue) => statisticsOf(cue, freeCues).length > 0).map(({ to }) => to),
  ];
  return {
    blanks: blanks.map((blank) => (link) => distance(link, blank)),
    asked: (link) => Math.min(...anchors.map((at) => (at <= link.to ? gap(at, link.from) : Infinity))),
  };
}

/** "Where" and the "which" of "in which" start a condition. */
function asks(tokens: readonly Token[], at: number): boolean {
  const { lower } = tokens[at] as Token;
  if (!ASKING_WORDS.includes(lower) || /^(when|where|whose)$/.test(lower)) return false;
  return lower === "what" || lower === "how" || at < 2 || (BREAKS[tokens[at - 1]?.lower ?? ""] ?? 0) > 0.5;
}

function fitsAt(place: Place, links: readonly ColumnLink[]): Map<string, number> {
  const fits = new Map<string, number>();
  for (const link of links) {
    const [name = ""] = link.field.names;
    const isGuess = [...link.words.values()].every(({ how }) => how === "guess");
    const fit = (isGuess ? 0.5 : 1) * Math.sqrt(link.cover) * Math.exp(-FADE * (place(link) + link.gaps / 2));
    fits.set(name, Math.max(fit, fits.get(name) ?? 0));
  }
  return fits;
}

/** A unit after a value points to the columns that it can measure. */
function withUnit(fits: Map<string, number>, unit: string | undefined, { fields }: Lattice): Fits {
  for (const { column, names } of fields) {
    if (unit && names.length === 1 && conversion(unit, column.annotation.unit ?? ""))
      fits.set(column.name, (fits.get(column.name) ?? 0) + UNIT_FIT);
  }
  return fits;
}

function operatorOf(wording: Wording, blank: ValueMention): Operator | undefined {
  const { lattice, links, freeCues } = wording;
  const { tokens, values } = lattice;
  const isRange = blank.isUpperEnd || values.some(({ isUpperEnd, from }) => isUpperEnd && from === blank.to);
  if (blank.hedge || isRange) return undefined;
  const isBreak = (at: number): boolean => (BREAKS[tokens[at]?.lower ?? "."] ?? 0) > 0.5;
  const clause = { from: blank.from, to: blank.to };
  while (!isBreak(clause.from - 1)) clause.from--;
  while (!isBreak(clause.to)) clause.to++;
  const near = freeCues.filter((cue) => overlaps(cue, clause) && !overlaps(cue, blank));
  const denials = near.filter(({ kind, name }) => kind === "deny" || /^(not|except|none)$/.test(name));
  if (denials.length > 0) return denials.every(({ to }) => to === blank.from) ? OPPOSITE[blank.op] : undefined;
  if (blank.op !== "=") return surelyCompares(wording, blank) ? blank.op : undefined;
  if (near.some((cue) => saysContains(wording, cue, blank))) return "contains";
  const mayOrder =
    near.some(({ kind, name }) => /^(comparative|superlative|level|than)$/.test(kind) || /^[!<>]=$/.test(name)) ||
    indicesOf(clause).some((at) => isLogical(tokens[at] as Token) && !links.some(({ words }) => words.has(at)));
  const isCopula = (token: Token): boolean => isSmall(token) || /^(equals?|value)$/.test(token.lower);
  return !mayOrder && followsName(wording, blank.from, isCopula) ? "=" : undefined;
}

/** Whether it follows a column's name, other than one that belongs to the value before. */
function followsName({ lattice, links, blanks }: Wording, at: number, mayStandBetween = isSmall): boolean {
  const endsValue = (from: number): boolean =>
    blanks.some((blank) => blank?.unit && blank.core.to <= from && from <= blank.to);
  return links.some(
    ({ from, to }) => to <= at && !endsValue(from) && lattice.tokens.slice(to, at).every(mayStandBetween),
  );
}

/** "A gap under 2 eV" does, but "run under 2 bar" gives a setting, and "a band minimum of 2 eV" a name. */
function surelyCompares(wording: Wording, { from, core }: ValueMention): boolean {
  const lead = wording.lattice.tokens[from]?.lower ?? "";
  const endsName = wording.links.some(
    (link) => link.words.has(from - 1) && link.words.has(from) && core.from > from + 1,
  );
  return !endsName && !lead.startsWith("reach") && (!SETTINGS.includes(lead) || followsName(wording, from));
}

/** "A formula containing X" does, but not "a sample containing the metal X". */
function saysContains(wording: Wording, { kind, from, to }: Cue, blank: ValueMention): boolean {
  const isNameless = !wording.links.some((link) => link.from >= to && link.to <= blank.from);
  const isPlain = (token: Token): boolean => isSmall(token) || (token.kind === "filler" && !isRowNoun(token));
  return (
    kind === "contains" &&
    !blank.unit &&
    to <= blank.from &&
    blank.from - to <= 2 &&
    isNameless &&
    followsName(wording, from, isPlain)
  );
}

/** The link spells it, or it is the "number of" before a name such as "valence electrons". */
function isInName(cue: Cue, link: ColumnLink): boolean {
  const leadsName = cue.phrase.endsWith("number of") && link.from === cue.to && link.words.size > 1;
  return leadsName || indicesOf(cue).some((at) => isSpelt(link, at));
}

function statisticsOf({ kind, name, phrase, to }: Cue, cues: readonly Cue[]): string[] {
  if (kind === "statistic") return phrase.includes("total") ? [name, "count"] : [name];
  if (kind === "superlative") {
    // The oldest has the lowest year or the highest age, and the fastest the highest rate or the lowest time.
    const { properties = [] } = ADJECTIVES.find(({ superlative }) => superlative === phrase) ?? {};
    if (/best|worst/.test(name) || properties.some((one) => /^(age|speed|strength)$/.test(one))) return ["max", "min"];
    return [name === "highest" ? "max" : "min"];
  }
  if (kind !== "count") return [];
  const isDistinct = cues.some((cue) => cue.kind === "distinct" && cue.from >= to && cue.from <= to + 1);
  return isDistinct ? ["count_distinct"] : ["count", "count_distinct"];
}

function isClaim({ tokens, opening }: Lattice): boolean {
  if (/^(is|whether|any|statement)$/.test(opening)) return true;
  // As in "In this table, is there a run whose …".
  const opensWithVerb = tokens.some(({ lower }, at) => AUXILIARIES.includes(lower) && opensClause(tokens, at));
  return opensWithVerb && !tokens.some((_, at) => asks(tokens, at));
}

function testsIn(wording: Wording): string[] {
  const { text, tokens, values } = wording.lattice;
  return values.flatMap((value) => {
    const { kind, isLiteral, core, op, from, to } = value;
    const start = op === "=" ? from - 1 : from;
    const isTest =
      kind === "number" &&
      isLiteral &&
      wording.free.includes(core.from) &&
      (op === "=" ? tokens[start]?.text === "=" : surelyCompares(wording, value));
    return isTest ? text.slice(tokens[start]?.start, tokens[to - 1]?.end) : [];
  });
}

/** Whether "or" alone joins two blanks. */
function isEither({ links, freeCues }: Wording, first: Blank, second: Blank): boolean {
  if (!first || !second) return false;
  const joiners = freeCues
    .filter(
      ({ kind, from, phrase }) =>
        kind === "joiner" && phrase !== "," && holds({ from: first.to, to: second.from }, from),
    )
    .filter(({ from }) => !links.some((link) => holds(link, from)));
  const last = joiners.at(-1);
  return (
    last?.phrase === "or" &&
    joiners.length === 1 &&
    (last.from <= first.to + 1 || links.some(({ to }) => to === last.from))
  );
}

/** No reading may skip it, and it is no statistic. `whole` is the lattice over all columns. */
function changesRequest(whole: Lattice, at: number): boolean {
  if (asks(whole.tokens, at) || whole.cues.some((cue) => holds(cue, at) && statisticsOf(cue, whole.cues).length > 0))
    return false;
  return isKey(whole, at) || lossOf(whole, whole.tokens[at] as Token, at, 0) !== undefined;
}

/** An adjective, or a property beside no name, that is said of the rows. In "stable (distance = …)", the value in brackets says what it means. */
function isQuality({ lattice: { tokens, topic, cues }, links }: Wording, at: number): boolean {
  const [token, next] = [tokens[at] as Token, tokens[at + 1]];
  const isProperty = isPropertyWord(token) && !links.some(({ from, to }) => to === at || from === at + 1);
  const describes = token.kind === "content" && (lookUp(token.lower)?.kinds[0]?.startsWith("a") || isProperty);
  if (!describes || next?.lower === "of" || topic[at] || cues.some((cue) => cue.kind !== "level" && holds(cue, at)))
    return false;
  const isGlossed = tokens.slice(at + 1, at + 4).some(({ text }) => text === "(");
  return !isGlossed && (!next || isRowNoun(next) || next.kind === "function" || BREAKS[next.text] !== undefined);
}
