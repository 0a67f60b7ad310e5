import * as Plot from "@observablehq/plot";
import { parseHTML } from "linkedom";
import { markOf } from "../../figure/palette.ts";
import { escaped, withoutControls } from "../../support/markup.ts";
import { shortened } from "../../support/words.ts";
import type { ReportRun } from "../runs.ts";

/** The inside of an SVG. Text and rules use `currentColor`, so that it suits a light or a dark page. */
export interface Drawing {
  height: number;
  body: string;
}

export interface LegendEntry {
  name: string;
  colour: string;
  /** An SVG path around the origin. The default is a square. */
  shape?: string;
}

export const WIDTH = 560;
const FONT = 'font-family="Helvetica, Arial, sans-serif" font-size="12"';
const CHARACTER_WIDTH = 6.6;

export function runLegend(runs: readonly ReportRun[]): LegendEntry[] {
  return runs.map(({ name, place }) => ({ name, ...markOf(place) }));
}

/** A user's text, cut to one short line. */
export function label(text: string, length = 26): string {
  return withoutControls(shortened(text.replace(/\s+/g, " "), length));
}

export function marginFor(labels: readonly string[]): number {
  return 16 + Math.ceil(CHARACTER_WIDTH * Math.max(0, ...labels.map((text) => text.length)));
}

/** A mark that puts a run's shape at each of the points. */
export function shapesAt<T extends { x: number; y: number; place: number }>(points: T[]): Plot.Markish {
  return (_index, scales, _values, _dimensions, { document }) => {
    const group = document.createElementNS("http://www.w3.org/2000/svg", "g");
    for (const { x, y, place } of points) {
      const path = group.appendChild(document.createElementNS("http://www.w3.org/2000/svg", "path"));
      path.setAttribute("d", markOf(place).shape);
      path.setAttribute("fill", markOf(place).colour);
      path.setAttribute("transform", `translate(${scales.x?.(x)},${scales.y?.(y)})`);
    }
    return group;
  };
}

export function plotted(height: number, options: Plot.PlotOptions): Drawing {
  const svg = Plot.plot({ ...options, width: WIDTH, height, document: parseHTML("<html></html>").document });
  svg.querySelector("style")?.remove();
  // These only name Plot's marks, and the figure as a whole has a label.
  for (const mark of svg.querySelectorAll("[aria-label]")) mark.removeAttribute("aria-label");
  const body = svg.innerHTML.replace(/="[-\d.,a-zA-Z() ]+"/g, (value) => value.replace(/(\.\d{3})\d+(?![\de])/g, "$1"));
  return { height, body: `<g text-anchor="middle">${body}</g>` };
}

/** Sets a legend above a drawing. Plot's own legends are HTML, which a file for a paper cannot hold. */
export function withLegend({ height, body }: Drawing, entries: readonly LegendEntry[]): Drawing {
  let [x, y] = [0, 10];
  const items = entries.map(({ name, colour, shape = "M-5,-5h10v10h-10Z" }) => {
    const text = label(name, 60);
    const width = 18 + marginFor([text]);
    if (x > 0 && x + width > WIDTH + 12) [x, y] = [0, y + 20];
    const place = `translate(${x + 8},${y})`;
    x += width;
    return `<g transform="${place}"><path d="${shape}" fill="${colour}"/><text x="11" y="4">${escaped(text)}</text></g>`;
  });
  return { height: height + y + 16, body: `${items.join("")}<g transform="translate(0,${y + 16})">${body}</g>` };
}

/** An SVG to stand in a page, whose text colour it takes. */
export function inlineSvg({ height, body }: Drawing, title: string): string {
  const attributes = `viewBox="0 0 ${WIDTH} ${height}" role="img" aria-label="${escaped(title)}"`;
  return `<svg ${attributes} fill="currentColor" ${FONT}>${body}</svg>`;
}

/** An SVG file: black on white, with real text and no style sheet. */
export function svgFile({ height, body }: Drawing, title: string): string {
  const size = `width="${WIDTH}" height="${height}"`;
  const attributes = `xmlns="http://www.w3.org/2000/svg" ${size} viewBox="0 0 ${WIDTH} ${height}" ${FONT}`;
  const content = `<title>${escaped(title)}</title><rect ${size} fill="#fff"/>${body.replaceAll('="currentColor"', '="#111"')}`;
  return `<?xml version="1.0" encoding="UTF-8"?>\n<svg ${attributes} fill="#111">${content}</svg>\n`;
}
