// A single value or a few rows, shown among the other rows of their table.
import type { Catalog } from "../../catalog/catalog.ts";
import type { Figure } from "../../figure/figure.ts";
import type { FigureStyle } from "../../figure/spec.ts";
import { aggregateNamed } from "../../plan/aggregates.ts";
import { expressionsOf, outerRelationsOf, statisticOf, stepsOf } from "../../plan/folds.ts";
import { type Plan, queryOf } from "../../plan/plan.ts";
import { grouped } from "../../support/words.ts";
import { chartFor } from "../chart.ts";
import { headingOf } from "../heading.ts";
import type { Reply } from "../reply.ts";

const [OTHERS, MATCHING] = [0, 1];

export async function amongRows(
  catalog: Catalog,
  plan: Plan,
  reply: Reply,
  { logX, logY }: FigureStyle,
  signal?: AbortSignal,
): Promise<Figure> {
  const chart = await chartFor(catalog, plan, signal);
  const title = reply.reading ?? "";
  const inContext = (isSelective: boolean): Pick<Figure, "title" | "series" | "colours"> =>
    isSelective ? { title, series: ["Other rows", "Matching rows"], colours: "context" } : { title, series: [""] };
  const positive = <T>(all: T[], isDrawable: (one: T) => boolean): [T[], string[]] => {
    const kept = all.filter(isDrawable);
    return [kept, kept.length < all.length ? ["What is at or below zero cannot be drawn on a log scale."] : []];
  };
  if (chart?.kind === "distribution") {
    const isSelective = chart.bins.some(({ rows, matched }) => matched < rows);
    const matching = chart.bins.flatMap((bin) =>
      isSelective && bin.matched > 0 ? { ...bin, rows: bin.matched, series: MATCHING } : [],
    );
    const [bins, notes] = positive(
      [...chart.bins.map((bin) => ({ ...bin, series: OTHERS })), ...matching],
      ({ from }) => !logX || from > 0,
    );
    const axes = { x: { title: chart.x, isLog: logX }, y: { title: "Rows", isLog: logY } };
    return { kind: "histogram", ...inContext(isSelective), ...axes, bins, marker: markerOf(plan, reply), notes };
  }
  if (chart?.kind === "scatter") {
    const isSelective = chart.points.some(({ isMatched }) => !isMatched);
    const all = chart.points.map(({ x, y, isMatched }) => ({
      x,
      y,
      series: isSelective && isMatched ? MATCHING : OTHERS,
    }));
    const [points, notes] = positive(all, ({ x, y }) => (!logX || x > 0) && (!logY || y > 0));
    if (all.length < chart.rows) notes.push(`Of ${grouped(chart.rows)} rows, ${grouped(all.length)} are drawn.`);
    return {
      kind: "scatter",
      ...inContext(isSelective),
      x: { title: chart.x, isLog: logX },
      y: { title: chart.y, isLog: logY },
      points,
      notes,
    };
  }
  const { answer, evidence, unit } = reply;
  const own =
    typeof answer === "number"
      ? {
          x: "",
          y: headingOf(aggregateNamed(statisticOf(queryOf(plan))?.name ?? "")?.noun ?? "answer", unit),
          bars: [{ label: plan.table, value: answer }],
        }
      : {
          x: "",
          y: "Rows",
          bars: [
            { label: "Matching", value: evidence?.matched ?? 0 },
            { label: "All", value: catalog.table(plan.table).rows },
          ],
        };
  const counts = chart?.kind === "counts" && {
    x: chart.x,
    y: chart.counts.some(({ rows, matched }) => matched < rows) ? "Matching rows" : "Rows",
    bars: chart.counts.map(({ label, matched }) => ({ label, value: matched })),
  };
  const { x, y, bars: all } = counts || (chart?.kind === "bars" ? chart : own);
  const [bars, notes] = positive(all, ({ value }) => !logY || value > 0);
  return {
    kind: "bars",
    ...inContext(false),
    x: { title: x },
    y: { title: y, isLog: logY },
    groups: bars.map(({ label }) => label),
    bars: bars.map(({ value }, group) => ({ group, series: 0, y: value })),
    notes: chart?.isPartial ? [...notes, `Only ${all.length} of the groups are drawn.`] : notes,
  };
}

/** Where the answer lies on the axis of its column, if it is a value of that column in that unit. */
function markerOf(plan: Plan, { answer }: Reply): { value: number; label: string } | undefined {
  const query = queryOf(plan);
  const [last] = outerRelationsOf(query);
  const [result, ...others] = last?.kind === "project" || last?.kind === "aggregate" ? expressionsOf(last) : [];
  const [value] = Array.isArray(answer) && answer.length === 1 ? Object.values(answer[0] ?? {}) : [answer];
  if (typeof value !== "number" || others.length > 0 || !last) return undefined;
  const marker = (noun = "answer"): { value: number; label: string } => ({
    value,
    label: `${noun} ${Number(value.toPrecision(4))}`,
  });
  const isCalculated = stepsOf(last)
    .slice(0, -1)
    .some(({ kind }) => kind === "aggregate" || kind === "project");
  if (query.kind === "rows") return result?.kind === "column" && !isCalculated ? marker() : undefined;
  const statistic = statisticOf(query);
  const isOnAxis =
    statistic === result &&
    statistic?.of[0]?.kind === "column" &&
    /^(avg|median|min|max|percentile|mode)$/.test(statistic.name);
  return isOnAxis ? marker(aggregateNamed(statistic.name)?.noun) : undefined;
}
