import type { Field } from "../lexicon/fields.ts";
import { indicesOf, overlaps, type Token } from "../mentions/tokens.ts";
import { addFeatures, type Features, scoreOf } from "../rank.ts";
import { type Binding, bindingsOf, creditOf } from "./bindings.ts";
import { type Context, weightOf } from "./context.ts";
import { listLink } from "./links.ts";

/** Some of a question's values, each bound to a field. */
export interface Assignment {
  bindings: Binding[];
  /** How far each token is accounted for, from 0 to 1. */
  credit: number[];
  features: Features;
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
  let beam: Assignment[] = [{ bindings: [], credit, features: {}, score: 0 }];
  for (const value of context.values) {
    const bindings = bindingsOf(context, value);
    const extended = beam.flatMap((assignment) =>
      bindings
        .filter((binding) => fitsBeside(assignment.bindings, binding))
        .map((binding) => extend(context, assignment, binding)),
    );
    // Leaving the value out always stays possible, since a later phrase may need its words.
    const kept = beam.slice(0, BEAM / 3);
    beam = [...kept, ...[...extended, ...beam.slice(BEAM / 3)].sort(byScore).slice(0, BEAM)].sort(byScore);
  }
  return beam;
}

function byScore(a: Assignment, b: Assignment): number {
  return b.score - a.score;
}

function fitsBeside(bindings: readonly Binding[], added: Binding): boolean {
  const takesValue = (one: Binding, other: Binding): boolean =>
    indicesOf(other.value.core).some((at) => one.phrase?.words.has(at));
  return bindings.every(
    (binding) => !overlaps(binding.value, added.value) && !takesValue(binding, added) && !takesValue(added, binding),
  );
}

function extend(
  context: Context,
  { bindings, credit: before, features, score }: Assignment,
  binding: Binding,
): Assignment {
  const credit = [...before];
  let gain = 0;
  for (const [at, amount] of [...creditOf(binding), ...indicesOf(binding.value).map((at) => [at, 1] as const)]) {
    gain += Math.max(0, amount - (credit[at] ?? 0)) * weightOf(context.tokens[at] as Token);
    credit[at] = Math.max(amount, credit[at] ?? 0);
  }
  const added = addFeatures(binding.features, pairFeatures(context, bindings, binding));
  return {
    bindings: [...bindings, binding],
    credit,
    features: addFeatures(features, added),
    score: score + scoreOf({ ...added, words: gain }),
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
  const isCompared = context.tokens
    .slice(previous?.value.to, value.from)
    .some(({ lower }) => lower === "than" || lower === "or");
  if (
    previous?.field === field &&
    (isRange || isChoice || isCompared || (link && field.names.length > 1 && value.kind === "text"))
  )
    return { continuesList: 1 };
  if (previous && link && previous.field !== field && (isChoice || (isRange && link.length === 0)))
    return { breaksList: 1 };
  const isEqualAgain =
    field.names.length === 1 &&
    bindings.some((other) => other.field === field && (other.fit.test.op === "=" || fit.test.op === "="));
  if (isEqualAgain && !(link && previous.field === field && value.kind === "text" && !context.isYesOrNo))
    return { repeatsField: 1 };
  const ownTerms = field.nameWords.map(({ term }) => term);
  const extendsName = ({ field: other }: Binding): boolean =>
    other !== field &&
    other.nameWords.some(({ term }) => /\d/.test(term)) &&
    other.nameWords.every(({ term }) => ownTerms.includes(term));
  if (bindings.some(extendsName) && !bindings.some((other) => other.field === field)) return { extendsName: 1 };
  // In "M06 HOMO -0.2 and LUMO -0.1", the qualifier carries over.
  const qualifier = field.nameWords.length > 1 ? ownTerms[0] : undefined;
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
      other.field !== field &&
      phrase &&
      other.phrase &&
      [...phrase.words.keys()].every((at) => other.phrase?.words.has(at)),
  );
  return sharesWords ? { sharesPhrase: 1 } : {};
}
