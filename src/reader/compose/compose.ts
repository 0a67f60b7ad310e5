import { type Context, weightOf } from "../candidates/context.ts";
import type { Phrase } from "../candidates/phrases.ts";
import { type Assignment, searchAssignments } from "../candidates/search.ts";
import type { Candidate } from "../reading.ts";
import { answerPlan } from "./answer-plan.ts";
import { reviewArithmetic } from "./arithmetic.ts";
import { readDenial } from "./claim-scope.ts";
import { boundClauses, withChoices } from "./conditions.ts";
import { Draft } from "./draft.ts";
import { reviewExclusive } from "./exclusive.ts";
import { choosePhrases } from "./free-phrases.ts";
import { impliedClauses } from "./implied-conditions.ts";
import { readJoin, usesJoin } from "./join.ts";
import { judgePlan, readComparison } from "./judge-plan.ts";
import { reviewLeftovers } from "./leftovers.ts";
import { reviewMismatches } from "./mismatches.ts";
import { negated } from "./negate.ts";
import { reviewOverreach } from "./overreach.ts";
import { readRequest } from "./request.ts";
import { reviewStatistics } from "./statistics.ts";

/** Assignments this far behind the best cannot catch up with it. */
const REACH = 4.5;
const MOST_ASSIGNMENTS = 8;
/** Other names for a plan's columns are tried only where the plan is this close to the best. */
const CONTENDER = 1.2;

/** The scored plans that one table offers for a question. `toBeat` is the best score in other tables so far. */
export function candidatesIn(context: Context, toBeat = Number.NEGATIVE_INFINITY): Candidate[] {
  const assignments = searchAssignments(context);
  const likely = assignments.filter(
    ({ score }, rank) => rank < MOST_ASSIGNMENTS && score > (assignments[0]?.score ?? 0) - REACH,
  );
  const fewest = assignments.reduce((least, other) => (other.bindings.length < least.bindings.length ? other : least));
  const firsts: { assignment: Assignment; others: Phrase[][]; candidates: Candidate[] }[] = [];
  for (const assignment of new Set([...likely, fewest])) {
    const [phrases = [], ...others] = choosePhrases(context, assignment);
    const candidates = compose(context, assignment, phrases);
    // Where a table's likeliest plan is far behind another table's, the rest of its plans are not worth making.
    if (firsts.length === 0 && candidates[0] && candidates[0].score < toBeat - REACH) return candidates;
    firsts.push({ assignment, others, candidates });
  }
  const best = Math.max(
    toBeat - CONTENDER,
    ...firsts.flatMap(({ candidates }) => candidates.map(({ score }) => score)),
  );
  return firsts.flatMap(({ assignment, others, candidates }) => {
    const isContender = candidates.every(({ score }) => score > best - CONTENDER);
    return [...candidates, ...(isContender ? others.flatMap((phrases) => compose(context, assignment, phrases)) : [])];
  });
}

function compose(context: Context, assignment: Assignment, phrases: Phrase[]): Candidate[] {
  const draft = new Draft(context, assignment, phrases);
  for (const cue of draft.cues("aside")) draft.take(cue);
  const request = context.isYesOrNo ? undefined : readRequest(draft);
  const [comparison, isDenied] = request ? [undefined, false] : [readComparison(draft), readDenial(draft)];
  const join = readJoin(draft);
  const clauses = withChoices(draft, [...boundClauses(draft), ...impliedClauses(draft)]);
  const stated = request ? answerPlan(draft, request, clauses) : judgePlan(draft, clauses, comparison);
  const plan = isDenied && stated.tool === "making_judge" ? negated(stated) : stated;
  if (join) plan.join = join;
  if (context.lexicon.joined && !usesJoin(plan)) return [];
  // These go first, since the review of leftovers takes the words that it finds idle.
  reviewStatistics(draft, request);
  reviewArithmetic(draft);
  if (request) reviewExclusive(draft, clauses);
  reviewLeftovers(draft);
  reviewMismatches(draft);
  if (request) reviewOverreach(draft, clauses);

  const words = context.tokens.reduce((sum, token, at) => sum + weightOf(token) * (draft.credit[at] ?? 0), 0);
  draft.add({
    words,
    rareTopicWords: context.rareTopicWords,
    doubts: draft.doubts.length,
    noData: context.lexicon.table.data ? 0 : 1,
  });
  const absent = draft.bindings.flatMap(({ fit, field }) =>
    fit.isHeld !== true && (fit.test.op === "same_formula" || (fit.test.op === "=" && fit.isHeld === false))
      ? [{ columns: field.names, value: fit.test.value }]
      : [],
  );
  const candidate = {
    plan,
    score: draft.score,
    features: draft.features,
    doubts: [...draft.refusals.slice(0, 1), ...draft.doubts],
    isBeyondPlans: draft.refusals.length > 0,
    assumptions: [...new Set(draft.assumptions)],
    absent,
  };
  const column = request?.mayCountKinds?.field.names[0];
  const isCount = column !== undefined && plan.tool === "calculate_data";
  return isCount ? [candidate, { ...candidate, plan: { ...plan, aggregate: "count_distinct", column } }] : [candidate];
}
