// The paper's four tools are a notation. This is the one place that gives each its meaning.
import { unknownName } from "../../support/errors.ts";
import { aggregateNamed } from "../aggregates.ts";
import { invalidPlan } from "../problems.ts";
import {
  aggregate,
  allOf,
  call,
  column,
  conjunctsOf,
  type Expression,
  filtered,
  type Named,
  namedColumns,
  type Query,
  type Relation,
  scan,
  summaryOf,
  value,
} from "../tree.ts";
import {
  type CalculationPlan,
  type Condition,
  conditionSchema,
  type FlatPlan,
  flatPlanSchema,
  type JudgePlan,
  type RowsPlan,
} from "./flat.ts";

/** The count that stands beside a group's result as `n`. */
const N_OF: Record<string, string> = { avg: "count_numbers", stddev: "count_numbers", median: "count_values" };

export function expressionOf(condition: Condition): Expression {
  if ("not" in condition) return call("not", expressionOf(condition.not));
  if ("any" in condition) return call("or", ...condition.any.map(expressionOf));
  if ("all" in condition) return call("and", ...condition.all.map(expressionOf));
  const cell = column(condition.column);
  if ("other" in condition) return call(condition.op, cell, column(condition.other));
  return "value" in condition
    ? call(condition.op, cell, value(condition.value, condition.unit))
    : call(condition.op, cell);
}

/** The rows of a plan's tables that meet some conditions. */
export function rowsOf(
  { table, join }: Pick<FlatPlan, "table" | "join">,
  conditions: readonly Condition[] = [],
): Relation {
  const on = join ? [{ column: join.column, equals: join.equals }] : [];
  const all: Relation = join
    ? { kind: "join", input: scan(table), other: scan(join.table), on, type: "inner" }
    : scan(table);
  return filtered(all, conditions.map(expressionOf));
}

const inUnit = (number: Expression, unit: string | undefined): Expression =>
  unit === undefined ? number : call("convert", number, value(unit));

function ranked(input: Relation, name: string, rank: CalculationPlan["rank"]): Relation {
  return rank ? { kind: "top", input, keys: [{ by: column(name), order: rank.order }], count: rank.top } : input;
}

/** Refuses the fields that have no meaning where they stand, and so leave no trace in the query. */
export function checkFlatFields(plan: FlatPlan): void {
  if (plan.tool === "making_judge") return;
  if (plan.tool === "calculate_data") {
    if (plan.rank && !plan.groupBy) throw invalidPlan("A calculation is ranked by its groups. Add groupBy.");
    return;
  }
  const stray = Object.keys(plan.units ?? {}).find((name) => !plan.select.includes(name));
  if (stray !== undefined)
    throw unknownName("column", stray, plan.select, " among those selected, so it takes no unit");
}

/** The conditions as they were written, with those of a claim. */
export function conditionsOfFlat(plan: FlatPlan): Condition[] {
  const claim = plan.tool === "making_judge" ? plan.claim : undefined;
  const claimed = claim?.kind === "every" ? claim.conditions : claim?.kind === "compare" ? claim.against : [];
  return [...plan.conditions, ...claimed];
}

export function answerColumnsOfFlat(plan: FlatPlan): string[] {
  if (plan.tool === "making_judge") return plan.claim?.kind === "compare" ? [plan.claim.column] : [];
  if (plan.tool === "calculate_data") return [...(plan.groupBy ?? []), ...(plan.column ? [plan.column] : [])];
  return [...new Set([...plan.select, ...(plan.rank ? [plan.rank.column] : [])])];
}

export function queryOfFlat(plan: FlatPlan): Query {
  const rows = rowsOf(plan, plan.conditions);
  if (plan.tool === "making_judge") return { kind: "truth", value: claimOf(plan, rows) };
  if (plan.tool === "calculate_data") return calculationOf(plan, rows);
  const units = new Map(Object.entries(plan.units ?? {}));
  const columns = namedColumns(plan.select).map(({ name, value }) => ({ name, value: inUnit(value, units.get(name)) }));
  const input = ranked(rows, plan.rank?.column ?? "", plan.rank);
  const relation: Relation = { kind: "project", input, columns, ...(plan.distinct && { distinct: true }) };
  return { kind: "rows", relation, ...(plan.tool === "search_value" && { isLookup: true }) };
}

function claimOf(plan: JudgePlan, rows: Relation): Expression {
  const { claim } = plan;
  if (!claim) return { kind: "exists", relation: rows };
  if (claim.kind === "none") return call("not", { kind: "exists", relation: rows });
  if (claim.kind === "every") {
    const every = summaryOf(rows, "every", aggregate("every", allOf(claim.conditions.map(expressionOf))));
    return claim.negated ? call("not", every) : every;
  }
  const side = (input: Relation): Expression =>
    claim.aggregate
      ? summaryOf(input, claim.column, aggregate(claim.aggregate, column(claim.column)))
      : { kind: "scalar", relation: { kind: "project", input, columns: namedColumns([claim.column]) } };
  return call(claim.op, side(rows), side(rowsOf(plan, claim.against)));
}

function calculationOf(plan: CalculationPlan, input: Relation): Query {
  const { groupBy, rank } = plan;
  const of = plan.column === undefined ? [] : [column(plan.column)];
  const result = inUnit(aggregate(plan.aggregate, ...of), plan.unit);
  if (!groupBy) return { kind: "number", value: summaryOf(input, plan.column ?? "count", result) };
  const unused = (name: string): string => (groupBy.includes(name) ? unused(`${name}_`) : name);
  const name = unused(
    plan.column === undefined ? "count" : `${aggregateNamed(plan.aggregate)?.noun} of ${plan.column}`,
  );
  const counter = N_OF[plan.aggregate];
  const results = [
    { name, value: result },
    ...(counter ? [{ name: unused("n"), value: aggregate(counter, ...of) }] : []),
  ];
  return {
    kind: "rows",
    relation: ranked({ kind: "aggregate", input, keys: namedColumns(groupBy), results }, name, rank),
  };
}

/** A query in the flat form, if it fits. A group's result takes the flat form's name, and its `n`. */
export function flatPlanOf(query: Query): FlatPlan | undefined {
  const draft =
    query.kind === "rows"
      ? draftRows(query)
      : query.kind === "truth"
        ? draftClaim(query.value)
        : draftNumber(query.value);
  // The schema knows which operators and aggregates the flat form has.
  return draft && flatPlanSchema.safeParse(JSON.parse(JSON.stringify(draft))).data;
}

type Draft = Record<string, unknown> | undefined;

/** A condition in the flat form, if it fits. */
export function conditionOf(expression: Expression): Condition | undefined {
  if (expression.kind !== "call") return undefined;
  const { name, of } = expression;
  if (name === "and" || name === "or" || name === "not") {
    const parts = conditionsOf(of);
    return parts && (name === "and" ? { all: parts } : name === "or" ? { any: parts } : parts[0] && { not: parts[0] });
  }
  const [cell, other] = of;
  if (cell?.kind !== "column" || of.length > 2) return undefined;
  const start = { column: cell.name, op: name };
  if (other?.kind === "value")
    return conditionSchema.safeParse({ ...start, value: other.value, ...(other.unit && { unit: other.unit }) }).data;
  if (other?.kind === "column") return conditionSchema.safeParse({ ...start, other: other.name }).data;
  return other ? undefined : conditionSchema.safeParse(start).data;
}

function conditionsOf(expressions: readonly Expression[]): Condition[] | undefined {
  const conditions = expressions.flatMap((one) => conditionOf(one) ?? []);
  return conditions.length === expressions.length ? conditions : undefined;
}

function draftSource(rows: Relation): Pick<FlatPlan, "table" | "join" | "conditions"> | undefined {
  if (rows.kind === "scan") return { table: rows.table, conditions: [] };
  if (rows.kind === "filter") {
    const [source, more] = [draftSource(rows.input), conditionsOf(conjunctsOf(rows.where))];
    return source && more && { ...source, conditions: [...source.conditions, ...more] };
  }
  if (rows.kind !== "join" || rows.type !== "inner" || rows.as || rows.other.kind !== "scan") return undefined;
  const [source, [pair, ...others]] = [draftSource(rows.input), rows.on];
  return source && !source.join && pair && others.length === 0
    ? { ...source, join: { table: rows.other.table, ...pair } }
    : undefined;
}

function withoutRank(relation: Relation): [Relation, RowsPlan["rank"]] {
  const [key, ...others] =
    relation.kind === "top" && (relation.from ?? 1) === 1 && !relation.per?.length ? relation.keys : [];
  if (relation.kind !== "top" || key?.by.kind !== "column" || others.length > 0) return [relation, undefined];
  return [relation.input, { column: key.by.name, order: key.order, top: relation.count }];
}

function withoutUnit(number: Expression): [Expression, string | undefined] {
  const [inner, unit] = number.kind === "call" && number.name === "convert" ? number.of : [];
  return inner && unit?.kind === "value" ? [inner, String(unit.value)] : [number, undefined];
}

const isOwnColumn = ({ name, value }: Named): boolean => value.kind === "column" && value.name === name;

function draftRows({ relation, isLookup }: Query & { kind: "rows" }): Draft {
  if (relation.kind !== "project") return draftGroups(...withoutRank(relation));
  const [rows, rank] = withoutRank(relation.input);
  const source = draftSource(rows);
  const columns = relation.columns.map(({ name, value }) => ({
    name,
    value: withoutUnit(value)[0],
    unit: withoutUnit(value)[1],
  }));
  if (!source || relation.keepsOthers || !columns.every(isOwnColumn)) return undefined;
  const units = columns.flatMap(({ name, unit }) => (unit === undefined ? [] : [[name, unit]]));
  return {
    ...source,
    tool: isLookup ? "search_value" : "data_filtering",
    select: columns.map(({ name }) => name),
    distinct: relation.distinct || undefined,
    rank,
    units: units.length > 0 ? Object.fromEntries(units) : undefined,
  };
}

function draftGroups(groups: Relation, rank: RowsPlan["rank"]): Draft {
  if (groups.kind !== "aggregate" || groups.keys.length === 0 || !groups.keys.every(isOwnColumn)) return undefined;
  const [result, n, ...others] = groups.results;
  const draft = result && draftCalculation(groups.input, result.value);
  if (!draft || others.length > 0 || (rank && rank.column !== result.name)) return undefined;
  const counted = n && draftCalculation(groups.input, n.value);
  const counter = N_OF[String(draft.aggregate)];
  if (
    n &&
    !(counter && counted && counted.column === draft.column && [counter, "count"].includes(String(counted.aggregate)))
  )
    return undefined;
  return { ...draft, groupBy: groups.keys.map(({ name }) => name), rank: rank && { order: rank.order, top: rank.top } };
}

function draftCalculation(rows: Relation, result: Expression): Draft {
  const [source, [inner, unit]] = [draftSource(rows), withoutUnit(result)];
  if (!source || inner.kind !== "aggregate" || inner.where || inner.of.length > 1) return undefined;
  const [cell] = inner.of;
  if (cell && cell.kind !== "column") return undefined;
  return { ...source, tool: "calculate_data", aggregate: inner.name, column: cell?.name, unit };
}

/** The one result of a scalar over an aggregate with no keys, and the rows that it is taken from. */
function summaryIn(scalar: Expression): [Relation, Expression] | undefined {
  if (scalar.kind !== "scalar" || scalar.relation.kind !== "aggregate") return undefined;
  const { input, keys, results } = scalar.relation;
  return keys.length === 0 && results.length === 1 && results[0] ? [input, results[0].value] : undefined;
}

function draftNumber(number: Expression): Draft {
  const [inner, unit] = withoutUnit(number);
  const summary = summaryIn(inner);
  const draft = summary && draftCalculation(...summary);
  return draft && unit !== undefined ? { ...draft, unit } : draft;
}

function draftClaim(truth: Expression): Draft {
  const judged = (rows: Relation, claim: Draft): Draft => {
    const source = draftSource(rows);
    return source && { ...source, tool: "making_judge", claim };
  };
  const isNegated = truth.kind === "call" && truth.name === "not";
  const inner = isNegated ? truth.of[0] : truth;
  if (inner?.kind === "exists") return judged(inner.relation, isNegated ? { kind: "none" } : undefined);
  const [rows, every] = (inner && summaryIn(inner)) ?? [];
  if (rows && every?.kind === "aggregate" && every.name === "every" && !every.where) {
    const conditions = conditionsOf(every.of.flatMap(conjunctsOf));
    return conditions && judged(rows, { kind: "every", conditions, negated: isNegated || undefined });
  }
  if (truth.kind !== "call" || truth.of.length !== 2) return undefined;
  const [left, right] = truth.of.map(draftSide);
  const shape = (side: Draft): string => JSON.stringify({ ...side, conditions: undefined });
  if (!left || !right || left.unit !== undefined || left.column === undefined || shape(left) !== shape(right))
    return undefined;
  const { table, join, conditions, column, aggregate } = left;
  return {
    table,
    join,
    conditions,
    tool: "making_judge",
    claim: { kind: "compare", column, op: truth.name, against: right.conditions, aggregate },
  };
}

function draftSide(side: Expression): Draft {
  if (side.kind !== "scalar" || side.relation.kind !== "project") return draftNumber(side);
  const { input, columns, keepsOthers } = side.relation;
  const [source, [only, ...others]] = [draftSource(input), columns];
  return source && only?.value.kind === "column" && others.length === 0 && !keepsOthers
    ? { ...source, column: only.value.name }
    : undefined;
}
