import type { Catalog } from "../../catalog/catalog.ts";
import { checkedRows } from "../../engine/open-rows.ts";
import type { Figure } from "../../figure/figure.ts";
import type { FigureSpec } from "../../figure/spec.ts";
import { outerRelationsOf, stepsOf } from "../../plan/folds.ts";
import { type Plan, planOf, queryOf } from "../../plan/plan.ts";
import { namedColumns, type Query } from "../../plan/tree.ts";
import { CatatqaError } from "../../support/errors.ts";
import { askPlan } from "../ask.ts";
import type { Reply } from "../reply.ts";
import { amongRows } from "./among-rows.ts";
import { chosenFigure, type Drawn, isMeasure } from "./choose.ts";
import { barOf, binsOf, boxOf, cellsOf } from "./groups.ts";
import { type Observations, observe } from "./observations.ts";
import { pointsOf } from "./points.ts";

/** The figure that a reply asked for, or else the one that suits its answer. `changes` take the place of either's choices. */
export async function figureOf(
  catalog: Catalog,
  reply: Reply,
  changes: FigureSpec = {},
  signal?: AbortSignal,
): Promise<Figure> {
  const { plan, answer } = reply;
  if (!plan || reply.status !== "answered")
    throw new CatatqaError("no_answer", `There is nothing to draw. ${reply.reason}`);
  const given: FigureSpec = Object.fromEntries(
    [reply.figure, changes].flatMap((one) => Object.entries(one ?? {})).filter(([, value]) => value !== undefined),
  );
  return catalog.read(async () => {
    const query = queryOf(plan);
    const own = given.y && query.kind === "rows" ? { relation: query.relation, spec: {} } : undefined;
    const drawn =
      own ??
      chosenFigure(catalog, query, Array.isArray(answer) ? answer.length : 0) ??
      (given.kind && rowsBehind(catalog, query));
    if (!drawn) {
      const figure = await amongRows(catalog, plan, reply, given, signal);
      return { ...figure, width: given.width, notes: [...figure.notes, ...unmet(figure, given)] };
    }
    if (query.kind !== "rows" || drawn.relation !== query.relation)
      await refuseDoubts(catalog, planOf({ kind: "rows", relation: drawn.relation }), signal);
    const spec = settled({ ...drawn.spec, ...given });
    const seen = await observe(catalog, drawn.relation, spec, plan.limits, signal);
    const common = {
      title: reply.reading ?? "",
      x: seen.xAxis,
      y: seen.yAxis,
      series: seen.seriesNames,
      seriesTitle: seen.seriesTitle,
      colours: seen.hasOrderedSeries ? ("ordered" as const) : undefined,
      width: spec.width,
    };
    const figure = shaped(common, seen, spec, own === undefined);
    return { ...figure, notes: [...figure.notes, ...seen.notes, ...unmet(figure, spec)] };
  });
}

/** The measured cells behind a single value, for a kind of figure that was asked for. */
function rowsBehind(catalog: Catalog, query: Query): Drawn | undefined {
  const [outer] = outerRelationsOf(query);
  const last = outer && stepsOf(outer).at(-1);
  const used = last?.kind === "aggregate" ? last.results.flatMap(({ value }) => ("of" in value ? value.of : [])) : [];
  const names = used.flatMap((one) => (one.kind === "column" ? one.name : []));
  const relation =
    last?.kind === "aggregate" && names.length > 0
      ? { kind: "project" as const, input: last.input, columns: namedColumns(names) }
      : outer;
  const [y] = relation ? ([...checkedRows(catalog, relation).columns].find(([, type]) => isMeasure(type)) ?? []) : [];
  return relation && y !== undefined ? { relation, spec: { y: [y] } } : undefined;
}

/** The answer may be the same under both readings of its file while the rows around it are not. */
async function refuseDoubts(catalog: Catalog, plan: Plan, signal?: AbortSignal): Promise<void> {
  if (!catalog.tables.some(({ doubts }) => doubts)) return;
  const { alternatives, reason } = await askPlan(catalog, plan, { signal, limit: 1, evidenceRows: 0 });
  if (alternatives.some(({ settles }) => settles))
    throw new CatatqaError("no_figure", `No figure was drawn. ${reason}`);
}

/** Says what was asked for and has no place in this figure. */
function unmet(figure: Figure, { kind, fit, pareto, logX, errorBars }: FigureSpec): string[] {
  const marks = "points" in figure ? figure.points : figure.kind === "bars" ? figure.bars : [];
  return [
    kind && kind !== figure.kind && `The answer has no numbers for the kind "${kind}".`,
    fit &&
      !("fits" in figure && figure.fits?.length) &&
      "No line is fitted: that takes a line or a scatter of the answer's own rows, at two or more x.",
    pareto && !("front" in figure) && "A Pareto front is drawn only on a line or a scatter.",
    logX && !figure.x.isLog && "The x axis holds labels or dates, so it has no log scale.",
    errorBars &&
      !marks.some(({ error }) => error !== undefined) &&
      "There are no error bars, since no point has repeats or a ±.",
  ].filter((note) => typeof note === "string");
}

function settled(spec: FigureSpec): FigureSpec {
  const kind = spec.kind ?? (spec.x === undefined ? "histogram" : undefined);
  if (kind === "heatmap" && (!spec.x || !spec.series))
    throw new CatatqaError("no_figure", "A heat map needs an answer with two keys. Choose another kind.");
  if ((kind === "line" || kind === "scatter") && !spec.x)
    throw new CatatqaError("no_figure", "The answer has nothing for the x axis. Choose another kind.");
  return { ...spec, kind, x: kind === "histogram" ? undefined : spec.x };
}

function shaped(
  common: Omit<Figure, "kind" | "notes">,
  seen: Observations,
  spec: FigureSpec,
  isChosen: boolean,
): Figure {
  const kind = spec.kind ?? (seen.xType === "text" ? "bars" : undefined);
  if (kind === "histogram")
    return { ...common, kind, x: seen.yAxis, y: { title: "Rows", isLog: spec.logY }, bins: binsOf(seen), notes: [] };
  if (kind === undefined || kind === "line" || kind === "scatter") {
    if (seen.xType === "text")
      throw new CatatqaError(
        "no_figure",
        `"${spec.x}" holds labels, so it cannot be the axis of a ${kind}. Draw bars or a box plot.`,
      );
    return { ...common, ...pointsOf(seen, spec) };
  }
  const { groups, cells, notes } = cellsOf(
    seen,
    kind,
    kind === "bars" && isChosen && !seen.isGrouped && seen.xType === "text" && !spec.series,
  );
  if (kind === "box") {
    const whiskers = "Boxes are the quartiles, and whiskers reach the last value within 1.5 times their range.";
    return { ...common, kind, groups, boxes: cells.map(boxOf), notes: [whiskers, ...notes] };
  }
  const isAveraged = cells.some(({ values }) => values.length > 1);
  const meaning =
    kind === "bars" ? "A bar is the mean of its rows, and its error bar their SD." : "A cell is the mean of its rows.";
  return { ...common, kind, groups, bars: cells.map(barOf), notes: isAveraged ? [meaning, ...notes] : notes };
}
