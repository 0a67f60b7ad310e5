// Changes to a plan's tree that need more than putting one node in another's place.
import { aggregateNamed } from "../../../src/plan/aggregates.ts";
import { columnsIn, expressionsOf, outerRelationsOf, stepsOf } from "../../../src/plan/folds.ts";
import {
  aggregate,
  call,
  column,
  type Expression,
  type Named,
  namedColumns,
  type Query,
  type Relation,
  scan,
  summaryOf,
  value,
} from "../../../src/plan/tree.ts";
import { describeExpression } from "../../../src/plan/words.ts";
import { columnsAfter, conditionOn, exampleOf, type Known, namesOf, type Tables, typeOf } from "./columns.ts";

export type Node<K extends Expression["kind"]> = Extract<Expression, { kind: K }>;
export type Step<K extends Relation["kind"]> = Extract<Relation, { kind: K }>;
export type Task = "list" | "calculate" | "check";

export function countOfRows(table: string): Query {
  return { kind: "number", value: summaryOf(scan(table), "count", aggregate("count")) };
}

/** The step that says what is given, where earlier ones only choose rows. */
export function isHead(step: Relation): boolean {
  return step.kind === "aggregate" || (step.kind === "project" && !step.keepsOthers);
}

export function taskOf(query: Query): Task {
  if (query.kind !== "rows") return query.kind === "truth" ? "check" : "calculate";
  return stepsOf(query.relation).some(({ kind }) => kind === "aggregate") ? "calculate" : "list";
}

/** The same rows with another task, about the same column where it can be. */
export function withTask(query: Query, task: Task, tables: Tables): Query {
  const whole = outerRelationsOf(query)[0] ?? scan(tables.main);
  const head = stepsOf(whole).find(isHead);
  const rows = head && head.kind !== "scan" ? head.input : whole;
  const columns = columnsAfter(rows, tables);
  const used = head ? expressionsOf(head).flatMap(columnsIn) : [];
  if (task === "check") return { kind: "truth", value: { kind: "exists", relation: rows } };
  if (task === "list") {
    const names = used.length > 0 ? used : namesOf(columns).slice(0, 1);
    return { kind: "rows", relation: { kind: "project", input: rows, columns: namedColumns(names) } };
  }
  const measure = used.find((name) => namesOf(columns, "number").includes(name));
  const result = measure === undefined ? aggregate("count") : aggregate("avg", column(measure));
  return { kind: "number", value: summaryOf(rows, nameOf(result), result) };
}

/** The query that gives a relation. One result of all rows is a number, and with groups it is rows. */
export function queryGiving(relation: Relation): Query {
  const isOne = relation.kind === "aggregate" && relation.keys.length === 0 && relation.results.length === 1;
  return isOne ? { kind: "number", value: { kind: "scalar", relation } } : { kind: "rows", relation };
}

export function inTable(query: Query, from: string, to: string): Query {
  return mapped(query, (node) => (node.kind === "scan" && node.table === from ? scan(to) : undefined));
}

/** A copy of a tree, with each node that `change` gives another for replaced. */
function mapped<T>(tree: T, change: (node: Relation | Expression) => object | undefined): T {
  return JSON.parse(JSON.stringify(tree, (_, node) => (node?.kind ? (change(node) ?? node) : node)));
}

/** A result's name says what it is, so it changes with it. */
export function nameOf(expression: Expression): string {
  const [inner] = expression.kind === "call" && expression.name === "convert" ? expression.of : [];
  return inner ? nameOf(inner) : describeExpression(expression).replace(/^the /, "");
}

/** Puts steps one upon another. A filter with no condition is none. */
export function chained([first, ...rest]: Relation[]): Relation {
  const isEmpty = (step: Relation): boolean =>
    step.kind === "filter" && step.where.kind === "call" && step.where.of.length === 0;
  return rest.reduce((input, step) => (isEmpty(step) ? input : ({ ...step, input } as Relation)), first as Relation);
}

/** Steps with one changed or removed. Later ones follow a renamed result, and go where their column has gone. */
export function withStep(steps: Relation[], at: number, step: Relation | undefined): Relation {
  const [before, after] = [madeBy(steps[at]), madeBy(step)];
  const renamed = new Map(
    before.length === after.length ? before.map((name, place) => [name, after[place] ?? name]) : [],
  );
  const gone = before.filter((name) => !after.includes(name) && !renamed.has(name));
  const follow = <T>(part: T): T =>
    mapped(part, (node) =>
      node.kind === "column" && renamed.has(node.name) ? column(renamed.get(node.name) ?? "") : undefined,
    );
  const isUsable = (one: Expression): boolean => !columnsIn(one).some((name) => gone.includes(name));
  const isUngrouped = step?.kind === "aggregate" && step.keys.length === 0 && gone.length > 0;
  const later = (isUngrouped ? [] : steps.slice(at + 1)).flatMap((next): Relation[] => {
    if (next.kind !== "project") return expressionsOf(next).every(isUsable) ? [follow(next)] : [];
    const columns = next.columns
      .filter(({ value }) => isUsable(value))
      .map(({ name, value }) => ({ name: renamed.get(name) ?? name, value: follow(value) }));
    return columns.length > 0 ? [{ ...next, columns }] : [];
  });
  return chained([...steps.slice(0, at), ...(step ? [step] : []), ...later]);
}

function madeBy(step: Relation | undefined): string[] {
  const items =
    step?.kind === "aggregate" ? [...step.keys, ...shownResults(step)] : step?.kind === "project" ? step.columns : [];
  return items.map(({ name }) => name);
}

/** The results without the n that stands beside a mean, which follows it by itself. */
export function shownResults({ results }: Step<"aggregate">): Named[] {
  return results.filter(
    ({ name, value }, at) =>
      at === 0 || !(name === "n" && "of" in value && /^count_(numbers|values)$/.test(value.name)),
  );
}

export function withResults(step: Step<"aggregate">, results: Named[]): Step<"aggregate"> {
  const hadCount = shownResults(step).length < step.results.length;
  const first = results[0]?.value;
  const statistic = first?.kind === "call" && first.name === "convert" ? first.of[0] : first;
  const [cell] =
    hadCount && statistic?.kind === "aggregate" && /^(avg|median|stddev)$/.test(statistic.name) ? statistic.of : [];
  const counter = statistic?.kind === "aggregate" && statistic.name === "median" ? "count_values" : "count_numbers";
  return { ...step, results: cell ? [...results, { name: "n", value: aggregate(counter, cell) }] : results };
}

/** Another aggregate, of the same operands as far as they fit it. */
export function withAggregate(old: Node<"aggregate">, name: string, columns: Known[]): Expression {
  const isCondition = aggregateNamed(old.name)?.takes[0] === "truth";
  const takes = name === "count" ? [] : (aggregateNamed(name)?.takes ?? []);
  const spare = [
    ...(isCondition ? [] : old.of.filter(({ kind }) => kind !== "value")),
    ...namesOf(columns).map(column),
  ];
  const of = takes.map((kind): Expression => {
    if (kind === "percent") return value(90);
    if (kind === "truth") return (isCondition && old.of[0]) || conditionOn(typeOf(spare[0], columns));
    const types = kind === "any" ? ["number", "text", "date"] : kind === "ordered" ? ["number", "date"] : [kind];
    const found = spare.find((one) => types.includes(typeOf(one, columns).type)) ?? spare[0] ?? value(0);
    spare.splice(0, spare.length, ...spare.filter((one) => nameOf(one) !== nameOf(found)));
    return found;
  });
  return { ...old, name, of };
}

/** A test of another column. Its value stays only where it means the same there. */
export function withTested(test: Node<"call">, cell: Expression, columns: Known[]): Expression {
  const [old, other] = test.of;
  const [from, to] = [typeOf(old, columns), typeOf(cell, columns)];
  if (!other) return call(test.name, cell);
  if (cell.kind === "column" && from.type !== to.type) return conditionOn(to);
  if (cell.kind !== "column" || other.kind === "scalar") return call(test.name, cell, alongWith(other, old, cell));
  const isAlien = to.type === "text" || (other.kind === "value" && other.unit !== undefined && from.unit !== to.unit);
  return call(test.name, cell, isAlien && other.kind === "value" ? exampleOf(to) : other);
}

/** An inner value that was of the same column as the other side of its comparison follows that side to another. */
export function alongWith(side: Expression, before: Expression | undefined, after: Expression): Expression {
  const measured = (one: Expression | undefined): string | undefined =>
    one?.kind === "column"
      ? one.name
      : one?.kind === "scalar"
        ? expressionsOf(one.relation).flatMap(columnsIn)[0]
        : undefined;
  const [from, to] = [measured(before), measured(after)];
  if (side.kind !== "scalar" || side.relation.kind === "scan" || !to || measured(side) !== from) return side;
  const { input, ...head } = side.relation;
  const moved = mapped(head, (node) => (node.kind === "column" && node.name === from ? column(to) : undefined));
  return { ...side, relation: { ...moved, input } };
}

/** A conversion of something else. It is dropped where the unit that it starts from has changed. */
export function withConverted(conversion: Node<"call">, inner: Expression, columns: Known[]): Expression {
  const unitOf = (one: Expression | undefined): string =>
    JSON.stringify([
      one?.kind === "aggregate" && aggregateNamed(one.name)?.unit,
      one && columnsIn(one).map((name) => typeOf(column(name), columns).unit),
    ]);
  return unitOf(conversion.of[0]) === unitOf(inner) ? { ...conversion, of: conversion.of.with(0, inner) } : inner;
}

/** What was typed as a value. Among numbers it may have a unit, as in "300 K". */
export function typedValue(text: string, isNumeric: boolean): Expression {
  const [, number, unit] =
    /^([+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)\s*([\p{L}°%].*)?$/iu.exec(text.trim().replace("−", "-")) ?? [];
  return isNumeric && number !== undefined ? value(Number(number), unit) : value(text);
}
