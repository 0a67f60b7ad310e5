import { stepsOf } from "../../plan/folds.ts";
import { column, type Expression, namedColumns, type Query } from "../../plan/tree.ts";
import { keyOf } from "../grammar/expressions.ts";
import { type Condition, isSingle, type Measure, measureOf } from "../grammar/meanings.ts";
import { type Built, made } from "../grammar/rule.ts";
import { timesOf } from "../grammar/times.ts";
import type { Lexicon } from "../lexicon/lexicon.ts";
import { rowNamesOf } from "../lexicon/row-names.ts";
import { isRowNoun } from "../mentions/tokens.ts";
import { type Frame, namesOneRow } from "./frame.ts";

export const valuesOf = (measures: readonly Measure[]): Expression[] =>
  measures.flatMap((measure) => (isSingle(measure) ? measure.value : (measure.field?.names.map(column) ?? [])));

/** What a question that names no column to show is about: the things that it lists or refers to, or the rows' names. */
export function subjectsOf(frame: Frame, conditions: Condition[]): Built<Measure[]>[] {
  const { lattice } = frame;
  const fixed = conditions
    .filter(({ sort, test }) => sort === "is" && test.kind === "call" && test.name === "=")
    .map(({ measure }) => measure?.field);
  const names = rowNamesOf(lattice.lexicon, (field) => fixed.includes(field)).map((field) => measureOf(field, 0));
  const mentioned = conditions.flatMap(({ sort, measure, test }) => {
    const isAnchor = sort === "refers" && keyOf(test).includes('"position"');
    if (!measure || !isSingle(measure) || !(sort === "list" || isAnchor)) return [];
    // "Which esters or ketones" are rows of those kinds, and not the two kinds.
    const varietyOf = ({ field }: Measure): number => field?.column.profile?.distinct ?? 0;
    const finer = names.filter((name) => varietyOf(name) > 2 * varietyOf(measure));
    const [name] = [...finer.filter(({ type }) => type === "text"), ...finer];
    return made([measure, ...(name ? [name] : [])], `subject from ${sort}`);
  });
  if (lattice.opening === "when")
    return [...mentioned, ...timesOf(lattice).map((time) => made([time], "subject from row names in when"))];
  const isGiven = conditions.some((one) => one.measure?.type === "text" && namesOneRow(frame, one));
  const asksWho = lattice.opening === "who" && isGiven;
  return names.length > 0 && !asksWho && !/^(how much|how|why)$/.test(lattice.opening)
    ? [
        ...mentioned,
        made(
          names,
          `subject from row names in ${lattice.opening}`,
          isGiven && "subject is given",
          `subject in ${lattice.opening} by row noun ${lattice.tokens.some(isRowNoun)}`,
        ),
      ]
    : mentioned;
}

/** The best rows also say which rows they are: "which polymer" may mean its class or its name. */
export function withRowName(query: Query, lexicon: Lexicon): Query {
  if (query.kind !== "rows" || query.relation.kind !== "project") return query;
  const { input, columns, distinct } = query.relation;
  const steps = stepsOf(input);
  if (distinct || input.kind !== "top" || columns.length !== 2 || steps.some(({ kind }) => kind === "aggregate"))
    return query;
  const [name] = rowNamesOf(lexicon, () => false).map(({ column }) => column);
  const asked = lexicon.table.columns.find((one) => one.name === columns[0]?.name);
  const isFiner = asked?.type === "text" && name && (name.profile?.distinct ?? 0) > (asked.profile?.distinct ?? 0);
  return isFiner && columns[1]?.name !== name.name
    ? { ...query, relation: { ...query.relation, columns: [...namedColumns([name.name]), ...columns] } }
    : query;
}
