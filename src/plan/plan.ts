// A plan is written JSON, in the flat form or in steps. Everything that works on one takes its query.
import { z } from "zod";
import { CatatqaError } from "../support/errors.ts";
import { problemsWith, validate } from "../support/validate.ts";
import { PLAN_LIMITS } from "./problems.ts";
import type { Query } from "./tree.ts";
import { type FlatPlan, flatPlanSchema } from "./written/flat.ts";
import { flatPlanOf, queryOfFlat } from "./written/flat-codec.ts";
import { type StepsPlan, stepsPlanSchema } from "./written/steps.ts";
import { queryOfSteps, stepsPlanOf } from "./written/steps-codec.ts";

export * from "./written/flat.ts";
export { type StepsPlan, stepsPlanSchema };
export type Plan = FlatPlan | StepsPlan;

export const planSchema: z.ZodType<Plan> = z.union([flatPlanSchema, stepsPlanSchema], {
  error: ({ input }) => problemsWith(schemaFor(input), input),
});

export function isFlat(plan: Plan): plan is FlatPlan {
  return plan.tool !== undefined;
}

export function queryOf(plan: Plan): Query {
  return isFlat(plan) ? queryOfFlat(plan) : queryOfSteps(plan);
}

/** A query as written JSON, flat wherever it fits. */
export function planOf(query: Query): Plan {
  return flatPlanOf(query) ?? stepsPlanOf(query);
}

/** The flat form of a plan, if that gives the very same answer, down to the names of its columns. */
export function shortestForm(plan: Plan): Plan {
  if (isFlat(plan)) return plan;
  const query = queryOf(plan);
  const flat = flatPlanOf(query);
  const namesOf = (one: Query): string => {
    let step = one.kind === "rows" ? one.relation : undefined;
    if (step?.kind === "top") step = step.input;
    return step?.kind === "aggregate" ? JSON.stringify(step.results) : "";
  };
  if (!flat || namesOf(queryOf(flat)) !== namesOf(query)) return plan;
  return plan.limits ? skippingLimits(flat) : flat;
}

export function skippingLimits(plan: Plan): Plan {
  return { ...plan, limits: "skip" };
}

/** Validates a plan's shape and freezes it. The engine checks its names against the catalog. */
export function parsePlan(data: unknown, what = "The plan"): Plan {
  if (isTooDeep(data, 2 * PLAN_LIMITS.depth + 10)) {
    throw new CatatqaError(
      "invalid_plan",
      `${what} has more than ${PLAN_LIMITS.depth} levels of nesting. Split it into simpler plans.`,
    );
  }
  return frozen(validate(schemaFor(data), data, what));
}

function schemaFor(data: unknown): z.ZodType<Plan> {
  const isInSteps =
    isObject(data) && data.tool === undefined && ["steps", "value", "let"].some((field) => field in data);
  return isInSteps ? stepsPlanSchema : flatPlanSchema;
}

function isObject(data: unknown): data is Record<string, unknown> {
  return typeof data === "object" && data !== null;
}

function isTooDeep(data: unknown, levels: number): boolean {
  return isObject(data) && (levels === 0 || Object.values(data).some((part) => isTooDeep(part, levels - 1)));
}

function frozen<T>(value: T): T {
  if (isObject(value)) Object.values(value).forEach(frozen);
  return Object.freeze(value);
}
