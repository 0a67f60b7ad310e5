// Bars, boxes, heat maps and histograms.
import { roundWidth } from "../../engine/plot-data.ts";
import type { Bar, Bin, Box } from "../../figure/figure.ts";
import { CatatqaError } from "../../support/errors.ts";
import { grouped } from "../../support/words.ts";
import { compareCells, type Observations } from "./observations.ts";
import { extentOf, meanAndSd } from "./points.ts";

const MOST = { bars: 60, box: 60, heatmap: 200 };
const MOST_OUTLIERS = 100;

interface Cell {
  group: number;
  series: number;
  values: number[];
  error?: number;
}

/** The values of each group in each series. With `isApart`, rows that share a label stay apart, as in a ranking. */
export function cellsOf(
  seen: Observations,
  kind: keyof typeof MOST,
  isApart = false,
): { groups: string[]; cells: Cell[]; notes: string[] } {
  const keys = isApart ? seen.x : [...new Set(seen.x)];
  if (!seen.isRanked && !isApart) keys.sort(compareCells);
  if (seen.seriesNames.length > MOST[kind] || (kind === "heatmap" && keys.length > MOST.heatmap))
    throw new CatatqaError(
      "no_figure",
      `The figure would have more than ${MOST[kind]} rows or columns. Add a condition, or use bins.`,
    );
  const places = new Map(keys.map((key, at) => [key, at]));
  const found = new Map<number, Cell>();
  for (const [at, value] of seen.y.entries()) {
    const [group, series] = [isApart ? at : (places.get(seen.x[at] ?? "") ?? 0), seen.series[at] ?? 0];
    const place = group * seen.seriesNames.length + series;
    const cell = found.get(place) ?? { group, series, values: [], error: seen.error[at] };
    found.set(place, cell).get(place)?.values.push(value);
  }
  const cells = [...found.values()];
  if (keys.length <= MOST[kind]) return { groups: keys.map(String), cells, notes: [] };
  const isInOrder = seen.isRanked || seen.xType !== "text";
  const ranked = isInOrder
    ? cells.toSorted((a, b) => a.group - b.group)
    : cells.map((cell) => ({ ...cell, mean: meanAndSd(cell.values).y })).sort((a, b) => b.mean - a.mean);
  const kept = [...new Set(ranked.map(({ group }) => group))].slice(0, MOST[kind]);
  return {
    groups: kept.map((group) => String(keys[group])),
    cells: cells.flatMap((cell) => (kept.includes(cell.group) ? { ...cell, group: kept.indexOf(cell.group) } : [])),
    notes: [`Only the ${isInOrder ? "first" : "highest"} ${MOST[kind]} of ${grouped(keys.length)} groups are drawn.`],
  };
}

export function barOf({ values, ...cell }: Cell): Bar {
  return { ...cell, ...meanAndSd(values) };
}

export function boxOf({ group, series, values }: Cell): Box {
  const sorted = Float64Array.from(values).sort();
  const quantile = (share: number): number => {
    const place = share * (sorted.length - 1);
    const [below = 0, above = 0] = [sorted[Math.floor(place)], sorted[Math.ceil(place)]];
    return below + (above - below) * (place % 1);
  };
  const [lower, upper] = [quantile(0.25), quantile(0.75)];
  const isInside = (value: number): boolean =>
    value >= lower - 1.5 * (upper - lower) && value <= upper + 1.5 * (upper - lower);
  const outside = [...new Set(sorted.filter((value) => !isInside(value)))];
  const [low, high] = extentOf(outside);
  const strips = new Map(
    outside.map((value) => [Math.round((MOST_OUTLIERS * (value - low)) / (high - low || 1)), value]),
  );
  const outliers = outside.length > MOST_OUTLIERS ? [low, ...strips.values()] : outside;
  return {
    group,
    series,
    levels: [sorted.find(isInside) ?? lower, lower, quantile(0.5), upper, sorted.findLast(isInside) ?? upper],
    outliers,
  };
}

/** Bins of a round width, which on a log scale are even there. */
export function binsOf({ y, series, yAxis: { isLog } }: Observations): Bin[] {
  const values = isLog ? y.map(Math.log10) : y;
  const [low, high] = extentOf(values);
  const count = Math.min(50, Math.max(8, Math.ceil(1.5 * Math.sqrt(values.length))));
  const width = Math.max(
    roundWidth((high - low || Math.abs(high) || 1) / count),
    !isLog && y.every(Number.isInteger) ? 1 : 0,
  );
  const edge = (bin: number): number => (isLog ? 10 ** (bin * width) : Number((bin * width).toPrecision(15)));
  const bins = new Map<string, Bin>();
  for (const [at, value] of values.entries()) {
    const place = Math.floor(value / width + 1e-9);
    const key = `${series[at]} ${place}`;
    const bin = bins.get(key) ?? { from: edge(place), to: edge(place + 1), rows: 0, series: series[at] ?? 0 };
    bin.rows++;
    bins.set(key, bin);
  }
  return [...bins.values()].sort((a, b) => a.series - b.series || a.from - b.from);
}
