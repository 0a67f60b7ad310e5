import {
  aggregate,
  column,
  type Expression,
  type Named,
  type Ordering,
  type Query,
  type Relation,
  summaryOf,
} from "../../plan/tree.ts";
import { hasAggregate, keyOf, named, over, replaced, where, withoutRepeats } from "../grammar/expressions.ts";

/** The best rows or groups, or with no `count`, all of them in order. */
export interface Ranking extends Ordering {
  count?: number;
  from?: number;
  per?: Expression[];
}

/** Rows or groups of them, and what to show of each. Most questions come to one of these. */
export interface Selection {
  rows: Relation;
  keys: Expression[];
  shown: Expression[];
  /** Conditions on groups. */
  having: Expression[];
  rankings: Ranking[];
}

function ranked(
  input: Relation,
  { by, order, count, from, per }: Ranking,
  refer: (part: Expression) => Expression,
): Relation {
  const keys = [{ by: refer(by), order }];
  if (count === undefined) return { kind: "sort", input, keys };
  return { kind: "top", input, keys, count, ...(from && { from }), ...(per?.length && { per: per.map(refer) }) };
}

const namedOnce = (expressions: Expression[]): Named[] => withoutRepeats(expressions.map(named), ({ name }) => name);

export function relationOf({ rows, keys, shown, having, rankings }: Selection): Relation {
  const isGrouped = having.length > 0 || [...shown, ...rankings.map(({ by }) => by)].some(hasAggregate);
  const ofRows = rankings.filter(({ by, count }) => !isGrouped || (count !== undefined && !hasAggregate(by)));
  const input = ofRows.reduce((relation, ranking) => ranked(relation, ranking, (part) => part), rows);
  if (!isGrouped) return { kind: "project", input, columns: namedOnce([...keys, ...shown]) };

  const results = [...shown];
  const isOwn = (part: Expression): boolean => [...keys, ...results].some((one) => keyOf(one) === keyOf(part));
  const refer = (expression: Expression): Expression =>
    replaced(expression, (part) => {
      if (!isOwn(part) && part.kind !== "aggregate") return undefined;
      if (!isOwn(part)) results.push(part);
      return column(named(part).name);
    });
  const tests = having.map(refer);
  const later = rankings.filter((ranking) => !ofRows.includes(ranking));
  for (const { by } of later) refer(by);
  const groups: Relation = { kind: "aggregate", input, keys: namedOnce(keys), results: namedOnce(results) };
  const chosen = later.reduce((relation, ranking) => ranked(relation, ranking, refer), where(groups, tests));
  const isTest = (result: Expression): boolean => result.kind === "aggregate" && /^(some|every)$/.test(result.name);
  if (!results.some(isTest)) return chosen;
  const columns = namedOnce([...keys, ...results.filter((result) => !isTest(result))].map(refer));
  return { kind: "project", input: chosen, columns };
}

/** The best rows or groups, with all their columns. */
export function bestOf(rows: Relation, rankings: Ranking[], keys: Expression[] = []): Relation {
  const best = relationOf({ rows, keys, shown: [], having: [], rankings });
  return best.kind === "project" ? best.input : best;
}

/** One statistic of all the rows is a number, and anything else is rows. */
export function queryOfSelection(selection: Selection): Query {
  const relation = relationOf(selection);
  const [only, other] = relation.kind === "aggregate" && relation.keys.length === 0 ? relation.results : [];
  return only && !other && relation.kind === "aggregate"
    ? { kind: "number", value: over(relation.input, only.value) }
    : { kind: "rows", relation };
}

export function countOf(relation: Relation): Query {
  return { kind: "number", value: summaryOf(relation, "count", aggregate("count")) };
}
