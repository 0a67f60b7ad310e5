import { memoizedFor } from "../../support/memo.ts";
import type { Context } from "../candidates/context.ts";
import type { Phrase } from "../candidates/phrases.ts";
import { indicesOf, isCopula, isParticiple, isPlural, isRowNoun, overlaps } from "../mentions/tokens.ts";
import type { Draft } from "./draft.ts";
import { describesRows } from "./implied-conditions.ts";

/** The columns that a question asks for by name, and whether it asks for rows by what they are. */
export function askedPhrases(draft: Draft, isRanked: boolean): { asked: Phrase[]; asksForRows: boolean } {
  const asked: Phrase[] = [];
  const { tokens } = draft.context;
  let asksForRows = false;
  for (const start of starts(draft, isRanked)) {
    // "What is the highest yield for oxides" asks for the yield alone.
    if (
      draft.answers.some(
        ({ from }) =>
          from >= start - 1 && draft.distance(start, from) < 0.3 && !tokens.slice(start, from).some(isRowNoun),
      ) &&
      tokens[start - 1]?.lower !== "which" &&
      !draft.cues("commonest", "rarest").length
    )
      continue;
    // In "which methanol catalysts", a part of a column's name only says what the rows are about.
    const isModifier = ({ to, cover }: Phrase): boolean =>
      cover < 0.8 &&
      isPlural(tokens[to]) &&
      (isRowNoun(tokens[to]) || (draft.context.topic[to] === 1 && !draft.context.known[to]));
    const isAnswer = (phrase: Phrase): boolean => !describesRows(draft, phrase) && !isModifier(phrase);
    const manner = mannerAsked(draft, start);
    if (manner) {
      draft.use(manner, "answer");
      asked.push(manner);
      continue;
    }
    const head = rowNounAfter(draft, start);
    let found = draft.phraseAfter(start, 1.1, isAnswer);
    // In "which catalysts on alumina", the rows are asked for, whatever phrase comes later.
    const isPassive =
      head !== undefined &&
      found?.phrase.from === head + 2 &&
      isCopula(tokens[head + 1]) &&
      found.phrase.field.column.type === "text";
    if (found && head !== undefined && found.phrase.from > head + 1 && !isPassive) found = undefined;
    const bound = draft.bindings.find(
      ({ phrase, fit }) =>
        phrase && phrase.from >= start && fit.test.op !== "=" && draft.distance(start, phrase.from) < 0.2,
    )?.phrase;
    if (!found && bound) asked.push(bound);
    if (!found && (head !== undefined || bound) && asked.length <= (bound ? 1 : 0)) asksForRows = true;
    for (; found; found = nextInList(draft, found.phrase)) {
      draft.use(found.phrase, "answer", found.distance);
      asked.push(found.phrase);
    }
  }
  return { asked, asksForRows };
}

/** "How was it prepared?" and "when was it published?" ask for the column that their last verb names. */
function mannerAsked(draft: Draft, start: number): Phrase | undefined {
  const { tokens } = draft.context;
  const opener = tokens[start - 1]?.lower;
  if ((opener !== "how" && opener !== "when") || !isCopula(tokens[start])) return undefined;
  return draft.freePhrases.findLast(
    ({ to, field }) => isParticiple(tokens[to - 1]) && (field.column.type === "text") === (opener === "how"),
  );
}

const fragmentStarts = memoizedFor(({ tokens }: Context): number[] =>
  tokens.flatMap(({ text }, at) => (/^[,:;.?]$/.test(text) && !tokens[at + 1]?.isGlued ? [at + 1] : [])),
);

/** Where the things asked for may start: after "what" or "list", or at the start of a fragment such as "IDs only". */
function starts(draft: Draft, isRanked: boolean): number[] {
  const { tokens, units } = draft.context;
  const asks = draft
    .cues("ask", "count")
    .filter((cue) => cue.kind === "ask" || units.some(({ from }) => from === cue.to));
  for (const cue of asks) draft.take(cue);
  const found = asks.map(({ from, to }) => (/^who/.test(tokens[from]?.lower ?? "") ? from : to));
  const fragments = fragmentStarts(draft.context);
  for (const start of fragments) {
    const end = fragments.find((next) => next > start) ?? tokens.length;
    if (tokens.slice(start, end).some(({ lower }) => lower === "only" || lower === "just")) found.push(start);
  }
  if (asks.length === 0 && tokens[0]?.lower !== "when") {
    const afterColon = fragments.find((start) => tokens[start - 1]?.text === ":" && start < tokens.length);
    const opensWithSetting = /^(in|for|among|of|from|across|at|with)$/.test(tokens[0]?.lower ?? "");
    found.push(afterColon ?? (opensWithSetting ? fragments[0] : undefined) ?? 0);
  }
  tokens.forEach(({ lower }, at) => {
    const isAddition =
      (lower === "with" && /^(together|along)$/.test(tokens[at - 1]?.lower ?? "")) ||
      ((lower === "with" || lower === "and") && /^(their|its)$/.test(tokens[at + 1]?.lower ?? ""));
    const isBound =
      isAddition && draft.bindings.some(({ phrase }) => phrase && phrase.from > at && phrase.from <= at + 3);
    if ((isAddition && !isBound) || (lower === "when" && at === 0 && asks.length === 0)) found.push(at + 1);
  });
  const frequent = isRanked ? draft.cues("commonest", "rarest").map(({ to }) => to) : [];
  return [...new Set([...found, ...frequent])].sort((a, b) => a - b);
}

/** The noun for rows that heads the noun phrase at `start`, as in "which of the supported catalysts". */
function rowNounAfter(draft: Draft, start: number): number | undefined {
  const { tokens, topic } = draft.context;
  const isWhich = /^(which|who)$/.test(tokens[start - 1]?.lower ?? "");
  if (isWhich && /^(is|are|has|have|one|ones)$/.test(tokens[start]?.lower ?? "")) return start;
  let head: number | undefined;
  for (let at = start; at < tokens.length && draft.distance(start, at) < 0.9; at++) {
    const token = tokens[at];
    // "Which run is the latest" asks for a run, though its words also spell the column "run date".
    const isSubject = isWhich && at === start && /^(is|was|has|had)$/.test(tokens[at + 1]?.lower ?? "");
    const isInAnswer = !isSubject && draft.answers.some(({ words }) => words.has(at));
    if (
      token?.kind === "function" &&
      (head !== undefined || !/^(the|of|all|an?|is|are|was|were|every|me)$/.test(token.lower))
    )
      break;
    if (token?.lower === "of" && at > start) break;
    const isKind =
      isRowNoun(token) ||
      (token?.kind === "content" && (topic[at] ?? 0) > 0.8 && !draft.explained.has(at) && !draft.context.known[at]);
    if (isKind && !isInAnswer) head = at;
    else if (token?.kind === "content" && head !== undefined && !draft.explained.has(at)) head = undefined;
    else if (head !== undefined && token?.kind !== "mark") break;
  }
  return head;
}

/** The phrase that "and" or a comma joins to one that is asked for. */
function nextInList(draft: Draft, previous: Phrase): { phrase: Phrase; distance: number } | undefined {
  const { tokens } = draft.context;
  const sharing = draft.freePhrases.find(
    (phrase) => overlaps(phrase, previous) && (phrase.conjunction ?? previous.conjunction) !== undefined,
  );
  if (sharing) return { phrase: sharing, distance: 0 };
  const joiner = indicesOf({ from: previous.to, to: Math.min(tokens.length, previous.to + 10) }).find(
    (at) =>
      /^(and|,|plus|as)$/.test(tokens[at]?.lower ?? "") &&
      !tokens[at]?.isInBrackets &&
      (tokens[at]?.lower !== "as" || tokens[at + 1]?.lower === "well"),
  );
  if (joiner === undefined || draft.distance(previous.to, joiner) > 0.5) return undefined;
  return draft.phraseAfter(
    joiner + (tokens[joiner + 1]?.lower === "and" ? 2 : 1),
    0.45,
    (phrase) => phrase.from > joiner && !describesRows(draft, phrase),
  );
}
