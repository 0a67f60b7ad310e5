// Plot's own legends are HTML, which a file for a paper cannot hold.
import { escaped } from "../support/markup.ts";
import { rampAt, type Ticked } from "./axes.ts";
import type { Figure } from "./figure.ts";
import { fitted, typeset, typesetTitle, widthOf } from "./labels.ts";
import { COLOURS, GREY, markOf } from "./palette.ts";

const MOST_ENTRIES = 16;
const LINE = 13;
const RAMP_STEPS = 48;

/** Some SVG, and how far down it reaches. */
export interface Strip {
  height: number;
  body: string;
}

export function seriesMark({ series, colours }: Figure, at: number): { colour: string; shape: string } {
  if (colours === "context") return { ...markOf(0), ...(at === 0 && { colour: GREY }) };
  const isRamp = colours === "ordered" && series.length > COLOURS.length;
  return { ...markOf(at), ...(isRamp && { colour: rampAt((0.9 * at) / (series.length - 1)) }) };
}

export function legendOf(figure: Figure, left: number, width: number): Strip {
  const { series, seriesTitle, kind, colours } = figure;
  if (series.length < 2 && !seriesTitle) return { height: 0, body: "" };
  const step = colours === "ordered" ? Math.ceil(series.length / MOST_ENTRIES) : 1;
  const shown = series
    .flatMap((name, at) => (at % step === 0 ? { name: typeset(name), at } : []))
    .slice(0, MOST_ENTRIES);
  const entries: { name: string; at?: number }[] = [
    ...(seriesTitle ? [{ name: `${typesetTitle(seriesTitle)}:` }] : []),
    ...shown,
    ...(shown.length < series.length ? [{ name: `and ${series.length - shown.length} more` }] : []),
  ];
  let [x, y] = [left, 10];
  const items = entries.map(({ name, at }) => {
    const text = fitted(name, width - left - 14);
    const indent = at === undefined ? 0 : 11;
    if (x > left && x + indent + widthOf(text) > width) [x, y] = [left, y + LINE];
    const start = x;
    x += indent + widthOf(text) + 7;
    const words = `<text x="${(start + indent).toFixed(1)}" y="${y}">${escaped(text)}</text>`;
    if (at === undefined) return words;
    const { colour, shape } = seriesMark(figure, at);
    const path = kind === "line" || kind === "scatter" ? shape : "M-5,-5h10v10h-10Z";
    return `<path transform="translate(${(start + 4).toFixed(1)},${y - 3.5}) scale(0.72)" d="${path}" fill="${colour}"/>${words}`;
  });
  return { height: y + 3, body: items.join("") };
}

/** The key to a heat map's colours. `shareOf` places a value on it. */
export function rampLegend(
  title: string,
  { options }: Ticked,
  shareOf: (value: number) => number,
  left: number,
  right: number,
): Strip {
  const at = (share: number): string => (left + share * (right - left)).toFixed(1);
  const steps = Array.from({ length: RAMP_STEPS }, (_, step) => {
    const width = ((right - left) / RAMP_STEPS + 0.4).toFixed(1);
    return `<rect x="${at(step / RAMP_STEPS)}" y="15" width="${width}" height="7" fill="${rampAt((step + 0.5) / RAMP_STEPS)}"/>`;
  });
  const format = options.tickFormat as (value: number) => string;
  const ticks = (options.ticks as number[]).map(
    (tick) => `<text x="${at(shareOf(tick))}" y="33">${format(tick)}</text>`,
  );
  const words = `<text x="${at(0.5)}" y="10">${escaped(fitted(typesetTitle(title), right - left + 20))}</text>`;
  return { height: 35, body: `<g text-anchor="middle">${words}${steps.join("")}${ticks.join("")}</g>` };
}
