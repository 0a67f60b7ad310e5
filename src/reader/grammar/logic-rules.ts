import { aggregate } from "../../plan/tree.ts";
import { coordination } from "./coordination.ts";
import { denied, joined, membersOf } from "./expressions.ts";
import type { Condition } from "./meanings.ts";
import { negations, presence } from "./presence.ts";
import { made, type Rule, rule } from "./rule.ts";
import { bound } from "./value-tests.ts";

const joinConditions = coordination("condition", (joiner, left: Condition, right: Condition, isSetOff) => {
  if (left.isAggregate !== right.isAggregate) return false;
  const isSame = left.measure !== undefined && left.measure.field === right.measure?.field;
  // In "A and B, or C" the choice is not between B and C.
  if (isSetOff && !isSame) return false;
  const isList = isSame && left.sort === "is" && /is|list/.test(right.sort);
  // No one row has both, so a group must have a row for each.
  const isApart = isList || (isSame && left.sort === "compares" && right.sort === "compares");
  const inOneGroup =
    joiner === "and" && isApart && !left.isAggregate
      ? [
          made<Condition>(
            {
              test: joined(
                "and",
                [left.test, ...(right.members ?? [right.test])].map((test) => aggregate("some", test)),
              ),
              isAggregate: true,
              sort: "mixed",
            },
            `conditions in one group ${left.sort}`,
          ),
        ]
      : [];
  if (joiner === "and" && !isList) return inOneGroup;
  const test = joined("or", [left.test, right.test]);
  const members = [left.test, ...(right.members ?? [right.test])];
  const opposite = left.opposite && right.opposite && joined("and", [left.opposite, right.opposite]);
  const list = isList
    ? ({ sort: "list", members, measure: left.measure, opposite } as const)
    : ({ sort: "mixed" } as const);
  const either = made<Condition>(
    { test, isAggregate: left.isAggregate, ...list },
    `conditions with ${joiner} ${isSame ? "on one column" : "apart"}`,
  );
  return [either, ...inOneGroup];
});

/** Rules that take conditions of every kind, and so come after all the others. */
export const LOGIC_RULES: Rule[] = [
  joinConditions,
  joinConditions,
  rule("not both", "condition", ["condition", "notBoth"], 1, (_, { meaning: { test, isAggregate } }) => {
    const members = membersOf("or", test);
    return (
      members.length === 2 &&
      made<Condition>({ test: joined("and", [test, denied(joined("and", members))]), isAggregate, sort: "mixed" })
    );
  }),
  rule("column denied", "condition", ["measure", "not", "values"], 2, (lattice, measure, cue, values) =>
    bound(lattice, measure, values.meaning, "column first").flatMap((built) =>
      negations(built.meaning, cue.meaning.phrase).map((denial) => ({
        ...denial,
        features: [...built.features, ...denial.features],
        remarks: { ...built.remarks, ...denial.remarks },
      })),
    ),
  ),
  rule("free of it", "condition", ["values", "not", "measure"], 0, (lattice, values, cue, measure) =>
    cue.meaning.name === "after"
      ? bound(lattice, measure, values.meaning, "value first").flatMap((built) =>
          negations(built.meaning, cue.meaning.phrase).map((one) => ({
            ...one,
            features: [...built.features, ...one.features],
          })),
        )
      : [],
  ),
  rule("free", "condition", ["condition", "not"], 2, (_, { meaning }, cue) =>
    cue.meaning.name === "after" ? negations(meaning, cue.meaning.phrase) : [],
  ),
  rule("not", "condition", ["not", "condition"], 4, (_, cue, { meaning, from }) =>
    // "Non" denies only the word that it is joined to.
    cue.meaning.name === "after" || (cue.meaning.phrase === "non" && from > cue.to + 1)
      ? []
      : negations(meaning, cue.meaning.phrase),
  ),
  rule(
    "or another",
    "condition",
    ["condition", "joiner", "measure"],
    1,
    (lattice, { meaning: first, from }, cue, { meaning: measure }) => {
      if (first.sort !== "lacks" || first.measure?.field === measure.field || measure.value.kind !== "column")
        return undefined;
      const test = joined(cue.meaning.name === "or" ? "or" : "and", [first.test, presence(measure, false).test]);
      return made<Condition>(
        { test, isAggregate: false, sort: "mixed" },
        `or another after ${lattice.tokens[from]?.lower}`,
      );
    },
  ),
  rule("except", "condition", ["not", "condition"], 4, (_, cue, { meaning }) =>
    cue.meaning.name === "except" && meaning.sort === "lacks" ? negations(meaning, "except") : [],
  ),
];
