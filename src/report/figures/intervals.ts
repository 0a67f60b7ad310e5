import * as Plot from "@observablehq/plot";
import type { Estimate } from "../../evaluate/statistics.ts";
import { markOf } from "../../figure/palette.ts";
import type { ReportRun } from "../runs.ts";
import { type Drawing, label, marginFor, plotted, runLegend, shapesAt, withLegend } from "./drawing.ts";

export interface Group {
  name: string;
  scoreIn(run: ReportRun): Estimate | undefined;
}

const ROW_HEIGHT = 17;
const colourOf = ({ place }: { place: number }): string => markOf(place).colour;

/** Each run's score in each group, as a point with its interval. */
export function drawGroups(
  allRuns: readonly ReportRun[],
  allGroups: readonly Group[],
  axis: string,
): Drawing | undefined {
  const runs = allRuns.filter((run) => allGroups.some((group) => group.scoreIn(run)));
  const groups = allGroups.filter((group) => runs.some((run) => group.scoreIn(run)));
  if (groups.length === 0) return undefined;
  const rows = runs.length + 1;
  const points = groups.flatMap((group, at) =>
    runs.flatMap((run, row) => {
      const score = group.scoreIn(run);
      return score ? [{ ...score, x: score.value, y: at * rows + row + 1, place: run.place }] : [];
    }),
  );
  const bands = groups.map(({ name }, at) => ({ name: label(name), y1: at * rows, y2: (at + 1) * rows }));
  const drawing = plotted(groups.length * rows * ROW_HEIGHT + 44, {
    marginLeft: marginFor(bands.map(({ name }) => name)),
    marginRight: 46,
    marginTop: 2,
    marginBottom: 42,
    x: { domain: [0, 1], inset: 8, ticks: 5, grid: true, label: axis, labelAnchor: "center", labelArrow: false },
    y: { domain: [groups.length * rows, 0], axis: null },
    color: { type: "identity" },
    marks: [
      Plot.rect(
        bands.filter((_, at) => at % 2 === 0),
        { y1: "y1", y2: "y2", fill: "currentColor", fillOpacity: 0.045 },
      ),
      Plot.text(bands, {
        y: ({ y1, y2 }) => (y1 + y2) / 2,
        text: "name",
        frameAnchor: "left",
        textAnchor: "end",
        dx: -8,
      }),
      Plot.ruleY(points, { y: "y", x1: "low", x2: "high", stroke: colourOf, strokeWidth: 2 }),
      shapesAt(points),
      Plot.text(points, { y: "y", text: ({ x }) => x.toFixed(2), frameAnchor: "right", textAnchor: "start", dx: 8 }),
    ],
  });
  return withLegend(drawing, runLegend(runs));
}

/** Each run's answer accuracy against the tokens that a question took. */
export function drawCost(allRuns: readonly ReportRun[]): Drawing | undefined {
  const points = allRuns.flatMap((run) => {
    const score = run.summary.scores.overall.answer_acc;
    const scored = run.questions.filter(({ scores }) => scores.answer_acc !== undefined);
    const tokens = scored.reduce((sum, { usage }) => sum + usage.input + usage.output, 0);
    return score ? [{ ...score, run, place: run.place, x: tokens / scored.length, y: score.value }] : [];
  });
  if (points.length === 0) return undefined;
  const most = Math.max(10, ...points.map(({ x }) => x));
  const axis = { grid: true, ticks: 5, labelAnchor: "center", labelArrow: false } as const;
  const drawing = plotted(280, {
    marginLeft: 52,
    marginRight: 28,
    marginTop: 10,
    marginBottom: 42,
    x: { ...axis, domain: [0, most], nice: 5, inset: 12, label: "Tokens per question, input and output" },
    y: { ...axis, domain: [0, 1], label: "Answer accuracy" },
    color: { type: "identity" },
    marks: [Plot.ruleX(points, { x: "x", y1: "low", y2: "high", stroke: colourOf, strokeWidth: 2 }), shapesAt(points)],
  });
  return withLegend(drawing, runLegend(points.map(({ run }) => run)));
}
