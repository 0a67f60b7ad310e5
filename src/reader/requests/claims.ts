import { aggregate, type Expression, type Query } from "../../plan/tree.ts";
import { denied, joined, over, where } from "../grammar/expressions.ts";
import type { Condition, Placed } from "../grammar/meanings.ts";
import { type Built, made } from "../grammar/rule.ts";
import { chain, conditionsOf, type Frame, mayBeClaim, type RequestRule, splitsOf, testsOf } from "./frame.ts";
import { rankingsOf } from "./rankings.ts";
import { bestOf, relationOf } from "./selection.ts";
import { measuresOf } from "./statistics.ts";

/** The query for a claim, turned round once for each denial. */
export function claimed({ lattice, parts }: Frame, shape: string, claim: Expression): Built<Query> {
  const isDenied = parts.filter(({ role }) => role === "deny").length % 2 === 1;
  return made(
    { kind: "truth", value: isDenied ? denied(claim) : claim },
    `claim ${shape}`,
    `claim in ${lattice.opening}`,
    lattice.text.includes(" or ") && `claim ${shape} with or`,
  );
}

function ofRows(frame: Frame, conditions: Placed<Condition>[]): Built<Query>[] {
  const [quantifier, another] = frame.all("quantifier");
  const exists: Expression = { kind: "exists", relation: where(frame.source, testsOf(conditions)) };
  if (another || (frame.lattice.opening === "none" && conditions.length < 2 && !quantifier)) return [];
  if (!quantifier) return [claimed(frame, "some", exists)];
  if (quantifier.name === "none") return [claimed(frame, "none", denied(exists))];
  // "Only Pt has A" says that every row with A has Pt.
  const before = conditions.findLast(({ to }) => to <= quantifier.from);
  const isAfterIt = frame.lattice.tokens[quantifier.from - 1]?.lower === "the";
  const sole = isAfterIt ? before : (conditions.find(({ from }) => from >= quantifier.to) ?? before);
  return chain(splitsOf(frame, conditions, quantifier), ({ base, tested }) => [
    (quantifier.name !== "only" || tested[0] === sole) &&
      claimed(
        frame,
        quantifier.name,
        over(where(frame.source, testsOf(base)), aggregate("every", joined("and", testsOf(tested)))),
      ),
  ]);
}

/** "Does Pt have the highest yield?" */
function ofTheBest(frame: Frame, conditions: Placed<Condition>[]): Built<Query>[] {
  return chain(measuresOf(frame), ({ measures, outer }) =>
    chain(rankingsOf(frame, measures), ({ rankings, basis, asked }) =>
      chain(
        splitsOf(frame, conditions, { ...(frame.first("rank") ?? { from: 0, to: 0 }), role: "best", name: "" }),
        ({ base, tested }) => {
          const keys = basis?.isAggregate ? tested.flatMap(({ measure }) => measure?.value ?? []) : [];
          const relation = where(bestOf(where(frame.source, testsOf(base)), rankings, keys), testsOf(tested));
          return [
            !outer &&
              asked.length === 0 &&
              keys.every((key) => key.kind === "column") &&
              tested.every(({ sort }) => sort === "is") &&
              claimed(frame, "best", { kind: "exists", relation }),
          ];
        },
      ),
    ),
  );
}

export const CLAIM: RequestRule = {
  name: "claim",
  takes: ["condition", "mention", "quantifier", "deny", "or", "rank", "measure", "statistic"],
  build: (frame) =>
    chain(mayBeClaim(frame) ? conditionsOf(frame) : [], (conditions) => {
      const [plain, ofGroups] = [
        conditions.filter(({ isAggregate }) => !isAggregate),
        conditions.filter(({ isAggregate }) => isAggregate),
      ];
      const keys = frame.measures("measure");
      const { tokens } = frame.lattice;
      // "No support has..." denies the claim, and says nothing of rows that lack a support.
      const isSubject = ({ from, to }: Placed<Condition>): boolean =>
        /^(no|neither)$/.test(tokens[from]?.lower ?? "") &&
        /^(that|does|do|did|:)$/.test(tokens[from - 1]?.lower ?? ":") &&
        tokens[to] !== undefined;
      if (conditions.length === 0 || conditions.some(isSubject)) return [];
      if (frame.first("rank")) return ofGroups.length > 0 || frame.first("quantifier") ? [] : ofTheBest(frame, plain);
      if (frame.first("statistic")) return [];
      if (ofGroups.length === 0) return keys.length > 0 ? [] : ofRows(frame, plain);
      const [rows, having] = [where(frame.source, testsOf(plain)), testsOf(ofGroups)];
      if (frame.first("quantifier") || keys.some(({ isAggregate }) => isAggregate)) return [];
      if (keys.length === 0) return [claimed(frame, "total", over(rows, joined("and", having)))];
      const relation = relationOf({ rows, keys: keys.map(({ value }) => value), shown: [], having, rankings: [] });
      return [claimed(frame, "some group", { kind: "exists", relation })];
    }),
};
