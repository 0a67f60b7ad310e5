import type { Field } from "../lexicon/fields.ts";
import { indicesOf, type Token } from "../mentions/tokens.ts";
import type { ValueMention } from "../mentions/value.ts";
import { type Features, scoreOf, scoreOfAll } from "../rank.ts";
import { MEASURES_OF_SUBSTANCES } from "../vocabulary/english.ts";
import { type Context, weightOf } from "./context.ts";
import { type Fit, fitOf } from "./fit.ts";
import { isPredicateOf, linkCost } from "./links.ts";
import { type Phrase, takesWordOf, wholeness } from "./phrases.ts";

/** A value as a condition on a field, with the words that name the field. */
export interface Binding {
  value: ValueMention;
  field: Field;
  fit: Fit;
  phrase: Phrase | undefined;
  /** From 1 where the phrase and the value touch, down towards 0. */
  closeness: number;
  /** Its features, in parts that bindings share. */
  features: Features[];
  /** What they are worth. */
  score: number;
}

/** A phrase that stands near enough to a value to name its field. */
interface Naming {
  phrase: Phrase;
  closeness: number;
  takesAskedPhrase: boolean;
}

const FARTHEST = 2.2;
/** A number needs this much of a name, this close, unless its unit or its digits point to the column. */
const LOOSEST = 0.15;
const MOST_BINDINGS = 8;

/** The best few ways to make a condition of a value. */
export function bindingsOf(context: Context, value: ValueMention): Binding[] {
  const { tokens } = context;
  const nearby = namingsNear(context, value);
  const common: Features = {
    wordAsValue: wordiness(context, value),
    insidePhrase: isInsidePhrase(context, value) ? 1 : 0,
  };
  const holders = new Set(value.hits.map(({ column }) => column));
  const options: { binding: Binding; score: number }[] = [];
  for (const field of context.fields) {
    let named = nearby.get(field);
    const fit = named || mayPointTo(value, holders, field) ? fitOf(context, value, field) : undefined;
    if (!fit || (!named && !fit.isSelfEvident)) continue;
    named ??= [];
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
    const own = [isEra ? { ...common, insidePhrase: 1.5 } : common, fit.features];
    if (field.names.length > 1) own.push({ family: 1 });
    const ownScore = scoreOfAll(own);
    const bind = (judged: Fit, phrase: Phrase | undefined, closeness: number, naming: Features): Binding => ({
      value,
      field,
      fit: judged,
      phrase,
      closeness,
      features: [...own, naming],
      score: ownScore + scoreOf(naming),
    });
    const bindings = named.map(({ phrase, closeness, takesAskedPhrase }) => {
      const isLoose =
        value.kind === "number" && !fit.isSelfEvident && closeness * (phrase.cover + (fit.isHeld ? 0.15 : 0)) < LOOSEST;
      const judged = isLoose ? { ...fit, doubt: `It is not clear which column ${value.text} belongs to.` } : fit;
      return bind(judged, phrase, closeness, {
        linked: closeness * Math.min(1, 0.2 + 3 * phrase.cover),
        linkedCover: closeness * phrase.cover,
        wholeName: closeness * wholeness(phrase),
        quotedHeader: closeness * phrase.quotes,
        phraseGaps: phrase.gaps + (phrase.conjunction === undefined ? 0 : 1.2),
        takesAskedPhrase: takesAskedPhrase ? 1 : 0,
        looseLink: isLoose ? 1 : 0,
      });
    });
    if (fit.isSelfEvident)
      bindings.push(
        bind(fit, undefined, 0, { unnamed: 1, plainQuantity: value.unit && field.isPlainQuantity ? 1 : 0 }),
      );
    const scored = bindings.map((binding) => ({
      binding,
      score: binding.score + scoreOf({ words: phraseCredit(context, binding) }),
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

function namingsNear(context: Context, value: ValueMention): Map<Field, Naming[]> {
  const nearby = new Map<Field, Naming[]>();
  const costsBySpan = new Map<number, number>();
  for (const phrase of context.phrases) {
    const isOnlyUnit = phrase.cover < 0.3 && phrase.from >= value.core.to && phrase.to <= value.to;
    if (isOnlyUnit || takesWordOf(phrase, value.core)) continue;
    const span = phrase.from * context.tokens.length + phrase.to;
    const crossing = costsBySpan.get(span) ?? linkCost(context, value, phrase);
    costsBySpan.set(span, crossing);
    const cost = crossing > 0.6 && isPredicateOf(context, value, phrase) ? 0.6 : crossing;
    const isGuess = value.kind === "text" && phrase.field.column.type === "unknown";
    if (cost > (isGuess ? FARTHEST / 3 : FARTHEST)) continue;
    const takesAskedPhrase = isAsked(context, phrase) && !(value.op !== "=" && phrase.to === value.from);
    const namings = nearby.get(phrase.field) ?? [];
    namings.push({ phrase, closeness: Math.exp(-cost), takesAskedPhrase });
    nearby.set(phrase.field, namings);
  }
  return nearby;
}

/** Whether a value could point to a field that no words name. `holders` are the columns that hold the value. */
function mayPointTo(value: ValueMention, holders: ReadonlySet<string>, { column, names }: Field): boolean {
  if (value.kind !== "number") return column.type !== "number" || column.annotation.holds === "atomic_number";
  return holders.has(column.name) || Boolean(value.unit && (column.annotation.unit || names.length > 1));
}

/** How far a word of a binding's phrase is accounted for. */
export function creditOf({ phrase, closeness }: Binding, at: number): number {
  return (phrase?.words.get(at)?.quality ?? 0) * (0.45 + 0.55 * closeness);
}

function phraseCredit({ tokens }: Context, binding: Binding): number {
  let sum = 0;
  for (const at of binding.phrase?.positions ?? []) sum += creditOf(binding, at) * weightOf(tokens[at] as Token);
  return sum;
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
  let start = phrase.from;
  while (start > 0 && isSkipped(start - 1)) start--;
  const isAfterStatistic = cues.some(({ kind, from, to }) => from >= start && to <= phrase.from && kind !== "every");
  return isAfterStatistic || cues.some(({ kind, to }) => kind === "ask" && to === start);
}
