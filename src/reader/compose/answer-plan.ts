import { conversion } from "../../notation/units.ts";
import type { FlatPlan } from "../../plan/plan.ts";
import { memoizedFor } from "../../support/memo.ts";
import type { Context } from "../candidates/context.ts";
import type { Phrase } from "../candidates/phrases.ts";
import { differenceConversion } from "../lexicon/differences.ts";
import type { Field } from "../lexicon/fields.ts";
import { SUPERLATIVES } from "../mentions/cues.ts";
import { isCopula, isParticiple, isPlural } from "../mentions/tokens.ts";
import type { Clause } from "./conditions.ts";
import type { Draft } from "./draft.ts";
import type { Request } from "./request.ts";

const nameOf = ({ field }: Phrase): string => field.names[0] ?? "";

/** The lookup, filter or calculation that a request and its conditions make. */
export function answerPlan(draft: Draft, request: Request, clauses: readonly Clause[]): FlatPlan {
  const { tokens, lexicon } = draft.context;
  const table = lexicon.table.name;
  const conditions = clauses.flatMap((clause) => clause.conditions);
  const choices = clauses.flatMap(({ isChoice, field }) => (isChoice && field.names.length === 1 ? field.names : []));
  const { asked, asksForRows, measure, rank, groups } = withImpliedExtreme(draft, request);
  const isExtreme =
    rank && !request.aggregate && rank.top === 1 && asked.length === 0 && (!asksForRows || groups.length > 0);
  const aggregate = isExtreme ? (rank.order === "highest" ? "max" : "min") : request.aggregate;
  draft.add({ hasAnswer: aggregate || rank || asked.length > 0 || asksForRows ? 1 : 0 });

  if ([...asked, ...groups].slice(0, 1).some(namesRows)) draft.add({ labelAnswer: 1 });
  if (
    isExtreme &&
    groups.length === 0 &&
    draft.context.cues.some(
      ({ kind, from }) => kind === "ask" && tokens[from]?.lower === "which" && from < (measure?.from ?? 0) - 4,
    )
  ) {
    draft.doubts.push(`It is not clear which column of ${table} is asked for.`);
  }
  if (isExtreme && measure && groups.length === 0 && isPlural(tokens[measure.to - 1]) && !measure.quotes) {
    draft.doubts.push(`Say how many of the ${rank.order} values are wanted, as in "top 5".`);
  }
  if (aggregate) {
    const isRanked = rank && !isExtreme;
    const isSplit = draft.context.cues.some(({ kind }) => kind === "versus") || (isRanked && asked.length === 0);
    const groupBy = [...new Set([...[...groups, ...(isRanked ? asked : [])].map(nameOf), ...(isSplit ? choices : [])])];
    if (isRanked && groupBy.length === 0) groupBy.push(...labelColumns(draft.context).slice(0, 1));
    if (measure && measure.field.names.length > 1)
      draft.doubts.push(`One calculation cannot span ${measure.field.names.join(", ")}. Ask about one of them.`);
    const unit = measure && !aggregate.startsWith("count") ? unitFor(draft, measure) : undefined;
    return {
      table,
      conditions,
      tool: "calculate_data",
      aggregate,
      ...(measure && { column: nameOf(measure) }),
      ...(unit && { unit }),
      ...(groupBy.length > 0 && { groupBy }),
      ...(isRanked && groupBy.length > 0 && { rank }),
    };
  }

  if (groups.length > 0)
    draft.doubts.push(
      "The best row of each group cannot be picked. Ask for the best value of each, or about one group.",
    );
  const isGiven = ({ field }: Phrase): boolean =>
    clauses.some(
      (clause) =>
        clause.field === field && !clause.isChoice && clause.conditions.every((one) => "op" in one && one.op === "="),
    );
  draft.add({
    asksWhatIsGiven: asked.length === 1 && asked.every((one) => isGiven(one) || one.field === measure?.field) ? 1 : 0,
  });
  const labels = asksForRows ? labelColumns(draft.context) : [];

  if (labels.length > 0) draft.add({ labelAnswer: 1 });
  const shown = [...asked, ...(measure ? [measure] : [])];
  const named = [...labels, ...shown.flatMap(({ field }) => field.names)];
  const isAllGiven =
    asked.length === 0 &&
    !rank &&
    named.every((name) => conditions.some((one) => "op" in one && one.op === "=" && one.column === name));
  const asksManner = /^(how|when)$/.test(tokens[0]?.lower ?? "") && isCopula(tokens[1]);
  const isManner = ({ to, field }: Phrase): boolean =>
    isParticiple(tokens[to - 1]) || (tokens[0]?.lower === "when" && field.column.type === "date");
  if (isAllGiven || (asksManner && !asked.some(isManner)))
    draft.doubts.push(`It is not clear which column of ${table} is asked for.`);
  const select = [...new Set(named.length > 0 ? [...choices, ...named] : labelColumns(draft.context))];
  const units = shown.flatMap((phrase) => [unitFor(draft, phrase) ?? []].flat().map((unit) => [nameOf(phrase), unit]));
  const isExact =
    conditions.length > 0 && conditions.every((one) => "value" in one && (one.op === "=" || one.op === "same_formula"));
  const isPluralAsked =
    asked.some(({ to }) => isPlural(tokens[to - 1])) ||
    tokens.some(({ lower }) => /^(list|all|every|each)$/.test(lower));
  const isLookup = rank ? rank.top === 1 : isExact && !isPluralAsked && !asksForRows;
  return {
    table,
    conditions,
    tool: isLookup ? "search_value" : "data_filtering",
    select,
    ...((request.isDistinct ||
      (!isLookup && !rank && asked.length > 0 && asked.every(({ field }) => field.column.type === "text"))) && {
      distinct: true,
    }),
    ...(rank && measure && { rank: { column: nameOf(measure), ...rank } }),
    ...(units.length > 0 && { units: Object.fromEntries(units) }),
  };
}

/** "The best yield above 700 K" asks for a maximum even where the column is itself described as a best yield. */
function withImpliedExtreme(draft: Draft, request: Request): Request {
  const { cues, tokens } = draft.context;
  if (request.aggregate || request.rank) return request;
  for (const cue of cues.filter(({ kind }) => SUPERLATIVES.includes(kind))) {
    const phrase = draft.phraseNaming(cue);
    if (!phrase || !draft.phrases.includes(phrase) || isPlural(tokens[phrase.to - 1])) continue;
    const isAsked = request.asked.includes(phrase);
    const isListed = tokens.some(({ lower }) => /^(list|each|every)$/.test(lower)) || request.asked.length > 1;
    const isHeaderWord = phrase.words
      .get(cue.from)
      ?.terms.some((term) => phrase.field.nameWords.some((word) => word.term === term));
    const hasEquality = draft.bindings.some(
      ({ fit, field }) =>
        fit.test.op === "=" &&
        (isHeaderWord || field.column.type === "number" || field.column.annotation.holds === "id"),
    );
    if (isAsked && (isListed || hasEquality)) continue;
    draft.use(phrase, "answer");
    const rank = {
      order: cue.kind === "lowest" || cue.kind === "worst" ? "lowest" : "highest",
      top: draft.context.top?.number ?? 1,
    } as const;
    if (draft.context.top) draft.take(draft.context.top);
    return { ...request, rank, measure: phrase, asked: request.asked.filter((other) => other !== phrase) };
  }
  return request;
}

/** A vague phrase, such as "which host", more likely asks for a name than for another column that mentions hosts. */
function namesRows({ field: { column }, cover }: Phrase): boolean {
  const { holds = "", meaning = "" } = column.annotation;
  return cover < 0.7 && (/^(id|formula)$/.test(holds) || /\bname\b/i.test(`${column.name} ${meaning}`));
}

/** The columns that say which row is which. */
const labelColumns = memoizedFor(({ fields, lexicon }: Context): readonly string[] => {
  const own = fields.filter(({ names, table }) => names.length === 1 && table === lexicon.table.name);
  const holding = (kind: string): Field | undefined => own.find(({ column }) => column.annotation.holds === kind);
  const isVaried = ({ column: { type, profile } }: Field): boolean =>
    type === "text" && (profile?.distinct ?? 0) > lexicon.table.rows / 2 && (profile?.longest ?? 0) < 200;
  const formula = holding("formula");
  const name =
    (formula && (!holding("id") || (formula.column.profile?.distinct ?? 0) > lexicon.table.rows / 10)
      ? formula
      : undefined) ??
    own.find((field) => isVaried(field) && !/^(id|doi|reference)$/.test(field.column.annotation.holds ?? ""));
  const id = holding("id");
  const labels = own.filter((field) => field === id || field === name);
  const fallback =
    own.find(({ column }) => column.type === "text" && !/^(doi|reference)$/.test(column.annotation.holds ?? "")) ??
    own[0];
  return (labels.length > 0 ? labels : fallback ? [fallback] : []).flatMap(({ names }) => names);
});

/** The unit that an answer is asked in, where it is not the column's own. */
function unitFor(draft: Draft, phrase: Phrase): string | undefined {
  const { name, annotation, type } = phrase.field.column;
  for (const mention of draft.context.units) {
    const isFree = !draft.bindings.some(
      (binding) => binding.phrase && mention.from > binding.phrase.from && mention.from <= binding.value.from,
    );
    const isOwn = draft.answers.findLast(({ from }) => from <= mention.from) === phrase || draft.answers.length === 1;
    if (!isFree || type === "text" || type === "date") continue;
    const change = annotation.unit ? conversion(mention.unit, annotation.unit) : undefined;
    if (!change && (!isOwn || draft.explained.has(mention.from))) continue;
    draft.take(mention);
    const difference = differenceConversion(mention.unit, phrase.field.column);
    if (difference?.factor === 1)
      draft.assumptions.push(`${name} is a difference, so it is the same in ${annotation.unit} and ${mention.unit}.`);
    else if (difference)
      draft.refuse(`${name} is a difference, and cannot be given in ${mention.unit}. Ask for it in its own unit.`);
    if (difference) return undefined;
    if (change) return change.factor === 1 && change.offset === 0 ? undefined : mention.unit;
    if (annotation.unit)
      draft.doubts.push(`${name} is in ${annotation.unit}, which does not measure the same thing as ${mention.unit}.`);
    else if (
      draft.context.tokens[mention.from]?.isInBrackets ||
      type === "unknown" ||
      name.toLowerCase().includes(mention.unit.toLowerCase())
    ) {
      draft.assumptions.push(`${name} has no known unit, and was taken to be in ${mention.unit}.`);
    } else
      draft.doubts.push(
        `${name} has no known unit, so it cannot be given in ${mention.unit}. Set its unit with "annotate".`,
      );
  }
  return undefined;
}
