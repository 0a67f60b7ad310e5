// The tree in plain words, so that a researcher can check how a question was understood.
import { listed, shortened } from "../support/words.ts";
import { aggregateNamed } from "./aggregates.ts";
import { outerRelationsOf, stepsOf, tableOf } from "./folds.ts";
import { functionNamed } from "./functions.ts";
import { conjunctsOf, type Expression, type Named, type Ordering, type Query, type Relation } from "./tree.ts";

interface Context {
  /** The tables that the sentence has already named. */
  place?: string;
  /** An inner value in words, to show beside its reading. */
  shown?(inner: Expression): string | undefined;
}

type Step<K extends Relation["kind"]> = Extract<Relation, { kind: K }>;

export function describeQuery(query: Query, shown?: Context["shown"]): string {
  const [main] = outerRelationsOf(query);
  const context = { place: main && placeOf(main), shown };
  const start = context.place === undefined ? "" : `In ${context.place}: `;
  if (query.kind === "rows") return start + describeRelation(query.relation, context);
  const { value } = query;
  if (query.kind === "truth") return `${start}whether ${describeClaim(value, context)}`;
  return (
    start + (value.kind === "scalar" ? describeRelation(value.relation, context) : describeExpression(value, context))
  );
}

function describeClaim(claim: Expression, context: Context): string {
  if (claim.kind === "scalar") return describeRelation(claim.relation, context);
  const [inner] = claim.kind === "call" && claim.name === "not" ? claim.of : [];
  if (inner?.kind === "scalar") return `it is false that, ${describeRelation(inner.relation, context)}`;
  return describeExpression(claim, context, 2);
}

/** `binds` is how tightly the surroundings bind: a part that binds less is put in brackets. */
export function describeExpression(expression: Expression, context: Context = {}, binds = 0): string {
  switch (expression.kind) {
    case "column":
      return expression.name;
    case "position":
      return "the row's position";
    case "value":
      return `${shortened(String(expression.value), 80)}${expression.unit ? ` ${expression.unit}` : ""}`;
    case "exists":
      return `there is a ${describeRelation(expression.relation, context, "row")}`;
    case "scalar": {
      const [words, value] = [describeRelation(expression.relation, context), context.shown?.(expression)];
      const isPlain = !/ where |[,;] /.test(words) || binds === 0;
      return `${isPlain ? words : `[${words}]`}${value === undefined ? "" : ` (${value})`}`;
    }
    case "aggregate": {
      const row = aggregateNamed(expression.name);
      const parts = expression.of.map((part) => describeExpression(part, context, row?.takes[0] === "truth" ? 2 : 7));
      const words = filled(
        row?.words ?? `the ${row?.noun ?? expression.name} of $1`,
        parts.length > 0 ? parts : ["rows"],
      );
      if (!expression.where) return words;
      const restricted = `${words} where ${describeExpression(expression.where, context, 2)}`;
      return binds > 0 ? `[${restricted}]` : restricted;
    }
    case "call":
      return describeCall(expression, context, binds);
  }
}

function describeCall({ name, of }: Expression & { kind: "call" }, context: Context, outer: number): string {
  const row = functionNamed(name);
  const [first] = of;
  if (!row) return `${name}(${of.map((part) => describeExpression(part, context)).join(", ")})`;
  if (name === "not" && first?.kind === "exists")
    return `there is no ${describeRelation(first.relation, context, "row")}`;
  if (name === "and" || name === "or") {
    const words = of.map((part) => describeExpression(part, context, 3)).join(row.words);
    return outer > (row.binds ?? 0) ? `(${words})` : words;
  }
  const isEnclosed = /[(|]\$1/.test(row.words);
  const inner = isEnclosed ? 0 : (row.binds ?? (row.gives === "truth" || name === "if" ? 2 : 7));
  const parts = of.map((part, at) => describeExpression(part, context, inner + (row.binds && at > 0 ? 1 : 0)));
  if (row.rest === "many") parts.splice(1, parts.length, listed(parts.slice(1)));
  const words = filled(row.words, [...parts, "0"]);
  return !isEnclosed && row.gives === "number" && outer > (row.binds ?? 5) ? `(${words})` : words;
}

function filled(template: string, parts: readonly string[]): string {
  return template.replace(/\$(\d)/g, (_, place) => parts[Number(place) - 1] ?? "");
}

/** The steps that only choose the tables: the scan, and the inner joins to whole tables that follow it. */
function leadingSteps(relation: Relation): Relation[] {
  const steps = stepsOf(relation);
  const end = steps.findIndex(
    (step, at) => at > 0 && !(step.kind === "join" && step.type === "inner" && step.other.kind === "scan"),
  );
  return end < 0 ? steps : steps.slice(0, end);
}

function placeOf(relation: Relation): string {
  const joins = leadingSteps(relation).flatMap((step) =>
    step.kind === "join" ? ` joined to ${partners(step, {})}` : [],
  );
  return tableOf(relation) + joins.join(" and");
}

function partners({ other, on, as }: Step<"join">, context: Context): string {
  const rows = other.kind === "scan" ? other.table : `[${describeRelation(other, { ...context, place: "" }, "rows")}]`;
  return `${rows}${as ? ` as ${as}` : ""} on ${listed(on.map(({ column, equals }) => `${column} = ${equals}`))}`;
}

/** What is given comes first, then the rows that it is taken from, then each later step. */
export function describeRelation(relation: Relation, context: Context = {}, whole = "all columns"): string {
  const steps = stepsOf(relation).slice(leadingSteps(relation).length);
  const isHead = (step: Relation): boolean =>
    step.kind === "aggregate" || (step.kind === "project" && !step.keepsOthers);
  const at = steps.some(isHead) ? steps.findIndex(isHead) : steps.length;
  const [head, ...later] = steps.slice(at);
  const place = placeOf(relation);
  let rows = context.place === undefined || context.place === place ? "" : ` in ${place}`;
  for (const [index, step] of steps.slice(0, at).entries()) {
    const isFirstTest = step.kind === "filter" && steps.slice(0, index).every(({ kind }) => kind === "filter");
    if (isFirstTest) rows += ` ${index === 0 ? "where" : "and"} ${describeExpression(step.where, context, 2)}`;
    else rows += `, ${step.kind === "top" ? `for ${ranking(step, context)}` : describeStep(step, context)}`;
  }
  let words = whole + rows;
  if (head && !whole.startsWith("all")) words = `${whole}${rows}, ${describeStep(head, context)}`;
  else if (head) words = describeHead(head, rows, context, later.length > 0);
  return [words, ...later.map((step) => describeStep(step, context))].join(", ");
}

function describeHead(step: Relation, rows: string, context: Context, isNamed = true): string {
  if (step.kind === "project")
    return `${step.distinct ? "each distinct " : ""}${items(step.columns, context, isNamed)}${rows}`;
  if (step.kind !== "aggregate") return rows;
  const groups = step.keys.length > 0 ? `each ${bare(items(step.keys, context, isNamed))}` : "";
  const [only, ...others] = step.results.map(({ value }) => value);
  if (!only) return groups + rows;
  if (
    only.kind === "aggregate" &&
    only.name === "every" &&
    !only.where &&
    only.of[0] &&
    others.length === 0 &&
    !groups
  ) {
    return `in every row${rows}, ${conjunctsOf(only.of[0])
      .map((part) => describeExpression(part, context, 3))
      .join(" and ")}`;
  }
  if (only.kind === "aggregate" && aggregateNamed(only.name)?.takes[0] === "truth" && rows.startsWith(" where")) {
    return `among the rows${rows}, ${items(step.results, context, isNamed)}${groups && `, for ${groups}`}`;
  }
  // The n beside a mean needs no words.
  const results = step.results.filter(
    ({ name, value }, at) =>
      at === 0 || !(name === "n" && "of" in value && /^count_(numbers|values)$/.test(value.name)),
  );
  return `${items(results, context, isNamed)}${rows}${groups && `, for ${groups}`}`;
}

/** A name is given only where later steps may use it, and where the words do not already say it. */
function items(named: readonly Named[], context: Context, isNamed: boolean): string {
  return listed(
    named.map(({ name, value }) => {
      const words = describeExpression(value, context);
      return isNamed && !words.includes(name) ? `${words} (as ${name})` : words;
    }),
  );
}

function describeStep(step: Relation, context: Context): string {
  switch (step.kind) {
    case "filter":
      return `keeping those where ${describeExpression(step.where, context, 2)}`;
    case "join":
      return `${{ inner: "joined to", semi: "with a partner in", anti: "with no partner in" }[step.type]} ${partners(step, context)}`;
    case "top":
      return `keeping ${ranking(step, context)}`;
    case "sort":
      return `sorted by ${step.keys.map(({ by, order }) => `${describeExpression(by, context)}, ${order} first`).join(", then by ")}`;
    case "pareto":
      return `on the Pareto front of ${listed(step.keys.map((key) => ordering(key, context)))}`;
    default:
      if (step.kind === "project" && step.keepsOthers) return `with ${items(step.columns, context, true)}`;
      return `then giving ${describeHead(step, "", context)}`;
  }
}

/** Words to follow "each" or "highest". */
function bare(words: string): string {
  return words.replace(/^the /, "");
}

function ordering({ by, order }: Ordering, context: Context): string {
  if (by.kind === "position") return order === "highest" ? "last in the file" : "first in the file";
  return `${order} ${bare(describeExpression(by, context, 7))}`;
}

function ranking({ keys, count, from = 1, per = [] }: Step<"top">, context: Context): string {
  const last = from + count - 1;
  const places =
    from === 1 ? (count > 1 ? `${count} ` : "") : `${ordinal(from)} ${count > 1 ? `to ${ordinal(last)} ` : ""}`;
  const groups = per.length > 0 ? ` within each ${listed(per.map((key) => describeExpression(key, context)))}` : "";
  return `the ${places}${keys.map((key) => ordering(key, context)).join(", then the ")}${groups}`;
}

function ordinal(place: number): string {
  const isTeen = Math.floor(place / 10) % 10 === 1;
  return `${place}${(!isTeen && ["st", "nd", "rd"][(place % 10) - 1]) || "th"}`;
}
