import type { Aggregate } from "../../plan/plan.ts";
import type { Phrase } from "../candidates/phrases.ts";
import { isLabel, isNumeric, isQuantity } from "../lexicon/fields.ts";
import { type Cue, STATISTICS, SUPERLATIVES } from "../mentions/cues.ts";
import { isPlural, isPluralRowNoun, isRowNoun } from "../mentions/tokens.ts";
import { BETTER_WHEN_LOW } from "../vocabulary/cues.ts";
import { askedPhrases } from "./asked.ts";
import type { Draft } from "./draft.ts";
import { describesRows } from "./implied-conditions.ts";
import { totals } from "./statistics.ts";

/** What a question that is not yes-or-no wants back. */
export interface Request {
  /** The columns that it asks for by name. */
  asked: Phrase[];
  /** It asks for rows by what they are, as in "which catalysts". */
  asksForRows: boolean;
  aggregate?: Aggregate;
  /** What is calculated or ranked. */
  measure?: Phrase;
  rank?: { order: "highest" | "lowest"; top: number };
  groups: Phrase[];
  isDistinct: boolean;
  /** "How many catalysts" may count rows, or the different names in this column. */
  mayCountKinds?: Phrase;
}

export function readRequest(draft: Draft): Request {
  const request: Request = { asked: [], asksForRows: false, groups: [], isDistinct: false };
  readStatistic(draft, request);
  const [opener] = draft.cues("count", "ask");
  const asksHowMany = opener?.kind === "count" && draft.context.tokens[opener.from]?.lower === "how";
  if (!asksHowMany) readRank(draft, request);
  if (!request.aggregate) readCount(draft, request);
  if (request.aggregate || request.rank) readGroups(draft, request);
  const isComplete = request.aggregate && !request.rank;
  if (!isComplete) Object.assign(request, askedPhrases(draft, request.rank !== undefined));
  if (!request.aggregate && !request.rank) readTotal(draft, request);
  for (const cue of draft.cues("distinct")) {
    draft.take(cue);
    request.isDistinct = true;
  }
  return request;
}

/** The numeric column that a cue such as "mean" or "densest" is about. */
export function measureOf(draft: Draft, cue: Cue): Phrase | undefined {
  const isMeasurable = (phrase: Phrase): boolean =>
    (isNumeric(phrase.field) || phrase.field.column.type === "date") &&
    phrase.field.names.length === 1 &&
    !describesRows(draft, phrase) &&
    (!isLabel(phrase.field) || (phrase.cover > 0.7 && !isPlural(draft.context.tokens[phrase.to - 1])));
  const after = draft.phraseAfter(cue.from, 1.1, isMeasurable);
  const isPredicate =
    draft.context.tokens[cue.to]?.text === "?" ||
    draft.context.tokens[cue.from - 1]?.kind === "function" ||
    draft.context.tokens[cue.from]?.lower === "on";
  const before = draft.freePhrases.findLast(
    (phrase) =>
      isPredicate && phrase.to <= cue.from && isMeasurable(phrase) && draft.distance(phrase.to, cue.from) < 0.5,
  );
  const isAdverbial = draft.context.tokens[cue.from]?.lower === "on";
  const askedFor = draft.cues("ask").flatMap(({ to }) => draft.phraseAfter(to, 0.5, isMeasurable) ?? [])[0];
  const byPhrase = draft.cues("group").flatMap(({ to }) => draft.phraseAfter(to, 0.3, isMeasurable) ?? [])[0];
  const phrase =
    after?.phrase ??
    (SUPERLATIVES.includes(cue.kind) ? byPhrase?.phrase : undefined) ??
    before ??
    (isAdverbial ? askedFor?.phrase : undefined);
  if (phrase) draft.use(phrase, "answer", after?.distance ?? 0.3);
  // "The mean yield above 5%" calculates over the column of its own condition.
  const bound = draft.bindings.find(
    (binding) =>
      binding.phrase &&
      binding.phrase.from >= cue.from &&
      isMeasurable(binding.phrase) &&
      draft.distance(cue.to, binding.phrase.from) < 0.2,
  );
  return phrase ?? (bound && bound.fit.test.op !== "=" && !draft.context.isYesOrNo ? bound.phrase : undefined);
}

function readStatistic(draft: Draft, request: Request): void {
  const cues = draft.cues(...STATISTICS);
  // "Total" is often an adjective, so another statistic goes first: "mean total energy".
  const cue = cues.find(({ kind }) => kind !== "sum") ?? cues[0];
  const isAdjective =
    cue?.kind === "sum" && draft.cues(...SUPERLATIVES, "count").length > 0 && draft.cues("group").length === 0;
  const measure = cue && !isAdjective ? measureOf(draft, cue) : undefined;
  if (!cue || !measure) return;
  draft.take(cue);
  Object.assign(request, { aggregate: cue.kind as Aggregate, measure });
}

/** "How many hours in total" adds up what it asks for. */
function readTotal(draft: Draft, request: Request): void {
  const [measure, ...others] = request.asked;
  if (!measure || others.length > 0 || !isQuantity(measure.field)) return;
  const total = totals.first(draft.context.tokens);
  if (!total) return;
  draft.take(total);
  Object.assign(request, { aggregate: "sum", measure, asked: [] });
  readGroups(draft, request);
}

function readRank(draft: Draft, request: Request): void {
  const { tokens, top } = draft.context;
  const [frequent] = draft.cues("commonest", "rarest");
  const cues = draft
    .cues(...SUPERLATIVES)
    .filter(({ from }) => !draft.explained.has(from) || draft.phrases.some(({ words }) => words.has(from)));
  // In "top 3 by lowest cost" the last superlative gives the direction.
  const isTop = (cue: Cue): boolean => tokens[cue.from]?.lower === "top";
  // "Which is denser, Pt or Au?" asks for the best of those named.
  const isChoice =
    draft.cues("or").length > 0 && draft.cues("ask").length > 0 && !tokens.some(({ lower }) => lower === "than");
  const cue =
    frequent ?? cues.find((one) => !isTop(one)) ?? cues[0] ?? (isChoice ? draft.cues("higher", "lower")[0] : undefined);
  if (!cue) return;
  const countsRows =
    frequent ||
    (/^(most|fewest)$/.test(tokens[cue.to - 1]?.lower ?? "") &&
      !draft.freePhrases.some(({ from, field }) => from === cue.to && isQuantity(field)) &&
      tokens.slice(cue.to, cue.to + 3).some(isPluralRowNoun)) ||
    draft.cues("count").some(({ from }) => from === cue.to);
  if (countsRows) {
    request.aggregate = "count";
    for (const count of draft.cues("count")) draft.take(count);
  } else request.measure ??= measureOf(draft, cue);
  if (!request.measure && !countsRows) return;
  const isLowBetter = BETTER_WHEN_LOW.some((word) => request.measure?.field.header.toLowerCase().includes(word));
  const isHighest =
    cue.kind === "best"
      ? !isLowBetter
      : cue.kind === "worst"
        ? isLowBetter
        : /^(highest|higher|commonest)$/.test(cue.kind);
  for (const span of [cue, ...cues.filter(isTop), ...(top ? [top] : [])]) draft.take(span);
  request.rank = {
    order: isHighest !== runsDownward(draft, cue, request.measure) ? "highest" : "lowest",
    top: top?.number ?? 1,
  };
}

/** More of the thing asked about is less in the column: stronger binding, a more stable phase, a rate given as -log(k). */
export function runsDownward(draft: Draft, cue: Cue, measure: Phrase | undefined): boolean {
  const { min = 0, max = 0 } = measure?.field.column.profile ?? {};
  const isStrength = draft.context.tokens.slice(cue.from, cue.to).some(({ lower }) => /^(strong|weak)/.test(lower));
  const { name = "", annotation } = measure?.field.column ?? {};
  const about = `${name} ${annotation?.meaning ?? ""}`.toLowerCase();
  const words = draft.context.tokens.map(({ lower }) => lower);
  const isStability = words[cue.to] === "stable" && /hull|formation|decomp/.test(about);
  const isNegatedLog =
    /^-log|negative log/.test(about) && !words.some((word) => /^(log|logarithm|negative)$/.test(word));
  return (isStrength && Number(min) + Number(max) < 0) || isStability || isNegatedLog;
}

function readCount(draft: Draft, request: Request): void {
  const { tokens, units } = draft.context;
  const cue = draft
    .cues("count")
    .find(
      ({ from }) =>
        tokens[from]?.lower !== "number" ||
        !/content|filler/.test(tokens[from - 1]?.kind ?? "") ||
        /^(find|give|get|calculate|compute|determine)$/.test(tokens[from - 1]?.lower ?? ""),
    );
  // "How many hours" asks for a value.
  if (!cue || request.rank || units.some(({ from }) => from === cue.to)) return;
  draft.take(cue);
  request.aggregate = "count";
  const isDistinct = draft.cues("distinct").length > 0;
  const counted = draft.phraseAfter(
    cue.to,
    isDistinct ? 0.8 : 0.3,
    (phrase) => !describesRows(draft, phrase) && !phrase.field.flag,
  )?.phrase;
  const last = counted && tokens[counted.to - 1];
  if (counted && isRowNoun(last) && !isLabel(counted.field) && !isDistinct) return;
  if (!counted || (!isDistinct && (!isPlural(last) || isRowNoun(tokens[counted.to]) || counted.cover < 0.4))) return;
  draft.use(counted, "answer");
  const { profile, type } = counted.field.column;
  const repeats = profile !== undefined && profile.distinct < draft.context.lexicon.table.rows - profile.missing;
  const isNamedKind = repeats && type === "text" && counted.cover > 0.85;
  const namesKinds =
    isLabel(counted.field) &&
    repeats &&
    (!isRowNoun(last) ||
      counted.field.column.annotation.holds === "reference" ||
      counted.field.column.annotation.holds === "doi");
  if (
    isDistinct ||
    namesKinds ||
    (isNamedKind &&
      draft.bindings.length === 0 &&
      counted.quotes + counted.cover > 0.99 &&
      draft.freePhrases.length === 0)
  )
    Object.assign(request, { aggregate: "count_distinct", measure: counted });
  else if (type !== "text" && !isLabel(counted.field)) request.measure = counted;
  else if (
    isNamedKind &&
    counted.field.nameWords.length === 1 &&
    counted.words.get(counted.to - 1)?.terms.includes(counted.field.nameWords[0]?.term ?? "")
  )
    request.mayCountKinds = counted;
  else if (repeats)
    draft.assumptions.push(
      `Rows were counted. Ask for "distinct" ones to count each ${counted.field.column.name} once.`,
    );
}

function readGroups(draft: Draft, request: Request): void {
  for (const cue of draft.cues("group")) {
    const group = draft.phraseAfter(
      cue.to,
      0.45,
      (phrase) => phrase.from >= cue.to && phrase.cover >= 0.3 && !describesRows(draft, phrase),
    );
    const isMeans =
      draft.context.tokens[cue.from]?.lower === "by" && group && (group.phrase.field.flag || group.phrase.cover < 0.6);
    if (group && group.phrase.field === request.measure?.field) {
      draft.use(group.phrase, "answer");
      continue;
    }
    if (!group || isMeans || draft.explained.has(cue.from) || group.phrase.field.names.length > 1) continue;
    draft.take(cue);
    draft.use(group.phrase, "answer", group.distance);
    request.groups.push(group.phrase);
  }
}
