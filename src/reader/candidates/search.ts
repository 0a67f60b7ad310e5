import type { Field } from "../lexicon/fields.ts";
import { indicesOf, overlaps, type Token } from "../mentions/tokens.ts";
import { type Features, scoreOf } from "../rank.ts";
import { type Binding, bindingsOf, creditOf } from "./bindings.ts";
import { type Context, weightOf } from "./context.ts";
import { listLink } from "./links.ts";
import { takesWordOf } from "./phrases.ts";

/** Some of a question's values, each bound to a field. */
export interface Assignment {
  bindings: Binding[];
  /** How far each token is accounted for, from 0 to 1. */
  credit: number[];
  /** Its features in parts, but for the words that it accounts for. */
  features: Features[];
  /** What those features are worth, and the score with the words too. */
  featureScore: number;
  score: number;
}

/** An assignment with one more binding. Most fall out of the beam, so each is scored before it is built. */
interface Step {
  from: Assignment;
  binding: Binding;
  pair: Features;
  score: number;
}

const BEAM = 12;
const TOPIC_CREDIT = 0.6;
const KNOWN_WORD_CREDIT = 0.25;

/** A bounded search over which values are conditions, and on which fields. */
export function searchAssignments(context: Context): Assignment[] {
  const credit = context.tokens.map((_, at) =>
    Math.max(TOPIC_CREDIT * (context.topic[at] ?? 0), KNOWN_WORD_CREDIT * (context.known[at] ?? 0)),
  );
  let beam: Assignment[] = [{ bindings: [], credit, features: [], featureScore: 0, score: 0 }];
  for (const value of context.values) {
    const bindings = bindingsOf(context, value);
    const options: (Step | Assignment)[] = [];
    for (const assignment of beam) {
      for (const binding of bindings)
        if (fitsBeside(assignment.bindings, binding)) options.push(stepOf(context, assignment, binding));
    }
    const best = options
      .concat(beam.slice(BEAM / 3))
      .sort(byScore)
      .slice(0, BEAM);
    // Leaving the value out always stays possible, since a later phrase may need its words.
    const kept = beam.slice(0, BEAM / 3);
    beam = [...kept, ...best.map((option) => ("binding" in option ? extend(option) : option))].sort(byScore);
  }
  return beam;
}

function byScore(a: { score: number }, b: { score: number }): number {
  return b.score - a.score;
}

function fitsBeside(bindings: readonly Binding[], added: Binding): boolean {
  return bindings.every(
    ({ value, phrase }) =>
      !overlaps(value, added.value) && !takesWordOf(phrase, added.value.core) && !takesWordOf(added.phrase, value.core),
  );
}

function stepOf(context: Context, from: Assignment, binding: Binding): Step {
  const { value, phrase } = binding;
  const gainAt = (at: number, amount: number): number =>
    Math.max(0, amount - (from.credit[at] ?? 0)) * weightOf(context.tokens[at] as Token);
  let words = 0;
  for (const at of phrase?.positions ?? [])
    if (at < value.from || at >= value.to) words += gainAt(at, creditOf(binding, at));
  for (let at = value.from; at < value.to; at++) words += gainAt(at, Math.max(1, creditOf(binding, at)));
  const pair = pairFeatures(context, from.bindings, binding);
  return { from, binding, pair, score: from.score + (binding.score + scoreOf(pair) + scoreOf({ words })) };
}

function extend({ from, binding, pair, score }: Step): Assignment {
  const credit = from.credit.slice();
  for (const at of binding.phrase?.positions ?? []) credit[at] = Math.max(creditOf(binding, at), credit[at] ?? 0);
  for (const at of indicesOf(binding.value)) credit[at] = Math.max(1, credit[at] ?? 0);
  return {
    bindings: [...from.bindings, binding],
    credit,
    features: [...from.features, ...binding.features, pair],
    featureScore: from.featureScore + (binding.score + scoreOf(pair)),
    score,
  };
}

function pairFeatures(
  context: Context,
  bindings: readonly Binding[],
  { value, field, phrase, fit }: Binding,
): Features {
  const previous = bindings.at(-1);
  const link = previous && listLink(context, previous.value, value);
  const isRange = link && previous.value.op !== "=" && value.op !== "=" && previous.value.op[0] !== value.op[0];
  const isChoice = link?.some((word) => /^(or|nor|vs|versus)$/.test(word));
  const isCompared = (): boolean =>
    context.tokens.slice(previous?.value.to, value.from).some(({ lower }) => lower === "than" || lower === "or");
  // A list with no name for its column does not draw in a value that another column holds: "Pt or SiO2".
  const isDrawnIn =
    !phrase && !previous?.phrase && (fit.features.heldElsewhere || previous?.fit.features.heldElsewhere);
  if (link && isDrawnIn && previous.field === field && field.names.length === 1) return { breaksList: 1 };
  if (
    previous?.field === field &&
    (isRange || isChoice || isCompared() || (link && field.names.length > 1 && value.kind === "text"))
  )
    return { continuesList: 1 };
  if (previous && link && previous.field !== field && (isChoice || (isRange && link.length === 0)))
    return { breaksList: 1 };
  const isEqualAgain =
    field.names.length === 1 &&
    bindings.some((other) => other.field === field && (other.fit.test.op === "=" || fit.test.op === "="));
  if (isEqualAgain && !(link && previous.field === field && value.kind === "text" && !context.isYesOrNo))
    return { repeatsField: 1 };
  const extendsName = ({ field: other }: Binding): boolean =>
    other !== field &&
    other.nameWords.every(({ term }) => field.nameWords.some((own) => own.term === term)) &&
    other.nameWords.some(({ term }) => /\d/.test(term));
  if (bindings.some(extendsName) && !bindings.some((other) => other.field === field)) return { extendsName: 1 };
  // In "M06 HOMO -0.2 and LUMO -0.1", the qualifier carries over.
  const qualifier = field.nameWords.length > 1 ? field.nameWords[0]?.term : undefined;
  const isQualified =
    qualifier && previous && previous.field !== field && previous.field.nameWords[0]?.term === qualifier;
  if (
    isQualified &&
    !link &&
    phrase &&
    previous.phrase &&
    previous.phrase.cover > phrase.cover &&
    previous.phrase.to <= phrase.from
  )
    return { extendsName: 0.7 };
  const stem = ({ header }: Field): string => header.replace(/\d+/, "");
  if (link && previous.field !== field && stem(previous.field) === stem(field))
    return previous.field.header < field.header ? { continuesList: 0.6 } : {};
  const sharesWords = bindings.some(
    (other) =>
      other.field !== field && phrase && other.phrase && phrase.positions.every((at) => other.phrase?.words.has(at)),
  );
  return sharesWords ? { sharesPhrase: 1 } : {};
}
