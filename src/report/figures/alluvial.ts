import { type SankeyNode, sankey, sankeyLinkHorizontal } from "d3-sankey";
import { COLOURS, GREY } from "../../figure/palette.ts";
import { escaped } from "../../support/markup.ts";
import type { ReportRun } from "../runs.ts";
import { type Drawing, label, marginFor, WIDTH } from "./drawing.ts";

interface Field {
  name: string;
  isGold: boolean;
  rank: number;
}

const OTHER = "smaller fields";
const TOP = 26;

/** Questions flowing from the research field of their gold table to that of the table ranked first. */
export function drawAlluvial({ summary }: ReportRun, fields: readonly string[]): Drawing | undefined {
  const order = [...fields, OTHER, "no table"];
  const nodes: Field[] = [];
  const nodeOf = (field: string, isGold: boolean): number => {
    const name = fields.includes(field) ? field : field === "none" ? "no table" : OTHER;
    const found = nodes.findIndex((node) => node.name === name && node.isGold === isGold);
    return found >= 0 ? found : nodes.push({ name, isGold, rank: order.indexOf(name) }) - 1;
  };
  const links: { source: number; target: number; value: number }[] = [];
  for (const [gold, counts] of Object.entries(summary.fieldConfusion)) {
    for (const [chosen, value = 0] of Object.entries(counts)) {
      const [source, target] = [nodeOf(gold, true), nodeOf(chosen, false)];
      const same = links.find((link) => link.source === source && link.target === target);
      if (same) same.value += value;
      else links.push({ source, target, value });
    }
  }
  if (links.length === 0) return undefined;

  const height = Math.max(260, 40 * new Set(nodes.map(({ name }) => name)).size);
  const margin = marginFor(nodes.map(({ name }) => label(name, 22))) + 24;
  const graph = sankey<Field, object>()
    .nodeWidth(10)
    .nodePadding(14)
    .nodeSort((a, b) => a.rank - b.rank)
    .extent([
      [margin, TOP],
      [WIDTH - margin, height - 8],
    ])({ nodes, links });
  const colourOf = ({ rank }: Field): string =>
    rank < fields.length ? (COLOURS[rank % COLOURS.length] ?? GREY) : GREY;
  const flows = graph.links.map((link) => {
    const [from, to] = [link.source, link.target] as [SankeyNode<Field, object>, SankeyNode<Field, object>];
    const stroke = `stroke="${colourOf(from)}" stroke-opacity="${from.name === to.name ? 0.3 : 0.6}"`;
    const width = Math.max(0.6, link.width ?? 0).toFixed(2);
    const title = escaped(`${from.name} → ${to.name}: ${link.value}`);
    return `<path d="${sankeyLinkHorizontal()(link)}" fill="none" ${stroke} stroke-width="${width}"><title>${title}</title></path>`;
  });
  const bars = graph.nodes.map((node) => {
    const { x0 = 0, y0 = 0, y1 = 0, isGold, name, value } = node;
    const place = `x="${isGold ? x0 - 6 : x0 + 16}" y="${((y0 + y1) / 2 + 4).toFixed(1)}"`;
    return (
      `<rect x="${x0}" y="${y0.toFixed(1)}" width="10" height="${Math.max(1, y1 - y0).toFixed(1)}" fill="${colourOf(node)}"/>` +
      `<text ${place} text-anchor="${isGold ? "end" : "start"}">${escaped(label(name, 22))} (${value})</text>`
    );
  });
  const headings =
    `<g font-weight="bold"><text x="${margin + 10}" y="12" text-anchor="end">Gold field</text>` +
    `<text x="${WIDTH - margin - 10}" y="12">Chosen field</text></g>`;
  return { height, body: headings + flows.join("") + bars.join("") };
}
