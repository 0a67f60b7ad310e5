import { barX, type PlotOptions, plot, rectY, ruleY, text } from "@observablehq/plot";
import type { Chart } from "../../../src/ask/chart.ts";
import { shortened } from "../../../src/support/words.ts";
import { shownNumber } from "../format.ts";

type Of<Kind> = Extract<Chart, { kind: Kind }>;

const [MATCHED, OTHER] = ["var(--plot-matched)", "var(--plot-other)"];
const axis = (label: string): PlotOptions["x"] => ({
  label: shortened(label, 70),
  labelArrow: "none",
  tickSize: 0,
  tickFormat: (value: number) => (Math.abs(value) >= 1e6 ? value.toExponential() : shownNumber(value, 6)),
});
const across = (label: string): PlotOptions["x"] => ({ ...axis(label), labelAnchor: "center", ticks: 7 });

export type ProfileChart = Of<"distribution" | "counts">;

export function plotOf(chart: ProfileChart, width: number, height: number): Element {
  const frame = {
    width,
    height,
    marginTop: 26,
    marginBottom: 38,
    marginLeft: 46,
    style: { font: "inherit", fontSize: "11.5px" },
  };
  if (chart.kind === "distribution") return plot({ ...frame, ...distribution(chart) });
  const counts = chart.counts.map(({ label, rows, matched }) => ({ label, value: matched, whole: rows }));
  return plot({ ...frame, ...bars(`Rows for each ${chart.x}`, counts) });
}

function distribution({ x, bins }: Of<"distribution">): PlotOptions {
  const title = ({ from, to, rows, matched }: (typeof bins)[number]): string =>
    `${from} to ${to}: ${matched} of ${rows} rows match`;
  const common = { x1: "from", x2: "to", insetLeft: 0.5, insetRight: 0.5, title };
  return {
    x: across(x),
    y: {
      ...axis("Rows"),
      grid: true,
      ticks: 4,
      tickFormat: (count: number) =>
        Number.isInteger(count) ? count.toLocaleString("en-US", { notation: "compact" }) : "",
    },
    marks: [
      rectY(bins, { ...common, y2: "rows", y1: 0, fill: OTHER }),
      // The inset keeps one matching row visible among a million.
      rectY(
        bins.filter(({ matched }) => matched > 0),
        { ...common, y2: "matched", y1: 0, fill: MATCHED, insetTop: -1 },
      ),
      ruleY([0], { stroke: OTHER }),
    ],
  };
}

function bars(label: string, given: { label: string; value: number; whole: number }[]): PlotOptions {
  // Bars are placed by position, since two labels may be the same.
  const rows = given.map((row, place) => ({ ...row, place }));
  const names = rows.map((row) => shortened(row.label, 26));
  const words = ({ value, whole }: (typeof rows)[number]): string =>
    whole > value ? `${value} of ${whole}` : shownNumber(value, 4);
  const end = ({ value, whole }: (typeof rows)[number]): number => Math.max(value, whole, 0);
  return {
    marginTop: 2,
    marginLeft: 16 + 7 * Math.max(...names.map((name) => name.length)),
    marginRight: 12 + 7 * Math.max(...rows.map((row) => words(row).length)),
    x: { ...across(label), ticks: 5, grid: true },
    y: {
      type: "band",
      label: null,
      tickSize: 0,
      padding: rows.length < 5 ? 0.5 : 0.22,
      tickFormat: (place: number) => names[place],
    },
    marks: [
      barX(rows, { y: "place", x: "whole", fill: OTHER }),
      barX(rows, { y: "place", x: "value", fill: MATCHED, title: "label" }),
      text(rows, { y: "place", x: end, text: words, textAnchor: "start", dx: 5 }),
    ],
  };
}
