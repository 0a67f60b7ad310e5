import { z } from "zod";
import { askPlan } from "../../ask/ask.ts";
import { amongRows } from "../../ask/figures/among-rows.ts";
import { figureOf } from "../../ask/figures/figure-of.ts";
import type { Figure } from "../../figure/figure.ts";
import { FIGURE_KINDS, figureSpecSchema } from "../../figure/spec.ts";
import { planSchema } from "../../plan/plan.ts";
import { type Call, endpoint } from "../endpoint.ts";

const MEDIA_TYPES = { svg: "image/svg+xml", png: "image/png" };

const request = z.object({
  plan: planSchema,
  figure: figureSpecSchema.default({}).describe("A reply's figure, or changes to the usual one"),
});
const axis = z.looseObject({ title: z.string() });

async function figureFor({ plan, figure }: z.output<typeof request>, { catalog, signal }: Call): Promise<Figure> {
  const reply = await askPlan(catalog, plan, { signal });
  // Where no row fits, the rows that are there show why.
  return reply.status === "no_match"
    ? amongRows(catalog, plan, reply, figure, signal)
    : figureOf(catalog, reply, figure, signal);
}

export const FIGURES = {
  "POST /api/figure": endpoint({
    summary: "Give the data of a plan's figure, and the notes for its caption",
    input: request,
    output: z.looseObject({
      kind: z.enum(FIGURE_KINDS),
      title: z.string(),
      x: axis,
      y: axis,
      series: z.array(z.string()),
      notes: z.array(z.string()),
    }),
    isLong: true,
    run: figureFor,
  }),
  "POST /api/figure/file": endpoint({
    summary: "Give a plan's figure as a file for print",
    input: request.extend({ format: z.enum(["svg", "png"]) }),
    output: Object.values(MEDIA_TYPES),
    isLong: true,
    async run({ format, ...input }, call) {
      const [figure, { figurePng, figureSvg }] = await Promise.all([
        figureFor(input, call),
        import("../../figure/render.ts"),
      ]);
      const body = format === "png" ? new Uint8Array(await figurePng(figure)) : figureSvg(figure);
      return new Response(body, { headers: { "Content-Type": MEDIA_TYPES[format] } });
    },
  }),
};
