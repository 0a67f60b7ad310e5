import { memoizedFor } from "../../support/memo.ts";
import { counted } from "../../support/words.ts";
import {
  type CheckedNamed,
  type CheckedOrdering,
  type CheckedQuery,
  type CheckedRelation,
  type TableShape,
  type Type,
  typeOf,
} from "../checked.ts";
import { expressionsOf, operandsOf, outerRelationsOf, tableOf } from "../folds.ts";
import { isFlat, type Plan, queryOf } from "../plan.ts";
import { inPlace, invalidPlan, PLAN_LIMITS, places } from "../problems.ts";
import { column, type Expression, type Named, type Query, type Relation } from "../tree.ts";
import { describeExpression } from "../words.ts";
import { checkFlatFields } from "../written/flat-codec.ts";
import { type Context, checkCondition, checkExpression, operandOf } from "./expressions.ts";
import { aligned } from "./units.ts";

/** Finds a table by name, or throws. A catalog fits. */
export interface Tables {
  table(name: string): TableShape;
}

type Step<K extends Relation["kind"]> = Extract<Relation, { kind: K }>;

export function checkPlan(plan: Plan, tables: Tables): ReturnType<typeof checkQuery> {
  if (isFlat(plan)) checkFlatFields(plan);
  return checkQuery(queryOf(plan), tables);
}

/** Gives every part of a query its type and unit, or throws what is wrong with it. It reads no rows. */
export function checkQuery(query: Query, tables: Tables): CheckedQuery & { notes: string[] } {
  checkSize(query);
  const context: Context = { notes: new Set(), inner: (relation) => checkRelation(relation, tables, context) };
  if (query.kind === "rows") return { ...query, relation: context.inner(query.relation), notes: [...context.notes] };
  const value = (query.kind === "truth" ? checkCondition : checkExpression)(query.value, context);
  if (outerRelationsOf(query).length === 0)
    throw invalidPlan("The answer takes nothing from a table. Use a column, or an aggregate of one.");
  const [name = describeExpression(query.value)] = value.kind === "scalar" ? value.relation.columns.keys() : [];
  return { kind: "value", value, name, notes: [...context.notes] };
}

function checkSize(query: Query): void {
  let [nodes, innerValues] = [0, 0];
  const refuse = (what: string): never => {
    throw invalidPlan(`The plan has more than ${what}. Split it into simpler plans.`);
  };
  const visitExpression = (expression: Expression, depth: number): void => {
    if (depth > PLAN_LIMITS.depth) refuse(`${PLAN_LIMITS.depth} levels of nesting`);
    if (++nodes > PLAN_LIMITS.nodes) refuse(counted(PLAN_LIMITS.nodes, "part"));
    for (const part of operandsOf(expression)) visitExpression(part, depth + 1);
    if ("relation" in expression) visitInner(expression.relation, depth + 1);
  };
  const visitInner = (relation: Relation, depth: number): void => {
    if (++innerValues > PLAN_LIMITS.innerValues) refuse(`${PLAN_LIMITS.innerValues} inner plans`);
    for (let [step, count] = [relation, 1]; step.kind !== "scan"; [step, count] = [step.input, count + 1]) {
      if (count > PLAN_LIMITS.steps) refuse(`${PLAN_LIMITS.steps} steps in a row`);
      for (const expression of expressionsOf(step)) visitExpression(expression, depth);
      if (step.kind === "join") visitInner(step.other, depth + 1);
    }
  };
  if (query.kind === "rows") visitInner(query.relation, 1);
  else visitExpression(query.value, 1);
}

const columnsOfTable = memoizedFor((table: TableShape): ReadonlyMap<string, Type> => {
  return new Map(
    table.columns.map((column) => {
      const { name, type, annotation, profile, stored } = column;
      const hasRanges = stored?.limit?.upper !== undefined;
      const unit = annotation.unit || undefined;
      const origin = { table: table.name, column };
      return [name, { type, unit, isWhole: profile?.isInteger, hasRanges, origin, sources: 1, size: 1 }];
    }),
  );
});

function checkRelation(source: Relation, tables: Tables, outer: Context): CheckedRelation {
  if (source.kind === "scan") {
    const columns = inPlace(places.get(source), () => columnsOfTable(tables.table(source.table)));
    return { ...source, columns, width: 1, isGrouped: false, source };
  }
  const input = checkRelation(source.input, tables, outer);
  return inPlace(places.get(source), () => checkStep(source, input, { ...outer, input }));
}

function checkStep(
  source: Exclude<Relation, { kind: "scan" }>,
  input: CheckedRelation,
  context: Context,
): CheckedRelation {
  const same = { input, columns: input.columns, width: input.width, isGrouped: input.isGrouped, source };
  const grouped = (made: CheckedNamed[]) => ({
    ...same,
    columns: new Map(made.map(({ name, value }) => [name, { ...typeOf(value), sources: 1, size: 1 }])),
    width: 1,
    isGrouped: true,
  });
  switch (source.kind) {
    case "filter":
      return { ...same, kind: "filter", where: checkCondition(source.where, context) };
    case "join":
      return checkJoin(source, input, context);
    case "project": {
      const { distinct, keepsOthers } = source;
      checkNames(source.columns);
      if (distinct && keepsOthers) throw invalidPlan("Select the columns whose distinct values are wanted.");
      const made = checkNamed(source.columns, context);
      if (distinct) return { ...grouped(made), kind: "project", made, distinct };
      const types = made.map(({ name, value }) => [name, typeOf(value)] as const);
      return {
        ...same,
        kind: "project",
        made,
        keepsOthers,
        columns: new Map([...(keepsOthers ? input.columns : []), ...types]),
      };
    }
    case "aggregate": {
      checkNames([...source.keys, ...source.results]);
      const keys = checkNamed(source.keys, context);
      const known = keys.map(({ name, value }, at) => ({
        name,
        source: source.keys[at]?.value ?? column(name),
        type: typeOf(value),
      }));
      const results = checkNamed(source.results, { ...context, keys: known });
      return { ...grouped([...keys, ...results]), kind: "aggregate", keys, results };
    }
    case "top": {
      const { count, from = 1 } = source;
      if (![count, from].every((place) => Number.isInteger(place) && place >= 1 && place <= 1_000_000)) {
        throw invalidPlan("The places of a ranking are whole numbers from 1 to 1,000,000.");
      }
      const per = (source.per ?? []).map((key) => checkExpression(key, context));
      return { ...same, kind: "top", keys: checkOrder(source, context), count, from, per };
    }
    case "pareto":
      if (source.keys.length < 2 || source.keys.length > 3)
        throw invalidPlan("A Pareto front takes two or three columns.");
      return { ...same, kind: "pareto", keys: checkOrder(source, context) };
    case "sort":
      return { ...same, kind: "sort", keys: checkOrder(source, context) };
  }
}

function checkNames(items: readonly Named[]): void {
  if (items.length === 0) throw invalidPlan("The step gives no column. Name at least one.");
  const seen = new Set<string>();
  for (const { name } of items) {
    if (seen.has(name)) throw invalidPlan(`Two columns are named "${name}". Give each its own name.`);
    seen.add(name);
  }
}

function checkNamed(items: readonly Named[], context: Context): CheckedNamed[] {
  return items.map(({ name, value }) => ({ name, value: checkExpression(value, context) }));
}

function checkOrder({ kind, keys }: Step<"sort" | "top" | "pareto">, context: Context): CheckedOrdering[] {
  if (keys.length === 0) throw invalidPlan("Name a column to order the rows by.");
  return keys.map(({ by, order }) => {
    const { node, name } = operandOf(by, context);
    if (node.type === "truth" || (node.type === "text" && kind !== "sort")) {
      const held = node.type === "text" ? "text" : "true or false";
      throw invalidPlan(`${name()} holds ${held}, so it has no ${order} value. Rank by a column of numbers or dates.`);
    }
    return { by: node, order, subject: describeExpression(by) };
  });
}

function checkJoin(source: Step<"join">, input: CheckedRelation, context: Context): CheckedRelation {
  const other = context.inner(source.other);
  const prefix = `${source.as ?? tableOf(source.other)}.`;
  if (source.on.length === 0) throw invalidPlan("A join needs a pair of columns to match.");
  const on = source.on.map((pair) => {
    const a = operandOf(column(pair.column), context);
    const b = {
      ...operandOf(column(pair.equals), { ...context, input: other }),
      name: () => `"${prefix}${pair.equals}"`,
    };
    if (a.node.type !== b.node.type || a.node.type === "truth") {
      throw invalidPlan(`${a.name()} and ${b.name()} hold different types. Join on columns of one type.`);
    }
    const [left, right] = a.node.type === "number" ? aligned(a, b, { isLoose: true }) : [a.node, b.node];
    return { ...pair, left, right };
  });
  const { type } = source;
  const step = { kind: "join", input, other, on, type, prefix, isGrouped: input.isGrouped, source } as const;
  if (type !== "inner") return { ...step, columns: input.columns, width: input.width };
  const width = input.width + other.width;
  if (width > PLAN_LIMITS.joinedTables) throw invalidPlan(`At most ${PLAN_LIMITS.joinedTables} tables can be joined.`);
  const columns = new Map(input.columns);
  for (const [name, own] of other.columns) {
    if (!columns.has(prefix + name)) columns.set(prefix + name, { ...own, sources: own.sources << input.width });
  }
  if (columns.size === input.columns.size)
    throw invalidPlan(`${prefix.slice(0, -1)} is joined twice. Name one of them with "as".`);
  return { ...step, columns, width };
}
