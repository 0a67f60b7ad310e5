import { columnsIn, outerRelationsOf } from "../../plan/folds.ts";
import type { Expression, Named, Query, Relation } from "../../plan/tree.ts";
import { oppositeOf } from "../grammar/bind.ts";
import { operatorFor } from "../grammar/context.ts";
import { denied, joined, keyOf, membersOf, named, where, withoutRepeats } from "../grammar/expressions.ts";
import type { Condition } from "../grammar/meanings.ts";
import { type Built, made } from "../grammar/rule.ts";
import { type Edit, isBase, isRanked, keyedBy, numberOf } from "./edit.ts";
import { chain, type Frame } from "./frame.ts";
import { rewritten } from "./rewrite.ts";
import { keepsOld } from "./turns.ts";

const columnsKey = (test: Expression): string => columnsIn(test).sort().join("\n");

/** Every condition of a query, in order. */
export function testsIn(query: Query): Expression[] {
  const found: Expression[] = [];
  rewritten(query, { test: (test) => (found.push(test) ? [test] : []) });
  return withoutRepeats(found, keyOf);
}

/** A bare number keeps the comparison of the one that it replaces, as in "make that 500". */
function inPlaceOf(old: Expression, test: Expression): Expression {
  const isBare = test.kind === "call" && test.name === "=" && old.kind === "call" && /^[<>]|contains/.test(old.name);
  return isBare ? { ...test, name: old.name } : test;
}

function withCondition(
  frame: Frame,
  query: Query,
  { test, members, sort, isAggregate, measure }: Condition,
): Built<Query>[] {
  const olds = testsIn(query).filter((old) => columnsKey(old) === columnsKey(test));
  const [first, second] = olds;
  const replacing = (replace: (old: Expression, at: number) => Expression): Query =>
    rewritten(query, {
      test(old) {
        const at = olds.findIndex((one) => keyOf(one) === keyOf(old));
        return membersOf("and", at < 0 ? old : replace(old, at));
      },
    });
  const added = rewritten(query, { step: (step) => (isBase(step) ? where(step, [test]) : step) });
  if (isAggregate) return [];
  if (!first) return [made(added, "adds a condition"), ...againstGroups(query, test)];
  const isPair = second !== undefined && outerRelationsOf(query).length > 1;
  const isExact = frame.lattice.tokens.some(({ lower }) => lower === "exactly");
  const isOpposed = first.kind === "call" && test.kind === "call" && first.name[0] !== test.name[0];
  const also = frame.lattice.cues.find(({ kind }) => kind === "also")?.phrase;
  return [
    made(added, `narrows a condition ${sort} ${isOpposed}`),
    made(
      replacing((old) => joined("or", [old, test])),
      "widens a condition",
      also && "widens a condition also",
      also && `widens a condition "${also}"`,
    ),
    ...(also && !second && sort !== "compares" && measure
      ? keyedBy(
          replacing((old) => joined("or", [old, test])),
          [named(measure.value)],
          true,
        ).map((wider) => made(wider, "sets side by side"))
      : []),
    ...(keepsOld(frame.lattice) && sort === "is" && !isPair
      ? []
      : isPair
        ? members?.length === 2
          ? [
              made(
                replacing((old, at) => members[at] ?? old),
                "replaces both sides",
              ),
            ]
          : [0, 1].map((side) =>
              made(
                replacing((old, at) => (at === side ? test : old)),
                `replaces side ${side}`,
              ),
            )
        : [
            made(
              replacing((old) => (second || isExact ? test : inPlaceOf(old, test))),
              "replaces a condition",
              also && "replaces though it adds",
              `replaces a condition ${sort} ${isOpposed}`,
            ),
          ]),
  ];
}

/** "And above 50?" after a question about groups changes the number that the groups are held against. */
function againstGroups(query: Query, test: Expression): Built<Query>[] {
  const [cell, number] = test.kind === "call" ? test.of : [];
  const isOfCell = (old: Expression): boolean =>
    cell?.kind === "column" && columnsIn(old).some((name) => name !== cell.name && name.endsWith(cell.name));
  if (number?.kind !== "value" || test.kind !== "call" || !testsIn(query).some(isOfCell)) return [];
  const change = (old: Expression): Expression =>
    isOfCell(old) && old.kind === "call" ? inPlaceOf(old, { ...test, of: [...old.of.slice(0, 1), number] }) : old;
  return [made(rewritten(query, { test: (old) => [change(old)] }), "replaces a condition")];
}

export const conditions: Edit = (frame, query) => {
  const any = frame.first("any");
  if (!any)
    return frame.conditions.reduce<Built<Query>[]>(
      (queries, condition) => chain(queries, (one) => withCondition(frame, one, condition)),
      [made(query)],
    );
  const dropped = [
    ...frame.measures("mention").flatMap(({ field }) => field?.names ?? []),
    ...frame.conditions.flatMap(({ test }) => columnsIn(test)),
  ];
  const tests = testsIn(query);
  const without = (some: Expression[], name: string): Built<Query> | false => {
    const keys = some.map(keyOf);
    return (
      keys.length > 0 &&
      made(rewritten(query, { test: (test) => (keys.includes(keyOf(test)) ? [] : [test]) }), `drops ${name}`)
    );
  };
  const isNamed = (expression: Expression): boolean => columnsIn(expression).some((name) => dropped.includes(name));
  const isKept = ({ value }: Named): boolean => dropped.length > 0 && !isNamed(value);
  const hasKey = (step: Relation): boolean => step.kind === "aggregate" && !step.keys.every(isKept);
  const ungrouped =
    query.kind === "rows" &&
    query.relation.kind === "aggregate" &&
    hasKey(query.relation) &&
    made<Query>(
      { kind: "rows", relation: { ...query.relation, keys: query.relation.keys.filter(isKept) } },
      "drops a key",
    );
  if (dropped.length > 0) return [without(tests.filter(isNamed), "a condition"), ungrouped];
  return [
    without(tests, "all conditions"),
    tests.length > 1 && without(tests.slice(-1), "the last condition"),
    ungrouped,
  ];
};

/** "And below?" and "those without" turn a condition round, and "flip it" an order. */
export const reversals: Edit = (frame, query) => {
  const comparative = frame.first("comparative");
  if (!comparative && !frame.first("reverse")) return [made(query)];
  const turned = (test: Expression): Expression | undefined => {
    if (!comparative) return oppositeOf(test) ?? denied(test);
    const name = operatorFor(comparative.name, numberOf(frame, test));
    return test.kind === "call" && /^[<>]/.test(test.name) && test.name[0] !== name ? { ...test, name } : undefined;
  };
  const tests = testsIn(query);
  const flipped = tests.map((old) => {
    const test = turned(old);
    const changed = test && rewritten(query, { test: (one) => [keyOf(one) === keyOf(old) ? test : one] });
    return changed && made(changed, `turns a condition ${"name" in old ? old.name : ""} ${old === tests.at(-1)}`);
  });
  const step = (old: Relation): Relation =>
    old.kind === "top" || old.kind === "sort"
      ? { ...old, keys: old.keys.map((key) => ({ ...key, order: key.order === "highest" ? "lowest" : "highest" })) }
      : old;
  return [...flipped, !comparative && isRanked(query) && made(rewritten(query, { step }), "turns the order")];
};
