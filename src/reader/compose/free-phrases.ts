import { type Context, weightOf } from "../candidates/context.ts";
import type { Phrase } from "../candidates/phrases.ts";
import type { Assignment } from "../candidates/search.ts";
import { indicesOf, overlaps, type Token } from "../mentions/tokens.ts";
import { scoreOf } from "../rank.ts";

const RIVAL_MARGIN = 1;
const MOST_CHOICES = 6;

/** Ways to read the words that the conditions leave as names of fields: the best, then each with one phrase changed. */
export function choosePhrases(context: Context, { bindings }: Assignment): Phrase[][] {
  const { tokens } = context;
  const taken = new Set(
    bindings.flatMap(({ value, phrase }) => [...indicesOf(value), ...(phrase?.words.keys() ?? [])]),
  );
  if (context.top) taken.add(context.top.from);
  const chosen: { best: Phrase; rivals: { phrase: Phrase; loss: number }[] }[] = [];
  const worth = (phrase: Phrase): number => {
    const fresh = [...phrase.words].filter(([at]) => !taken.has(at));
    const isFree =
      phrase.conjunction === undefined ? fresh.length === phrase.words.size : sharesHead(phrase, taken, chosen);
    if (!isFree) return 0;
    const words = fresh.reduce((sum, [at, { quality }]) => sum + quality * weightOf(tokens[at] as Token), 0);
    const family = phrase.field.names.length > 1 ? 1 : 0;
    return scoreOf({
      words,
      askedCover: phrase.cover,
      quotedHeader: phrase.quotes,
      phraseGaps: gapsOf(phrase),
      family,
      sharesHead: phrase.conjunction === undefined ? 0 : 1,
    });
  };
  for (;;) {
    const ranked = context.phrases
      .map((phrase) => ({ phrase, worth: worth(phrase) }))
      .filter((one) => one.worth > 0.2)
      .sort((a, b) => b.worth - a.worth);
    const [first] = ranked;
    if (!first) break;
    const fields = new Set([first.phrase.field]);
    const isRival = ({ words, field }: Phrase): boolean =>
      [...words.keys()].some((at) => !taken.has(at) && first.phrase.words.has(at)) && !fields.has(field);
    const rivals = ranked
      .filter(({ phrase, worth }) => first.worth - worth < RIVAL_MARGIN && isRival(phrase) && fields.add(phrase.field))
      .map(({ phrase, worth }) => ({ phrase, loss: first.worth - worth }));
    chosen.push({ best: first.phrase, rivals });
    for (const at of first.phrase.words.keys()) taken.add(at);
  }
  const best = chosen.map((choice) => choice.best);
  const changes = chosen
    .flatMap(({ rivals }, index) => rivals.slice(0, 3).map((rival) => ({ ...rival, index })))
    .filter(({ phrase }) => !best.some((other) => other.field === phrase.field && overlaps(other, phrase)))
    .sort((a, b) => a.loss - b.loss);
  const choices = [best, ...changes.slice(0, MOST_CHOICES).map(({ phrase, index }) => best.with(index, phrase))];
  return choices.map((phrases) => phrases.toSorted((a, b) => a.from - b.from || a.to - b.to));
}

/** A phrase that reaches over a conjunction to share words pays nothing for the other phrase that it skips. */
export function gapsOf({ conjunction, gaps }: Phrase): number {
  return conjunction === undefined ? gaps : 0;
}

/** In "first and second cation" or "yield of CO and H2", two phrases share words, each with its own on its own side. */
function sharesHead(phrase: Phrase, taken: ReadonlySet<number>, chosen: readonly { best: Phrase }[]): boolean {
  const { conjunction = 0, words, field } = phrase;
  const sides = [true, false].map((isBefore) => [...words.keys()].filter((at) => at < conjunction === isBefore));
  return sides.some((own, side) => {
    const shared = sides[1 - side] ?? [];
    const edge = side === 0 ? phrase.to - 1 : phrase.from;
    const isPartner = ({ best }: { best: Phrase }): boolean =>
      best.field !== field &&
      best.words.size > shared.length &&
      (side === 0 ? best.to - 1 : best.from) === edge &&
      shared.every((at) => best.words.has(at));
    return own.every((at) => !taken.has(at)) && chosen.some(isPartner);
  });
}
