import { listed } from "../../support/words.ts";
import type { Phrase } from "../candidates/phrases.ts";
import { isLabel } from "../lexicon/fields.ts";
import type { Cue } from "../mentions/cues.ts";
import {
  endsInRowNoun,
  indicesOf,
  isDecisive,
  isLogical,
  isPlural,
  isRowNoun,
  type Span,
  type Token,
} from "../mentions/tokens.ts";
import { specificity } from "../mentions/value.ts";
import type { CueKind } from "../vocabulary/cues.ts";
import type { Draft } from "./draft.ts";

/** Cues that ask for something, so that a plan which ignores one answers another question. */
const OPERATORS: CueKind[] = [
  "avg",
  "median",
  "stddev",
  "highest",
  "lowest",
  "best",
  "worst",
  "commonest",
  "rarest",
  "higher",
  "lower",
  "not",
  "except",
  "missing",
  "or",
  "free",
];

/** Finds the words that a draft leaves without a part, and turns them into doubts. */
export function reviewLeftovers(draft: Draft): void {
  const { tokens, text, cues, topic, units } = draft.context;
  const isOperator = ({ kind, from }: Cue): boolean =>
    OPERATORS.includes(kind) || (kind === "count" && tokens[from]?.lower === "how");
  for (const cue of cues)
    if (!isOperator(cue) && !indicesOf(cue).some((at) => draft.explained.has(at))) draft.take(cue);
  // An "or" between two words for one thing, as in "comments or notes", offers no choice.
  const isIdle = ({ kind, from, to }: Cue): boolean =>
    kind === "or" && [from - 1, to].some((at) => tokens[at]?.kind === "filler" && !draft.explained.has(at));
  const operators = new Set(
    cues.filter((cue) => isOperator(cue) && !isIdle(cue) && !draft.phraseNaming(cue)).flatMap(indicesOf),
  );
  for (const unit of units)
    if (tokens[unit.from - 1]?.kind === "mark" || draft.explained.has(unit.from - 2)) draft.take(unit);
  for (const value of draft.context.literals)
    if (
      value.kind !== "text" &&
      value.text.length > 3 &&
      indicesOf(value.core).every((at) => topic[at]) &&
      !draft.explained.has(value.core.from)
    )
      draft.take(value);
  const literals = new Set(draft.context.literals.flatMap(({ core }) => indicesOf(core)));

  // A column's name can say what the rows are: "the membrane with the lowest flux".
  for (const { field, cover, words, to } of draft.freePhrases) {
    if (isLabel(field) && cover > 0.85 && !/ed$/.test(tokens[to - 1]?.lower ?? ""))
      for (const at of words.keys()) if (!literals.has(at)) draft.explained.add(at);
  }
  for (const { field, cover, to } of draft.freePhrases) {
    const unnamed = draft.bindings.find(
      ({ phrase, value }) =>
        !phrase && value.kind === "number" && value.from >= to && draft.distance(to, value.from) < 0.25,
    );
    if (unnamed && cover > 0.6 && !isLabel(field))
      draft.doubts.push(
        `${field.column.name} cannot be compared with ${text.slice(tokens[unnamed.value.core.from]?.start, tokens[unnamed.value.to - 1]?.end)}.`,
      );
  }
  const used = [...draft.answers, ...draft.bindings.flatMap(({ phrase }) => phrase ?? [])];
  for (const named of draft.context.phrases) {
    // "Thermal conductivity" names one column outright, so its last word alone cannot stand for another.
    if (
      named.cover < 0.85 ||
      named.gaps > 0.1 ||
      [...named.words.keys()].every((at) => draft.explained.has(at) || tokens[at]?.kind !== "content")
    )
      continue;
    const partial = used.find(
      ({ field, cover, words }) =>
        field !== named.field && cover < 0.7 && [...words.keys()].every((at) => named.words.has(at)),
    );
    if (partial)
      draft.doubts.push(`The question names ${named.field.column.name}, and not ${partial.field.column.name}.`);
  }
  const unexplained = cues.filter(({ kind }) => kind === "beyondPlans").flatMap(indicesOf);
  tokens.forEach((token, at) => {
    const needsPart = token.kind === "content" || token.kind === "number" || operators.has(at);
    const isInsideName = [...draft.answers, ...draft.bindings.flatMap(({ phrase }) => phrase ?? [])].some(
      ({ from, to }) => from < at && at < to && token.kind === "function",
    );
    if (!needsPart || draft.explained.has(at) || isInsideName) return;
    if ((topic[at] ?? 0) > 0.72 && !operators.has(at) && token.kind !== "number" && !modifiesAnswer(draft, at)) return;
    if (topic[at] && token.kind === "number" && (topic[at - 1] || topic[at + 1] || topic[at + 2])) return;
    const isPlainWord = token.kind === "content" && !operators.has(at) && !literals.has(at) && !isLogical(token);
    if (isTolerated(draft, at, isPlainWord)) draft.add({ toleratedWords: 1 });
    else unexplained.push(at);
  });
  draft.add({ strayPhrase: draft.freePhrases.filter(({ cover, field }) => cover > 0.6 && !isLabel(field)).length });
  if (unexplained.length === 0) return;
  draft.add({ doubts: Math.sqrt(unexplained.length) - 1 });
  const quoted = runsOf(
    unexplained.sort((a, b) => a - b),
    tokens,
  ).map(({ from, to }) => `"${text.slice(tokens[from]?.start, tokens[to - 1]?.end)}"`);
  draft.doubts.unshift(`Nothing in ${draft.context.lexicon.table.name} accounts for ${listed(quoted.slice(0, 5))}.`);
}

/** Whether a token and a phrase lie in one noun phrase, with no preposition, verb or comma between them. */
function isInNounPhrase(tokens: readonly Token[], at: number, phrase: Span): boolean {
  const between = at < phrase.from ? tokens.slice(at + 1, phrase.from) : tokens.slice(phrase.to, at);
  const isInside = ({ kind, text, isInBrackets }: Token): boolean =>
    isInBrackets || kind === "content" || kind === "filler" || /^[-_/()']$/.test(text);
  const endsEarlier =
    at < phrase.from &&
    (between.some((token) => isRowNoun(token) && isPlural(token)) ||
      /ed$|^made$/.test(tokens[phrase.from]?.lower ?? ""));
  return (
    !endsEarlier &&
    between.every(isInside) &&
    between.filter(({ isInBrackets, kind }) => !isInBrackets && kind !== "mark").length <= 3
  );
}

/** In "oxygen conversion", a word of the topic makes it another thing than the column "methane conversion". */
function modifiesAnswer(draft: Draft, at: number): boolean {
  const isSubstance = draft.context.values.some(({ formula, from }) => formula && from === at);
  return (
    isSubstance &&
    draft.answers.some(
      ({ from, cover, field }) => from === at + 1 && cover < 0.8 && !isLabel(field) && field.nameWords.length > 1,
    )
  );
}

/** A word may go unmatched where the name or value beside it leaves no doubt about the column. */
function isTolerated(draft: Draft, at: number, isPlainWord: boolean): boolean {
  const { tokens } = draft.context;
  const token = tokens[at] as Token;
  const isProperName =
    at > 0 &&
    /^\p{Lu}/u.test(token.text) &&
    draft.answers.some(({ from }) => from === at + 1) &&
    tokens[at + 1]?.text === tokens[at + 1]?.lower;
  const isHarmless = isPlainWord && !isDecisive(token) && !/\p{Lu}{2}/u.test(token.text) && !isProperName;
  const { table } = draft.context.lexicon;
  if (isHarmless && table.annotation.origin === "inferred" && endsInRowNoun(token)) {
    draft.assumptions.push(`All rows of ${table.name} were taken to be ${token.text}.`);
    return true;
  }
  const next = tokens[at + 1];
  const describesRows = isRowNoun(next) && isPlural(next);
  if (describesRows && !token.isInBrackets) return false;
  // The main verb of "which group does CrI3 crystallise in" follows its subject, and restricts nothing.
  const hasDo = tokens.slice(0, at).some(({ lower }) => /^(do|does|did)$/.test(lower)) && !draft.context.isYesOrNo;
  const endsClause = !next || next.text === "?" || (next.kind === "function" && tokens[at + 2]?.text === "?");
  if (isHarmless && hasDo && endsClause && tokens[at - 1]?.kind !== "function" && !/(ed|ing|s)$/.test(token.lower))
    return true;
  const isBeside = (phrase: Phrase | undefined): phrase is Phrase =>
    phrase !== undefined && isInNounPhrase(tokens, at, phrase);
  const isGlossed = (phrase: Phrase): boolean =>
    (phrase.quotes === 1 && (tokens[phrase.to - 1]?.isInBrackets ?? false) && at < phrase.to) ||
    (token.isInBrackets && at >= phrase.to && phrase.cover > 0.7 && token.kind !== "number");
  const note = (phrase: Phrase): true => {
    draft.assumptions.push(`"${token.text}" was taken as part of the name of ${phrase.field.names.join(", ")}.`);
    return true;
  };
  for (const phrase of draft.answers.filter(isBeside)) {
    if (isGlossed(phrase)) return true;
    if (isHarmless && phrase.cover >= 0.7) return note(phrase);
  }
  for (const { phrase, fit, value, closeness, field } of draft.bindings) {
    const isConfirmed = fit.isHeld === true && (value.kind === "text" || specificity(value) >= 0.4);
    if (
      isConfirmed &&
      tokens[value.from - 1]?.text === "(" &&
      tokens[value.to]?.text === ")" &&
      at < value.from &&
      isInNounPhrase(tokens, at, value) &&
      !isLogical(token)
    )
      return true;
    if (isBeside(phrase)) {
      if (
        isGlossed(phrase) ||
        (isPlainWord && isConfirmed && closeness > 0.5 && (isHarmless || !draft.context.known[at]))
      )
        return true;
      if (isHarmless && (phrase.cover >= 0.5 || fit.isHeld)) return note(phrase);
    }
    const isLink =
      isHarmless &&
      phrase &&
      phrase.cover >= 0.5 &&
      ((phrase.to <= at && at < value.from) || (value.to <= at && at < phrase.from));
    const { profile } = field.column;
    const namesOneRow =
      isConfirmed && value.kind === "text" && (profile?.distinct ?? 0) > 0.8 * draft.context.lexicon.table.rows;
    if (
      isLink ||
      (isHarmless && namesOneRow && at < value.from && value.from - at <= 5 && !draft.answers.some(isBeside))
    )
      return true;
  }
  return false;
}

function runsOf(positions: readonly number[], tokens: readonly Token[]): Span[] {
  const runs: Span[] = [];
  for (const at of positions) {
    const last = runs.at(-1);
    if (last && at - last.to < 3 && tokens.slice(last.to, at).every(({ kind }) => kind === "mark")) last.to = at + 1;
    else runs.push({ from: at, to: at + 1 });
  }
  return runs;
}
