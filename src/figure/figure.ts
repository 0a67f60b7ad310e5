// All that drawing needs, as plain JSON, so that the command and the browser draw from the same.
import type { FigureStyle } from "./spec.ts";

export interface Axis {
  /** With its unit. */
  title: string;
  isLog?: boolean;
  /** Its numbers are milliseconds since 1970. */
  isDate?: boolean;
}

/** `series` is a place in the figure's own list. */
export interface Point {
  x: number;
  y: number;
  series: number;
  error?: number;
}

/** `group` is a place in `groups`. */
export interface Bar extends Omit<Point, "x"> {
  group: number;
}

export interface Box {
  group: number;
  series: number;
  /** The lower whisker, the three quartiles and the upper whisker. */
  levels: [number, number, number, number, number];
  outliers: number[];
}

export interface Bin {
  from: number;
  to: number;
  rows: number;
  series: number;
}

interface Common extends Pick<FigureStyle, "width"> {
  /** What it shows, for those who cannot see it. */
  title: string;
  x: Axis;
  y: Axis;
  series: string[];
  seriesTitle?: string;
  /** `ordered` series are values of one quantity. With `context`, the first is the rows that the answer is not about. */
  colours?: "ordered" | "context";
  /** What its caption must say, such as what the error bars are and which rows are left out. */
  notes: string[];
}

export type Figure = Common &
  (
    | { kind: "line" | "scatter"; points: Point[]; fits?: Point[]; front?: Point[] }
    | { kind: "bars"; groups: string[]; bars: Bar[] }
    | { kind: "box"; groups: string[]; boxes: Box[] }
    | { kind: "histogram"; bins: Bin[]; marker?: { value: number; label: string } }
    /** `y` is the axis of its colours, and `series` are its rows. */
    | { kind: "heatmap"; groups: string[]; bars: Bar[] }
  );

export type FigureOf<Kind extends Figure["kind"]> = Figure & { kind: Kind };
