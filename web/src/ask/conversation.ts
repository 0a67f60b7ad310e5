import { useQuery } from "@tanstack/react-query";
import { z } from "zod";
import { figureSpecSchema } from "../../../src/figure/spec.ts";
import { describePlan } from "../../../src/plan/describe.ts";
import { type Plan, planSchema, queryOf } from "../../../src/plan/plan.ts";
import { apiQuery } from "../api.ts";
import { type Place, parsed } from "../place.ts";

const readablePlan = planSchema.refine((plan) => {
  try {
    return Boolean(queryOf(plan));
  } catch {
    return false;
  }
});
const contextSchema = z.object({ after: planSchema.optional(), isAfterDeclined: z.boolean().optional() });
const turnSchema = z.object({
  question: z.string().optional(),
  table: z.string().optional(),
  /** The reply that it followed, as that stood when it was asked. */
  context: contextSchema.optional(),
  /** Takes the place of the question's own reading. */
  plan: readablePlan.optional(),
  /** Takes the place of the figure that the question asked for, or that suits its answer. */
  figure: figureSpecSchema.optional(),
});

/** One question of a conversation. */
export type Turn = z.infer<typeof turnSchema>;

/** The turns in an address: the last in parameters of its own, so that a link to one question stays short. */
export function turnsIn({ q, table, context, plan, figure, earlier }: Place["parameters"]): {
  turns: Turn[];
  isDamaged: boolean;
} {
  const last = {
    question: q,
    table,
    context: parsed(contextSchema, context),
    plan: parsed(readablePlan, plan),
    figure: parsed(figureSpecSchema, figure),
  };
  const turns = parsed(z.array(turnSchema), earlier) ?? [];
  // The question's own reading must not pass for the plan that the link held.
  const isDamaged = plan !== undefined && !last.plan;
  return { turns: (q || last.plan) && !isDamaged ? [...turns, last] : turns, isDamaged };
}

export function addressOf(turns: Turn[]): Record<string, string | object | undefined> {
  const { question, table, context, plan, figure } = turns.at(-1) ?? {};
  return { q: question, table, context, plan, figure, earlier: turns.slice(0, -1) };
}

export function askedIn({
  question = "",
  table,
  context,
}: Turn): Turn["context"] & { question: string; table?: string } {
  return { question, table, ...context };
}

export function replyQuery(turn: Turn): ReturnType<typeof apiQuery<"POST /api/ask">> {
  return turn.plan ? apiQuery("POST /api/plan", { plan: turn.plan as Plan }) : apiQuery("POST /api/ask", askedIn(turn));
}

/** The question, unless its plan was edited into one that it does not offer. Then it must not stand over the answer. */
export function useLabel(turn: Turn): string | undefined {
  const { question, plan } = turn;
  const own = useQuery({ ...replyQuery({ ...turn, plan: undefined }), enabled: Boolean(plan && question) }).data;
  const offered = own ? [own, ...own.alternatives].flatMap((one) => (one.plan ? describePlan(one.plan) : [])) : [];
  return !plan || offered.includes(describePlan(plan)) ? question : undefined;
}
