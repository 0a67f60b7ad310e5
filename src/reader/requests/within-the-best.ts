import type { Query } from "../../plan/tree.ts";
import { where } from "../grammar/expressions.ts";
import type { Built } from "../grammar/rule.ts";
import { chain, Frame, testsOf } from "./frame.ts";
import { requestsOf } from "./request.ts";
import { relationOf } from "./selection.ts";

/** "Of the 10 hardest, which is the lightest?" ranks twice: the rest of the question is about the first ranking's rows. */
export function withinTheBest(frame: Frame, listing: (frame: Frame) => Built<Query>[]): Built<Query>[] {
  const { lattice, parts, source } = frame;
  const amount = frame.first("amount");
  const basis =
    amount && frame.all("measure").find(({ from, measure }) => from >= amount.from && measure.type !== "text");
  if (!amount || !basis || frame.all("rank").length < 2) return [];
  const isInner = ({ role, from }: (typeof parts)[number]): boolean =>
    role === "condition" || (/^(amount|rank|measure)$/.test(role) && from >= amount.from - 1 && from <= basis.from);
  const [inner, outer] = [parts.filter(isInner), parts.filter((part) => !isInner(part))];
  if (!outer.some(({ role }) => role === "rank")) return [];
  return chain(requestsOf(new Frame(lattice, inner, source)), ({ conditions, rankings, having, basis: by }) => {
    if (having.length > 0 || !by || by.isAggregate) return [];
    const best = relationOf({ rows: where(source, testsOf(conditions)), keys: [], shown: [], having, rankings });
    return listing(new Frame(lattice, outer, best.kind === "project" ? best.input : best));
  });
}
