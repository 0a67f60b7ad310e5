import { isUnit } from "../../notation/units.ts";
import { isLogical, isParticiple, isRowNoun, overlaps, type Span, type Token } from "../mentions/tokens.ts";
import { AMOUNTS } from "../vocabulary/english.ts";
import type { Lattice } from "./lattice.ts";
import { shapesRequest } from "./shaping-words.ts";

/** A sentence that names nothing of the table and asks for no statistic. */
export function isIdle({ links, values, cues }: Lattice, sentence: Span): boolean {
  const spans = [
    ...links.filter(({ cover }) => cover > 0.4),
    ...values.filter(({ isLiteral, hits }) => isLiteral || hits.length > 0),
    ...cues.filter(({ kind, name }) => /^(statistic|superlative|relation|percentile)$/.test(kind) || name === "except"),
  ];
  return !spans.some((span) => overlaps(span, sentence));
}

/** The last words before a header in brackets only describe it, as in "the correlation coefficient (R2)". */
export function isGlossed({ tokens, links }: Lattice, at: number): boolean {
  if (!/^(correlation|slope|range|error|deviation|change|difference|loss|product)$/.test(tokens[at]?.lower ?? ""))
    return false;
  return links.some(
    ({ from, to, quotes }) =>
      quotes === 1 &&
      tokens[from - 1]?.text === "(" &&
      tokens[to]?.text === ")" &&
      at < from - 1 &&
      at >= from - 3 &&
      tokens.slice(at, from - 1).every(({ kind }) => kind === "content" || kind === "filler"),
  );
}

/** A number or a cue is part of the table's name only beside more of that name: "run 8", but not "above 8". */
export function namesTable({ topic, tokens, cues, values, lexicon: { table } }: Lattice, at: number): boolean {
  const isTopic = (one: number): boolean => (topic[one] ?? 0) >= 0.7;
  if (!isTopic(at)) return false;
  const title = `${table.name} ${table.annotation.description}`.toLowerCase().replace(/[\s_-]/g, "");
  const isBeside = (step: number): boolean => {
    const other = at + (tokens[at + step]?.text === "-" ? 2 * step : step);
    const pair = [Math.min(at, other), Math.max(at, other)].map((one) => tokens[one]?.lower).join("");
    return isTopic(other) && (tokens[at]?.kind !== "number" || title.includes(pair));
  };
  const needsCompany =
    (tokens[at]?.kind === "number" && !/^(19|20)\d\d$/.test(tokens[at]?.text ?? "")) ||
    cues.some(({ from, isDecisive }) => isDecisive && from === at);
  // A code that a column holds picks rows, though the table is named after it.
  const isCode = values.some(
    ({ isLiteral, kind, formula, hits, from, to }) =>
      isLiteral && kind === "text" && !formula && from <= at && at < to && hits.some(({ rows }) => rows < table.rows),
  );
  if (isCode || cues.some(({ from, kind }) => kind === "statistic" && from === at)) return false;
  return !needsCompany || isBeside(-1) || isBeside(1);
}

/** Why no reading may do without a token, if none may. */
export function lossOf(lattice: Lattice, token: Token, at: number, held: number): string | undefined {
  const { values, cues, tokens, units } = lattice;
  const isIn = (span: { from: number; to: number } | undefined): boolean =>
    span !== undefined && span.from <= at && at < span.to;
  if (values.some(({ hedge }) => isIn(hedge))) return "lost hedge";
  if (token.kind === "number") return "lost number";
  if (token.kind !== "mark" && values.some((value) => value.isLiteral && isIn(value.core))) return "lost literal";
  // "Mg next" only moves a conversation on.
  if (
    token.lower === "next" &&
    lattice.isFollowing &&
    at > 0 &&
    (tokens[at + 1]?.kind ?? "mark") === "mark" &&
    !/^(the|is|comes|s)$/.test(tokens[at - 1]?.lower ?? "")
  )
    return undefined;
  if (cues.some((cue) => cue.isDecisive && cue.from === at) || isLogical(token)) return "lost cue";
  if (shapesRequest(lattice, token, at)) return "lost cue";
  if (tokens[at - 1]?.lower === "in" && token.text.length > 1 && units.some(({ from }) => from === at))
    return "lost cue";
  if (tokens[at - 1]?.lower === "many" && namesOtherThings(lattice, at)) return "lost column";
  // "Support loading" is an amount, which a column of labels does not hold.
  const [before = [], own = [], after = []] = [at - 1, at, at + 1].map((one) => lattice.linksAt[one]);
  const followsLabels = before.some(({ to, cover, field }) => to === at && cover > 0.9 && field.column.type === "text");
  if (/^(loading|content|amount)s?$/.test(token.lower) && followsLabels) return "lost column";
  // "Confirmed" says little, unless it is a label.
  if (token.kind === "filler" && isParticiple(token) && held >= 2 && own.length === 0) return "lost label";
  if (token.kind !== "content" || token.isInBrackets || namesRows(lattice, at)) return undefined;
  if (
    held >= 2 &&
    token.text.length > 2 &&
    !(lattice.topic[at + 1] || lattice.topic[at - 1]) &&
    !own.some(({ words }) => words.get(at)?.how === "same")
  )
    return "lost label";
  const isAsked = /^(which|what)$/.test(tokens[at - 1]?.lower ?? "");
  const isColumn = own.some(
    ({ words, cover }) =>
      cover > (isAsked ? 0.8 : 0.95) && words.size === 1 && words.get(at)?.how === "same" && token.text.length > 2,
  );
  // In "monomer conversion" the first name only says which conversion.
  const isModifier =
    own.some(({ from, to, field }) => from === at && to === at + 1 && field.column.type === "text") &&
    after.some(({ from, cover, field }) => from === at + 1 && cover > 0.45 && field.column.type === "number");
  return isColumn && !isModifier ? "lost column" : undefined;
}

/** The word names things that the rows are not: another table's rows, amounts, or what an id that repeats stands for. */
export function namesOtherThings({ tokens, known, namesAnotherTable, linksAt, lexicon }: Lattice, at: number): boolean {
  const namesId = linksAt[at]?.some(
    ({ words, field: { isIndex, nameWords, column } }) =>
      isIndex &&
      nameWords.length <= 2 &&
      words.get(at)?.how === "same" &&
      (column.profile?.distinct ?? Infinity) < 0.9 * (lexicon.table.rows - (column.profile?.missing ?? 0)),
  );
  return namesId || AMOUNTS.includes(tokens[at]?.lower ?? "") || (!known[at] && Boolean(namesAnotherTable[at]));
}

/** The word heads a column that tells the rows apart, as "pots" does in a table of pots. */
export function namesRows({ linksAt, lexicon }: Lattice, at: number): boolean {
  return (linksAt[at] ?? []).some(({ words, field: { column, nameWords, isIndex } }) => {
    const isName = column.type === "text" || isIndex;
    return (
      words.get(at)?.how === "same" &&
      isName &&
      nameWords.length <= 2 &&
      (column.profile?.distinct ?? 0) > 0.9 * lexicon.table.rows
    );
  });
}

/** What follows "per" or "for each" is a key, and so is a column's name after "by" or at the end of a list. No plan gives "what unit". */
export function isKey(lattice: Lattice, at: number): boolean {
  const { tokens, links } = lattice;
  const token = tokens[at] as Token;
  const before = tokens[at - 1]?.lower;
  const isForEach = /^(each|every)$/.test(before ?? "") && tokens[at - 2]?.lower === "for";
  // In "for each combination of A and B", those two are the keys.
  if (tokens[at + 1]?.lower === "of" && /^combinations?$/.test(token.lower)) return false;
  if (isRowNoun(token))
    return (
      isForEach && lattice.cues.some(({ kind }) => kind === "statistic") && links.every(({ from }) => from !== at + 1)
    );
  if ((token.kind !== "content" && token.kind !== "filler") || namesRows(lattice, at)) return false;
  if (/^units?$/.test(token.lower) && /^(what|which)$/.test(before ?? "")) return true;
  if (token.kind === "filler" && tokens[at + 1]?.lower === "of" && links.some(({ from }) => from === at + 2))
    return false;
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
    (before === "each" &&
      tokens[at - 2]?.lower === "for" &&
      tokens[at + 1]?.lower !== "with" &&
      !links.some(({ from, cover }) => from === at + 1 && cover > 0.9))
  );
}

/** 3 in a value that a column holds as written, 2 in a whole label written otherwise, 1 in a part of one. */
export function heldness({ values }: Lattice, at: number): number {
  const levels = values
    .filter(({ from, to, hits, kind }) => kind === "text" && from <= at && at < to && hits.length > 0)
    .map(({ likeness }) => (!likeness ? 3 : likeness.how !== "same" ? 0 : likeness.cover === 1 ? 2 : 1));
  return Math.max(0, ...levels);
}
