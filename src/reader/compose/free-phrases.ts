import { memoizedFor } from "../../support/memo.ts";
import { type Context, weightOf } from "../candidates/context.ts";
import type { Phrase } from "../candidates/phrases.ts";
import type { Assignment } from "../candidates/search.ts";
import { overlaps, type Token } from "../mentions/tokens.ts";
import { scoreOf } from "../rank.ts";

const RIVAL_MARGIN = 1;
const MOST_CHOICES = 6;
const LEAST_WORTH = 0.2;

interface Option {
  phrase: Phrase;
  worth: number;
  /** Its place among the context's phrases, which settles ties. */
  order: number;
}

/** A phrase without a conjunction is taken whole or not at all, so its worth is the same for every assignment. */
const optionsIn = memoizedFor(({ tokens, phrases }: Context): { whole: Option[]; sharing: Option[] } => {
  const options = phrases.map((phrase, order) => ({ phrase, order, worth: worthOf(tokens, phrase, phrase.positions) }));
  return {
    whole: options.filter(({ phrase, worth }) => phrase.conjunction === undefined && worth > LEAST_WORTH).sort(byWorth),
    sharing: options.filter(({ phrase }) => phrase.conjunction !== undefined),
  };
});

/** Ways to read the words that the conditions leave as names of fields: the best, then each with one phrase changed. */
export function choosePhrases(context: Context, { bindings }: Assignment): Phrase[][] {
  const taken = context.tokens.map(() => false);
  for (const { value, phrase } of bindings) {
    taken.fill(true, value.from, value.to);
    for (const at of phrase?.positions ?? []) taken[at] = true;
  }
  if (context.top) taken[context.top.from] = true;
  const isFresh = (at: number): boolean => !taken[at];
  const chosen: { best: Phrase; rivals: { phrase: Phrase; loss: number }[] }[] = [];
  let { whole, sharing } = optionsIn(context);
  for (;;) {
    whole = whole.filter(({ phrase }) => phrase.positions.every(isFresh));
    const shared = sharing
      .filter(({ phrase }) => sharesHead(phrase, isFresh, chosen))
      .map(({ phrase, order }) => ({
        phrase,
        order,
        worth: worthOf(context.tokens, phrase, phrase.positions.filter(isFresh)),
      }))
      .filter(({ worth }) => worth > LEAST_WORTH);
    const ranked = shared.length > 0 ? [...whole, ...shared].sort(byWorth) : whole;
    const [first] = ranked;
    if (!first) break;
    const fields = new Set([first.phrase.field]);
    const isRival = ({ positions, field }: Phrase): boolean =>
      positions.some((at) => isFresh(at) && first.phrase.words.has(at)) && !fields.has(field);
    const rivals = ranked
      .filter(({ phrase, worth }) => first.worth - worth < RIVAL_MARGIN && isRival(phrase) && fields.add(phrase.field))
      .map(({ phrase, worth }) => ({ phrase, loss: first.worth - worth }));
    chosen.push({ best: first.phrase, rivals });
    for (const at of first.phrase.positions) taken[at] = true;
  }
  const best = chosen.map((choice) => choice.best);
  const changes = chosen
    .flatMap(({ rivals }, index) => rivals.slice(0, 3).map(({ phrase, loss }) => ({ phrase, loss, index })))
    .filter(({ phrase }) => !best.some((other) => other.field === phrase.field && overlaps(other, phrase)))
    .sort((a, b) => a.loss - b.loss);
  const choices = [best, ...changes.slice(0, MOST_CHOICES).map(({ phrase, index }) => best.with(index, phrase))];
  return choices.map((phrases) => phrases.toSorted((a, b) => a.from - b.from || a.to - b.to));
}

function worthOf(tokens: readonly Token[], phrase: Phrase, fresh: readonly number[]): number {
  return scoreOf({
    words: fresh.reduce((sum, at) => sum + (phrase.words.get(at)?.quality ?? 0) * weightOf(tokens[at] as Token), 0),
    askedCover: phrase.cover,
    quotedHeader: phrase.quotes,
    phraseGaps: gapsOf(phrase),
    family: phrase.field.names.length > 1 ? 1 : 0,
    sharesHead: phrase.conjunction === undefined ? 0 : 1,
  });
}

function byWorth(a: Option, b: Option): number {
  return b.worth - a.worth || a.order - b.order;
}

/** A phrase that reaches over a conjunction to share words pays nothing for the other phrase that it skips. */
export function gapsOf({ conjunction, gaps }: Phrase): number {
  return conjunction === undefined ? gaps : 0;
}

/** In "first and second cation" or "yield of CO and H2", two phrases share words, each with its own on its own side. */
function sharesHead(phrase: Phrase, isFresh: (at: number) => boolean, chosen: readonly { best: Phrase }[]): boolean {
  const { conjunction = 0, positions, field, from, to } = phrase;
  if (!chosen.some(({ best }) => best.from === from || best.to === to)) return false;
  const sides = [true, false].map((isBefore) => positions.filter((at) => at < conjunction === isBefore));
  return sides.some((own, side) => {
    const shared = sides[1 - side] ?? [];
    const edge = side === 0 ? to - 1 : from;
    const isPartner = ({ best }: { best: Phrase }): boolean =>
      best.field !== field &&
      best.words.size > shared.length &&
      (side === 0 ? best.to - 1 : best.from) === edge &&
      shared.every((at) => best.words.has(at));
    return own.every(isFresh) && chosen.some(isPartner);
  });
}
