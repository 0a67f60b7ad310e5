import type { Phrase } from "../candidates/phrases.ts";
import {
  endsInRowNoun,
  isDecisive,
  isInflected,
  isLogical,
  isParticiple,
  isPluralRowNoun,
  type Span,
  type Token,
} from "../mentions/tokens.ts";
import { specificity } from "../mentions/value.ts";
import { ORDINALS } from "../vocabulary/english.ts";
import type { Draft } from "./draft.ts";

/** A word may go unmatched where the name or value beside it leaves no doubt about the column. */
export function isTolerated(draft: Draft, at: number, isPlainWord: boolean): boolean {
  const { tokens } = draft.context;
  const token = tokens[at] as Token;
  const isProperName =
    at > 0 &&
    /^\p{Lu}/u.test(token.text) &&
    draft.answers.some(({ from }) => from === at + 1) &&
    tokens[at + 1]?.text === tokens[at + 1]?.lower;
  const isPlace = ORDINALS.includes(token.lower) && tokens[at + 1]?.kind !== "content";
  const isHarmless = isPlainWord && !isPlace && !isDecisive(token) && !/\p{Lu}{2}/u.test(token.text) && !isProperName;
  const { table } = draft.context.lexicon;
  if (isHarmless && table.annotation.origin === "inferred" && endsInRowNoun(token)) {
    draft.assumptions.push(`All rows of ${table.name} were taken to be ${token.text}.`);
    return true;
  }
  const next = tokens[at + 1];
  if (isPluralRowNoun(next) && !token.isInBrackets) return false;
  // The main verb of "which group does CrI3 crystallise in" follows its subject, and restricts nothing.
  const hasDo = tokens.slice(0, at).some(({ lower }) => /^(do|does|did)$/.test(lower)) && !draft.context.isYesOrNo;
  const endsClause = !next || next.text === "?" || (next.kind === "function" && tokens[at + 2]?.text === "?");
  if (isHarmless && hasDo && endsClause && tokens[at - 1]?.kind !== "function" && !isInflected(token)) return true;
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
    // It may say what kind of thing the row is, unless it governs a column or a clause: "the logit of the yield of S1".
    const describesRow =
      at < value.from &&
      value.from - at <= 5 &&
      !draft.answers.some((answer) => (at < answer.from && answer.from < value.from) || isBeside(answer)) &&
      !tokens.slice(at, value.from).some(({ lower }) => lower === "that");
    if (isLink || (isHarmless && namesOneRow && describesRow)) return true;
  }
  return false;
}

/** Whether a token and a phrase lie in one noun phrase, with no preposition, verb or comma between them. */
function isInNounPhrase(tokens: readonly Token[], at: number, phrase: Span): boolean {
  const between = at < phrase.from ? tokens.slice(at + 1, phrase.from) : tokens.slice(phrase.to, at);
  const isInside = ({ kind, text, isInBrackets }: Token): boolean =>
    isInBrackets || kind === "content" || kind === "filler" || /^[-_/()']$/.test(text);
  const endsEarlier = at < phrase.from && (between.some(isPluralRowNoun) || isParticiple(tokens[phrase.from]));
  return (
    !endsEarlier &&
    between.every(isInside) &&
    between.filter(({ isInBrackets, kind }) => !isInBrackets && kind !== "mark").length <= 3
  );
}
