import * as Plot from "@observablehq/plot";
import { FAILED_STAGES } from "../../evaluate/metrics.ts";
import type { ReportRun } from "../runs.ts";
import { rightAnswers } from "../tables/run-tables.ts";
import { LOSS_NAMES } from "../words.ts";
import { type Drawing, label, marginFor, plotted, withLegend } from "./drawing.ts";

const RIGHT = "#0072b2";
/** Light enough to carry dark text, and unlike their neighbours in lightness as well as hue. */
const LOSS_COLOURS = ["#e69f00", "#f0e442", "#cc79a7", "#8fd0f5", "#e8793a", "#c3cad4", "#3dbb94"];

/** For each run, the share of answers that are right, and the shares lost at each stage in turn. */
export function drawLosses(allRuns: readonly ReportRun[]): Drawing | undefined {
  const runs = allRuns.filter((run) => rightAnswers(run) !== undefined);
  if (runs.length === 0) return undefined;
  const parts = [
    { name: "Right", colour: RIGHT, countIn: rightAnswers },
    ...FAILED_STAGES.map((stage, at) => ({
      name: LOSS_NAMES[stage],
      colour: LOSS_COLOURS[at] ?? RIGHT,
      countIn: (run: ReportRun) => run.summary.failedStages[stage],
    })),
  ].filter(({ countIn }) => runs.some(countIn));
  const segments = runs.flatMap((run, y) => {
    let end = 0;
    return parts.map(({ colour, countIn }) => {
      const share = (countIn(run) ?? 0) / (run.summary.scores.overall.answer_acc?.n ?? 1);
      end += share;
      return { y, colour, share, start: end - share, end };
    });
  });
  const names = runs.map(({ name }) => label(name));
  const drawing = plotted(runs.length * 42 + 46, {
    marginLeft: marginFor(names),
    marginRight: 20,
    marginTop: 4,
    marginBottom: 42,
    x: {
      domain: [0, 1],
      ticks: 5,
      tickFormat: ".0%",
      label: "Share of answers",
      labelAnchor: "center",
      labelArrow: false,
    },
    y: { type: "band", padding: 0.25, tickSize: 0, tickFormat: (y) => names[y], label: null },
    color: { type: "identity" },
    marks: [
      Plot.barX(
        segments.filter(({ share }) => share > 0),
        { y: "y", x1: "start", x2: "end", fill: "colour", insetRight: 1 },
      ),
      Plot.text(
        segments.filter(({ share }) => share >= 0.07),
        {
          y: "y",
          x: ({ start, end }) => (start + end) / 2,
          text: ({ share }) => `${Math.round(share * 100)}%`,
          fill: ({ colour }) => (colour === RIGHT ? "#fff" : "#111"),
        },
      ),
    ],
  });
  return withLegend(drawing, parts);
}
