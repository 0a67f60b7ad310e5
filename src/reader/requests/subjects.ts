import { column, type Expression } from "../../plan/tree.ts";
import { keyOf } from "../grammar/expressions.ts";
import { type Condition, isSingle, type Measure, measureOf } from "../grammar/meanings.ts";
import { type Built, made } from "../grammar/rule.ts";
import { rowNamesOf } from "../lexicon/row-names.ts";
import type { Frame } from "./frame.ts";

export const valuesOf = (measures: readonly Measure[]): Expression[] =>
  measures.flatMap((measure) => (isSingle(measure) ? measure.value : (measure.field?.names.map(column) ?? [])));

/** What a question that names no column to show is about: the things that it lists or refers to, or the rows' names. */
export function subjectsOf({ lattice }: Frame, conditions: Condition[]): Built<Measure[]>[] {
  const fixed = conditions
    .filter(({ sort, test }) => sort === "is" && test.kind === "call" && test.name === "=")
    .map(({ measure }) => measure?.field);
  const names = rowNamesOf(lattice.lexicon, (field) => fixed.includes(field)).map((field) => measureOf(field, 0));
  const mentioned = conditions.flatMap(({ sort, measure, test }) => {
    const isAnchor = sort === "refers" && keyOf(test).includes('"position"');
    return measure && isSingle(measure) && (sort === "list" || isAnchor) ? made([measure], `subject from ${sort}`) : [];
  });
  return names.length > 0 && !/^(how much|how|when|why)$/.test(lattice.opening)
    ? [...mentioned, made(names, `subject from row names in ${lattice.opening}`)]
    : mentioned;
}
