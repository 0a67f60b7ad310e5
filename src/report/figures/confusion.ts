import * as Plot from "@observablehq/plot";
import { TOOLS } from "../../plan/plan.ts";
import { grouped } from "../../support/words.ts";
import type { ReportRun } from "../runs.ts";
import { type Drawing, plotted } from "./drawing.ts";

/** How often each gold tool was taken for each other, shaded by the share of its row. */
export function drawConfusion({ summary: { toolConfusion } }: ReportRun): Drawing | undefined {
  const golds = TOOLS.filter((tool) => toolConfusion[tool]);
  if (golds.length === 0) return undefined;
  const choices = [...TOOLS, ...(golds.some((gold) => toolConfusion[gold]?.none) ? ["none"] : [])];
  const cells = golds.flatMap((gold) => {
    const counts = choices.map((chosen) => toolConfusion[gold]?.[chosen] ?? 0);
    const total = counts.reduce((sum, count) => sum + count, 0);
    return counts.map((count, at) => ({ gold, chosen: choices[at], count, share: count / total }));
  });
  const place = { x: "chosen", y: "gold" };
  const filled = cells.filter(({ count }) => count > 0);
  const ink = ({ share }: { share: number }): string => (share > 0.8 ? "#fff" : "currentColor");
  return plotted(golds.length * 50 + 60, {
    marginLeft: 122,
    marginRight: 4,
    marginTop: 4,
    marginBottom: 56,
    x: {
      domain: choices,
      padding: 0.04,
      tickSize: 0,
      tickFormat: (tool) => tool.replace("_", "_\n"),
      label: "Chosen tool",
    },
    y: { domain: golds, padding: 0.06, tickSize: 0, label: "Gold tool" },
    color: { type: "identity" },
    opacity: { type: "identity" },
    marks: [
      Plot.cell(cells, { ...place, fill: "#0072b2", fillOpacity: ({ share }) => 0.06 + 0.94 * share, rx: 4 }),
      Plot.text(filled, { ...place, text: ({ share }) => share.toFixed(2), fill: ink, fontWeight: "bold", dy: -7 }),
      Plot.text(filled, {
        ...place,
        text: ({ count }) => grouped(count),
        fill: ink,
        fontSize: 11,
        dy: 8,
      }),
    ],
  });
}
