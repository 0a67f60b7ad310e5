import { isUnit } from "../../notation/units.ts";
import { memoizedFor } from "../../support/memo.ts";
import type { Lexicon } from "../lexicon/lexicon.ts";
import { isLogical, isPlural, isPropertyWord, isRowNoun, type Token } from "../mentions/tokens.ts";
import { band, type Feature } from "../ranker/features.ts";
import { AUXILIARIES } from "../vocabulary/english.ts";
import { lookUp, similarity } from "../words/dictionary.ts";
import { governorOf, type Lattice, wordAt, wordBefore } from "./lattice.ts";
import { headerWordsOf } from "./loose-words.ts";

/** What it means to pass over a token, which is the only way for a word to stay out of a plan. */
export interface Skip {
  features: Feature[];
  /** `lost`: no reading that skips it may answer. `doubtful`: the ranker weighs it, and the reply names it. */
  loss: "lost" | "doubtful" | "none";
  /** How much of some column's name it gives. */
  named: number;
  /** The sort of word, for features about its neighbours. */
  sort: string;
}

const topicVectorsOf = memoizedFor(({ table }: Lexicon): Float32Array[] =>
  (`${table.name} ${table.annotation.description ?? ""}`.toLowerCase().match(/[a-z]{3,}/g) ?? []).flatMap(
    (word) => lookUp(word)?.vector ?? [],
  ),
);

export function skipsOf(lattice: Lattice): Skip[] {
  const { tokens } = lattice;
  const sentences = sentenceStarts(tokens);
  return tokens.map((token, at) => {
    const isTopic = namesTable(lattice, at);
    const held = heldness(lattice, at);
    const loss = isKey(lattice, at) ? "lost key" : isTopic ? undefined : lossOf(lattice, token, at, held);
    const cues = [
      ...new Set(
        lattice.cues.flatMap(({ from, to, kind }) => (from === at && to === at + 1 ? `skip cue ${kind}` : [])),
      ),
    ];
    const named = Math.max(
      0,
      ...lattice.links.map(({ words, cover }) => (words.has(at) ? cover * (words.get(at)?.quality ?? 0) : 0)),
    );
    const sort = loss ?? (isTopic ? "topic" : isRowNoun(token) || namesRows(lattice, at) ? "row noun" : token.kind);
    if (loss) return { features: [`skip ${loss}`], loss: "lost", sort, named };
    if (token.kind === "mark" || token.kind === "function") {
      const features = [
        `skip ${sort}`,
        `skip "${token.lower}"`,
        held === 3 && "skip held small word",
        cues.length > 0 && `skip "${token.lower}" in ${lattice.opening}`,
      ];
      return { features, loss: "none", sort, named };
    }
    const features: Feature[] = [
      `skip ${sort}`,
      `skip ${sort} held ${held}`,
      `skip ${sort} named ${band(named, 0.15, 0.4, 0.7, 0.95)}`,
      ["skip topic rarity", (lattice.topic[at] ?? 0) * (lattice.rarity[at] ?? 0)],
      token.kind !== "number" && `skip "${token.lower}"`,
      token.isInBrackets && `skip ${sort} in brackets`,
      ...cues,
    ];
    if (sort !== "content") {
      features.push(`skip ${sort} after ${wordBefore(lattice, at)}`);
      return { features, loss: "none", sort, named };
    }
    const entry = lookUp(token.lower);
    const [kind = "unknown"] = entry?.kinds ?? [];
    const part = entry ? kind.charAt(0) : "unknown";
    const nearest = (vectors: readonly (Float32Array | undefined)[]): number =>
      vectors.reduce((most, vector) => Math.max(most, similarity(entry?.vector, vector)), 0);
    const sentence = tokens.slice(
      sentences.findLast((from) => from <= at),
      sentences.find((from) => from > at),
    );
    features.push(
      `skip kind ${kind}`,
      `skip part ${part}`,
      `skip ${part} under ${governorOf(lattice, at)}`,
      `skip content after ${wordBefore(lattice, at)}`,
      `skip content before ${wordAt(lattice, at + 1)}`,
      isPlural(token) && `skip plural under ${governorOf(lattice, at)}`,
      isPlural(token) && "skip plural",
      /ed$/.test(token.lower) && "skip participle",
      at > 0 && token.text !== token.lower && "skip capital",
      isPropertyWord(token) && "skip property",
      (lattice.topic[at] ?? 0) > 0 && "skip near topic",
      `skip like topic ${band(nearest(topicVectorsOf(lattice.lexicon)), 0.3, 0.45, 0.6)}`,
      `skip like header ${band(nearest(headerWordsOf(lattice.lexicon).map((word) => word.entry?.vector)), 0.3, 0.45, 0.6)}`,
      sentences.length > 1 && sentence.some(({ lower }) => /^(i|my|we|our|it)$/.test(lower)) && "skip in chatter",
    );
    return { features, loss: "doubtful", named, sort: isPlural(token) ? "plural" : `content ${part}` };
  });
}

/** A number or a cue is part of the table's name only beside more of that name: "run 8", but not "above 8". */
function namesTable({ topic, tokens, cues }: Lattice, at: number): boolean {
  const isTopic = (one: number): boolean => (topic[one] ?? 0) >= 0.7;
  const isBeside = (step: number): boolean => isTopic(at + (tokens[at + step]?.text === "-" ? 2 * step : step));
  const needsCompany =
    (tokens[at]?.kind === "number" && !/^(19|20)\d\d$/.test(tokens[at]?.text ?? "")) ||
    cues.some(({ from, isDecisive }) => isDecisive && from === at);
  if (cues.some(({ from, kind }) => kind === "statistic" && from === at)) return false;
  return isTopic(at) && (!needsCompany || isBeside(-1) || isBeside(1));
}

/** Why no reading may do without a token, if none may. */
function lossOf(lattice: Lattice, token: Token, at: number, held: number): string | undefined {
  const { values, cues, tokens, links, opening } = lattice;
  const isIn = (span: { from: number; to: number } | undefined): boolean =>
    span !== undefined && span.from <= at && at < span.to;
  if (values.some(({ hedge }) => isIn(hedge))) return "lost hedge";
  if (token.kind === "number") return "lost number";
  if (token.kind !== "mark" && values.some((value) => value.isLiteral && isIn(value.core))) return "lost literal";
  if (cues.some((cue) => cue.isDecisive && cue.from === at) || isLogical(token)) return "lost cue";
  const isDenial = token.lower === "t" && tokens[at - 1]?.text === "'";
  const isAll = token.lower === "all" && (at === 0 || AUXILIARIES.includes(tokens[at - 1]?.lower ?? ""));
  const quantifies = (isAll || /^(only|every|always)$/.test(token.lower)) && /^(is|whether|statement)$/.test(opening);
  const divides =
    token.lower === "ratio" &&
    /^(of|between)$/.test(tokens[at + 1]?.lower ?? "") &&
    tokens[at + 2]?.kind !== "number" &&
    !links.some(({ to }) => to === at);
  if (isDenial || token.lower === "than" || quantifies || divides || (token.lower === "count" && opening === "count"))
    return "lost cue";
  // "Support loading" is an amount, which a column of labels does not hold.
  const followsLabels = links.some(({ to, cover, field }) => to === at && cover > 0.9 && field.column.type === "text");
  if (/^(loading|content|amount)s?$/.test(token.lower) && followsLabels) return "lost column";
  if (token.kind !== "content" || token.isInBrackets || namesRows(lattice, at)) return undefined;
  if (
    held >= 2 &&
    token.text.length > 2 &&
    !(lattice.topic[at + 1] || lattice.topic[at - 1]) &&
    !links.some(({ words }) => words.get(at)?.how === "same")
  )
    return "lost label";
  const isColumn = links.some(
    ({ words, cover }) => cover > 0.95 && words.size === 1 && words.get(at)?.how === "same" && token.text.length > 2,
  );
  return isColumn ? "lost column" : undefined;
}

/** The word heads a column that tells the rows apart, as "pots" does in a table of pots. */
export function namesRows({ links, lexicon }: Lattice, at: number): boolean {
  return links.some(({ words, field: { column, nameWords } }) => {
    const isName = column.type === "text" || column.annotation.holds === "id";
    return (
      words.get(at)?.how === "same" &&
      isName &&
      nameWords.length <= 2 &&
      (column.profile?.distinct ?? 0) > 0.9 * lexicon.table.rows
    );
  });
}

/** What follows "per" or "for each" is a key, and so is a column's name after "by" or at the end of a list. No plan gives "what unit". */
function isKey(lattice: Lattice, at: number): boolean {
  const { tokens, links } = lattice;
  const token = tokens[at] as Token;
  if ((token.kind !== "content" && token.kind !== "filler") || isRowNoun(token) || namesRows(lattice, at)) return false;
  const before = tokens[at - 1]?.lower;
  if (/^units?$/.test(token.lower) && /^(what|which)$/.test(before ?? "")) return true;
  const isListed = before === "and" || (before === "the" && tokens[at - 2]?.lower === "and");
  if (
    isListed &&
    (tokens[at + 1]?.kind ?? "mark") === "mark" &&
    links.some(({ from, to, cover }) => from === at && to === at + 1 && cover > 0.95)
  )
    return true;
  if (before === "by")
    return links.some(({ from, words, cover }) => from === at && cover > 0.45 && words.get(at)?.how === "same");
  const isRate =
    isUnit(token.text) ||
    ((lattice.topic[at] ?? 0) > 0.7 && !links.some(({ from }) => from === at)) ||
    /^(atom|unit|formula|site|cent|mass|volume|area)/.test(token.lower);
  return (
    (before === "per" && !isRate) ||
    (before === "each" && tokens[at - 2]?.lower === "for" && tokens[at + 1]?.lower !== "with")
  );
}

/** 3 in a value that a column holds as written, 2 in a whole label written otherwise, 1 in a part of one. */
export function heldness({ values }: Lattice, at: number): number {
  const levels = values
    .filter(({ from, to, hits, kind }) => kind === "text" && from <= at && at < to && hits.length > 0)
    .map(({ likeness }) => (!likeness ? 3 : likeness.how !== "same" ? 0 : likeness.cover === 1 ? 2 : 1));
  return Math.max(0, ...levels);
}

function sentenceStarts(tokens: readonly Token[]): number[] {
  return [...tokens.keys()].filter(
    (at) => at === 0 || (/^[.?!]$/.test(tokens[at - 1]?.text ?? "") && !tokens[at]?.isGlued),
  );
}
