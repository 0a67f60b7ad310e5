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
  const valueTokens = new Set(bindings.flatMap(({ value }) => indicesOf(value)));
  const taken = new Set(bindings.flatMap(({ phrase }) => [...(phrase?.words.keys() ?? [])]));
  const worth = (phrase: Phrase): number => {
    const fresh = [...phrase.words].filter(([at]) => !taken.has(at));
    const words = fresh.reduce((sum, [at, { quality }]) => sum + quality * weightOf(tokens[at] as Token), 0);
    // Sharing words is for "first and second cation", so a conjunction must stand inside one of the two phrases.
    const shares = fresh.length < phrase.words.size;
    if (
      fresh.length === 0 ||
      (shares &&
        !isCoordinated(
          tokens,
          phrase,
          chosen.map(({ best }) => best),
        ))
    )
      return 0;
    const family = phrase.field.names.length > 1 ? 1 : 0;
    return scoreOf({
      words,
      askedCover: phrase.cover,
      quotedHeader: phrase.quotes,
      phraseGaps: shares ? phrase.gaps / 4 : phrase.gaps,
      family,
    });
  };
  const chosen: { best: Phrase; rivals: { phrase: Phrase; loss: number }[] }[] = [];
  let open = context.phrases.filter(({ words }) => ![...words.keys()].some((at) => valueTokens.has(at)));
  for (;;) {
    const ranked = open
      .map((phrase) => ({ phrase, worth: worth(phrase) }))
      .filter((one) => one.worth > 0.2)
      .sort((a, b) => b.worth - a.worth);
    const [first] = ranked;
    if (!first) break;
    const fields = new Set([first.phrase.field]);
    const rivals = ranked
      .filter(
        ({ phrase, worth }) =>
          overlaps(phrase, first.phrase) &&
          first.worth - worth < RIVAL_MARGIN &&
          !fields.has(phrase.field) &&
          fields.add(phrase.field),
      )
      .map(({ phrase, worth }) => ({ phrase, loss: first.worth - worth }));
    chosen.push({ best: first.phrase, rivals });
    for (const at of first.phrase.words.keys()) taken.add(at);
    open = ranked.slice(1).map(({ phrase }) => phrase);
  }
  const best = chosen.map((choice) => choice.best);
  const changes = chosen
    .flatMap(({ rivals }, index) => rivals.slice(0, 3).map((rival) => ({ ...rival, index })))
    .filter(({ phrase }) => !best.some((other) => other.field === phrase.field && overlaps(other, phrase)))
    .sort((a, b) => a.loss - b.loss);
  const choices = [best, ...changes.slice(0, MOST_CHOICES).map(({ phrase, index }) => best.with(index, phrase))];
  return choices.map((phrases) => phrases.toSorted((a, b) => a.from - b.from || a.to - b.to));
}

function isCoordinated(tokens: readonly Token[], phrase: Phrase, chosen: readonly Phrase[]): boolean {
  const hasConjunction = tokens.slice(phrase.from, phrase.to).some(({ lower }) => /^(and|or|,)$/.test(lower));
  const partners = chosen.filter((other) => overlaps(other, phrase));
  const isInOther = partners.some((other) => tokens.slice(other.from, other.to).some(({ lower }) => lower === "and"));
  return partners.length > 0 && partners.every(({ field }) => field !== phrase.field) && (hasConjunction || isInOther);
}
