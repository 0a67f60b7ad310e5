// Lines and scatters. Fits and fronts come from every point, and only then are the points thinned.
import type { FigureOf, Point } from "../../figure/figure.ts";
import type { FigureSpec } from "../../figure/spec.ts";
import { grouped } from "../../support/words.ts";
import type { Observations } from "./observations.ts";

const MOST_POINTS = 6000;
const MOST_FITS_IN_WORDS = 8;

type Drawn = Pick<FigureOf<"line" | "scatter">, "kind" | "points" | "fits" | "front" | "notes">;
type Scaled = (value: number) => number;

export function meanAndSd(values: readonly number[]): { y: number; error?: number } {
  const y = values.reduce((sum, value) => sum + value, 0) / values.length;
  const squares = values.reduce((sum, value) => sum + (value - y) ** 2, 0);
  return values.length > 1 ? { y, error: Math.sqrt(squares / (values.length - 1)) } : { y };
}

export function extentOf(values: Iterable<number>): [number, number] {
  let [low, high] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (const value of values) [low, high] = [Math.min(low, value), Math.max(high, value)];
  return [low, high];
}

export function pointsOf(seen: Observations, { kind: asked, fit, pareto }: FigureSpec): Drawn {
  const curves: Point[][] = seen.seriesNames.map(() => []);
  for (const [at, y] of seen.y.entries()) {
    const series = seen.series[at] ?? 0;
    curves[series]?.push({ x: Number(seen.x[at]), y, series, error: seen.error[at] });
  }
  for (const curve of curves) curve.sort((a, b) => a.x - b.x);
  const levels = curves.map(byX);
  const kind = asked === "line" || asked === "scatter" ? asked : isCurves(levels, seen) ? "line" : "scatter";
  const isAveraged = kind === "line" && levels.flat().length < seen.y.length;
  const shown = isAveraged
    ? levels.map((curve) =>
        curve.map((same) =>
          same.length > 1 ? { ...(same[0] as Point), ...meanAndSd(same.map(({ y }) => y)) } : (same[0] as Point),
        ),
      )
    : curves;
  const [across, up] = [seen.xAxis, seen.yAxis].map(({ isLog }): Scaled => (isLog ? Math.log10 : (value) => value)) as [
    Scaled,
    Scaled,
  ];
  const count = shown.reduce((sum, { length }) => sum + length, 0);
  const points =
    count <= MOST_POINTS
      ? shown.flat()
      : kind === "line"
        ? shown.flatMap((curve) => outline(curve, across, MOST_POINTS / shown.length))
        : spreadOut(shown.flat(), across, up);
  const fits = fit ? curves.flatMap((curve) => fitted(curve, across, up, seen) ?? []) : [];
  const notes = [
    ...(isAveraged ? ["Where rows share an x, the point is their mean and the error bar their SD."] : []),
    ...(points.length < count
      ? [
          `Of ${grouped(count)} points, ${grouped(points.length)} are drawn, which keep the outline but not the density.`,
        ]
      : []),
    ...fits.slice(0, MOST_FITS_IN_WORDS).map(({ words }) => words),
    ...(pareto
      ? [
          `The front joins the points that no other beats on both the ${pareto.x} ${seen.xAxis.title} and the ${pareto.y} ${seen.yAxis.title}.`,
        ]
      : []),
  ];
  return {
    kind,
    points,
    fits: fits.flatMap(({ ends }) => ends),
    front: pareto && frontOf(curves.flat(), pareto),
    notes,
  };
}

function byX(curve: readonly Point[]): Point[][] {
  const levels: Point[][] = [];
  for (const point of curve) {
    const last = levels.at(-1);
    if (last?.[0]?.x === point.x) last.push(point);
    else levels.push([point]);
  }
  return levels;
}

/** Points are joined where x was stepped or swept, and not where it was measured as y was. */
function isCurves(levels: readonly Point[][][], { isGrouped, seriesTitle, xAxis, y }: Observations): boolean {
  const count = levels.reduce((sum, { length }) => sum + length, 0);
  // Rows that share an x may be different samples, so they are averaged only within a series that was named.
  if (count < y.length && seriesTitle === undefined) return false;
  if (isGrouped || xAxis.isDate) return true;
  const steps = levels.flatMap((curve) =>
    curve.slice(1).map(([point], at) => Number(((point?.x ?? 0) - (curve[at]?.[0]?.x ?? 0)).toPrecision(3))),
  );
  const isStepped = new Set(steps).size <= Math.max(2, Math.min(4, steps.length / 3)) && count > levels.length;
  if (count < y.length)
    return isStepped && levels.every((curve) => curve.every(({ length }) => length * 4 >= y.length / count));
  const turns = levels.flatMap((curve) =>
    curve
      .slice(2)
      .filter(
        ([point], at) =>
          ((point?.y ?? 0) - (curve[at + 1]?.[0]?.y ?? 0)) * ((curve[at + 1]?.[0]?.y ?? 0) - (curve[at]?.[0]?.y ?? 0)) <
          0,
      ),
  );
  return isStepped || turns.length <= (count - 2 * levels.length) / 4;
}

/** The lowest and the highest point of each narrow strip, so that no spike is lost. */
function outline(curve: readonly Point[], across: Scaled, most: number): Point[] {
  const strips = Math.max(20, Math.min(1000, Math.floor(most / 2)));
  const [first, last] = [across(curve[0]?.x ?? 0), across(curve.at(-1)?.x ?? 0)];
  const ends = new Map<number, [Point, Point]>();
  for (const point of curve) {
    const strip = Math.floor((strips * (across(point.x) - first)) / (last - first || 1));
    const [low, high] = ends.get(strip) ?? [point, point];
    ends.set(strip, [point.y < low.y ? point : low, point.y > high.y ? point : high]);
  }
  return [...ends.values()].flatMap((pair) => [...new Set(pair)].sort((a, b) => a.x - b.x));
}

/** One point from each small square that has any, so that no outlier is lost. Series take turns at being that one. */
function spreadOut(points: readonly Point[], across: Scaled, up: Scaled): Point[] {
  const [[left, right], [foot, top]] = [
    extentOf(points.map(({ x }) => across(x))),
    extentOf(points.map(({ y }) => up(y))),
  ];
  const side = Math.floor(Math.sqrt(2 * MOST_POINTS));
  const squares = new Map<number, [Point, number]>();
  for (const [at, point] of points.entries()) {
    const square =
      Math.floor((side * (across(point.x) - left)) / (right - left || 1)) * (side + 1) +
      Math.floor((side * (up(point.y) - foot)) / (top - foot || 1));
    const lot = Math.imul(at + 1, 2654435761) >>> 0;
    if (lot >= (squares.get(square)?.[1] ?? 0)) squares.set(square, [point, lot]);
  }
  return [...squares.values()].map(([point]) => point);
}

function fitted(
  curve: readonly Point[],
  across: Scaled,
  up: Scaled,
  seen: Observations,
): { ends: Point[]; words: string } | undefined {
  const [first, last] = [curve[0], curve.at(-1)];
  if (!first || !last || first.x === last.x) return undefined;
  const perX = seen.xAxis.isDate ? 864e5 : 1;
  const [xs, ys] = [curve.map(({ x }) => across(x) / perX), curve.map(({ y }) => up(y))];
  const [meanX, meanY] = [meanAndSd(xs).y, meanAndSd(ys).y];
  let [xx, xy, yy] = [0, 0, 0];
  for (const [at, x] of xs.entries()) {
    const [dx, dy] = [x - meanX, (ys[at] ?? 0) - meanY];
    [xx, xy, yy] = [xx + dx * dx, xy + dx * dy, yy + dy * dy];
  }
  const [slope, intercept] = [xy / xx, meanY - (xy / xx) * meanX];
  const ends = [first, last].map(({ x, series }) => {
    const level = intercept + (slope * across(x)) / perX;
    return { x, series, y: seen.yAxis.isLog ? 10 ** level : level };
  });
  const digits = (value: number): number => Number(value.toPrecision(4));
  const [x, y] = [
    seen.xAxis.isDate ? "(days since 1970)" : seen.xAxis.isLog ? "log10(x)" : "x",
    seen.yAxis.isLog ? "log10(y)" : "y",
  ];
  const name = seen.seriesNames[first.series];
  const line = `${y} = ${digits(slope)} ${x} ${intercept < 0 ? "-" : "+"} ${digits(Math.abs(intercept))}`;
  return {
    ends,
    words: `Fit${name ? ` of ${name}` : ""}: ${line} (${yy > 0 ? `R² = ${digits((xy * xy) / (xx * yy))}, ` : ""}n = ${grouped(curve.length)}).`,
  };
}

function frontOf(points: Point[], better: NonNullable<FigureSpec["pareto"]>): Point[] {
  const [byX, byY] = [better.x, better.y].map((order) => (order === "highest" ? 1 : -1)) as [number, number];
  const front: Point[] = [];
  for (const point of points.sort((a, b) => byX * (b.x - a.x) || byY * (b.y - a.y))) {
    const last = front.at(-1);
    if (!last || byY * (point.y - last.y) > 0) front.push(point);
  }
  return front.length > MOST_POINTS
    ? outline(
        front.sort((a, b) => a.x - b.x),
        (x) => x,
        MOST_POINTS,
      )
    : front;
}
