import { memoizedFor } from "../../support/memo.ts";
import type { Context } from "../candidates/context.ts";
import { isLabel } from "../lexicon/fields.ts";
import { type Cue, opensClause } from "../mentions/cues.ts";
import { isRowNoun, PhraseFinder, type Span, type Token } from "../mentions/tokens.ts";
import { EXISTENTIALS, FALSITY } from "../vocabulary/claims.ts";
import { AUXILIARIES } from "../vocabulary/english.ts";
import type { Draft } from "./draft.ts";
import { beyondOneRow } from "./overreach.ts";

const falsity = PhraseFinder.of(FALSITY);
const falsityIn = memoizedFor(({ tokens }: Context): Span[] => tokens.flatMap((_, at) => falsity.at(tokens, at)));

/**
 * Takes the words that deny a whole claim, before a condition can take them, and says whether it is denied.
 * Those whose reach is unclear become doubts.
 */
export function readDenial(draft: Draft): boolean {
  const denials = falsityIn(draft.context).filter((span) => callsFalse(draft, span));
  for (const span of denials) draft.take(span);
  for (const cue of draft.cues("not")) {
    if (isNegativeQuestion(draft.context.tokens, cue)) {
      draft.take(cue);
      draft.refuse(`Yes and no are both unclear after "${draft.textOf(cue)}". Ask without it.`);
    } else if (!draft.explained.has(cue.from) && (deniesSubject(draft, cue) || deniesVerb(draft, cue))) {
      draft.take(cue);
      denials.push(cue);
    }
  }
  return denials.length % 2 === 1;
}

/** "Is it false that...", "it is wrong to say..." and "is the claim that ... false?". */
function callsFalse(draft: Draft, span: Span): boolean {
  const { tokens, cues } = draft.context;
  const { from, to } = span;
  const isAnswerFormat = cues.some((cue) => cue.kind === "verify" && cue.from <= from && from < cue.to);
  if (isAnswerFormat) return false;
  const before = tokens.slice(0, from).map(({ lower }) => lower);
  const isFrame = /\b(is it|it is|it ' s|it be)$/.test(before.join(" ")) && /^(that|to)$/.test(tokens[to]?.lower ?? "");
  if (draft.explained.has(to - 1) || draft.phrases.some(({ words }) => words.has(to - 1))) {
    if (isFrame) draft.doubts.push(`"${draft.textOf(span)}" denies the claim, and is no cell's value.`);
    return false;
  }
  if (isFrame) return true;
  const isLast = tokens.slice(to).every(({ kind }) => kind === "mark");
  if (isLast && /\b(claim|statement) that\b/.test(before.join(" ")) && before.at(-1) !== "or") return true;
  if (tokens[from]?.lower !== "a") draft.refuse(`It is not clear what "${draft.textOf(span)}" denies.`);
  draft.take(span);
  return false;
}

/** "Don't all...?" and "is it not true...?" expect a yes, where the same words in a statement deny. */
function isNegativeQuestion(tokens: readonly Token[], { from, to }: Cue): boolean {
  if (tokens[to - 1]?.lower === "t") return opensClause(tokens, from) && tokens[from - 1]?.lower !== "and";
  const verb = from - (/^(it|there)$/.test(tokens[from - 1]?.lower ?? "") ? 2 : 1);
  return tokens[from]?.lower === "not" && opensQuestion(tokens, verb);
}

function opensQuestion(tokens: readonly Token[], at: number): boolean {
  return AUXILIARIES.includes(tokens[at]?.lower ?? "") && opensClause(tokens, at) && tokens[at - 1]?.lower !== "and";
}

/** "No Pt catalyst has...", "does neither Li nor Na have..." and "not all catalysts have...". */
function deniesSubject(draft: Draft, { from, to }: Cue): boolean {
  const { tokens } = draft.context;
  const [word, before] = [tokens[from]?.lower ?? "", tokens[from - 1]?.lower ?? ""];
  if (word === "not") return draft.cues("every").some((every) => every.from === to);
  if (!/^(no|none|neither)$/.test(word) || tokens[to]?.text === "-") return false;
  const isSubject = from === 0 || /^(there|that|whether|if|:)$/.test(before) || opensQuestion(tokens, from - 1);
  const start = tokens[to]?.lower === "the" ? to + 1 : to;
  const namesRows =
    tokens.slice(start, start + 2).some(isRowNoun) ||
    draft.bindings.some(
      ({ value, phrase }) => value.kind === "text" && (value.from === start || phrase?.from === start),
    );
  if (!isSubject || draft.bindings.some(({ value }) => value.from < from && before === "that")) return false;
  return namesRows || namesKind(draft, start);
}

/** "No metal has a density above 20" names its rows by a column or by the topic. */
function namesKind(draft: Draft, start: number): boolean {
  if (!draft.bindings.some(({ value, field }) => value.from > start && !isLabel(field))) return false;
  const named = draft.freePhrases.find(({ from }) => from === start);
  if (!named) return Boolean(draft.context.topic[start]) && !draft.explained.has(start);
  const { name, profile } = named.field.column;
  if (isLabel(named.field) && profile?.missing)
    draft.refuse(`Some rows have no ${name}, so "no ${draft.textOf(named)}" has two meanings. Ask "is there any".`);
  return isLabel(named.field);
}

/** "Pt never gives..." and "Pt does not give..." speak of all its rows, where "some Pt run does not" speaks of one. */
function deniesVerb(draft: Draft, cue: Cue): boolean {
  const { tokens } = draft.context;
  const words = tokens.map(({ lower }) => lower);
  const [lead, rest] = [words.slice(0, cue.from), words.slice(cue.to)];
  const isNever = words[cue.from] === "never";
  const isOnVerb =
    /^(do|does|did)n$/.test(words[cue.from] ?? "") ||
    (words[cue.from] === "not" && lead.some((word) => /^(do|does|did)$/.test(word)));
  if (!isNever && !isOnVerb) return false;
  const subject = draft.bindings[0]?.value.from ?? cue.from;
  const isPlain =
    subject < cue.from &&
    !lead.some((word) => EXISTENTIALS.includes(word) || /^(an?|one)$/.test(word)) &&
    ![...lead.slice(subject), ...rest].some((word) => /^(and|but|that|which|while|,)$/.test(word)) &&
    draft.cues("every", "higher", "lower").length === 0;
  const isOfAll =
    isNever && subject >= cue.from && !lead.some((word) => /^(an?|one|that|which|there|any|some)$/.test(word));
  if (isNever && !isPlain && !isOfAll) draft.refuse(beyondOneRow("never"));
  return isPlain || isOfAll;
}
