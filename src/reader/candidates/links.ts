import { indicesOf, type Span, type Token } from "../mentions/tokens.ts";
import type { ValueMention } from "../mentions/value.ts";
import { BREAKS } from "../vocabulary/english.ts";
import type { Context } from "./context.ts";
import type { Phrase } from "./phrases.ts";

const LIST_WORD = /^(,|and|or|nor|but|-|\/|vs|versus|\.|not|yet)$/;

/** The words between two values that form a list, such as "Li, Na or K", or undefined where they form none. */
export function listLink({ tokens }: Context, first: ValueMention, second: ValueMention): string[] | undefined {
  if (first.kind !== second.kind || second.from < first.to || second.from - first.to > 3) return undefined;
  const between = tokens.slice(first.to, second.from).map(({ lower }) => lower);
  const isList = between.every((word) => LIST_WORD.test(word)) && between.join() !== ".";
  return isList && (between.length > 0 || first.op !== "=") ? between : undefined;
}

/** What it costs to cross the words between a value and a phrase. The values of a list share their phrase. */
export function linkCost(context: Context, value: ValueMention, phrase: Phrase): number {
  const { tokens, values } = context;
  const isBefore = phrase.from < value.core.from;
  const gap: Span = isBefore ? { from: phrase.to, to: value.from } : { from: value.to, to: phrase.from };
  if (gap.to - gap.from > 14) return Number.POSITIVE_INFINITY;
  let cost = isBefore || gap.to < gap.from ? 0 : 0.1;
  for (let edge = value; ; ) {
    const sibling = values.find(
      (other) =>
        other.from >= gap.from &&
        other.to <= gap.to &&
        (isBefore ? listLink(context, other, edge) : listLink(context, edge, other)),
    );
    if (!sibling) break;
    if (isBefore) gap.to = sibling.from;
    else gap.from = sibling.to;
    [edge, cost] = [sibling, cost + 0.15];
  }
  for (const at of indicesOf(gap)) {
    const token = tokens[at] as Token;
    const isAbbreviationDot =
      token.text === "." &&
      (tokens[at - 1]?.text.length ?? 0) <= 4 &&
      !/^\p{Lu}\p{Ll}{2}/u.test(tokens[at + 1]?.text ?? "");
    const wordCost = { content: 0.4, number: 1, filler: 0.12, function: isBefore ? 0.03 : 0.12, mark: 0.02 }[
      token.kind
    ];
    cost += token.isInBrackets || isAbbreviationDot ? 0.03 : wordCost + (BREAKS[token.lower] ?? 0);
  }
  return cost;
}

/** In "is the gap of ZnO at 300 K above 3?", the last number speaks of the first phrase, however far apart they are. */
export function isPredicateOf({ tokens, cues, isYesOrNo }: Context, value: ValueMention, phrase: Phrase): boolean {
  const isLast = value.kind === "number" && tokens.slice(value.to).every(({ kind }) => kind === "mark");
  if (!isYesOrNo || !isLast || phrase.cover < 0.5 || !/^(of|for|in|at)$/.test(tokens[phrase.to]?.lower ?? ""))
    return false;
  const start = Math.max(0, ...cues.flatMap(({ kind, to }) => (kind === "verify" && to <= phrase.from ? [to] : [])));
  return (
    tokens.slice(start, phrase.from).every(({ kind }) => kind === "function" || kind === "mark") &&
    tokens[phrase.to + 1]?.kind !== "number"
  );
}
