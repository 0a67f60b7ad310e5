import type { Catalog } from "../../catalog/catalog.ts";
import type { Figure } from "../../figure/figure.ts";
import type { FigureSpec } from "../../figure/spec.ts";
import { type ForceOption, writeOutputs } from "../../output/outputs.ts";
import { CatatqaError } from "../../support/errors.ts";
import type { Reply } from "../reply.ts";
import { figureOf } from "./figure-of.ts";

export function figureFormatOf(path: string): string {
  const format = /\.(svg|png)$/i.exec(path)?.[1]?.toLowerCase();
  if (format) return format;
  throw new CatatqaError("usage", `A figure is written as SVG or PNG. End ${path} in .svg or .png.`);
}

/** Writes a reply's figure as SVG or PNG, by the file's ending. Its `notes` belong in the caption. */
export async function writeFigure(
  catalog: Catalog,
  reply: Reply,
  path: string,
  { force, ...spec }: FigureSpec & ForceOption = {},
): Promise<Figure> {
  const format = figureFormatOf(path);
  // The plotting libraries are slow to load, and most programs never need them.
  const [figure, { figurePng, figureSvg }] = await Promise.all([
    figureOf(catalog, reply, spec),
    import("../../figure/render.ts"),
  ]);
  await writeOutputs([{ path, content: format === "png" ? await figurePng(figure) : figureSvg(figure) }], {
    catalog,
    force,
  });
  return figure;
}
