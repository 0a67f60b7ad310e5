// A plan is written JSON, in the flat form or in steps. Everything that works on one takes its query.
import { z } from "zod";
import { CatatqaError } from "../support/errors.ts";
import { validate } from "../support/validate.ts";
import { listed } from "../support/words.ts";
import { PLAN_LIMITS } from "./problems.ts";
import type { Query } from "./tree.ts";
import { type FlatPlan, flatPlanSchema } from "./written/flat.ts";
import { flatPlanOf, queryOfFlat } from "./written/flat-codec.ts";
import { STEP_SCHEMAS, type StepsPlan, stepsPlanSchema } from "./written/steps.ts";
import { queryOfSteps, stepsPlanOf } from "./written/steps-codec.ts";

export * from "./written/flat.ts";
export type { StepsPlan };
export type Plan = FlatPlan | StepsPlan;

/** For JSON Schemas and stored records. `parsePlan` gives better errors, since it knows which form was meant. */
export const planSchema: z.ZodType<Plan> = z.union([flatPlanSchema, stepsPlanSchema]);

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
  return flat && namesOf(queryOf(flat)) === namesOf(query) ? flat : plan;
}

/** Validates a plan's shape and freezes it. The engine checks its names against the catalog. */
export function parsePlan(data: unknown, what = "The plan"): Plan {
  if (isTooDeep(data, 2 * PLAN_LIMITS.depth + 10)) {
    throw new CatatqaError(
      "invalid_plan",
      `${what} has more than ${PLAN_LIMITS.depth} levels of nesting. Split it into simpler plans.`,
    );
  }
  const isInSteps =
    isObject(data) && data.tool === undefined && ["steps", "value", "let"].some((field) => field in data);
  if (!isInSteps) return frozen(validate(flatPlanSchema, data, what));
  validateSteps(data, "", what);
  for (const [name, inner] of Object.entries(isObject(data.let) ? data.let : {}))
    validateSteps(inner, `let.${name}.`, what);
  return frozen(validate(stepsPlanSchema, data, what));
}

/** Holds each step to the schema of its own kind, so that an error names the field. */
function validateSteps(plan: unknown, path: string, what: string): void {
  for (const [at, step] of (isObject(plan) && Array.isArray(plan.steps) ? plan.steps : []).entries()) {
    const place = `${what}, at ${path}steps[${at}],`;
    const [only, ...others] = Object.entries(STEP_SCHEMAS).filter(([kind]) => isObject(step) && kind in step);
    if (!only || others.length > 0) {
      const kinds = listed(Object.keys(STEP_SCHEMAS), "or");
      throw new CatatqaError("invalid_input", `${place} is not valid. A step has exactly one of ${kinds}.`);
    }
    validate<unknown>(only[1], step, place);
  }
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
