import { call, type Expression, type Named, type Relation, summaryOf } from "../../plan/tree.ts";
import { describeExpression } from "../../plan/words.ts";
import { memoizedFor } from "../../support/memo.ts";

export const POSITION: Expression = { kind: "position" };

const keys = memoizedFor((expression: Expression) => ({ key: JSON.stringify(expression) }));

/** The same for expressions that say the same. */
export function keyOf(expression: Expression): string {
  return keys(expression).key;
}

export function withoutRepeats<T>(items: readonly T[], keyOfItem: (item: T) => string): T[] {
  const seen = new Set<string>();
  return items.filter((item) => !seen.has(keyOfItem(item)) && seen.add(keyOfItem(item)));
}

/** The parts of an `and` or an `or`, or the test itself. */
export function membersOf(name: "and" | "or", test: Expression): Expression[] {
  return test.kind === "call" && test.name === name ? test.of : [test];
}

export function joined(name: "and" | "or", tests: readonly Expression[]): Expression {
  const members = withoutRepeats(
    tests.flatMap((test) => membersOf(name, test)),
    keyOf,
  );
  return members.length === 1 ? (members[0] as Expression) : call(name, ...members);
}

export function denied(test: Expression): Expression {
  return test.kind === "call" && test.name === "not" ? (test.of[0] as Expression) : call("not", test);
}

export function where(input: Relation, tests: readonly Expression[]): Relation {
  if (tests.length === 0) return input;
  if (input.kind === "filter") return where(input.input, [input.where, ...tests]);
  return { kind: "filter", input, where: joined("and", tests) };
}

export function hasAggregate(expression: Expression): boolean {
  return expression.kind === "aggregate" || (expression.kind === "call" && expression.of.some(hasAggregate));
}

/** Replaces the outermost parts for which `replace` gives something, outside inner relations. */
export function replaced(expression: Expression, replace: (part: Expression) => Expression | undefined): Expression {
  const whole = replace(expression);
  if (whole) return whole;
  return "of" in expression ? { ...expression, of: expression.of.map((part) => replaced(part, replace)) } : expression;
}

/** An expression under the name that an answer shows it by. */
export const named = memoizedFor((value: Expression): Named => {
  const [inner = value] = value.kind === "call" && value.name === "convert" ? value.of : [];
  if (inner.kind === "aggregate" && inner.name === "count" && inner.of.length === 0) return { name: "count", value };
  return { name: describeExpression(inner).replace(/^the /, ""), value };
});

/** The one value that a measure has over some rows: a statistic of them, or the cell that they share. */
export function over(input: Relation, measure: Expression): Expression {
  if (!hasAggregate(measure))
    return { kind: "scalar", relation: { kind: "project", input, columns: [named(measure)] } };
  const isWhole = measure.kind === "call" && measure.name === "convert";
  return replaced(measure, (part) =>
    isWhole || part.kind === "aggregate" ? summaryOf(input, named(part).name, part) : undefined,
  );
}
