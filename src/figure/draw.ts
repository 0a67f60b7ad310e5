// A figure as SVG text. It needs only a document, so the command and the browser share it.
import { frame, type Markish, plot, type ScaleOptions } from "@observablehq/plot";
import { escaped } from "../support/markup.ts";
import { type Ticked, ticked } from "./axes.ts";
import type { Figure, FigureOf } from "./figure.ts";
import { FONT_SIZE, fitted, typeset, typesetTitle, widthOf, withShiftedDigits, wrapped } from "./labels.ts";
import { legendOf, rampLegend, type Strip } from "./legend.ts";
import { barMarks, boxMarks, heatMarks, histogramMarks, pointMarks, type Turn } from "./marks.ts";

export const MILLIMETRES = { single: 85, double: 175 };
export const FONTS = ["Arial", "Helvetica", "Liberation Sans", "DejaVu Sans"];

const PER_MILLIMETRE = 96 / 25.4;
const HEIGHTS = { single: 185, double: 290 };
const LINE = FONT_SIZE + 2;

/** The room inside the axes, and what goes there. */
interface Layout {
  x: Ticked;
  y: Ticked;
  titles: [x: string, y: string];
  height: number;
  marks: Markish[];
  /** The labels under it are too wide to stand level. */
  isSlanted?: boolean;
  key?: (left: number, right: number) => Strip;
}

/** With `inPage`, it takes the page's text colour and width. Otherwise it is a file: black on white, at its size in print. */
export function drawFigure(figure: Figure, document: Document, { inPage = false } = {}): string {
  const size = figure.width ?? "single";
  const width = Math.round(MILLIMETRES[size] * PER_MILLIMETRE);
  const { x, y, titles, height, marks, isSlanted, key } = layoutOf(figure, width, HEIGHTS[size]);
  const yTitle = titles[1] ? wrapped(typesetTitle(titles[1]), height + 10) : [];
  const left = Math.ceil(Math.max(yTitle.length * LINE + y.widest + 12, isSlanted ? 0.72 * x.widest : 0));
  const right = width - Math.ceil(isSlanted ? 6 : Math.max(6, Math.min(x.widest / 2 + 2, 26)));
  const xTitle = titles[0] ? wrapped(typesetTitle(titles[0]), width - 8) : [];
  const below = Math.ceil(isSlanted ? 0.72 * x.widest + 16 : figure.x.isDate ? 30 : 18);
  const legend = key ? key(left, right) : legendOf(figure, Math.min(left, 40), width);
  const ticks = { tickSize: 3, tickPadding: 2 };
  const svg = plot({
    document,
    width,
    height: height + 7 + below,
    marginTop: 7,
    marginBottom: below,
    marginLeft: left,
    marginRight: width - right,
    x: { ...ticks, ...x.options, ...(isSlanted && { tickRotate: -45 }) },
    y: { ...ticks, ...y.options },
    color: { type: "identity" },
    marks: [...marks, frame({ strokeWidth: 0.8 })],
  });
  svg.querySelector("style")?.remove();
  // These only name Plot's marks, and the figure as a whole has a title.
  for (const mark of svg.querySelectorAll("[aria-label]")) mark.removeAttribute("aria-label");
  const inner = svg.innerHTML
    .replace(/="[-\d.,a-zA-Z() ]+"/g, (value) => value.replace(/(\.\d{2})\d+(?![\de])/g, "$1"))
    .replaceAll("&nbsp;", " ");
  const foot = height + 7 + below;
  const middle = Math.min((left + right) / 2, width - 4 - Math.max(0, ...xTitle.map(widthOf)) / 2);
  const words = [
    ...xTitle.map((line, at) => `<text x="${middle.toFixed(1)}" y="${foot + 9 + at * LINE}">${escaped(line)}</text>`),
    ...yTitle.map(
      (line, at) =>
        `<text transform="translate(${10 + at * LINE},${7 + height / 2}) rotate(-90)">${escaped(line)}</text>`,
    ),
  ];
  const whole = legend.height + foot + xTitle.length * LINE + 2;
  const body = withShiftedDigits(
    `${legend.body}<g text-anchor="middle" transform="translate(0,${legend.height})">${inner}${words.join("")}</g>`,
  );
  const about = `<title>${escaped(figure.title)}</title>${figure.notes.length > 0 ? `<desc>${escaped(figure.notes.join(" "))}</desc>` : ""}`;
  const common = `xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${whole}" role="img" font-family="${FONTS.join(", ")}, sans-serif" font-size="${FONT_SIZE}"`;
  if (inPage) return `<svg ${common} fill="currentColor">${about}${body}</svg>`;
  const inPrint = `width="${MILLIMETRES[size]}mm" height="${((whole * MILLIMETRES[size]) / width).toFixed(2)}mm"`;
  const content = `${about}<rect width="${width}" height="${whole}" fill="#fff"/>${body.replaceAll('="currentColor"', '="#000"')}`;
  return `<?xml version="1.0" encoding="UTF-8"?>\n<svg ${common} ${inPrint} fill="#000">${content}</svg>\n`;
}

function layoutOf(figure: Figure, width: number, height: number): Layout {
  if (figure.kind === "bars" || figure.kind === "box") return groupedLayout(figure, width, height);
  if (figure.kind === "heatmap") return heatLayout(figure, width, height);
  const titles: Layout["titles"] = [figure.x.title, figure.y.title];
  if (figure.kind === "histogram") {
    const { bins, marker } = figure;
    const x = ticked(
      figure.x,
      [
        ...bins.flatMap(({ from, to }) =>
          bins.length > 1 || figure.x.isLog ? [from, to] : [2 * from - to, 2 * to - from],
        ),
        ...(marker ? [marker.value] : []),
      ],
      width - 70,
      true,
    );
    const y = ticked(
      figure.y,
      [figure.y.isLog ? 0.5 : 0, 4, ...bins.map(({ rows }) => rows * (marker ? 1.12 : 1.03))],
      height,
      false,
    );
    return { x, y, titles, height, marks: histogramMarks(figure, floorOf(y)) };
  }
  const x = inset(
    ticked(
      figure.x,
      figure.points.map(({ x }) => x),
      width - 70,
      true,
    ),
  );
  const y = inset(ticked(figure.y, figure.points.flatMap(endsOf), height, false));
  return { x, y, titles, height, marks: pointMarks(figure, floorOf(y)) };
}

const endsOf = ({ y, error = 0 }: { y: number; error?: number }): number[] => [y, y - error, y + error];
const floorOf = ({ options }: Ticked): number => (options.domain as number[])[0] ?? 0;
const inset = (axis: Ticked): Ticked => ({ ...axis, options: { ...axis.options, inset: 6 } });

/** Labels for places 0, 1 and so on, of which only as many are shown as have `room`. */
function labelled(names: readonly string[], widest: number, room: number, options: ScaleOptions): Ticked {
  const labels = names.map((name) => fitted(typeset(name), widest));
  const step = Math.ceil((names.length * LINE) / room);
  const ticks = labels.flatMap((_, at) => (at % step === 0 ? at : []));
  return {
    options: { ...options, ticks, tickFormat: (at: number) => labels[at], label: null },
    widest: Math.max(0, ...labels.map(widthOf)),
  };
}

/** Bars and boxes lie on their sides where their labels do not fit under them. */
function groupedLayout(figure: FigureOf<"bars" | "box">, width: number, usual: number): Layout {
  const { groups, series } = figure;
  const values =
    figure.kind === "box"
      ? figure.boxes.flatMap(({ levels, outliers }) => [...levels, ...outliers])
      : figure.bars.flatMap(endsOf).map((value) => value * 1.03);
  if (figure.kind === "bars") values.push(figure.y.isLog ? Math.min(...values.filter((value) => value > 0)) / 2 : 0);
  const isUpright = groups.every((name) => widthOf(typeset(name)) + 3 < (width - 60) / groups.length);
  const height = isUpright
    ? usual
    : Math.min(760, Math.max(70, groups.length * Math.max(14, 7 * series.length + 4) + 10));
  const margin = groups.length === 1 ? 1 : 0.6;
  const domain = [-margin, groups.length - 1 + margin];
  const places = labelled(groups, isUpright ? width : width * 0.42, isUpright ? width * LINE : height, {
    domain: isUpright ? domain : domain.toReversed(),
  });
  const plain = ticked(figure.y, values, isUpright ? height : width - places.widest - 50, !isUpright);
  const levels = figure.kind === "box" ? inset(plain) : plain;
  const turn: Turn = (across, along) => (isUpright ? [across, along] : [along, across]);
  const [x, y] = turn(isUpright ? { ...places, widest: 0 } : places, levels);
  const marks = figure.kind === "box" ? boxMarks(figure, turn) : barMarks(figure, turn, floorOf(levels));
  return { x, y, titles: turn(figure.x.title, figure.y.title), height, marks };
}

function heatLayout(figure: FigureOf<"heatmap">, width: number, usual: number): Layout {
  const { groups, series, bars } = figure;
  const band = (names: readonly string[]): ScaleOptions => ({
    type: "band",
    domain: names.map((_, at) => at),
    padding: 0,
    round: false,
  });
  const height = Math.min(2 * usual, Math.max(Math.min(usual, 34 * series.length), 13 * series.length, 60));
  const y = labelled(series, width * 0.33, height, { ...band(series), reverse: figure.colours === "ordered" });
  const across = width - y.widest - 50;
  const x = labelled(groups, 80, across * 0.8, band(groups));
  const levels = ticked(
    figure.y,
    bars.map(({ y }) => y),
    across,
    true,
  );
  const spaced = (value: number): number => (figure.y.isLog ? Math.log(value) : value);
  const [low = 0, high = 1] = (levels.options.domain as number[]).map(spaced);
  const shareOf = (value: number): number => (spaced(value) - low) / (high - low);
  return {
    x,
    y,
    titles: [figure.x.title, figure.seriesTitle ?? ""],
    height,
    isSlanted: x.widest + 2 > across / (x.options.ticks as number[]).length,
    marks: heatMarks(figure, shareOf, [across / groups.length, height / series.length]),
    key: (left, right) => rampLegend(figure.y.title, levels, shareOf, left, right - levels.widest / 2),
  };
}
