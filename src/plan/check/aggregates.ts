import { type AggregateRow, aggregateNamed } from "../aggregates.ts";
import { type Checked, type Type, typeOf } from "../checked.ts";
import { invalidPlan } from "../problems.ts";
import type { Expression } from "../tree.ts";
import { describeExpression } from "../words.ts";
import {
  type Context,
  checkArity,
  checkCondition,
  checkExpression,
  operandOf,
  unknownFunction,
} from "./expressions.ts";
import { DIGITS_AFTER_CANCELLING, digitsOf, type Operand, unitProduct } from "./units.ts";

export function checkAggregate(expression: Expression & { kind: "aggregate" }, context: Context): Checked {
  const { name } = expression;
  const row = aggregateNamed(name);
  if (!row) throw unknownFunction(name);
  const { input } = context;
  if (!context.keys || !input) {
    throw invalidPlan(
      `The ${row.noun} is taken over many rows, so it belongs in "summarize" or "value", outside other aggregates. To use it in each row, name it in "let".`,
    );
  }
  if (expression.of.length === 0 && name !== "count")
    throw invalidPlan(`A ${row.noun} needs a column. Name one in the plan.`);
  checkArity(expression, row, name === "count" ? 1 : 0);
  const inRows = { ...context, keys: undefined };
  const of: Checked[] = [];
  let percent: number | undefined;
  for (const [at, part] of expression.of.entries()) {
    const kind = row.takes[at];
    if (kind === "percent") percent = percentOf(part);
    else of.push(kind === "truth" ? checkCondition(part, inRows) : checkInput(operandOf(part, inRows), kind, row));
  }
  if (row.means) return checkExpression(within(row.means(...expression.of), expression.where), context);
  const where = expression.where && checkCondition(expression.where, inRows);
  const sources = of.reduce((all, node) => all | node.sources, 0);
  const used = Array.from({ length: input.width }, (_, at) => at).filter((at) => sources & (1 << at));
  const once = !row.countsRepeats && used.length > 0 && used.length < input.width ? used : undefined;
  const subject = expression.of
    .slice(0, of.length)
    .map((part) => describeExpression(part))
    .join(" or ");
  return { ...resultType(row, of), kind: "aggregate", name, row, of, percent, where, once, subject };
}

function percentOf(part: Expression): number {
  const percent = part.kind === "value" ? Number(part.value) : Number.NaN;
  // 0.9 is far more often a mistake for 90 than the 0.9th percentile.
  if (percent === 0 || (percent >= 1 && percent <= 100)) return percent;
  throw invalidPlan("A percentile is 0 or a fixed number from 1 to 100, as in percentile(x, 90).");
}

function checkInput({ node, name }: Operand, kind: string | undefined, { noun }: AggregateRow): Checked {
  if (node.type === "truth")
    throw invalidPlan(`${name()} is a condition. Write count(where ...) or share(...) to count its rows.`);
  if (
    kind === "any" ||
    node.type === "number" ||
    node.type === "unknown" ||
    (kind === "ordered" && node.type === "date")
  )
    return node;
  throw invalidPlan(`${name()} does not hold numbers, so it has no ${noun}. Choose a numeric column.`);
}

/** The aggregates of an expression, on only some of the rows. */
function within(expression: Expression, where: Expression | undefined): Expression {
  if (expression.kind === "aggregate") return { ...expression, where };
  return expression.kind === "call"
    ? { ...expression, of: expression.of.map((part) => within(part, where)) }
    : expression;
}

function resultType(row: AggregateRow, of: Checked[]): Type {
  const [first, second] = of;
  const common = { type: row.gives ?? first?.type ?? "number", sources: 1, size: 1 };
  // Values that are told apart without their last digits come back without them.
  const own = first?.digits && row.windows ? DIGITS_AFTER_CANCELLING : first?.digits;
  const digits = row.isExact || common.type === "truth" ? own : digitsOf(of);
  switch (row.unit) {
    case undefined:
      return {
        ...(first && row.isExact ? typeOf(first) : { unit: first?.unit, scale: first?.scale }),
        hasRanges: first?.hasRanges,
        ...common,
        digits,
      };
    case "none":
      return { ...common, unit: "", ...(row.isExact ? { isWhole: true } : { digits }) };
    case "percent":
      return { ...common, unit: "%", digits };
    case "squared":
      return { ...common, unit: unitProduct(first?.unit, first?.unit, 1), scale: "spread", digits };
    case "slope":
      return { ...common, unit: unitProduct(first?.unit, second?.unit, -1), scale: "spread", digits };
    default:
      return { ...common, unit: first?.unit, scale: first?.scale === "spread" ? "spread" : row.unit, digits };
  }
}
