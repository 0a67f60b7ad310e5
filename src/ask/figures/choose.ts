// The figure that an ordinary answer gets, and the rows that it is drawn from.
import type { Catalog } from "../../catalog/catalog.ts";
import { checkedRows } from "../../engine/open-rows.ts";
import type { FigureSpec } from "../../figure/spec.ts";
import type { Type } from "../../plan/checked.ts";
import { outerRelationsOf, statisticOf, stepsOf } from "../../plan/folds.ts";
import type { Expression, Named, Query, Relation } from "../../plan/tree.ts";
import { describeExpression } from "../../plan/words.ts";

const MOST_SERIES = 12;
const MOST_BARS = 40;

export interface Drawn {
  relation: Relation;
  spec: FigureSpec;
}

const named = (value: Expression): Named => ({
  name: value.kind === "column" ? value.name : describeExpression(value, {}),
  value,
});

export function isMeasure(type: Type | undefined): boolean {
  return type?.type === "number" && type.origin?.column.annotation.holds !== "id";
}

/** Undefined where the answer is best shown among the other rows of its table. `rows` is how many it has. */
export function chosenFigure(catalog: Catalog, query: Query, rows: number): Drawn | undefined {
  const [outer] = outerRelationsOf(query);
  const steps = outer ? stepsOf(outer) : [];
  const front = steps.find((step) => step.kind === "pareto");
  const [first, second, third] = front?.keys ?? [];
  if (front && first && second && !third && named(first.by).name !== named(second.by).name) {
    const [x, y] = [named(second.by), named(first.by)];
    const spec: FigureSpec = { kind: "scatter", x: x.name, y: [y.name], pareto: { x: second.order, y: first.order } };
    return { relation: { kind: "project", input: front.input, columns: [x, y] }, spec };
  }
  const statistic = statisticOf(query);
  const [y, x] = /^(slope|intercept|r_squared|pearson|spearman)$/.test(statistic?.name ?? "")
    ? (statistic?.of ?? []).map(named)
    : [];
  if (x && y && outer?.kind === "aggregate" && x.name !== y.name) {
    const spec: FigureSpec = { kind: "scatter", x: x.name, y: [y.name], fit: statistic?.name !== "spearman" };
    return { relation: { kind: "project", input: outer.input, columns: [x, y] }, spec };
  }
  const spec = query.kind === "rows" ? specOfRows(catalog, query.relation, rows) : undefined;
  return spec && outer && { relation: outer, spec };
}

function specOfRows(catalog: Catalog, relation: Relation, rows: number): FigureSpec | undefined {
  const { columns } = checkedRows(catalog, relation);
  const [names, steps] = [[...columns.keys()], stepsOf(relation)];
  const groups = steps.findLast((step) => step.kind === "aggregate");
  const isOrdered = (name: string): boolean => isMeasure(columns.get(name)) || columns.get(name)?.type === "date";
  const stored = (name: string) =>
    catalog.tables.flatMap((table) => table.columns).find((one) => one === columns.get(name)?.origin?.column);
  const variety = (name: string): number => stored(name)?.profile?.distinct ?? Number.POSITIVE_INFINITY;
  const isRanking = steps.some((step) => step.kind === "top" && !step.per?.length);
  if (groups) {
    const keys = groups.keys.flatMap(({ name }) => (columns.has(name) ? name : []));
    const y = names.find((name) => !keys.includes(name) && columns.get(name)?.type === "number");
    if (!y || keys.length === 0 || keys.length > 2) return undefined;
    const [x = "", series] = keys.toSorted(
      (a, b) => Number(isOrdered(b)) - Number(isOrdered(a)) || variety(b) - variety(a) || 0,
    );
    const isBinned = groups.keys.some(
      ({ name, value }) => name === x && value.kind === "call" && value.name.startsWith("bin"),
    );
    const isCurve = isOrdered(x) && !isRanking && !isBinned;
    const isCrowded = series !== undefined && (isCurve ? variety(series) > MOST_SERIES : rows > MOST_BARS / 2);
    return { kind: isCrowded ? "heatmap" : isCurve ? "line" : "bars", x, y: [y], series };
  }
  if (rows < 2) return undefined;
  const measures = names.filter((name) => isMeasure(columns.get(name)) && !name.endsWith(" uncertainty"));
  const labels = names.filter((name) => !isOrdered(name));
  const date = names.find((name) => columns.get(name)?.type === "date");
  if (measures.length === 0 || names.length > 4) return undefined;
  const sorted = steps.findLast((step) => step.kind === "sort")?.keys.map(({ by }) => named(by).name) ?? [];
  const ranked = steps.findLast((step) => step.kind === "top")?.keys.map(({ by }) => named(by).name) ?? [];
  const [label] = labels.toSorted((a, b) => variety(b) - variety(a) || 0);
  if (!date && (measures.length === 1 || isRanking)) {
    const y = measures.find((name) => ranked.includes(name)) ?? measures[0] ?? "";
    return label && rows <= MOST_BARS ? { kind: "bars", x: label, y: [y] } : undefined;
  }
  // What was set, such as a temperature or a time, takes fewer values than what was measured, and comes first in a file.
  const place = (name: string): number =>
    catalog
      .table(columns.get(name)?.origin?.table ?? (steps[0] as Relation & { kind: "scan" }).table)
      .columns.findIndex((one) => one.name === name);
  const [likely = ""] = measures.toSorted((a, b) =>
    2 * variety(a) < variety(b) ? -1 : 2 * variety(b) < variety(a) ? 1 : place(a) - place(b),
  );
  const x = date ?? (sorted.length > 1 ? sorted.findLast((name) => measures.includes(name)) : undefined) ?? likely;
  const series =
    sorted.length > 1 && names.includes(sorted[0] ?? "") && sorted[0] !== x
      ? sorted[0]
      : labels.find((name) => variety(name) <= MOST_SERIES && variety(name) < rows / 2);
  const y = measures.find((name) => name !== x && name !== series);
  return y ? { x, y: [y], series } : undefined;
}
