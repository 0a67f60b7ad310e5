import { memoizedFor } from "../../support/memo.ts";
import { listed } from "../../support/words.ts";
import type { Context } from "../candidates/context.ts";
import { isLabel } from "../lexicon/fields.ts";
import type { Cue } from "../mentions/cues.ts";
import { indicesOf, isLogical, isParticiple, type Span, type Token } from "../mentions/tokens.ts";
import type { CueKind } from "../vocabulary/cues.ts";
import type { Draft } from "./draft.ts";
import { isTolerated } from "./tolerance.ts";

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

/** A looser match with the table's description, through a merely related word, accounts for nothing. */
const FIRM_TOPIC = 0.72;

const literalTokens = memoizedFor(
  ({ literals }: Context): Set<number> => new Set(literals.flatMap(({ core }) => indicesOf(core))),
);

/** Finds the words that a draft leaves without a part, and turns them into a doubt. */
export function reviewLeftovers(draft: Draft): void {
  const { tokens, cues, lexicon } = draft.context;
  const operators = new Set(cues.filter((cue) => isOperator(draft, cue)).flatMap(indicesOf));
  const literals = literalTokens(draft.context);
  takeIdleWords(draft, operators, literals);

  const unexplained = cues.filter(({ kind }) => kind === "beyondPlans").flatMap(indicesOf);
  tokens.forEach(({ lower }, at) => {
    // "Within 0.1 of" asks for a distance, where "within the table" asks for nothing.
    if (lower !== "within" || tokens[at + 1]?.kind !== "number") return;
    if (!draft.bindings.some(({ value }) => value.from === at + 1 && value.op !== "=")) unexplained.push(at);
  });
  tokens.forEach((token, at) => {
    const needsPart = token.kind === "content" || token.kind === "number" || operators.has(at);
    if (!needsPart || draft.explained.has(at)) return;
    const isInsideName = token.kind === "function" && draft.usedPhrases.some(({ from, to }) => from < at && at < to);
    if (isInsideName || (!operators.has(at) && isTopic(draft, at))) return;
    const isPlainWord = token.kind === "content" && !operators.has(at) && !literals.has(at) && !isLogical(token);
    if (isTolerated(draft, at, isPlainWord)) draft.add({ toleratedWords: 1 });
    else unexplained.push(at);
  });
  draft.add({ strayPhrase: draft.freePhrases.filter(({ cover, field }) => cover > 0.6 && !isLabel(field)).length });
  if (unexplained.length === 0) return;
  // The doubt itself counts once, and each further word a little less.
  draft.add({ doubts: Math.sqrt(unexplained.length) - 1 });
  unexplained.sort((a, b) => a - b);
  const quoted = runsOf(unexplained, tokens).map((run) => `"${draft.textOf(run)}"`);
  draft.doubts.unshift(`No reading of ${lexicon.table.name} has a place for ${listed(quoted.slice(0, 5))}.`);
}

function isOperator(draft: Draft, cue: Cue): boolean {
  const { tokens } = draft.context;
  const asks = OPERATORS.includes(cue.kind) || (cue.kind === "count" && tokens[cue.from]?.lower === "how");
  // An "or" between two words for one thing, as in "comments or notes", offers no choice.
  const isIdle =
    cue.kind === "or" && [cue.from - 1, cue.to].some((at) => tokens[at]?.kind === "filler" && !draft.explained.has(at));
  return asks && !isIdle && !draft.phraseNaming(cue);
}

/** Takes the words that need no part: harmless cues, units as glosses, the table's own years, and names for its rows. */
function takeIdleWords(draft: Draft, operators: ReadonlySet<number>, literals: ReadonlySet<number>): void {
  const { tokens, cues, topic, units } = draft.context;
  for (const cue of cues) {
    if (!indicesOf(cue).some((at) => operators.has(at) || draft.explained.has(at))) draft.take(cue);
  }
  for (const unit of units) {
    if (tokens[unit.from - 1]?.kind === "mark" || draft.explained.has(unit.from - 2)) draft.take(unit);
  }
  for (const value of draft.context.literals) {
    const isEra = value.kind !== "text" && value.text.length > 3 && indicesOf(value.core).every((at) => topic[at]);
    if (isEra && !draft.explained.has(value.core.from)) draft.take(value);
  }
  // A column that the plan uses may be named twice, or in two halves: "how long were they aged".
  const used = new Set(draft.usedFields);
  for (const { field, cover, positions } of draft.context.phrases) {
    if (cover < 0.3 || !used.has(field) || isLabel(field)) continue;
    const isAnswer = draft.answers.some((answer) => answer.field === field && answer.cover < 0.6);
    if (cover < 0.6 && !isAnswer) continue;
    for (const at of positions) if (!literals.has(at) && !operators.has(at)) draft.explained.add(at);
  }
  // A column's name can say what the rows are: "the membrane with the lowest flux".
  for (const { field, cover, positions, to } of draft.freePhrases) {
    if (!isLabel(field) || cover <= 0.85 || isParticiple(tokens[to - 1])) continue;
    for (const at of positions) if (!literals.has(at)) draft.explained.add(at);
  }
}

/** Whether a token only says which table is meant. */
function isTopic(draft: Draft, at: number): boolean {
  const { tokens, topic } = draft.context;
  if (tokens[at]?.kind === "number") return Boolean(topic[at] && (topic[at - 1] || topic[at + 1] || topic[at + 2]));
  return (topic[at] ?? 0) > FIRM_TOPIC && !modifiesAnswer(draft, at);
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

function runsOf(positions: readonly number[], tokens: readonly Token[]): Span[] {
  const runs: Span[] = [];
  for (const at of positions) {
    const last = runs.at(-1);
    if (last && at - last.to < 3 && tokens.slice(last.to, at).every(({ kind }) => kind === "mark")) last.to = at + 1;
    else runs.push({ from: at, to: at + 1 });
  }
  return runs;
}
