import type { Binding } from "../candidates/bindings.ts";
import { isNumeric, isQuantity, namesGroups } from "../lexicon/fields.ts";
import { type Cue, STATISTICS, SUPERLATIVES } from "../mentions/cues.ts";
import { isPluralRowNoun, PhraseFinder } from "../mentions/tokens.ts";
import { HEAD_COUNTS, TOTALS } from "../vocabulary/claims.ts";
import type { Draft } from "./draft.ts";
import type { Request } from "./request.ts";

const headCounts = PhraseFinder.of(HEAD_COUNTS);
export const totals = PhraseFinder.of(TOTALS);

/** Doubts a draft that takes words about several rows together as words about one row. */
export function reviewStatistics(draft: Draft, request: Request | undefined): void {
  const doubt =
    droppedSum(draft, request) ??
    countOfRows(draft, request) ??
    (request &&
      (testedStatistic(draft, request) ?? statisticOfTheBest(draft, request) ?? secondRequest(draft, request)));
  if (doubt) draft.refuse(doubt);
}

function droppedSum(draft: Draft, request: Request | undefined): string | undefined {
  const { tokens, lexicon } = draft.context;
  const bounds = draft.bindings.filter(({ field }) => isQuantity(field));
  const isDropped = ({ from, to }: Cue): boolean => {
    if (draft.explained.has(from) || tokens[to]?.lower === "with") return false;
    if (tokens[from]?.lower === "sum" && request?.aggregate !== "sum") return true;
    const about = draft.usedPhrases.find(
      (phrase) => isNumeric(phrase.field) && phrase.to > to && draft.distance(to, phrase.from) < 0.25,
    );
    if (about?.field.terms.has("total")) return false;
    if (!request) return bounds.length > 0;
    if (tokens[to]?.lower === "of" && request.rank) return true;
    if (!about) return false;
    if (!draft.answers.includes(about)) return true;
    // "Total" is an adjective in "the sample with the highest total energy", and may be a sum for a metal of many rows.
    return request.rank !== undefined && request.asked.some(({ field }) => namesGroups(field, lexicon.table.rows));
  };
  const sum = draft.cues("sum").find(isDropped) ?? (!request && bounds.length > 0 ? totals.first(tokens) : undefined);
  return (
    sum &&
    `"${draft.textOf(sum)}" speaks of a sum over rows, which cannot be tested or ranked here. Ask for the sum itself.`
  );
}

/** The 2 of "more than 2 catalysts" is no cell's value. */
function countOfRows(draft: Draft, request: Request | undefined): string | undefined {
  const { tokens } = draft.context;
  const counted = draft.bindings.find(
    ({ value, phrase }) =>
      value.kind === "number" &&
      value.isLiteral &&
      !value.unit &&
      isPluralRowNoun(tokens[value.to]) &&
      !phrase?.words.has(value.to) &&
      !(phrase && phrase.to <= value.from && draft.distance(phrase.to, value.from) < 0.25),
  )?.value;
  const word = request ? undefined : headCounts.first(tokens);
  const span = counted ?? (word && !draft.explained.has(word.to - 1) ? word : undefined);
  return span && `"${draft.textOf(span)}" counts rows, and a count cannot be tested. Ask "how many" instead.`;
}

/** "The mean yield above 5%" is a mean of some rows, and "metals with a mean yield above 5%" tests each metal's mean. */
function testedStatistic(draft: Draft, { aggregate, measure }: Request): string | undefined {
  const statistic =
    draft.cues(...STATISTICS).find(({ kind }) => kind === aggregate) ??
    draft.cues(...SUPERLATIVES).find(({ from }) => /^(a|whose)$/.test(draft.context.tokens[from - 1]?.lower ?? ""));
  const isTested = ({ field, value }: Binding): boolean =>
    field === measure?.field && value.from >= measure.to && draft.distance(measure.to, value.from) < 0.25;
  if (!statistic || !draft.bindings.some(isTested)) return undefined;
  const isOfGroups = draft.context.tokens
    .slice(0, statistic.from)
    .some(({ lower }) => /^(which|whose|where|with|have|has|had|many)$/.test(lower));
  return isOfGroups
    ? `A group's ${draft.textOf(statistic)} cannot be tested. Ask for that of each group, as in "per support".`
    : undefined;
}

/** "The highest mean" ranks groups, and "the mean of the highest" ranks first and calculates after. */
function statisticOfTheBest(
  draft: Draft,
  { aggregate, rank, asked, asksForRows, groups }: Request,
): string | undefined {
  const { tokens } = draft.context;
  const statistic = draft.cues(...STATISTICS).find(({ kind }) => kind === aggregate);
  const [best] = draft.cues(...SUPERLATIVES);
  if (!rank || !statistic || !best) return undefined;
  const lead = tokens.slice(0, best.from);
  const asksWhich =
    lead.some(({ lower }, at) => lower === "which" && tokens[at + 1]?.kind !== "function") ||
    lead.slice(statistic.to).some(({ text }) => /^[,;:]$/.test(text));
  if (statistic.from < best.from && !asksWhich && tokens[statistic.from]?.lower !== "on")
    return `The ${draft.textOf(statistic)} of the best rows takes two steps, and a plan has one. Ask for those rows.`;
  const hasGroups = asked.length > 0 || asksForRows || groups.length > 0 || draft.cues("or", "versus").length > 0;
  return hasGroups ? undefined : `Say which groups to rank by their ${draft.textOf(statistic)}, as in "per support".`;
}

/** "How many are there? List their supports." */
function secondRequest(draft: Draft, { aggregate, rank }: Request): string | undefined {
  if (!aggregate || rank) return undefined;
  const [first] = draft.cues("count", ...STATISTICS);
  const second = draft
    .cues("ask")
    .find(({ from, to }) => first && from > first.from && (draft.phraseAfter(to, 0.2)?.phrase.cover ?? 0) > 0.85);
  return second && "The question asks for a calculation and for rows. Ask for one at a time.";
}
