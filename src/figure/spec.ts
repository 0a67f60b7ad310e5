import { z } from "zod";

export const FIGURE_KINDS = ["line", "scatter", "bars", "box", "histogram", "heatmap"] as const;

const name = z.string().min(1).max(2000);
const order = z.enum(["highest", "lowest"]);

/** What may be changed in any figure without changing its rows. */
export const figureStyleSchema = z.object({
  kind: z.enum(FIGURE_KINDS).optional(),
  logX: z.boolean().optional(),
  logY: z.boolean().optional(),
  /** A least-squares line for each series, straight on the axes as they are scaled. */
  fit: z.boolean().optional(),
  /** A journal's column of 85 mm, or its page of 175 mm. */
  width: z.enum(["single", "double"]).optional(),
});

/** How to draw the rows of a plan. Each name is one of their columns. */
export const figureSpecSchema = figureStyleSchema.extend({
  x: name.optional(),
  /** What is measured: the height of points and bars, the colour of a heat map, or what a histogram counts. */
  y: z.array(name).min(1).max(8).optional(),
  /** What tells curves or bars apart, or the second key of a heat map. */
  series: name.optional(),
  /** They are drawn wherever there are any. This has the caption say so where there are none. */
  errorBars: z.boolean().optional(),
  /** Which ends of x and y are better, for a Pareto front. */
  pareto: z.object({ x: order, y: order }).optional(),
});

export type FigureKind = (typeof FIGURE_KINDS)[number];
export type FigureStyle = z.infer<typeof figureStyleSchema>;
export type FigureSpec = z.infer<typeof figureSpecSchema>;
