import type { Query } from "../../plan/tree.ts";
import { where } from "../grammar/expressions.ts";
import { sortOf } from "../grammar/meanings.ts";
import type { Built } from "../grammar/rule.ts";
import { chain, type Frame, isChoice, isYesOrNo, type RequestRule, splitsOf, testsOf } from "./frame.ts";
import { groupQueries } from "./group-queries.ts";
import { type Request, requestsOf } from "./request.ts";
import { rowsQueries } from "./row-queries.ts";
import { bestOf } from "./selection.ts";
import { withinTheBest } from "./within-the-best.ts";

/** "How many of the top 10 are on silica?" ranks first, and tests afterwards. */
function amongTheBest(frame: Frame, request: Request): Built<Query>[] {
  const { conditions, rankings } = request;
  const amount = { ...(frame.first("amount") ?? { from: 0, to: 0 }), role: "top", name: "" };
  return chain(splitsOf(frame, conditions, amount), ({ base, tested }) => {
    const rows = where(bestOf(where(frame.source, testsOf(base)), rankings), testsOf(tested));
    return groupQueries(frame, { ...request, rankings: [], basis: undefined }, rows);
  });
}

export const LISTING: RequestRule = {
  name: "listing",
  takes: [
    "measure",
    "key",
    "mention",
    "condition",
    "statistic",
    "relation",
    "rank",
    "sort",
    "amount",
    "place",
    "unit",
    "each",
    "distinct",
    "share",
    "quantifier",
    "or",
    "those",
  ],
  build: (frame) => [...listings(frame), ...withinTheBest(frame, listings)],
};

function listings(frame: Frame): Built<Query>[] {
  return chain(requestsOf(frame), (request) => {
    const { asked, basis, having, outer, conditions } = request;
    const { opening, text } = frame.lattice;
    if (frame.first("those") && /scan|join/.test(frame.source.kind)) return [];
    if (opening === "statement" && /\.$|(true|right|correct)\?$/i.test(text)) return [];
    const listsChoices =
      text.includes(" or ") && !/\b(any|there|either)\b/i.test(text) && conditions.some(({ sort }) => sort === "list");
    // Whether two things correlate is answered by how much.
    if (isYesOrNo(frame) && !listsChoices && !isChoice(frame) && !frame.first("relation")) return [];
    if (isChoice(frame) && isYesOrNo(frame) && !basis) return [];
    const isCounted = asked.some((one) => sortOf(one) === "count");
    if (isCounted && basis && !basis.isAggregate && frame.first("amount") && conditions.length > 0)
      return amongTheBest(frame, request);
    const isGrouped = having.length > 0 || outer || basis?.isAggregate || asked.some(({ isAggregate }) => isAggregate);
    return (isGrouped ? groupQueries : rowsQueries)(frame, request, where(frame.source, testsOf(conditions)));
  });
}
