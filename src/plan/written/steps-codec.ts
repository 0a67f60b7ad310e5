import { nearest } from "../../support/errors.ts";
import { aggregateNamed } from "../aggregates.ts";
import { outerRelationsOf, partsOf, stepsOf, tableOf } from "../folds.ts";
import { functionNamed } from "../functions.ts";
import { inPlace, invalidPlan, PLAN_LIMITS, places } from "../problems.ts";
import {
  column,
  type Expression,
  type Named,
  type Ordering,
  type Query,
  type Relation,
  scan,
  summaryOf,
} from "../tree.ts";
import { describeExpression } from "../words.ts";
import { parseFormula } from "./formula-parser.ts";
import { printFormula } from "./formula-printer.ts";
import type { InnerPlan, Item, StepsPlan, WrittenOrdering, WrittenStep } from "./steps.ts";

const JOIN_TYPES = { pairs: "inner", matched: "semi", unmatched: "anti" } as const;

export function queryOfSteps(plan: StepsPlan): Query {
  const inner = new Map(Object.entries(plan.let ?? {}));
  const reading = new Set<string>();
  let uses = 0;

  function readInner<T>(name: string, read: (written: InnerPlan, path: string) => T): T {
    const written = inner.get(name);
    const [closest] = written ? [] : nearest(name, [...inner.keys()]);
    if (!written)
      throw invalidPlan(`"let" has no "${name}". ${closest ? `The nearest is $${closest}.` : "Define it there."}`);
    if (reading.has(name)) throw invalidPlan(`$${name} is defined by itself. Remove the circle.`);
    if (++uses > PLAN_LIMITS.innerValues)
      throw invalidPlan(`The plan has more than ${PLAN_LIMITS.innerValues} inner plans. Split it into simpler plans.`);
    reading.add(name);
    const found = read(written, `let.${name}.`);
    reading.delete(name);
    return found;
  }

  const innerRows = (name: string): Relation =>
    readInner(name, (written, path) => {
      if (written.value === undefined) return relationOf(written, path);
      throw invalidPlan(`$${name} is one value, and rows are needed here. Take its "value" away.`);
    });

  function formula(text: string, path: string): Expression {
    const expression = inPlace(path, () =>
      parseFormula(text, (name, as) =>
        as === "exists" ? { kind: as, relation: innerRows(name) } : readInner(name, valueIn),
      ),
    );
    if (!places.has(expression)) places.set(expression, path);
    return expression;
  }

  const named = (items: readonly Item[], path: string): Named[] =>
    items.flatMap((item) =>
      typeof item === "string"
        ? { name: unquoted(item), value: column(unquoted(item)) }
        : Object.entries(item).map(([name, text]) => ({ name, value: formula(text, `${path}.${name}`) })),
    );

  const orderings = (keys: readonly WrittenOrdering[], path: string): Ordering[] =>
    keys.map((key) => ({
      by: "column" in key ? column(unquoted(key.column)) : formula(key.formula, path),
      order: key.order,
    }));

  function stepOn(input: Relation, step: WrittenStep, path: string): Relation {
    if ("filter" in step) return { kind: "filter", input, where: formula(step.filter, `${path}.filter`) };
    if ("derive" in step)
      return { kind: "project", input, columns: named([step.derive], `${path}.derive`), keepsOthers: true };
    if ("select" in step)
      return {
        kind: "project",
        input,
        columns: named(step.select, `${path}.select`),
        ...(step.distinct && { distinct: true }),
      };
    if ("sort" in step) return { kind: "sort", input, keys: orderings(step.sort, `${path}.sort`) };
    if ("pareto" in step) return { kind: "pareto", input, keys: orderings(step.pareto, `${path}.pareto`) };
    if ("summarize" in step) {
      return {
        kind: "aggregate",
        input,
        keys: named(step.by ?? [], `${path}.by`),
        results: named([step.summarize], `${path}.summarize`),
      };
    }
    if ("top" in step) {
      const per = step.per && named(step.per, `${path}.per`).map(({ value }) => value);
      return {
        kind: "top",
        input,
        keys: orderings(step.by, `${path}.by`),
        count: step.top,
        ...(step.from && { from: step.from }),
        ...(per && { per }),
      };
    }
    const innerName = /^\$(\w+)$/.exec(step.join)?.[1];
    const other = innerName ? inPlace(`${path}.join`, () => innerRows(innerName)) : scan(step.join);
    const on = step.on.map((pair) => ({ column: unquoted(pair.column), equals: unquoted(pair.equals) }));
    return { kind: "join", input, other, on, type: JOIN_TYPES[step.keep ?? "pairs"], ...(step.as && { as: step.as }) };
  }

  function relationOf({ table = plan.table, steps = [] }: InnerPlan, path: string): Relation {
    let relation = scan(table);
    places.set(relation, `${path}table`);
    for (const [at, step] of steps.entries()) {
      relation = stepOn(relation, step, `${path}steps[${at}]`);
      places.set(relation, `${path}steps[${at}]`);
    }
    return relation;
  }

  function valueIn(written: InnerPlan, path: string): Expression {
    const input = relationOf(written, path);
    if (written.value === undefined) return { kind: "scalar", relation: input };
    const value = formula(written.value, `${path}value`);
    const kinds = partsOf(value).map(({ kind }) => kind);
    if (kinds.includes("aggregate")) return summaryOf(input, nameFor(value), value);
    if (kinds.includes("column") || kinds.includes("position")) {
      return { kind: "scalar", relation: { kind: "project", input, columns: [{ name: nameFor(value), value }] } };
    }
    if (input.kind === "scan") return value;
    throw invalidPlan(
      `In ${path}value: The formula does not use the rows of "steps". Use them, or take the steps away.`,
    );
  }

  if (plan.value === undefined) return { kind: "rows", relation: relationOf(plan, "") };
  const value = valueIn(plan, "");
  return { kind: isCondition(value) ? "truth" : "number", value };
}

/** A name in a list needs no backticks, and may have them. */
function unquoted(name: string): string {
  return /^`[^`]+`$/.test(name) ? name.slice(1, -1) : name;
}

/** A limit or a date that is the answer stands under its column's name. */
function nameFor(value: Expression): string {
  const [first] = value.kind === "aggregate" ? value.of : [];
  return describeExpression(first?.kind === "column" ? first : value);
}

function isCondition(value: Expression): boolean {
  if (value.kind === "call") return functionNamed(value.name)?.gives === "truth";
  if (value.kind === "aggregate")
    return (aggregateNamed(value.name)?.gives ?? aggregateNamed(value.name)?.takes[0]) === "truth";
  const only = value.kind === "scalar" ? onlyValueOf(value.relation) : undefined;
  return only ? isCondition(only.value) : value.kind === "exists";
}

/** The last step of a relation as a `value`, where it is one. */
function onlyValueOf(step: Relation): { input: Relation; value: Expression } | undefined {
  const isSummary = step.kind === "aggregate" && step.keys.length === 0;
  const isColumn = step.kind === "project" && !step.keepsOthers && !step.distinct;
  const [only, ...others] = isSummary ? step.results : isColumn ? step.columns : [];
  if (!only || others.length > 0 || step.kind === "scan") return undefined;
  const needed = isSummary ? ["aggregate"] : ["column", "position"];
  return partsOf(only.value).some(({ kind }) => needed.includes(kind))
    ? { input: step.input, value: only.value }
    : undefined;
}

export function stepsPlanOf(query: Query): StepsPlan {
  const [main] = outerRelationsOf(query);
  if (!main) throw invalidPlan("The plan uses no table. Use a column of one.");
  const table = tableOf(main);
  const inner = new Map<string, InnerPlan>();

  function define(stem: string, plan: InnerPlan): string {
    const known = [...inner].find(([, other]) => JSON.stringify(other) === JSON.stringify(plan));
    const name = known?.[0] ?? `${stem}${inner.size + 1}`;
    inner.set(name, plan);
    return name;
  }

  const formula = (expression: Expression): string =>
    printFormula(expression, ({ kind, relation }) =>
      kind === "exists" ? define("rows", rows(relation)) : define("value", value(relation)),
    );
  const isBare = (value: Expression): value is Expression & { kind: "column" } =>
    value.kind === "column" && unquoted(value.name) === value.name;
  const formulas = (items: readonly Named[]): Record<string, string> =>
    Object.fromEntries(items.map(({ name, value }) => [name, formula(value)]));
  const items = (named: readonly Named[]): Item[] =>
    named.map((item) => (isBare(item.value) && item.value.name === item.name ? item.name : formulas([item])));
  const orderings = (keys: readonly Ordering[]): WrittenOrdering[] =>
    keys.map(({ by, order }) => (isBare(by) ? { column: by.name, order } : { formula: formula(by), order }));

  function written(step: Relation): WrittenStep[] {
    switch (step.kind) {
      case "scan":
        return [];
      case "filter":
        return [{ filter: formula(step.where) }];
      case "project":
        return [
          step.keepsOthers
            ? { derive: formulas(step.columns) }
            : { select: items(step.columns), ...(step.distinct && { distinct: true }) },
        ];
      case "aggregate":
        return [{ summarize: formulas(step.results), ...(step.keys.length > 0 && { by: items(step.keys) }) }];
      case "sort":
        return [{ sort: orderings(step.keys) }];
      case "pareto":
        return [{ pareto: orderings(step.keys) }];
      case "top": {
        const per = step.per && items(step.per.map((value) => ({ name: describeExpression(value), value })));
        return [
          { top: step.count, by: orderings(step.keys), ...(step.from && { from: step.from }), ...(per && { per }) },
        ];
      }
      case "join": {
        const join = step.other.kind === "scan" ? step.other.table : `$${define("rows", rows(step.other))}`;
        const keep = ({ inner: undefined, semi: "matched", anti: "unmatched" } as const)[step.type];
        return [{ join, on: step.on, ...(keep && { keep }), ...(step.as && { as: step.as }) }];
      }
    }
  }

  function rows(relation: Relation): InnerPlan {
    const steps = stepsOf(relation).flatMap(written);
    return { ...(tableOf(relation) !== table && { table: tableOf(relation) }), ...(steps.length > 0 && { steps }) };
  }

  function value(relation: Relation): InnerPlan {
    const only = onlyValueOf(relation);
    return only ? { ...rows(only.input), value: formula(only.value) } : rows(relation);
  }

  let body: InnerPlan;
  if (query.kind === "rows") body = { steps: [], ...rows(query.relation) };
  else if (query.value.kind === "scalar" && onlyValueOf(main)) body = value(main);
  else body = { value: formula(query.value) };
  return { table, ...(inner.size > 0 && { let: Object.fromEntries(inner) }), ...body };
}
