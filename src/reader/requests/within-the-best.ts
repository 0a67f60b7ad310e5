import type { Query } from "../../plan/tree.ts";
import { where } from "../grammar/expressions.ts";
import type { Built } from "../grammar/rule.ts";
import { chain, Frame, testsOf } from "./frame.ts";
import { requestsOf } from "./request.ts";
import { bestOf } from "./selection.ts";

/** "Of the 10 hardest, which is the lightest?" ranks twice: the rest of the question is about the first ranking's rows. */
export function withinTheBest(frame: Frame, listing: (frame: Frame) => Built<Query>[]): Built<Query>[] {
  const { lattice, parts, source } = frame;
  const amount = frame.first("amount");
  const basis =
    amount && frame.all("measure").find(({ from, measure }) => from >= amount.from && measure.type !== "text");
  if (!amount || !basis || frame.all("rank").length < 2) return [];
  // Conditions belong to the clause that they stand in: that of the first ranking, or the one that asks.
  const asking = lattice.tokens.findIndex(({ lower }, at) => at >= basis.to && /^(which|what)$/.test(lower));
  const isOfFirst = (from: number): boolean => (asking >= 0 ? from < asking : from >= amount.from - 1);
  const isInner = ({ role, from }: (typeof parts)[number]): boolean =>
    (role === "condition" && isOfFirst(from)) ||
    (/^(amount|rank|measure)$/.test(role) && from >= amount.from - 1 && from <= basis.from);
  const [inner, outer] = [parts.filter(isInner), parts.filter((part) => !isInner(part))];
  if (!outer.some(({ role }) => role === "rank")) return [];
  return chain(requestsOf(new Frame(lattice, inner, source)), ({ conditions, rankings, having, basis: by }) => {
    if (having.length > 0 || !by || by.isAggregate) return [];
    return listing(new Frame(lattice, outer, bestOf(where(source, testsOf(conditions)), rankings)));
  });
}
