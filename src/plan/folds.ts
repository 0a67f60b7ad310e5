import type { Expression, Query, Relation } from "./tree.ts";

/** A relation's scan and each step on it, first to last. */
export function stepsOf(relation: Relation): Relation[] {
  return relation.kind === "scan" ? [relation] : [...stepsOf(relation.input), relation];
}

/** The table that a relation starts from. */
export function tableOf(relation: Relation): string {
  return relation.kind === "scan" ? relation.table : tableOf(relation.input);
}

/** The expressions of one step, without those of its input. */
export function expressionsOf(step: Relation): Expression[] {
  switch (step.kind) {
    case "scan":
    case "join":
      return [];
    case "filter":
      return [step.where];
    case "project":
      return step.columns.map(({ value }) => value);
    case "aggregate":
      return [...step.keys, ...step.results].map(({ value }) => value);
    default:
      return [...step.keys.map(({ by }) => by), ...((step.kind === "top" && step.per) || [])];
  }
}

export function operandsOf(expression: Expression): Expression[] {
  if (!("of" in expression)) return [];
  return expression.kind === "aggregate" && expression.where ? [...expression.of, expression.where] : expression.of;
}

/** An expression and all its parts, short of those in inner relations. */
export function partsOf(expression: Expression): Expression[] {
  return [expression, ...operandsOf(expression).flatMap(partsOf)];
}

export function columnsIn(expression: Expression): string[] {
  return [...new Set(partsOf(expression).flatMap((part) => (part.kind === "column" ? [part.name] : [])))];
}

function relationsIn(expression: Expression): Relation[] {
  return partsOf(expression).flatMap((part) => ("relation" in part ? [part.relation] : []));
}

/** The relations that a query's answer is read from. */
export function outerRelationsOf(query: Query): Relation[] {
  return query.kind === "rows" ? [query.relation] : relationsIn(query.value);
}

/** Those, then the relations that they join or take inner values from, at any depth. */
export function relationsOf(query: Query): Relation[] {
  const found = outerRelationsOf(query);
  for (const relation of found) {
    for (const step of stepsOf(relation)) {
      found.push(...(step.kind === "join" ? [step.other] : expressionsOf(step).flatMap(relationsIn)));
    }
  }
  return found;
}

/** Every table that a query reads, its main one first. */
export function tablesOf(query: Query): string[] {
  return [...new Set(relationsOf(query).map(tableOf))];
}

/** The names of the tables' own columns that some of a relation's steps use. Those that steps make are left out. */
export function columnsUsedBy(relation: Relation, isWanted: (step: Relation) => boolean = () => true): string[] {
  const used = new Set<string>();
  const made = new Set<string>();
  for (const step of stepsOf(relation)) {
    const names = step.kind === "join" ? [] : expressionsOf(step).flatMap(columnsIn);
    if (isWanted(step)) for (const name of names) if (!made.has(name)) used.add(name);
    const results = step.kind === "aggregate" ? [...step.keys, ...step.results] : [];
    for (const { name, value } of step.kind === "project" ? step.columns : results) {
      if (value.kind !== "column" || value.name !== name) made.add(name);
    }
  }
  return [...used];
}

/** The columns that a query uses of its main table, and of joined ones as `table.column`. Join keys are left out. */
export function columnsOf(query: Query): string[] {
  const [main] = tablesOf(query);
  const own = relationsOf(query).filter((relation) => tableOf(relation) === main);
  const tested = own.flatMap((relation) => columnsUsedBy(relation, ({ kind }) => kind === "filter"));
  return [...new Set([...tested, ...own.flatMap((relation) => columnsUsedBy(relation))])];
}

/** The step that makes the order of the answer's rows a part of the answer, if one does. */
export function orderingStep(query: Query): Extract<Relation, { kind: "sort" | "top" }> | undefined {
  if (query.kind !== "rows") return undefined;
  const last = stepsOf(query.relation).findLast(({ kind }) => ["sort", "top", "pareto", "aggregate"].includes(kind));
  return last?.kind === "sort" || (last?.kind === "top" && !last.per?.length) ? last : undefined;
}

/** The aggregate that a number is, in whatever unit, if it is just one. */
export function statisticOf(query: Query): (Expression & { kind: "aggregate" }) | undefined {
  const [relation] = query.kind === "number" && query.value.kind === "scalar" ? [query.value.relation] : [];
  const result = relation?.kind === "aggregate" && relation.keys.length === 0 ? relation.results[0]?.value : undefined;
  const inner = result?.kind === "call" && result.name === "convert" ? result.of[0] : result;
  return inner?.kind === "aggregate" && !inner.where ? inner : undefined;
}
