import type { Ordering } from "../../plan/tree.ts";
import { orderFor } from "../grammar/context.ts";
import { keyOf, where, withoutRepeats } from "../grammar/expressions.ts";
import { sortOf } from "../grammar/meanings.ts";
import { made } from "../grammar/rule.ts";
import { type RequestRule, testsOf } from "./frame.ts";
import { countOf, queryOfSelection } from "./selection.ts";
import { subjectsOf, valuesOf } from "./subjects.ts";

export const PARETO: RequestRule = {
  name: "pareto",
  takes: ["pareto", "measure", "mention", "condition", "rank", "level"],
  build(frame) {
    const measures = frame.measures("measure");
    const goals = withoutRepeats(
      measures.filter((measure) => /number|formula/.test(sortOf(measure))),
      ({ value }) => keyOf(value),
    );
    const ways = frame.parts.filter((part) => part.role === "rank" || part.role === "level");
    if (
      !frame.first("pareto") ||
      goals.length < 2 ||
      goals.length > 3 ||
      frame.conditions.some(({ isAggregate }) => isAggregate)
    )
      return [];
    const keys = goals.map((goal): Ordering => {
      const way = ways.findLast(({ to }) => to <= goal.from) ?? ways.at(-1);
      return { by: goal.value, order: orderFor(way && "name" in way ? way.name : "best", goal) };
    });
    const asked = measures.filter((measure) => !/number|formula|count/.test(sortOf(measure)));
    const subject = asked.length > 0 ? asked : (subjectsOf(frame, []).at(-1)?.meaning ?? []).slice(0, 1);
    const rows = { kind: "pareto", input: where(frame.source, testsOf(frame.conditions)), keys } as const;
    if (measures.some((measure) => sortOf(measure) === "count")) return [made(countOf(rows))];
    return [
      made(queryOfSelection({ rows, keys: [], shown: valuesOf([...subject, ...goals]), having: [], rankings: [] })),
    ];
  },
};
