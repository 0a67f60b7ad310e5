import { numberOf } from "../../notation/values.ts";
import { nearest, unknownName } from "../../support/errors.ts";
import { counted } from "../../support/words.ts";
import { AGGREGATE_TABLE, type AggregateRow } from "../aggregates.ts";
import { type Checked, type CheckedRelation, callOf, constant, type Type, typeOf } from "../checked.ts";
import { stepsOf, tableOf } from "../folds.ts";
import { FUNCTIONS, type FunctionRow, functionNamed, usageOf } from "../functions.ts";
import { inPlace, invalidPlan, PLAN_LIMITS, places } from "../problems.ts";
import type { Expression, Relation } from "../tree.ts";
import { limitOf } from "../values.ts";
import { describeExpression } from "../words.ts";
import { checkAggregate } from "./aggregates.ts";
import { checkComparison, checkSearch, MIRRORED } from "./comparisons.ts";
import { aligned, asPercentOfPercent, converted, digitsOf, type Operand, sharedUnit, UNIT_RULES } from "./units.ts";

/** What an expression can refer to. */
export interface Context {
  /** The rows that its columns come from. The answer itself has none. */
  input?: CheckedRelation;
  /** In the results of an aggregate step, the keys. Other columns can then be used only inside aggregates. */
  keys?: { name: string; source: Expression; type: Type }[];
  inner(relation: Relation): CheckedRelation;
  notes: Set<string>;
}

type Applied = Extract<Expression, { of: Expression[] }>;

const HOLDINGS: Record<string, string> = { number: "numbers", text: "text", date: "dates", truth: "true or false" };

export function checkExpression(expression: Expression, context: Context): Checked {
  return inPlace(places.get(expression), () => {
    const node = keyNode(expression, context) ?? checkNode(expression, context);
    if (node.size <= PLAN_LIMITS.expressionSize) return node;
    throw invalidPlan(`A formula has more than ${counted(PLAN_LIMITS.expressionSize, "part")}. Make it simpler.`);
  });
}

export function operandOf(expression: Expression, context: Context): Operand {
  return { node: checkExpression(expression, context), name: () => `"${describeExpression(expression)}"` };
}

export function checkCondition(expression: Expression, context: Context): Checked {
  const operand = operandOf(expression, context);
  if (operand.node.type === "truth") return operand.node;
  throw invalidPlan(`${operand.name()} is not a condition. Compare it with something, as in x > 5 or x = 'Pt'.`);
}

function keyNode(expression: Expression, { keys }: Context): Checked | undefined {
  if (!keys?.length || expression.kind === "value") return undefined;
  const written = JSON.stringify(expression);
  const key = keys.find(
    ({ name, source }) =>
      (expression.kind === "column" && expression.name === name) || JSON.stringify(source) === written,
  );
  return key && { ...key.type, kind: "column", name: key.name };
}

function checkNode(expression: Expression, context: Context): Checked {
  const { input, keys } = context;
  switch (expression.kind) {
    case "value":
      return constant(expression.value, { unit: expression.unit, isWhole: Number.isInteger(expression.value) });
    case "column": {
      const { name } = expression;
      if (!input) throw invalidPlan(`"${name}" has a value in each row. Take one value of it, such as its mean.`);
      const type = input.columns.get(name);
      if (!type) throw unknownColumn(name, input);
      if (keys)
        throw invalidPlan(`"${name}" has many values in a group. Group by it, or take one such as its mean or max.`);
      return { ...type, kind: "column", name };
    }
    case "position":
      if (!input || keys || input.isGrouped)
        throw invalidPlan("Only a table's own rows have a position, and groups do not.");
      return { kind: "position", type: "number", unit: "", isWhole: true, sources: 1, size: 1 };
    case "exists":
      return {
        kind: "exists",
        type: "truth",
        relation: context.inner(expression.relation),
        source: expression,
        sources: 0,
        size: 1,
      };
    case "scalar": {
      const relation = context.inner(expression.relation);
      const [type, ...others] = relation.columns.values();
      if (!type || others.length > 0) {
        throw invalidPlan(`An inner value needs one column, and this has ${relation.columns.size}. Select one.`);
      }
      return { ...type, sources: 0, size: 1, kind: "scalar", relation, source: expression };
    }
    case "call": {
      const node = checkCall(expression, context);
      return node.kind === "call" && !node.source ? Object.assign(node, { source: expression }) : node;
    }
    case "aggregate":
      return checkAggregate(expression, context);
  }
}

export function unknownColumn(name: string, { source, columns }: CheckedRelation): Error {
  const names = [...columns.keys()];
  const steps = stepsOf(source);
  const hint = "Text goes in single quotes, as in 'Pt'.";
  if (steps.some((step) => step.kind === "aggregate" || (step.kind === "project" && !step.keepsOthers))) {
    return unknownName("column", name, names, ` at this step, which has only ${names.slice(0, 12).join(", ")}`);
  }
  for (const step of steps) {
    const prefix = step.kind === "join" ? `${step.as ?? tableOf(step.other)}.` : undefined;
    if (!prefix || !name.startsWith(prefix)) continue;
    const own = names.flatMap((one) => (one.startsWith(prefix) ? one.slice(prefix.length) : []));
    if (own.length > 0)
      return unknownName("column", name.slice(prefix.length), own, ` in table "${prefix.slice(0, -1)}"`);
  }
  const error = unknownName("column", name, names, ` in table "${tableOf(source)}"`);
  if (/^\w+$/.test(name) && steps.some((step) => places.has(step))) error.message += ` ${hint}`;
  return error;
}

export function unknownFunction(name: string): Error {
  const known = [...Object.keys(FUNCTIONS), ...Object.keys(AGGREGATE_TABLE)].filter((one) => /^\w/.test(one));
  return invalidPlan(
    `There is no function "${name}". The nearest is ${nearest(name, known)}. These exist: ${known.join(", ")}.`,
  );
}

export function checkArity(
  { name, of }: Applied,
  row: FunctionRow | AggregateRow,
  rest: FunctionRow["rest"] = 0,
): void {
  const { length } = row.takes;
  const [least, most] = rest === "many" ? [length, Infinity] : [length - rest, length];
  if (of.length >= least && of.length <= most) return;
  throw invalidPlan(`"${name}" cannot take ${counted(of.length, "argument")}. Write it as ${usageOf(name, row)}.`);
}

function checkCall(expression: Applied, context: Context): Checked {
  const { name } = expression;
  const row = functionNamed(name);
  if (!row) throw unknownFunction(name);
  checkArity(expression, row, row.rest);
  if (row.means) return checkExpression(row.means(...expression.of), context);
  if (row.takes.every((kind) => kind === "truth")) {
    return callOf(
      name,
      expression.of.map((part) => checkCondition(part, context)),
      { type: "truth" },
    );
  }
  const operands = expression.of.map((part) => operandOf(part, context));
  const [a, b = a, c = a] = operands as [Operand, ...Operand[]];
  const condition = operands.find(({ node }, at) => node.type === "truth" && row.takes[at] !== "truth");
  if (condition)
    throw invalidPlan(
      `${condition.name()} is a condition, which "${name}" does not take. Join conditions with and or or.`,
    );
  if (Object.hasOwn(MIRRORED, name)) return checkComparison(name, a, b);
  if (row.gives === "truth")
    return row.takes.length > 1 ? checkSearch(name, a, b) : callOf(name, [a.node], { type: "truth" });
  if (name === "if") return checkChoice(checkCondition(expression.of[0] as Expression, context), b, c);
  if (name === "convert") {
    if (b.node.kind !== "value") throw invalidPlan("convert takes a unit as text, as in convert(x, 'kg').");
    return converted(a, String(b.node.value));
  }
  for (const [at, operand] of operands.entries()) operands[at] = fitted(operand, row.takes[at] ?? "number", name);
  if (name === "bin_edges") return checkEdges(a, operands.slice(1));
  return checkArithmetic(name, row, operands, context);
}

/** A number may be written as text. Nothing else changes its type. */
function fitted(operand: Operand, kind: string, name: string): Operand {
  const { node } = operand;
  const number = kind === "number" && node.kind === "value" ? numberOf(String(node.value)) : undefined;
  if (number !== undefined) return { ...operand, node: constant(number, { ...typeOf(node), type: "number" }) };
  if (node.type === kind || node.type === "unknown") return operand;
  throw invalidPlan(
    `${operand.name()} holds ${HOLDINGS[node.type]}, and "${name}" takes ${HOLDINGS[kind]}. Choose such a column.`,
  );
}

function checkArithmetic(name: string, row: FunctionRow, operands: Operand[], { notes }: Context): Checked {
  if (name === "round" && operands.length === 1) operands.push({ node: constant(0), name: () => "0" });
  const [a, b = a] = operands as [Operand, ...Operand[]];
  if (row.isStepped) {
    const step = b.node.kind === "value" ? Number(b.node.value) : Number.NaN;
    if (name === "bin" && !(step > 0)) throw invalidPlan("A bin's step is a fixed number above 0, as in bin(x, 50).");
    if (name === "round" && !(Number.isInteger(step) && Math.abs(step) <= 15)) {
      throw invalidPlan("round takes a whole number of decimals up to 15, as in round(x, 2).");
    }
  }
  if (!row.units) {
    const type = row.gives === "date" ? { type: row.gives } : { unit: "", isWhole: true };
    return callOf(name, [a.node], type, row);
  }
  const { of, type } = UNIT_RULES[row.units](a, b, notes);
  const node = callOf(name, of, { ...type, digits: Math.min(type.digits ?? Infinity, digitsOf(of)) }, row);
  return row.units === "product" ? asPercentOfPercent(node) : node;
}

function checkChoice(test: Checked, a: Operand, b: Operand): Checked {
  if (a.node.type !== b.node.type)
    throw invalidPlan(`${a.name()} and ${b.name()} hold different types. Give "if" two of one type.`);
  if (a.node.type !== "number") return callOf("if", [test, a.node, b.node], { type: a.node.type });
  const of = aligned(a, b);
  return callOf("if", [test, ...of], { unit: sharedUnit(...of), scale: of[0].scale, digits: digitsOf(of) });
}

/** Each bin is named by its lower edge. Values before the first edge, or from the last one on, are named as limits. */
function checkEdges(x: Operand, operands: Operand[]): Checked {
  const edges = operands
    .map((edge) => aligned(x, edge)[1])
    .map((node) => (node.kind === "value" ? Number(node.value) : Number.NaN));
  if (edges.length > PLAN_LIMITS.depth || !edges.every((edge, at) => edge > (edges[at - 1] ?? -Infinity))) {
    throw invalidPlan(
      `The edges of bins are up to ${PLAN_LIMITS.depth} fixed numbers that rise, as in bin_edges(x, 0, 50, 100).`,
    );
  }
  const type = { unit: x.node.unit, scale: x.node.scale };
  return edges.reduceRight(
    (otherwise: Checked, edge, at) => {
      const isBelow = callOf("<", [x.node, constant(edge)], { type: "truth" });
      return callOf("if", [isBelow, constant(edges[at - 1] ?? limitOf("<", edge)), otherwise], type);
    },
    constant(limitOf(">=", edges.at(-1) ?? 0)),
  );
}
