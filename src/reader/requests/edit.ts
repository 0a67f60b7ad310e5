import { columnsIn, relationsOf, stepsOf } from "../../plan/folds.ts";
import { column, type Expression, type Named, type Query, type Relation } from "../../plan/tree.ts";
import type { Measure } from "../grammar/meanings.ts";
import type { Built } from "../grammar/rule.ts";
import type { Frame } from "./frame.ts";

export type Edit = (frame: Frame, query: Query) => (Built<Query> | false | undefined)[];

export const isBase = ({ kind }: Relation): boolean => kind === "scan" || kind === "join";
export const isRanked = (query: Query): boolean =>
  relationsOf(query)
    .flatMap(stepsOf)
    .some(({ kind }) => kind === "top" || kind === "sort");

export function mainRelationOf(query: Query): Relation | undefined {
  return query.kind === "rows" ? query.relation : query.value.kind === "scalar" ? query.value.relation : undefined;
}

/** The query for each of some keys, beside its own keys or in their place. A query of several relations has no such form. */
export function keyedBy(query: Query, keys: Named[], keepsOwn: boolean): Query[] {
  const keyed = (step: Relation): Relation => {
    if (step.kind === "scan") return step;
    const input = keyed(step.input);
    if (step.kind === "aggregate") return { ...step, input, keys: [...(keepsOwn ? step.keys : []), ...keys] };
    if (step.kind === "top" && keepsOwn)
      return {
        ...step,
        input,
        per: keys.map(({ name, value }) => (input.kind === "aggregate" ? column(name) : value)),
      };
    return step.kind === "project" ? { ...step, input, columns: [...keys, ...step.columns] } : { ...step, input };
  };
  const relation = mainRelationOf(query);
  return relation ? [{ kind: "rows", relation: keyed(relation) }] : [];
}

/** A part of the earlier query as a measure, with the field of its first column. */
export function numberOf({ lattice }: Frame, value: Expression): Measure {
  const field = lattice.fields.find(({ names }) => names[0] === columnsIn(value)[0]);
  return { value, type: "number", isAggregate: false, cover: 1, field };
}
