import type { Field } from "../lexicon/fields.ts";
import { indicesOf, type Token } from "../mentions/tokens.ts";
import type { ValueMention } from "../mentions/value.ts";
import { type Features, scoreOf } from "../rank.ts";
import { MEASURES_OF_SUBSTANCES } from "../vocabulary/english.ts";
import { type Context, weightOf } from "./context.ts";
import { type Fit, fitOf } from "./fit.ts";
import { isPredicateOf, linkCost } from "./links.ts";
import { type Phrase, wholeness } from "./phrases.ts";

/** A value as a condition on a field, with the words that name the field. */
export interface Binding {
  value: ValueMention;
  field: Field;
  fit: Fit;
  phrase?: Phrase;
  /** From 1 where the phrase and the value touch, down towards 0. */
  closeness: number;
  features: Features;
}

const FARTHEST = 2.2;
/** A number needs this much of a name, this close, unless its unit or its digits point to the column. */
const LOOSEST = 0.15;
const MOST_BINDINGS = 8;

/** The best few ways to make a condition of a value. */
export function bindingsOf(context: Context, value: ValueMention): Binding[] {
  const { tokens } = context;
  const nearby = new Map<Field, { phrase: Phrase; closeness: number }[]>();
  for (const phrase of context.phrases) {
    const isOnlyUnit = phrase.cover < 0.3 && phrase.from >= value.core.to && phrase.to <= value.to;
    if (isOnlyUnit || indicesOf(value.core).some((at) => phrase.words.has(at))) continue;
    const cost = Math.min(linkCost(context, value, phrase), isPredicateOf(context, value, phrase) ? 0.6 : FARTHEST + 1);
    const isGuess = value.kind === "text" && phrase.field.column.type === "unknown";
    if (cost <= (isGuess ? FARTHEST / 3 : FARTHEST))
      nearby.set(phrase.field, [...(nearby.get(phrase.field) ?? []), { phrase, closeness: Math.exp(-cost) }]);
  }
  const common: Features = {
    wordAsValue: wordiness(context, value),
    insidePhrase: isInsidePhrase(context, value) ? 1 : 0,
  };
  const options: { binding: Binding; score: number }[] = [];
  for (const field of context.fields) {
    let named = nearby.get(field) ?? [];
    const mayBeEvident =
      value.kind !== "number" || value.unit || value.hits.some(({ column }) => column === field.column.name);
    const fit = named.length > 0 || mayBeEvident ? fitOf(context, value, field) : undefined;
    if (!fit) continue;
    if (fit.features.textAbsent) {
      // Text that the column lacks is a value only where it looks like one, or directly follows the column's name.
      if (
        indicesOf(value.core).every((at) => context.topic[at]) &&
        !(value.element && named.some(({ closeness }) => closeness > 0.8))
      )
        continue;
      if (!fit.isSelfEvident)
        named = named.filter(
          ({ phrase, closeness }) =>
            closeness > 0.7 &&
            phrase.cover > 0.5 &&
            (phrase.from < value.from || tokens[value.to]?.kind === "function"),
        );
    }
    // A year that the table's description gives, as in "published up to 2019", says which table is meant.
    const isEra =
      value.kind === "number" &&
      value.text.length === 4 &&
      !value.unit &&
      context.topic[value.core.from] &&
      !field.terms.has("year") &&
      field.column.type !== "date";
    const own = {
      ...common,
      ...(isEra && { insidePhrase: 1.5 }),
      ...fit.features,
      family: field.names.length > 1 ? 1 : 0,
    };
    const bindings: Binding[] = named.map(({ phrase, closeness }) => {
      const naming = {
        linked: closeness * Math.min(1, 0.2 + 3 * phrase.cover),
        linkedCover: closeness * phrase.cover,
        wholeName: closeness * wholeness(phrase),
        quotedHeader: closeness * phrase.quotes,
      };
      const features = {
        ...own,
        ...naming,
        phraseGaps: phrase.gaps + (phrase.conjunction === undefined ? 0 : 1.2),
        takesAskedPhrase: isAsked(context, phrase) && !(value.op !== "=" && phrase.to === value.from) ? 1 : 0,
      };
      const isLoose =
        value.kind === "number" && !fit.isSelfEvident && closeness * (phrase.cover + (fit.isHeld ? 0.15 : 0)) < LOOSEST;
      const doubt = isLoose ? `It is not clear which column ${value.text} belongs to.` : fit.doubt;
      return {
        value,
        field,
        fit: { ...fit, doubt },
        phrase,
        closeness,
        features: { ...features, looseLink: isLoose ? 1 : 0 },
      };
    });
    if (fit.isSelfEvident)
      bindings.push({
        value,
        field,
        fit,
        closeness: 0,
        features: { ...own, unnamed: 1, plainQuantity: value.unit && field.isPlainQuantity ? 1 : 0 },
      });
    const scored = bindings.map((binding) => ({
      binding,
      score: scoreOf({ ...binding.features, words: phraseCredit(context, binding) }),
    }));
    // The weakest naming is kept too, as the stronger may take words that another part of the question needs.
    options.push(
      ...scored.sort((a, b) => b.score - a.score).filter(({ binding }, rank) => rank < 2 || !binding.phrase),
    );
  }
  return options
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST_BINDINGS + (value.kind === "number" ? 4 : 0))
    .map(({ binding }) => binding);
}

/** How far each word of a binding's phrase is accounted for. */
export function creditOf({ phrase, closeness }: Binding): [at: number, credit: number][] {
  return [...(phrase?.words ?? [])].map(([at, { quality }]) => [at, quality * (0.45 + 0.55 * closeness)]);
}

function phraseCredit({ tokens }: Context, binding: Binding): number {
  return creditOf(binding).reduce((sum, [at, credit]) => sum + credit * weightOf(tokens[at] as Token), 0);
}

/** How likely it is that text which some cell holds is here only an ordinary word, such as "a", "in" or "lead". */
function wordiness({ tokens }: Context, { core, kind, isLiteral }: ValueMention): number {
  if (kind !== "text") return isLiteral || tokens[core.from]?.kind === "content" ? 0 : 1;
  const words = tokens.slice(core.from, core.to);
  // An article needs a noun after it, so the "a" of "at site a." is a value.
  if (words[0]?.text === "a" && words.length === 1 && !/content|filler|number/.test(tokens[core.to]?.kind ?? ""))
    return 0;
  return words.every((token) => token.kind === "function" || token.kind === "mark")
    ? 1.5
    : words.every((token) => token.kind === "filler")
      ? 1
      : 0;
}

/** Whether a value is one word of a longer name, as methane is in "methane conversion". */
function isInsidePhrase({ tokens, phrases, topic }: Context, { core, unit, op, formula }: ValueMention): boolean {
  if (formula && MEASURES_OF_SUBSTANCES.includes(tokens[core.to]?.lower ?? "")) return true;
  const inside = indicesOf(core);
  const isBeside = (has: (at: number) => boolean): boolean => {
    const step = (at: number, by: number): number => (tokens[at + by]?.text === "-" ? at + 2 * by : at + by);
    return (
      inside.every(has) &&
      [step(core.from, -1), step(core.to - 1, 1)].some((at) => tokens[at]?.kind !== "function" && has(at))
    );
  };
  if (
    !unit &&
    op === "=" &&
    phrases.some(({ words, cover, gaps }) => cover >= 0.5 && gaps < 0.2 && isBeside((at) => words.has(at)))
  )
    return true;
  const isName = formula !== undefined && formula !== tokens[core.from]?.text && (topic[core.from] ?? 0) > 0.8;
  if (
    isName &&
    phrases.some(
      ({ words, field }) => field.column.type === "number" && !field.flag && (words.get(core.from)?.quality ?? 0) > 0.8,
    )
  )
    return true;
  return (
    tokens[core.from]?.kind !== "number" && isBeside((at) => (topic[at] ?? 0) > 0.8 && tokens[at]?.kind === "content")
  );
}

/** Whether a phrase directly follows "what is the" or the like, so that it more likely names the answer. */
function isAsked({ cues, tokens, isYesOrNo }: Context, phrase: Phrase): boolean {
  if (isYesOrNo) return false;
  const isSkipped = (at: number): boolean =>
    /^(is|are|was|were|the|a|all|'|s)$/.test(tokens[at]?.lower ?? "") ||
    cues.some(
      ({ kind, from, to }) => from <= at && at < to && /^(avg|median|sum|stddev|highest|lowest|best)$/.test(kind),
    );
  const [start = 0] = indicesOf({ from: 0, to: phrase.from + 1 }).filter((at) =>
    indicesOf({ from: at, to: phrase.from }).every(isSkipped),
  );
  const isAfterStatistic = cues.some(({ kind, from, to }) => from >= start && to <= phrase.from && kind !== "every");
  return isAfterStatistic || cues.some(({ kind, to }) => kind === "ask" && to === start);
}
