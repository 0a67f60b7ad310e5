import { columnsIn } from "../../plan/folds.ts";
import { column, type Expression, type Query } from "../../plan/tree.ts";
import { keyOf, named, over, where } from "../grammar/expressions.ts";
import { isSingle, type Measure, ROW_COUNT, sortOf } from "../grammar/meanings.ts";
import { type Built, made } from "../grammar/rule.ts";
import { chain, type Frame, keyedTests, namesOneRow } from "./frame.ts";
import { type Request, shapeFeatures } from "./request.ts";
import { countOf, queryOfSelection, relationOf, type Selection } from "./selection.ts";
import { applied } from "./statistics.ts";
import { subjectsOf, valuesOf } from "./subjects.ts";

const MOST_UNMARKED_GROUPS = 40;

export function groupQueries(frame: Frame, request: Request, rows: Selection["rows"]): Built<Query>[] {
  const { asked, basis, rankings, conditions, having, outer } = request;
  const [plain, stated] = [asked.filter(({ isAggregate }) => !isAggregate), frame.measures("key")];
  let results: Measure[] = [...asked.filter(({ isAggregate }) => isAggregate), ...(basis?.isAggregate ? [basis] : [])];
  if (outer && basis && !basis.isAggregate) results = [...results, applied(outer, basis)];
  const isSum = ({ value }: Measure): boolean => value.kind === "aggregate" && value.name === "sum";
  if (results.length > 1 && results.every(isSum) && conditions.some((one) => namesOneRow(frame, one))) return [];
  const countsToo = asked.filter(({ isAggregate }) => isAggregate).length > 1 && frame.lattice.opening === "how many";
  if (countsToo && !/\band\b|[,?]./.test(frame.lattice.text)) return [];
  const isNested = outer !== undefined && (!basis || basis.isAggregate);
  // "How many supports have a mean above 5?" counts groups.
  const [counted] =
    having.length > 0 && plain.length + stated.length === 0 && sortOf(results[0] ?? ROW_COUNT) === "count"
      ? results
      : [];
  const [countedKey] = counted?.value.kind === "aggregate" ? counted.value.of : [];
  const keys = [...stated, ...plain];
  if (
    !keys.every(isSingle) ||
    (frame.first("distinct") && plain.length === 0) ||
    (basis && !basis.isAggregate && plain.length > 0 && rankings[0]?.count)
  )
    return [];
  // The mean of the one highest value is that value.
  const isOfBasis = ({ value }: Measure): boolean =>
    value.kind === "aggregate" &&
    value.name === "avg" &&
    value.of.some((one) => basis && keyOf(one) === keyOf(basis.value));
  if (rankings[0]?.count === 1 && keys.length === 0 && results.some(isOfBasis)) return [];
  const isChosenAmong = having.length > 0 || basis?.isAggregate;
  // Nobody groups by a measured number without saying so, or by what is being calculated over.
  const isMeasured = (key: Measure): boolean =>
    /number|formula/.test(sortOf(key)) &&
    !(isChosenAmong && key.field?.column.profile?.isInteger && !key.field.column.annotation.unit) &&
    (key.field?.column.profile?.distinct ?? Infinity) > MOST_UNMARKED_GROUPS;
  if (
    plain.some(isMeasured) ||
    keys.some(
      (key) =>
        key.value.kind === "column" &&
        results.some(({ value }) => columnsIn(value).includes(columnsIn(key.value)[0] ?? "")),
    )
  )
    return [];
  if (
    keys.some(({ field }) =>
      conditions.some(
        ({ sort, measure }) =>
          field &&
          measure?.field === field &&
          ((sort === "is" && plain.some((one) => one.field === field)) ||
            (sort === "has" && field.flag?.isAmount === false)),
      ),
    )
  )
    return [];
  const needsKeys = having.length > 0 || basis?.isAggregate || isNested || frame.first("each");
  const isListed = ({ features: [name] }: Built<unknown>): boolean => name === "subject from list";
  const floating = subjectsOf(frame, conditions).filter(
    (one) => isListed(one) || (needsKeys && keys.length === 0 && !frame.first("each")),
  );
  const choices: Built<Measure[]>[] = [
    ...(countedKey || (needsKeys ? keys.length > 0 && !frame.first("each") : true) ? [made([])] : []),
    ...(countedKey
      ? []
      : floating.map(({ meaning, features }) =>
          made(
            meaning.slice(0, 1),
            `key ${features[0]}`,
            / and (for|at|in|on|with|of) /.test(frame.lattice.text) && `key ${features[0]} said twice`,
            `key ${features[0]} ${needsKeys ? "needed" : `unasked ${/ (and|or|vs|versus) /.exec(frame.lattice.text)?.[1]}`}`,
          ),
        )),
  ];
  return chain(choices, (more) => {
    const all = countedKey
      ? [countedKey]
      : valuesOf(
          [...more, ...keys].filter(
            (key, at, list) => list.findIndex(({ value }) => keyOf(value) === keyOf(key.value)) === at,
          ),
        );
    const neverRepeats = (key: Expression): boolean =>
      key.kind === "column" &&
      frame.lattice.lexicon.table.columns.some(
        ({ name, profile }) => name === key.name && profile?.distinct === frame.lattice.lexicon.table.rows,
      );
    const calculated = [...having, ...(more.length > 0 ? valuesOf(results) : [])].flatMap(columnsIn);
    if (all.some((key) => calculated.includes(columnsIn(key)[0] ?? ""))) return [];
    // Groups of one row are rows, and a plainer reading says so.
    if (all.some(neverRepeats) && (having.length > 0 || basis?.isAggregate || plain.length > 0)) return [];
    if (frame.first("quantifier") && more.length > 0) return [];
    const per = plain.length > 0 || !basis?.isAggregate ? valuesOf(stated) : [];
    const shown = valuesOf(results.filter((result) => result !== counted));
    const selection = {
      rows: where(rows, keyedTests(frame, all)),
      keys: all,
      shown,
      having,
      rankings: rankings.map((one, at) => (at === 0 && one.count ? { ...one, per } : one)),
    };
    const sort = results.length > 1 ? "several" : frame.first("share") ? "share" : results[0] && sortOf(results[0]);
    const cut = basis?.isAggregate
      ? rankings[0]?.count
        ? " top"
        : " sorted"
      : rankings.length > 0
        ? " of top rows"
        : "";
    const shape = counted
      ? "count of groups"
      : isNested
        ? "statistic of groups"
        : `${all.length > 0 ? "groups" : "total"} ${sort}${cut}${having.length > 0 ? " having" : ""}`;
    const features = [
      ...shapeFeatures(frame, shape, request),
      ...plain.map((key) => `key unmarked ${sortOf(key)} ${needsKeys ? "needed" : "unasked"}`),
      conditions.some((one) => namesOneRow(frame, one)) && `sums up one row ${sort}`,
      all.some(neverRepeats) && `key that never repeats ${sort}`,
      stated.length > 0 && plain.length > 0 && `keys marked and not${cut}`,
    ];
    if (counted) return [made(countOf(relationOf(selection)), ...features)];
    if (!isNested || !outer) return [made(queryOfSelection(selection), ...features)];
    const [inner, other] = results;
    const value = inner && applied(outer, { ...inner, value: column(named(inner.value).name) }).value;
    return [value && !other && made<Query>({ kind: "number", value: over(relationOf(selection), value) }, ...features)];
  });
}
