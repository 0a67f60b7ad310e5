import { elementNamed } from "../../notation/elements.ts";
import type { Condition } from "../../plan/plan.ts";
import type { Phrase } from "../candidates/phrases.ts";
import { differenceConversion } from "../lexicon/differences.ts";
import { isNumeric, isQuantity } from "../lexicon/fields.ts";
import type { Cue } from "../mentions/cues.ts";
import { isPlural, isRowNoun } from "../mentions/tokens.ts";
import { type Clause, negationOf, onField } from "./conditions.ts";
import type { Draft } from "./draft.ts";

const FIRM_COVER = 0.45;

/** Whether a phrase for a yes-or-no or amount column describes rows ("Pt catalysts") and does not ask for the column. */
export function describesRows({ context: { tokens } }: Draft, { field, to, words }: Phrase): boolean {
  if (!field.flag) return false;
  if (!field.flag.isAmount) return isPlural(tokens[to - 1]) || isRowNoun(tokens[to]) || tokens[to]?.text === "-";
  return words.size === 1 && (isRowNoun(tokens[to]) || tokens[to]?.text === "-");
}

/** Conditions with no value: "Co-free", "is a halogen", "with no band gap", "where one column exceeds another". */
export function impliedClauses(draft: Draft): Clause[] {
  const clauses: Clause[] = [];
  for (const phrase of draft.freePhrases) {
    if (!draft.freePhrases.includes(phrase)) continue;
    const isNegated = negationOf(draft, { from: phrase.from, to: phrase.from }, phrase.to) !== undefined;
    const condition = columnComparison(draft, phrase) ?? flagCondition(draft, phrase) ?? presence(draft, phrase);
    if (!condition) continue;
    draft.use(phrase, "condition");
    clauses.push({ from: phrase.from, to: phrase.to, field: phrase.field, conditions: [condition], isNegated });
  }
  return clauses;
}

function columnComparison(draft: Draft, phrase: Phrase): Condition | undefined {
  const cue = draft
    .cues("higher", "lower")
    .find(({ from }) => from >= phrase.to && draft.distance(phrase.to, from) < 0.3 && !draft.explained.has(from));
  if (!cue || !isNumeric(phrase.field)) return undefined;
  const start = cue.to + (draft.context.tokens[cue.to]?.lower === "than" ? 1 : 0);
  const other = draft.phraseAfter(start, 0.3, ({ field }) => field !== phrase.field && isQuantity(field))?.phrase;
  if (!other) return undefined;
  draft.take(cue);
  draft.use(other, "condition");
  const [left, right] = [phrase.field.column, other.field.column];
  if (differenceConversion(left.annotation.unit, right) || differenceConversion(right.annotation.unit, left))
    draft.refuse(`${left.name} and ${right.name} are on different scales, and a difference cannot be converted.`);
  return {
    column: phrase.field.names[0] ?? "",
    op: cue.kind === "higher" ? ">" : "<",
    other: other.field.names[0] ?? "",
  };
}

function flagCondition(draft: Draft, phrase: Phrase): Condition | undefined {
  const { field, cover, words, from, to } = phrase;
  const isTopic = phrase.positions.every((at) => draft.context.topic[at]) && !describesRows(draft, phrase);
  const negation = field.flag && negationOf(draft, { from, to: from }, to);
  if (!field.flag || cover < FIRM_COVER || (isTopic && !negation && !field.flag.isAmount && cover < 0.6))
    return undefined;
  const { topic, tokens } = draft.context;
  const neighbours = [from - 1, tokens[to]?.text === "-" ? to + 1 : to];
  const isInTopicPhrase = topic[from] && neighbours.some((at) => topic[at] && tokens[at]?.kind === "content");
  const isByLetter = [...words].every(([at, { terms }]) =>
    terms.every((term) => term.length === 1 && term !== tokens[at]?.text && !elementNamed(tokens[at]?.lower ?? "")),
  );
  if ((isInTopicPhrase && field.flag.isAmount) || isByLetter) return undefined;
  if (negation) draft.take(negation);
  const { isAmount, yes, no } = field.flag;
  return onField(field, negation ? { op: "=", value: no } : isAmount ? { op: ">", value: 0 } : { op: "=", value: yes });
}

function presence(draft: Draft, phrase: Phrase): Condition | undefined {
  const { tokens } = draft.context;
  const { field, from, to, cover } = phrase;
  const hasValue = draft.bindings.some(
    ({ value }) => value.from >= to && draft.distance(to, value.from) < 0.25 && value.kind === "number",
  );
  if (
    cover < FIRM_COVER ||
    hasValue ||
    draft.bindings.some((binding) => binding.field === field && binding.value.kind === "number")
  )
    return undefined;
  const isBeside = (cue: { from: number; to: number }): boolean =>
    !draft.explained.has(cue.from) &&
    (cue.from >= to ? draft.distance(to, cue.from) < 0.1 : cue.to <= from && draft.distance(cue.to, from) < 0.1);
  const takesObject = (cue: Cue): boolean =>
    cue.from >= to && /^(an?|the|their|its)$/.test(tokens[cue.to]?.lower ?? "");
  const [missing, stated] = [
    draft.cues("missing").find((cue) => isBeside(cue) && !takesObject(cue)),
    draft.cues("present").find(isBeside),
  ];
  const negation = negationOf(draft, { from: Math.min(from, missing?.from ?? from), to: missing?.from ?? from }, to);
  const lead = tokens
    .slice(Math.max(0, from - 2), from)
    .map(({ lower }) => lower)
    .join(" ");
  const isHad = /^(have|has|with|having|report|list|give) (an?|any|some)$/.test(lead) && !isRowNoun(tokens[to - 1]);
  const isStated =
    stated !== undefined &&
    (/^(have|has|with|an?|is|are)$/.test(tokens[Math.min(stated.from, from) - 1]?.lower ?? "") ||
      draft.context.isYesOrNo) &&
    !isRowNoun(tokens[to - 1]);
  if (!missing && !negation && !isHad && !isStated) return undefined;
  for (const cue of [missing, stated, negation]) if (cue) draft.take(cue);
  const isPresent = onField(field, { op: "present" });
  if (Boolean(missing) === Boolean(negation)) return isPresent;
  const [column = ""] = field.names;
  const word = field.column.profile?.examples.find((example) => /^(none|no|nil)$/i.test(String(example)));
  const isMissing: Condition = field.names.length > 1 ? { not: isPresent } : { column, op: "missing" };
  // A column may say "none" where another would be blank.
  return word !== undefined && negation && field.names.length === 1
    ? { any: [isMissing, { column, op: "=", value: word }] }
    : isMissing;
}
