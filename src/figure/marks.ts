// What each kind of figure puts inside its axes.
import { areaY, cell, line, link, type Markish, rect, ruleX, text } from "@observablehq/plot";
import { rampAt } from "./axes.ts";
import type { Figure, FigureOf, Point } from "./figure.ts";
import { FONT_SIZE, widthOf } from "./labels.ts";
import { seriesMark } from "./legend.ts";

const SVG = "http://www.w3.org/2000/svg";
/** A line with more points than this shows none of them. */
const MOST_MARKED = 60;
const GROUP_WIDTH = 0.76;

/** Places things by their group and their level, whichever way the figure is turned. */
export type Turn = <T>(groups: T, levels: T) => [x: T, y: T];

const colourIn = (figure: Figure) => (one: { series: number }) => seriesMark(figure, one.series).colour;

function shapes(figure: Figure, points: readonly Point[], size: (point: Point) => number, opacity = 1): Markish {
  return (_index, scales, _values, _dimensions, { document }) => {
    const group = document.createElementNS(SVG, "g");
    const marks = new Map([...new Set(points.map(({ series }) => series))].map((at) => [at, seriesMark(figure, at)]));
    group.setAttribute("fill-opacity", String(opacity));
    for (const point of points) {
      const path = group.appendChild(document.createElementNS(SVG, "path"));
      path.setAttribute("d", marks.get(point.series)?.shape ?? "");
      path.setAttribute("fill", marks.get(point.series)?.colour ?? "");
      path.setAttribute("transform", `translate(${scales.x?.(point.x)},${scales.y?.(point.y)}) scale(${size(point)})`);
    }
    return group;
  };
}

/** `floor` is the foot of the axis, where a bar that would pass zero on a log scale stops. */
function errorBars(
  points: readonly Point[],
  turn: Turn,
  floor: number,
  stroke: string | ((point: Point) => string),
): Markish {
  const [x1, y1] = turn<(point: Point) => number>(
    ({ x }) => x,
    ({ y, error = 0 }) => Math.max(floor, y - error),
  );
  const [x2, y2] = turn<(point: Point) => number>(
    ({ x }) => x,
    ({ y, error = 0 }) => y + error,
  );
  return (_index, scales, _values, _dimensions, { document }) => {
    const group = document.createElementNS(SVG, "g");
    for (const point of points.filter(({ error }) => error)) {
      const [from, to] = [
        `${scales.x?.(x1(point))},${scales.y?.(y1(point))}`,
        `${scales.x?.(x2(point))},${scales.y?.(y2(point))}`,
      ];
      const [cap] = turn("m-2,0h4", "m0,-2v4");
      const path = group.appendChild(document.createElementNS(SVG, "path"));
      path.setAttribute("d", `M${from}${cap}M${from}L${to}${cap}`);
      path.setAttribute("stroke", typeof stroke === "string" ? stroke : stroke(point));
      path.setAttribute("stroke-width", "0.8");
    }
    return group;
  };
}

export function pointMarks(figure: FigureOf<"line" | "scatter">, floor: number): Markish[] {
  const { kind, points, fits = [], front = [], colours } = figure;
  const stroke = colourIn(figure);
  const curve = { x: "x", y: "y", z: "series", stroke };
  const counts = figure.series.map(() => 0);
  for (const { series } of points) counts[series] = (counts[series] ?? 0) + 1;
  const marked = points.filter(({ series }) => kind === "scatter" || (counts[series] ?? 0) <= MOST_MARKED);
  const sizeFor = (count: number): number => (count > 2000 ? 0.24 : count > 300 ? 0.36 : 0.52);
  const size = ({ series }: Point): number =>
    colours === "context" && series > 0 ? 1.4 * sizeFor(counts[series] ?? 0) : sizeFor(marked.length);
  const isDense = (point: Point): boolean => (counts[point.series] ?? 0) > MOST_MARKED && kind === "line";
  const band = points.filter((point) => isDense(point) && point.error !== undefined);
  return [
    areaY(band, {
      x: "x",
      z: "series",
      y1: ({ y, error }) => Math.max(floor, y - error),
      y2: ({ y, error }) => y + error,
      fill: stroke,
      fillOpacity: 0.2,
    }),
    kind === "line" ? line(points, { ...curve, strokeWidth: points.length > 2000 ? 0.7 : 1.1 }) : null,
    errorBars(
      points.filter((point) => !isDense(point)),
      (x, y) => [x, y],
      floor,
      stroke,
    ),
    shapes(figure, marked, size, marked.length > 300 ? 0.6 : 1),
    line(fits, {
      ...curve,
      stroke: figure.series.length > 1 ? stroke : "currentColor",
      strokeWidth: 1,
      strokeDasharray: "4 2",
      clip: true,
    }),
    line(front, { x: "x", y: "y", stroke: "currentColor", strokeWidth: 0.9 }),
    shapes(figure, front, () => 0.8),
  ];
}

/** The stretch of its group's place that a series takes. */
function slotOf(
  { series: all }: Figure,
  { group, series }: { group: number; series: number },
): [number, number, number] {
  const width = GROUP_WIDTH / Math.max(1, all.length);
  const start = group - GROUP_WIDTH / 2 + series * width;
  return [start + width * 0.06, start + width / 2, start + width * 0.94];
}

function spans<T>(
  turn: Turn,
  across: (one: T) => [number, number],
  levels: (one: T) => [number, number],
): Record<"x1" | "x2" | "y1" | "y2", (one: T) => number> {
  const [x, y] = turn(across, levels);
  return { x1: (one) => x(one)[0], x2: (one) => x(one)[1], y1: (one) => y(one)[0], y2: (one) => y(one)[1] };
}

export function barMarks(figure: FigureOf<"bars">, turn: Turn, floor: number): Markish[] {
  const bars = figure.bars.map((bar) => ({ ...bar, slot: slotOf(figure, bar), x: slotOf(figure, bar)[1] }));
  const sides = spans<(typeof bars)[number]>(
    turn,
    ({ slot }) => [slot[0], slot[2]],
    ({ y }) => [Math.max(0, floor), y],
  );
  return [rect(bars, { ...sides, fill: colourIn(figure) }), errorBars(bars, turn, floor, "currentColor")];
}

export function boxMarks(figure: FigureOf<"box">, turn: Turn): Markish[] {
  const boxes = figure.boxes.map((box) => ({ ...box, slot: slotOf(figure, box) }));
  type Placed = (typeof boxes)[number];
  const [wide, thin] = [
    ({ slot }: Placed): [number, number] => [slot[0], slot[2]],
    ({ slot }: Placed): [number, number] => [slot[1], slot[1]],
  ];
  const between =
    (from: 0 | 1 | 2 | 3, to: 1 | 2 | 3 | 4) =>
    ({ levels }: Placed): [number, number] => [levels[from], levels[to]];
  const pen = { stroke: "currentColor", strokeWidth: 0.8 };
  const outliers = boxes.flatMap(({ outliers, slot, series }) =>
    outliers.map((level) => {
      const [x, y] = turn(slot[1], level);
      return { x, y, series };
    }),
  );
  return [
    link(boxes, { ...spans(turn, thin, between(0, 1)), ...pen }),
    link(boxes, { ...spans(turn, thin, between(3, 4)), ...pen }),
    rect(boxes, { ...spans(turn, wide, between(1, 3)), ...pen, fill: colourIn(figure), fillOpacity: 0.55 }),
    link(boxes, { ...spans(turn, wide, between(2, 2)), ...pen, strokeWidth: 1.6, strokeLinecap: "butt" }),
    shapes(figure, outliers, () => 0.32),
  ];
}

export function histogramMarks(figure: FigureOf<"histogram">, floor: number): Markish[] {
  const { bins, marker, series, colours } = figure;
  const isLayered = series.length > 1 && colours !== "context";
  const sides = { x1: "from", x2: "to", y1: () => Math.max(0, floor), y2: "rows", fill: colourIn(figure) };
  const markers = marker ? [marker] : [];
  const [first, last] = [Math.min(...bins.map(({ from }) => from)), Math.max(...bins.map(({ to }) => to))];
  const isLate = (marker?.value ?? 0) > (first + last) / 2;
  return [
    // The inset keeps one row visible among a million.
    rect(bins, {
      ...sides,
      insetLeft: 0.25,
      insetRight: 0.25,
      insetTop: -0.5,
      ...(isLayered && { fillOpacity: 0.3, stroke: colourIn(figure), strokeWidth: 0.7 }),
    }),
    ruleX(markers, { x: "value", stroke: "#d55e00", strokeWidth: 1.4 }),
    text(markers, {
      x: "value",
      text: "label",
      frameAnchor: "top",
      textAnchor: isLate ? "end" : "start",
      dx: isLate ? -3 : 3,
      dy: 3,
    }),
  ];
}

export function heatMarks(
  { bars }: FigureOf<"heatmap">,
  shareOf: (value: number) => number,
  room: [across: number, down: number],
): Markish[] {
  const words = ({ y }: { y: number }): string =>
    String(Number(y.toPrecision(Math.abs(y) >= 1 ? 3 : 2))).replace("-", "−");
  const hasRoom = room[1] > FONT_SIZE + 2 && bars.every((bar) => 0.8 * widthOf(words(bar)) < room[0] - 2);
  const place = { x: "group", y: "series" };
  return [
    cell(bars, { ...place, fill: ({ y }) => rampAt(shareOf(y)), inset: room[0] > 8 ? 0.3 : 0 }),
    text(hasRoom ? bars : [], {
      ...place,
      text: words,
      fontSize: 0.8 * FONT_SIZE,
      fill: ({ y }) => (shareOf(y) > 0.55 ? "#000" : "#fff"),
    }),
  ];
}
