import type { Mentions } from "../mentions/mentions.ts";
import type { Likeness } from "../mentions/senses.ts";
import { indicesOf, isPlural, type Span, type Token } from "../mentions/tokens.ts";
import { BREAKS } from "../vocabulary/english.ts";

/** Some tokens, and the terms of a field that they spell. */
export interface Match {
  tokens: number[];
  terms: string[];
  quality: number;
  how: Likeness | "meaning";
  quotes: number;
}

/** Matched words that lie close together. Other words may stand among them. */
export interface Run extends Span {
  /** How well each of its tokens matches, and the terms that it matches. */
  words: ReadonlyMap<number, Pick<Match, "quality" | "terms" | "how">>;
  /** The keys of `words`. */
  positions: readonly number[];
  /** How well each term is matched. */
  covered: ReadonlyMap<string, number>;
  /** 1 where it quotes a header that is no ordinary word, less for a plain one, and 0 where it quotes none. */
  quotes: number;
  /** The cost of the words that it skips. */
  gaps: number;
  /** Where an "and" or a comma stands among the words that it skips. */
  conjunction: number | undefined;
}

const LONGEST_RUN = 16;
const MOST_GAPS = 1.5;

/** What it costs a run to skip each token. */
export function gapCosts({ tokens, values }: Mentions): number[] {
  const stored = values.filter(({ kind, hits, from, to }) => kind === "text" && to > from + 1 && hits.length > 0);
  return tokens.map((token, at) => (stored.some(({ from, to }) => from <= at && at < to) ? 0.2 : gapCost(token)));
}

function gapCost(token: Token): number {
  if (isJoiner(token)) return 0.45;
  if (token.kind === "content" || token.kind === "number") return token.isInBrackets ? 0.2 : 0.55;
  return token.kind === "filler"
    ? 0.15
    : (BREAKS[token.lower] ?? 0) * (token.isGlued && token.text === "." ? 0.2 : 1.5) + 0.02;
}

function isJoiner({ lower }: Token): boolean {
  return lower === "," || lower === "and" || lower === "or";
}

/** The runs that some matches make, and each shorter run inside them. */
export function runsOf(tokens: readonly Token[], costs: readonly number[], matches: readonly Match[]): Run[] {
  const bestFirst = matches.toSorted(
    (a, b) => b.quotes - a.quotes || b.quality - a.quality || b.tokens.length - a.tokens.length,
  );
  const positions = indicesOf({ from: 0, to: tokens.length }).filter((at) =>
    matches.some((match) => match.tokens.includes(at)),
  );
  const runs: Run[] = [];
  for (const from of positions) {
    let leastGaps = 0;
    for (let last = from; last < tokens.length && last - from <= LONGEST_RUN && leastGaps <= MOST_GAPS; last++) {
      if (!positions.includes(last)) {
        leastGaps += costs[last] ?? 0;
        continue;
      }
      const inside = bestFirst.filter((match) => match.tokens.every((at) => at >= from && at <= last));
      const run = assemble(tokens, costs, inside, from, last + 1);
      if (run.gaps > MOST_GAPS + 2) break;
      const isWhole = run.words.has(from) && run.words.has(last) && run.gaps <= MOST_GAPS;
      if (isWhole && (run.quotes > 0 || run.positions.some((at) => tokens[at]?.kind !== "number"))) runs.push(run);
    }
  }
  return runs;
}

function assemble(tokens: readonly Token[], costs: readonly number[], matches: Match[], from: number, to: number): Run {
  const words = new Map<number, Pick<Match, "quality" | "terms" | "how">>();
  const covered = new Map<string, number>();
  const isNear = (at: number, others: Match[]): boolean =>
    others.some((other) => other.tokens.some((one) => touches(tokens, one, at)));
  const taken: Match[] = [];
  const positions: number[] = [];
  let quotes = 0;
  for (const match of matches) {
    const at = match.tokens[0] ?? 0;
    // A number is part of a name only beside its other words, and a repeated word only as a gloss: "temperature (T)".
    if (match.tokens.length === 1 && match.quotes === 0 && tokens[at]?.kind === "number" && !isNear(at, matches))
      continue;
    const isNew = match.terms.some((term) => !covered.has(term));
    if (!isNew && !match.tokens.some((one) => words.has(one) || isNear(one, taken))) continue;
    taken.push(match);
    quotes = Math.max(quotes, match.quotes);
    for (const term of match.terms) covered.set(term, Math.max(covered.get(term) ?? 0, match.quality));
    for (const one of match.tokens) {
      const word = words.get(one);
      if (word) word.terms = word.terms.concat(match.terms);
      else {
        words.set(one, { quality: match.quality, terms: match.terms, how: match.how });
        positions.push(one);
      }
    }
  }
  let gaps = 0;
  let conjunction: number | undefined;
  for (let at = from; at < to; at++) {
    if (words.has(at)) continue;
    gaps += costs[at] ?? 0;
    if (isJoiner(tokens[at] as Token)) conjunction ??= at;
  }
  return { from, to, words, positions, covered, quotes, gaps, conjunction };
}

/** Whether only marks stand between two words, or the earlier numbers of a list such as "metals 1, 2 and 3". */
function touches(tokens: readonly Token[], one: number, other: number): boolean {
  for (let at = Math.min(one, other) + 1; at < Math.max(one, other); at++) {
    const { text } = tokens[at] as Token;
    if (!/^([-_#().]|at)$/.test(text) && !(one < other && isPlural(tokens[one]) && /^(\d|,|and)$/.test(text)))
      return false;
  }
  return one !== other;
}
